package table

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// A reading is a file, one of its columns, and parts of the values (or error) and the notes that it must give.
type reading struct{ text, column, want, note string }

func checkReadings(t *testing.T, options Options, readings []reading) {
	t.Helper()
	for _, c := range readings {
		got, notes := describe(c.text, options, c.column)
		if !strings.Contains(got, c.want) || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%.80q:\n got %.300s, with notes %q\nwant %s, with the note %q", c.text, got, notes, c.want, c.note)
		}
	}
}

func TestRowsThatStartAsCommentsDo(t *testing.T) {
	checkReadings(t, Options{}, []reading{
		{"colour,x\n#ff0000,0\n#00ff00,1\nblue,2\nred,3", "x", "[0 1 2 3]", ""},
		{"colour,x\n#ff0000,0\n#00ff00,1\n", "x", "[0 1]", ""},
		{"colour x\nblue 2\n# a remark\n# 7\n#00ff00 1\n", "x", "[2 1]", "comments on lines 3 and 4"},
		{"#ff0000,0\n#00ff00,1\nblue,2\nred,3", "2", "[0 1 2 3]", ""},
		{"#version,2\nid;x\nA;1,5\n#2;2,5\n% of all;4\n//host/a;\n", "x", "[1.5 2.5 4 NaN]", ""},
		{"#version,2\nid,x\nA,1\n# odd, but true\n# padded,\n#B,2\n#C,3,4\n", "x", "[1 2]", "comments on lines 4, 5 and 7"},
		{"id,x\n" + strings.Repeat("a,1\n", 3000) + "#late,2\n", "x", "1 2]", ""},
		{"x y colour\n1 2 #ff0000\n3 4 #00ff00 # green\n", "y", "[2 4]", ""},
		{"% gain,x\n1,2\n", "% gain", "[1]", ""},
		{"#\tx\ty\n1\t2\t3\n", "x", "[2]", ""},
		{"x,y\n#1,2\n3,4\n#5,6\n7,8\n", "y", "[4 8]", "comments on lines 2 and 4"},
		{"day,y\n2024-01-01,4\n#2024-01-02,6\n2024-01-03,8\n", "y", "[4 8]", "comments on line 3"},
		{"x,y\n1,2\n>100,4\n5,6\n", "x", `">100" is not a number`, ""},
	})
}

func TestLettersThatArePartOfTheValue(t *testing.T) {
	checkReadings(t, Options{}, []reading{
		{"lat,z\n33.9S,1\n34.5S,2\n", "lat", "[-33.9 -34.5]", "as negative"},
		{"a,z\n33.9S,1\n12 N,2\n0,3\n", "a", "[-33.9 12 0]", "as negative"},
		{"a;z\n70,5° W;1\n8°w;2\n", "a", "[-70.5 -8]", "as negative"},
		{"a,z\n3 south,1\n", "a", "[-3]", "as negative"},
		{"force,z\n3 N,1\n4 N,2\n", "force", "[3 4]", "without its unit, N"},
		{"power,z\n60W,1\n40W,2\n", "power", "[60 40]", "without its unit, W"},
		{"a,z\n600 W,1\n40 W,2\n", "a", "[600 40]", "without its unit, W"},
		{"a,z\n300 K,1\n", "a", "[300]", "without its unit, K"},
		{"temperature,z\n300K,1\n", "temperature", "[300]", "without its unit, K"},
		{"a,z\n3 m²,1\n", "a", "[3]", "without its unit, m²"},
		{"a,z\n33.9S,1\n34S,2\n", "a", "could be a unit or mean south", ""},
		{"lat,z\n-33.9S,1\n", "lat", "both a sign", ""},
		{"a,z\n1,2\n3,4\n5²,6²\n", "a", "as part of its value", ""},
		{"a,z\n1.2M,1\n3M,2\n", "a", "mean millions", ""},
	})
	for _, cell := range []string{"2π", "2pi", "3²", "10³", "4i", "5k", "$3M", "0xFF", "500 BC", "3 million"} {
		checkReadings(t, Options{}, []reading{
			{"a,z\n" + cell + ",1\n" + cell + ",2\n", "a", "as part of its value", ""},
			{"a,z\n1,1\n2,1\n" + cell + ",2\n", "a", "line 4", ""},
		})
	}
}

