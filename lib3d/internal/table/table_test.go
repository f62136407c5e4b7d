package table

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// describe reads text and returns the named columns' values, or the first error, and the notes.
func describe(text string, options Options, names ...string) (values, notes string) {
	t, err := Read(context.Background(), []byte(text), options)
	if err != nil {
		return err.Error(), ""
	}
	for _, name := range names {
		c, err := t.Find(name)
		if err != nil {
			return err.Error(), ""
		}
		column, err := t.Values(c)
		if err != nil {
			return err.Error(), ""
		}
		values += fmt.Sprint(column)
	}
	return values, strings.Join(t.Notes, "; ")
}

func encode(e encoding.Encoding, text string) string {
	encoded, _ := e.NewEncoder().String(text)
	return encoded
}

func TestOneTableInManyForms(t *testing.T) {
	const clean, want = "x,y,z\n1,2.5,-3\n4,5,1234.5\n7,8,9\n", "[1 4 7][2.5 5 8][-3 1234.5 9]"
	body := strings.TrimPrefix(clean, "x,y,z\n")
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	spaced := strings.ReplaceAll(body, ",", " ")
	for name, c := range map[string]struct{ text, note string }{
		"clean":              {clean, ""},
		"no header":          {body, ""},
		"no last line end":   {strings.TrimSpace(clean), ""},
		"crlf":               {with("\n", "\r\n"), ""},
		"cr":                 {with("\n", "\r"), ""},
		"cr cr lf":           {with("\n", "\r\r\n"), ""},
		"bom":                {"\uFEFF" + clean, ""},
		"utf-16":             {encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), with(",", "\t")), ""},
		"utf-16 big":         {encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean), ""},
		"code page":          {encode(charmap.Windows1252, with("z", "z (µm)")), ""},
		"late utf-8":         {strings.Repeat("# padding\n", 200) + with("-", "−"), ""},
		"semicolons":         {with(",", ";"), ""},
		"pipes":              {"| x | y | z |\n|---|---|---|\n| 1 | 2.5 | -3 |\n| 4 | 5 | 1234.5 |\n| 7 | 8 | 9 |\n", "skipped line 2"},
		"aligned":            {with(",", "   ", "\n", " \n  "), ""},
		"uneven tabs":        {"x\ty\tz\n1\t\t2.5\t-3\n4\t5 \t 1234.5\n7\t8\t\t\t9\n", ""},
		"padded":             {with(",", " , "), ""},
		"decimal commas":     {with(",", ";", ".", ","), ""},
		"commas and spaces":  {with(",", " ", ".", ","), ""},
		"commas and tabs":    {with(",", "\t", ".", ","), ""},
		"quoted commas":      {with("2.5", `"2,5"`, "1234.5", `"1234,5"`), ""},
		"thousands":          {with("1234.5", `"1,234.5"`), ""},
		"thousands points":   {with(",", ";", "1234.5", "1.234,5", ".", ","), ""},
		"thousands spaces":   {with(",", ";", "1234.5", "1\u00a0234,5", ".", ","), ""},
		"all quoted":         {`"` + strings.TrimSuffix(with(",", `","`, "\n", "\"\n\""), `"`), ""},
		"accountant":         {with("-3", "(3)"), ""},
		"fortran":            {with("2.5", "0.25D+01"), ""},
		"units in cells":     {with("2.5", "2.5 m", ",5,", ",5 m,", "8", "8m"), "without its unit, m"},
		"names":              {with("x,y,z", " X ,Y [m],Z\u00a0"), ""},
		"spaced names":       {"x (m) y (m) z (m)\n" + spaced, ""},
		"numpy header":       {"# z y x\n-3 2.5 1\n1234.5 5 4\n9 8 7\n", ""},
		"excel hint":         {"sep=;\n" + with(",", ";"), ""},
		"trailing separator": {with("\n", ",\n") + ",,,\n", ""},
		"rows' separator":    {"x,y,z\n" + strings.ReplaceAll(body, "\n", ",\n"), ""},
		"empty rows":         {with("\n4", "\n\n,,\n \n4") + "\n\n\x1a", ""},
		"pandas index":       {",x,y,z\n0,1,2.5,-3\n1,4,5,1234.5\n2,7,8,9\n", ""},
		"R row names":        {"\"x\" \"y\" \"z\"\n\"1\" 1 2.5 -3\n\"2\" 4 5 1234.5\n\"3\" 7 8 9\n", ""},
		"labels":             {"site,x,y,z\n\"A, \"\"old\"\"\",1,2.5,-3\n\"5 inch,4,5,1234.5\nNew York 12,7,8,9\n", ""},
		"line in a label":    {"x,y,z,site\n1,2.5,-3,a\n4,5,1234.5,b\n7,8,9,\"c\nd\"\n", "runs past the end of line 4"},
		"remarks":            {with("\n4", " # first\n# 0,0,0\n4"), "comments on line 3"},
		"title":              {"Survey, May 2024\n\n" + clean, "skipped line 1 above"},
		"padded title":       {"Survey,,\nRate,1000,\n,,\n" + clean, "skipped lines 1 and 2 above"},
		"title of 3 words":   {"My new survey\nx y z\n" + spaced, "skipped line 1"},
		"title, no header":   {"Survey of May\n" + body, "skipped line 1"},
		"count line":         {"3\n" + spaced, "skipped line 1"},
		"settings":           {strings.Repeat("Gain: 12\n", 30) + clean, "skipped lines 1, 2, 3 and 27 more"},
		"units row":          {"x,y,z\nm,s,kg\n" + body, "skipped line 2"},
		"dashes for units":   {"x,y,z\n-,-,-\n" + body, "skipped line 2"},
		"group row":          {"Place,,Value\n" + clean, "skipped line 1"},
		"header again":       {with("\n7", "\nx,y,z\n7"), "header again on line 4"},
		"statistics":         {clean + "Mittelwert,5,400\nMax.,8,1234.5\n", "below the data, from line 5"},
		"totals":             {clean + "Total,15.5,1240.5\n\nEnd of report\n", `"Total,15.5,1240.5 / End of report" below the data, from line 5`},
	} {
		got, notes := describe(c.text, Options{}, "x", "y", "z")
		if got != want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: got %s with notes %q, want the note %q", name, got, notes, c.note)
		}
	}
}

