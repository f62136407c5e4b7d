package table

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// A workbook stores dates, times and percentages as plain numbers. Only a cell's format says which it is.
type format int

const (
	asNumber format = iota
	asPercentage
	asDate
	asTime
)

type workbook struct {
	file     *excelize.File
	formats  map[int]format // by style, for those that are not plain numbers
	from1904 bool
	standIns []string // what programs that cannot work out formulas have stored for their results
}

func newWorkbook(file *excelize.File) (*workbook, error) {
	b := &workbook{file: file, formats: map[int]format{}}
	for id := 0; ; id++ {
		style, err := file.GetStyle(id)
		if err != nil {
			break
		}
		if f := formatOf(style); f != asNumber {
			b.formats[id] = f
		}
	}
	properties, err := file.GetWorkbookProps()
	b.from1904 = properties.Date1904 != nil && *properties.Date1904
	calculation, _ := file.GetCalcProps()
	stale := calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	noResult := regexp.MustCompile(`</f>\s*(<v\s*/>|<v></v>|</c>)`)
	for name, part := range file.Pkg.Range {
		xml, _ := part.([]byte)
		if !strings.Contains(name.(string), "worksheets/") {
			continue
		}
		if noResult.Match(xml) {
			b.standIns = append(b.standIns, "")
		}
		if stale && bytes.Contains(xml, []byte("</f><v>0</v>")) { // as XlsxWriter does
			b.standIns = append(b.standIns, "0")
		}
		// The library takes the end of a sheet that is cut off for the end of its rows.
		if bytes.Contains(xml, []byte("<sheetData>")) && !bytes.Contains(xml, []byte("</sheetData>")) {
			return nil, fmt.Errorf("it is a damaged workbook: %s is cut off", name)
		}
	}
	return b, err
}

// formatOf knows the built-in formats by their numbers in ECMA-376, part 1, 18.8.30.
func formatOf(style *excelize.Style) format {
	if style.CustomNumFmt == nil {
		switch id := style.NumFmt; {
		case id == 9 || id == 10:
			return asPercentage
		case id >= 18 && id <= 21 || id >= 45 && id <= 47 || id == 32 || id == 33:
			return asTime
		case id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 50 && id <= 58:
			return asDate
		}
		return asNumber
	}
	// Quoted text, escaped characters and brackets are decoration, except for the brackets of elapsed time.
	decoration := regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|\[magenta\]|general|am/pm`)
	switch code := decoration.ReplaceAllString(strings.ToLower(*style.CustomNumFmt), ""); {
	case strings.ContainsAny(code, "yd"):
		return asDate
	case strings.ContainsAny(code, "hs"):
		return asTime
	case strings.Contains(code, "m") && !strings.ContainsAny(code, "0#"):
		return asDate
	case strings.Contains(code, "%"):
		return asPercentage
	}
	return asNumber
}

func (b *workbook) hasCells(sheet string) bool {
	rows, err := b.file.Rows(sheet)
	if err != nil {
		return false
	}
	defer rows.Close()
	for rows.Next() {
		if cells, _ := rows.Columns(); len(cells) > 0 {
			return true
		}
	}
	return false
}

// cells returns a sheet's rows, each up to its last cell that is not empty.
func (b *workbook) cells(ctx context.Context, sheet string) (all [][]string, err error) {
	rows, err := b.file.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	width := 0
	for rows.Next() && ctx.Err() == nil {
		row, err := rows.Columns()
		for i := 0; err == nil && i < len(row); i++ {
			row[i], err = b.cell(sheet, i+1, len(all)+1, row[i])
		}
		if err != nil {
			return nil, fmt.Errorf("sheet %q, row %d: %w", sheet, len(all)+1, err)
		}
		all = append(all, row)
		width = max(width, len(row))
		if len(row) > 0 && len(all) > MaxCells/width {
			return nil, errTooLarge
		}
	}
	for len(all) > 0 && !slices.ContainsFunc(all[len(all)-1], func(cell string) bool { return cell != "" }) {
		all = all[:len(all)-1]
	}
	return all, errors.Join(ctx.Err(), rows.Error())
}

// cell returns the text for what a cell stores.
func (b *workbook) cell(sheet string, column, row int, stored string) (string, error) {
	if len(b.formats) == 0 && b.standIns == nil {
		return stored, nil
	}
	name, err := excelize.CoordinatesToCellName(column, row)
	computed := slices.Contains(b.standIns, stored)
	if computed && err == nil {
		stored, err = b.file.CalcCellValue(sheet, name)
		if text := cmp.Or(stored, fmt.Sprint(err)); slices.Contains(spreadsheetErrors, text) && !strings.Contains(fmt.Sprint(err), "not support") {
			return text, nil
		}
		if err != nil {
			return "", fmt.Errorf("the formula in %s has no stored result: open the workbook in a spreadsheet program and save it (%w)", name, err)
		}
	}
	x, notNumber := strconv.ParseFloat(stored, 64)
	if err != nil || notNumber != nil || len(b.formats) == 0 {
		return stored, err
	}
	style, err := b.file.GetCellStyle(sheet, name)
	if err != nil || b.formats[style] == asNumber {
		return stored, err
	}
	// A heading such as "2024", typed as text, often has the format of its column.
	if row <= sampleHeadings && !computed {
		if kind, _ := b.file.GetCellType(sheet, name); kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString {
			return stored, nil
		}
	}
	return b.formatted(x, b.formats[style]), nil
}

// sampleHeadings is how many rows at the top of a sheet may hold headings.
const sampleHeadings = 50

func (b *workbook) formatted(x float64, f format) string {
	const msPerDay = 24 * 60 * 60 * 1000
	ms := int64(math.Round(x * msPerDay)) // as fine as spreadsheets keep time
	switch {
	case f == asPercentage:
		return strconv.FormatFloat(100*x, 'g', 15, 64) + "%"
	case f == asTime && x < 0 || math.Abs(x) > 3e6:
		return "#VALUE!" // no spreadsheet shows it as a date or time either
	case f == asTime && x < 1000: // beyond, it is a date of which only the time shows
		return fmt.Sprintf("%02d%s", ms/3_600_000, time.UnixMilli(ms).UTC().Format(":04:05.999"))
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if b.from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if x > 0 && x < 60 { // Excel counts a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	return strings.TrimSuffix(time.UnixMilli(epoch.UnixMilli()+ms).UTC().Format("2006-01-02 15:04:05.999"), " 00:00:00")
}