func TestCodesForNoData(t *testing.T) {
	for _, code := range []string{"-999", "-9999.0", "-99999", "-32768", "3.4e38", "-3.4028235e+38", "1.70141e38"} {
		text := "x,depth\n1,20\n2," + code + "\n3,21.5\n4," + code + "\n"
		checkReadings(t, Options{}, []reading{{text, "depth", "[20 NaN 21.5 NaN]", `"no data" in 2 cells`}})
		if got, notes := describe(text, Options{Missing: []string{}}, "depth"); strings.Contains(got, "NaN") || notes != "" {
			t.Errorf("with a Missing list, %s gave %s and %q", code, got, notes)
		}
	}
	checkReadings(t, Options{}, []reading{
		{"z\n20\n9999\n21\n", "z", "[20 9999 21]", "9999 lies far from the rest"},
		{"z\n-200\n-999\n-1400\n", "z", "[-200 -999 -1400]", ""},
		{"z\n-990\n-999\n-991\n", "z", "[-990 -999 -991]", ""},
		{"z\n0\n8848\n-9999\n", "z", "[0 8848 NaN]", "took -9999"},
		{"z\n5\n-999\n-9999\n6\n", "z", "[5 NaN NaN 6]", "took -999 "},
		{"x,z\n1,-9999\n2,-9999\n", "z", "[NaN NaN]", "took -9999"},
	})
	for text, want := range map[string]string{
		"-9999 20 21\n-9999 22 -9999\n": "[[NaN 20 21] [NaN 22 NaN]] 1",
		"-20 -800\n-999 -1200\n":        "[[-20 -800] [-999 -1200]] 0",
	} {
		m, err := mustRead(t, text).Matrix()
		if err != nil || fmt.Sprint(m.Z, len(m.Notes)) != want {
			t.Errorf("%q gave %v, %v", text, m, err)
		}
	}
}

func mustRead(t *testing.T, text string) *Table {
	t.Helper()
	table, err := Read(t.Context(), []byte(text), Options{})
	if err != nil {
		t.Fatalf("%.80q: %v", text, err)
	}
	return table
}

func TestDatesAgreeWithPackageTime(t *testing.T) {
	zone := time.FixedZone("", -(3*3600 + 1800))
	moments := []time.Time{time.Date(1999, 2, 3, 0, 5, 6, 250e6, zone), time.Date(2024, 12, 25, 13, 0, 59, 0, zone)}
	for _, layout := range []string{
		time.DateOnly, time.DateTime, time.RFC3339, time.RFC3339Nano, time.RFC1123Z, "2006/1/2 15:04", "2006-01-02 15:04:05,000 -0700",
		"02.01.2006", "2. 1. 2006", "1/2/2006 3:04:05 PM", "2/1/06", "02-Jan-06", "January 2, 2006", "2 Jan 2006 3:04pm", "Monday, 2 January 2006",
		"2006-01", "Jan 2006", "02Jan2006", "15:04", "15:04:05.000", "3:04 PM",
	} {
		for _, form := range []string{"when;v\n%s;1\n%s;2\n", "v,when\n1,%q\n2,%q\n", "when\n%q\n%q\n", "%s\t1\n%s\t2\n"} {
			var want []float64
			var cells []any
			for _, m := range moments {
				parsed, _ := time.Parse(layout, m.Format(layout))
				if parsed.Year() == 0 {
					parsed = parsed.AddDate(1970, 0, 0)
				}
				want = append(want, float64(parsed.UnixMilli())/1000)
				cells = append(cells, m.Format(layout))
			}
			text, column := fmt.Sprintf(form, cells...), "when"
			if !strings.Contains(form, column) {
				column = "1"
			}
			if got, _ := describe(text, Options{}, column); got != fmt.Sprint(want) {
				t.Errorf("%q gave %s, want %v", text, got, want)
			}
		}
	}
}