func TestValuesAndRefusals(t *testing.T) {
	for _, c := range []struct {
		text    string
		options Options
		column  string
		want    string
	}{
		{"a,b\n1,\n2,NA\n3,n/a\n4,-Inf\n5,6\n", Options{}, "b", "[NaN NaN NaN -Inf 6]"},
		{"a,b\n#N/A,1\n2,3\n", Options{}, "a", "[NaN 2]"},
		{"a,b,c\n,2,3\n4,5,6\n", Options{}, "a", "[NaN 4]"},
		{"n,a,b\nAl,,\nBo,1,2\n", Options{}, "a", "[NaN 1]"},
		{"n,a,b\nAl,1,\nBo,1,2\n", Options{}, "b", "[NaN 2]"},
		{"a,b,c\n1,2,3\n4,5\n6,7\n", Options{}, "c", "[3 NaN NaN]"},
		{"a\tb\tc\n1\t\t3\n4\t5\t6\n", Options{}, "b", "[NaN 5]"},
		{"a,b\n1,-9999.0\n2,x\n3,4\n", Options{Missing: []string{"-9999", "x"}}, "b", "[NaN NaN 4]"},
		{"wave height\n1.5\n2\n", Options{}, "WaveHeight", "[1.5 2]"},
		{"wind speed   wave height\n1  2\n3  4\n", Options{}, "wave_height", "[2 4]"},
		{"'a','b'\n'1.5','2'\n", Options{}, "a", "[1.5]"},
		{"x\ty\tname\n1\t2\tPlot 1 2\n4\t5\tPlot 3 4\n", Options{}, "y", "[2 5]"},
		{"land,2019,2020\nA,1.5,2\nB,4,5\n", Options{}, "2020", "[2 5]"},
		{"# time h\n# s m\n1 2\n", Options{}, "h", "[2]"},
		{"ncols 3\nNODATA -9999\n1 2 3\n4 5 6\n", Options{}, "1", "[1 4]"},
		{strings.Repeat("NaN,NaN\n", 3000) + "1,2\n", Options{}, "2", "[" + strings.Repeat("NaN ", 3000) + "2]"},
		{"a,A\n1,2\n", Options{}, "A", "[2]"},
		{"0,1,2\n0.5,1.0,2.0\n", Options{}, "0", "[0.5]"},
		{"0,1,2\n1,2,3\n", Options{}, "1", "[0 1]"},
		{"10,20\n1,2\n", Options{Header: FirstRow}, "20", "[2]"},
		{"a,b\n1,2\n", Options{Header: None, Skip: 1}, "2", "[2]"},
		{"a;b\n1,234;2,500\n", Options{}, "a", "[1.234]"},
		{"a b\n1.234 2.500\n", Options{}, "a", "[1.234]"},
		{"a\tb\n1,234\t2\n", Options{Decimal: "."}, "a", "[1234]"},
		{"a\tb\n" + strings.Repeat("1,234\t2\n", 3000) + "0,5\t2\n", Options{}, "a", "1.234 0.5]"},
		{"h\n1,5\n2,5\n", Options{Separator: ";"}, "h", "[1.5 2.5]"},
		{encode(charmap.Windows1251, "высота;b\n1;2\n"), Options{Encoding: "windows-1251"}, "Высота", "[1]"},

		{"a\tb\n1,234\t2\n", Options{}, "a", `line 2: "1,234" is ambiguous: in the TableOptions, set Decimal: ","`},
		{"a;b\n950;1\n1.200;2\n", Options{}, "a", `line 3: "1.200" is ambiguous`},
		{"h\n1,5\n2,5\n", Options{}, "h", `set Separator: ";"`},
		{"a;b\n1,5;1\n2,5;1\n3.5;1\n", Options{}, "a", `line 4, column "a": "3.5" is not a number with the decimal mark ","`},
		{"a,b\r\n\r\n1,2\r\n3,about 4\r\n5,6\r\n", Options{}, "b", `line 4, column "b": "about 4" is not a number`},
		{"a,b\n1,oops\n3,4\n5,6\n", Options{}, "b", `line 2, column "b": "oops"`},
		{"a,b,c\noops,2,3\n3,4,5\n5,6,7\n", Options{}, "a", `line 2, column "a": "oops"`},
		{"a,b,c\n1,x,y\n3,4,5\n5,6,7\n", Options{}, "b", `line 2, column "b": "x"`},
		{"a,b\n1,2\n3,4\n5,#DIV/0!\n", Options{}, "b", `line 4, column "b": "#DIV/0!"`},
		{"a,b\n1,2 m\n3,4 km\n5,6 m\n", Options{}, "b", `line 3, column "b": "4 km" is not in m`},
		{"a,b\n1,2\n3,1e999\n", Options{}, "b", `line 3, column "b": "1e999"`},
		{"a,b\n1,2\n3,4,5\n6,7\n", Options{}, "a", "line 3 has 3 cells where the table has 2 columns"},
		{"a,b\n1,2,5\n1,4,5\n", Options{}, "a", "line 1 has 2 names"},
		{"1 2 3\n4 5\n6 7 8\n", Options{}, "1", "line 2 has 2 cells"},
		{"East,North\n1,2\n", Options{}, "up", `no column "up"; the columns are "East", "North"`},
		{"East,North\n1,2\n", Options{}, "x", `no column "x"`},
		{"a,a\n1,2\n", Options{}, "a", `could be the column "a (column 1)" or "a (column 2)"`},
		{"a,b\n", Options{}, "a", "no rows of data after the header on line 1"},
		{"", Options{}, "a", "empty"},
		{"PK\x03\x04....", Options{}, "a", "zip archive that cannot be read"},
		{"a\x00,\x00b\x00", Options{}, "a", `Encoding: "utf-16le"`},
		{"1", Options{Encoding: "klingon"}, "a", "not an encoding"},
		{"1", Options{Separator: "::"}, "a", "one character"},
	} {
		if got, _ := describe(c.text, c.options, c.column); !strings.Contains(got, c.want) {
			t.Errorf("%.60q, column %s:\n got %.200s\nwant %s", c.text, c.column, got, c.want)
		}
	}
}

