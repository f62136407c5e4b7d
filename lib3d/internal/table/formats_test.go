package table

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// styled is a number with a format, and formula a formula with no stored result.
type (
	styled struct {
		value  float64
		format string
	}
	formula string
)

// newBook returns a workbook whose sheet "Data" has rows from B2 on, after a cover sheet.
func newBook(t testing.TB, from1904 bool, rows ...[]any) string {
	t.Helper()
	f := excelize.NewFile()
	f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
	f.SetCellValue("Sheet1", "A1", "About these data")
	f.NewSheet("Data")
	for j, row := range rows {
		for i, value := range row {
			name, _ := excelize.CoordinatesToCellName(i+2, j+2)
			switch v := value.(type) {
			case styled:
				style, _ := f.NewStyle(&excelize.Style{CustomNumFmt: &v.format})
				f.SetCellFloat("Data", name, v.value, 17, 64)
				f.SetCellStyle("Data", name, name, style)
			case formula:
				f.SetCellFormula("Data", name, string(v))
			default:
				f.SetCellValue("Data", name, v)
			}
		}
	}
	file, err := f.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestAWorkbookReadsAsItsCSV(t *testing.T) {
	const csv = "\nSurvey,,,,,,\n,,,,,,\nsite,day,at,\"Depth (m)\",share,typed,twice\n" +
		"#1,2024-03-01,09:30,0.30000000000000004,12.5%,1234.5,2\n,,,,,,\n" +
		"\"5\"\" pipe\",2024-03-02 06:00,36:00:00,-9999,7%,2.5,4\nC,,,1.234,,#N/A,6\nTotal,,,3,,,\n"
	for _, from1904 := range []bool{false, true} {
		book := newBook(t, from1904, []any{"Survey"}, nil,
			[]any{"site", "day", "at", "Depth\n(m)", "share", "typed", "twice"},
			[]any{"#1", time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC), styled{9.5 / 24, "h:mm AM/PM"}, styled{math.Nextafter(0.3, 1), `[Red]0.0 "days"`}, styled{0.125, "0%"}, "1.234,5", formula("2*1")},
			nil,
			[]any{`5" pipe`, time.Date(2024, 3, 2, 6, 0, 0, 0, time.UTC), styled{1.5, "[h]:mm"}, -9999, styled{0.07, "0%"}, "2,5", formula("H5*2")},
			[]any{"C", nil, nil, 1.234, nil, "#N/A", 6},
			[]any{"Total", nil, nil, 3})
		names := []string{"day", "at", "depth", "share", "typed", "twice"}
		want, wantNotes := describe(csv, Options{}, names...)
		got, notes := describe(book, Options{}, names...)
		if got != want || !strings.HasPrefix(want, "[1.7092512e+09 ") || !strings.HasPrefix(notes, `read the sheet "Data"`) || strings.Count(notes, ";") != strings.Count(wantNotes, ";")+1 {
			t.Errorf("got  %s, %s\nwant %s, %s", got, notes, want, wantNotes)
		}
		if table := mustRead(t, book); fmt.Sprint(table.Strings(table.Columns[0])) != `[#1 5" pipe C]` || table.LineStarts() != nil {
			t.Errorf("got the sites %q, and lines from %v", table.Strings(table.Columns[0]), table.LineStarts())
		}
	}
}

func TestAResultMarkedStaleIsWorkedOut(t *testing.T) {
	f, stale := excelize.NewFile(), true
	f.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: &stale})
	f.SetSheetRow("Sheet1", "A1", &[]int{3, 0, 0})
	f.SetCellFormula("Sheet1", "B1", "A1^2")
	file, _ := f.WriteToBuffer()
	if got, _ := describe(file.String(), Options{}, "2", "3"); got != "[9][0]" {
		t.Errorf("got %s", got)
	}
}

func TestWorkbookMistakes(t *testing.T) {
	book := newBook(t, false, []any{"a", "b"}, []any{1, 2}, []any{3, "oops"}, []any{5, 6})
	checkReadings(t, Options{Sheet: "data"}, []reading{
		{book, "b", `line 4, column "b": "oops"`, ""},
		{book[:len(book)/2], "b", "cannot be read", ""},
		{newBook(t, false, []any{"a", "b"}, []any{1, "1,234"}), "b", "is ambiguous", ""},
		{newBook(t, false, []any{"a", "b"}, []any{1, formula("UNHEARDOF(1)")}), "b", "C3 has no stored result", ""},
		{"a\n1\n", "a", "not an .xlsx workbook", ""},
	})
	checkReadings(t, Options{Sheet: "May"}, []reading{{book, "a", `the sheets are ["Sheet1" "Data"]`, ""}})
}

func newArray(dtype, fortran, shape string, order binary.ByteOrder, values any) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", dtype, fortran, shape)
	file := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header)))
	file, _ = binary.Append(append(file, header...), order, values)
	return string(file)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func TestArraysAndPackedFiles(t *testing.T) {
	little, big := binary.LittleEndian, binary.BigEndian
	doubles := newArray("<f8", "False", "2, 3", little, []float64{1, 2, 3, 4, 5, 6})
	checkReadings(t, Options{}, []reading{
		{doubles, "y", "[2 5]", ""},
		{gzipped(doubles), "y", "[2 5]", ""},
		{newArray(">f4", "True", "2, 3", big, []float32{1, 4, 2, 5, 3, 6}), "y", "[2 5]", ""},
		{newArray("<f2", "False", "2,", little, []uint16{0x3c00, 0xc100}), "1", "[1 -2.5]", ""},
		{newArray("<i2", "False", "1, 3, 1", little, []int16{7, -32768, 8}), "1", "[7 NaN 8]", "no data"},
		{newArray("|u1", "False", "2,", little, []uint8{200, 1}), "1", "[200 1]", ""},
		{newArray("|b1", "False", "2,", little, []bool{true, false}), "1", "[1 0]", ""},
		{doubles[:len(doubles)-8], "y", "cut off", ""},
		{doubles[:20], "y", "NumPy file", ""},
		{newArray("<c16", "False", "1,", little, []float64{1, 2}), "1", "not of real numbers", ""},
		{newArray("<i8", "False", "2, 2, 2", little, make([]int64, 8)), "1", "shape [2 2 2]", ""},
		{newArray("<f8", "False", "9999999999, 9999999999", little, []float64{}), "1", "the limit", ""},
		{gzipped("a;b\n1,5;2\n") + gzipped("3;4\n"), "a", "[1.5 3]", ""},
		{gzipped("a,b\n1,2\n")[:25], "a", "cut off or damaged", ""},
		{"\xd0\xcf\x11\xe0\xa1\xb1", "a", "old .xls", ""},
	})
}

func BenchmarkReadWorkbook(b *testing.B) {
	for _, first := range []any{1.5, time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)} {
		b.Run(fmt.Sprintf("%T", first), func(b *testing.B) {
			rows := [][]any{{"t", "y", "z"}}
			for i := range 100_000 {
				rows = append(rows, []any{first, i, math.Sqrt(float64(i))})
			}
			book := []byte(newBook(b, false, rows...))
			for b.Loop() {
				if _, err := Read(b.Context(), book, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