func TestDatesInDoubt(t *testing.T) {
	const either = "d,v\n01/02/1970,1\n01/03/1970,2\n"
	checkReadings(t, Options{}, []reading{
		{either, "d", `set DateOrder: "dmy" for 1 February 1970, or DateOrder: "mdy" for 2 January 1970`, ""},
		{either, "v", "[1 2]", "could be either"},
		{either + "01/13/1970,3\n", "d", "[86400 172800 1.0368e+06]", ""},
		{"d,v\n01/01/1970,1\n,2\n", "d", "[0 NaN]", ""},
		{"d,v\n13/01/1970,1\n01/13/1970,2\n", "d", "line 3", ""},
		{"d,v\n24-01-15,1\n25-01-15,2\n", "d", `DateOrder: "ymd"`, ""},
		{"d,v\n1970-01-01,1\n1970-02-30,2\n1970-01-03,3\n", "d", `"1970-02-30" is not a date`, ""},
		{"d,v\n1970-01-01 12:00 CST,1\n", "d", "nor a date or time in a form such as", ""},
		{"when v\n1970-01-01 00:01 5\n1970-01-01 00:02 6\n", "when", "[60 120]", ""},
		{"day time v\n1970-01-02 00:01 5\n1970-01-02 00:02 6\n", "time", "[60 120]", ""},
		{"when\n1970-01-01 00:01\n1970-01-01 00:02\n", "when", "[60 120]", ""},
		{"1970-01-01\n1970-01-02\n", "1", "[0 86400]", ""},
		{"d,v\n1970-01-02,1\n1970-01-03,3\nMax,3\n", "d", "[86400 172800]", "below the data"},
	})
	checkReadings(t, Options{DateOrder: "mdy"}, []reading{{either, "d", "[86400 172800]", ""}})
}

func TestKindsAndStrings(t *testing.T) {
	table := mustRead(t, "name,day,at,n,release\n\"A \"\"1\"\"\",2024-03-01,9:30,2019,1.2.10\n\n#2,NA,10:00,1.50,1.3.11\n")
	var got string
	for _, c := range table.Columns {
		got += fmt.Sprintf("%d %q ", c.Kind, table.Strings(c))
	}
	want := fmt.Sprintf(`%d ["A \"1\"" "#2"] %d ["2024-03-01" ""] %d ["9:30" "10:00"] %d ["2019" "1.5"] %[1]d ["1.2.10" "1.3.11"] `, Words, Date, TimeOfDay, Number)
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLinesAndSets(t *testing.T) {
	for text, want := range map[string]string{
		"0 0\n4 0\n\n0 2\n4 2":                           "[2] [{0 4 2 2}]",
		"0\t0\n4\t0\n\n0\t2\n4\t2":                       "[2] [{0 4 2 2}]",
		"0\t0\n4\t0\n\t\n0\t2\n4\t2":                     "[] [{0 4 2 0}]",
		"0,0\n4,0\n\n\n0,2\n4,2":                         "[] [{0 4 2 0}]",
		"0 0\n\n4 0\n\n0 2\n\n4 2\n\n":                   "[] [{0 4 1 0}]",
		"0 0\n\n4 0\n\n\n\n0 2\n\n4 2\n\n":               "[2] [{0 4 2 2}]",
		"> first one\n0 0\n4 0\n> -Z2\n0 2\n>\n4 2":      "[2 3] [{0 4 3 0}]",
		"x,y\n>\n0,0\n4,0\n> b\n0,2\n4,2":                "[2] [{0 4 2 2}]",
		"0 0\n1 0\n\n0 1\n1 1\n\n# b\n\n5 0\n6 0\n7 0\n": "[2 4] [{0 4 2 2} {4 7 1 0}]",
	} {
		table := mustRead(t, text)
		if got := fmt.Sprint(table.LineStarts(), table.Sets()); got != want || len(table.Notes) > 0 && !strings.Contains(text, "#") {
			t.Errorf("%q gave %s and %q, want %s", text, got, table.Notes, want)
		}
	}
}