func TestMatrix(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 3\n4 5 6\n":                              "[] [] [[1 2 3] [4 5 6]]",
		"V1,V2,V3\n1,2,3\n4,5,6\n":                    "[] [] [[1 2 3] [4 5 6]]",
		",0,1,2\n0,1,2,3\n1,4,5,6\n":                  "[0 1 2] [0 1] [[1 2 3] [4 5 6]]",
		",0,1\n0,1,2\n1,4,5\n":                        "[0 1] [0 1] [[1 2] [4 5]]",
		"y\\x;0,5;1;2\n20;1;2;3\n10;4;5,5;6\n":        "[0.5 1 2] [20 10] [[1 2 3] [4 5.5 6]]",
		"\"\",\"V1\",\"V2\"\n\"1\",7,8\n\"2\",9,NA\n": "[] [1 2] [[7 8] [9 NaN]]",
		"site,a,b\nN,1,2\nS,3,4\n":                    "[] [] [[1 2] [3 4]]",
		"1,,3,\n4,,6,\n":                              "[] [] [[1 NaN 3] [4 NaN 6]]",
		",2.5,3\n4,5,6\n7,8,9\n":                      "[] [] [[NaN 2.5 3] [4 5 6] [7 8 9]]",
		",10,20,40\n1,5,6,7\n2,8,9,0\n":               "[10 20 40] [1 2] [[5 6 7] [8 9 0]]",
		"a,b,remark\n1,2,ok\n3,4,\n":                  "[] [] [[1 2] [3 4]]",
		"NaN,2,3\n4,5,6\n":                            "[] [] [[NaN 2 3] [4 5 6]]",
		"NaN NaN NaN\n4 5 6\n":                        "[] [] [[NaN NaN NaN] [4 5 6]]",
	} {
		table, err := Read(context.Background(), []byte(text), Options{})
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		if m, err := table.Matrix(); err != nil || fmt.Sprint(m.Xs, m.Ys, m.Z) != want {
			t.Errorf("%q gave %v, %v; want %s", text, m, err, want)
		}
	}
}

func randomRows(n int) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	text := []byte("x,y,z\n")
	for range n {
		text = fmt.Appendf(text, "%.6f,%.6f,%.6f\n", 1000*random.Float64(), 1000*random.Float64(), random.NormFloat64())
	}
	return text
}

func TestPreviewBlocksAndInterrupt(t *testing.T) {
	var text string
	for i := range 13 {
		text += fmt.Sprintf("%d %d\n%s", i, -i, strings.Repeat("\n", i%6/5))
	}
	table, err := Read(context.Background(), []byte(text), Options{})
	const want = "[6 12] [[0 0] [1 -1] [2 -2] [3 -3] [4 -4] [8 -8] [9 -9] [10 -10] [11 -11] [12 -12]]"
	if err != nil || fmt.Sprint(table.LineStarts(), table.Preview()) != want {
		t.Errorf("got %+v, %v", table, err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := Read(ctx, randomRows(20000), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted read gave %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"x,y\n1,2\n", "# a b\n1 2\n\n3 4", "T\n\"a\";b\r1,5;\"2\n\"\rTotal;3", ",0,1\n0,1 m,(2)\n", "sep=|\na|b\n1|2",
		"00A0", "a,b\n007,01\n1,00x\n", "c,x\n#f00,1\nred,-9999\n", "t lat\n1/2/24 3:04 5S\n> a\n2024-01-13T01:02:03Z 6N\n"} {
		f.Add([]byte(seed), uint8(0))
	}
	f.Fuzz(func(t *testing.T, data []byte, header uint8) {
		table, err := Read(context.Background(), data, Options{Header: Header(header % 3)})
		if err != nil {
			return
		}
		if len(table.values) != table.Rows*table.stride || len(table.Preview()) != min(table.Rows, 2*PreviewRows) {
			t.Errorf("%d values and %d preview rows for %d rows of %d", len(table.values), len(table.Preview()), table.Rows, table.stride)
		}
		// A word for missing values, here one that no cell can hold, turns off the fast path for plain rows.
		slow, err := Read(context.Background(), data, Options{Header: Header(header % 3), Missing: []string{" x "}})
		fast, _ := Read(context.Background(), data, Options{Header: Header(header % 3), Missing: []string{}})
		if err == nil {
			for i := range min(len(slow.Columns), len(fast.Columns)) {
				slow.Columns[i].texts, fast.Columns[i].texts = nil, nil // they would print as addresses
			}
		}
		if err != nil || fmt.Sprint(slow) != fmt.Sprint(fast) {
			t.Errorf("the fast path gave %v, and the slow one %v, %v", fast, slow, err)
		}
		for _, c := range table.Columns {
			if cells := table.Strings(c); len(cells) != table.Rows {
				t.Errorf("%d cells for %d rows", len(cells), table.Rows)
			}
		}
		if m, err := table.Matrix(); err == nil && (m.Xs != nil && len(m.Xs) != len(m.Z[0]) || m.Ys != nil && len(m.Ys) != len(m.Z)) {
			t.Errorf("%d xs and %d ys for %d rows of %d heights", len(m.Xs), len(m.Ys), len(m.Z), len(m.Z[0]))
		}
	})
}

func BenchmarkReadMillionRows(b *testing.B) {
	data := randomRows(1_000_000)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := Read(context.Background(), data, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
