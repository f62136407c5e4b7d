package table

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/lib3d-kernel/lib3d/internal/decimal"
	"example.com/lib3d-kernel/lib3d/internal/input"
)

// readWorkbook reads a sheet as the text that a spreadsheet would save, but with all its digits.
// Titles, headers and totals are then found as in any file, and a line's number is that of its row.
func readWorkbook(ctx context.Context, data []byte, options Options) (t *Table, err error) {
	name, others, rows, err := loadSheet(ctx, data, options.Sheet)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	if options.Decimal == "" {
		options.Decimal, err = markOfTyped(rows)
	}
	if err == nil {
		options.Separator = "\t"
		t, err = readText(ctx, sheetText(rows, options.Decimal), options)
	}
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", name, err)
	}
	t.spaced = false
	if options.Sheet == "" && len(others) > 0 {
		t.Notes = slices.Insert(t.Notes, 0, fmt.Sprintf("read the sheet %q (Sheet: %q reads another)", name, others[0]))
	}
	return t, nil
}

var errNoWorkbook = errors.New("it is a damaged workbook or a zip archive that cannot be read: unpack a .zip or .npz, and save an .ods or .xlsb as .xlsx or CSV")

// loadSheet returns the cells of the sheet wanted, or else of the first visible one that has a number, which a cover sheet has not.
func loadSheet(ctx context.Context, data []byte, wanted string) (name string, others []string, rows [][]string, err error) {
	defer refuseDamaged("workbook", &err)
	// With equal limits, nothing is unpacked into temporary files.
	file, err := excelize.OpenReader(input.Reader(ctx, data), excelize.Options{RawCellValue: true, UnzipSizeLimit: input.MaxBytes, UnzipXMLSizeLimit: input.MaxBytes})
	if err != nil {
		return "", nil, nil, fmt.Errorf("%w (%w)", errNoWorkbook, err)
	}
	defer file.Close()
	names := file.GetSheetList()
	if len(names) == 0 {
		return "", nil, nil, errNoWorkbook
	}
	book, err := newWorkbook(file)
	if err != nil {
		return "", nil, nil, err
	}
	if wanted != "" {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, wanted) })
		if i < 0 {
			return "", nil, nil, fmt.Errorf("there is no sheet %q; the sheets are %q", wanted, names)
		}
		rows, err = book.cells(ctx, names[i])
		return names[i], nil, rows, err
	}
	for _, sheet := range names {
		if visible, _ := file.GetSheetVisible(sheet); !visible || !book.hasCells(sheet) {
			continue
		}
		others = append(others, sheet)
		if hasNumber(rows) {
			continue
		}
		cells, err := book.cells(ctx, sheet)
		if err != nil {
			return "", nil, nil, err
		}
		if name == "" || hasNumber(cells) {
			name, rows = sheet, cells
		}
	}
	if name == "" {
		return "", nil, nil, errors.New("the workbook is empty")
	}
	return name, slices.DeleteFunc(others, func(other string) bool { return other == name }), rows, nil
}

func hasNumber(rows [][]string) bool {
	return slices.ContainsFunc(rows, func(row []string) bool {
		return slices.ContainsFunc(row, func(cell string) bool { return isNumber([]byte(cell)) })
	})
}

// isStored reports whether a cell is a number as the workbook stores it, or a percentage, and not one typed as text.
func isStored(cell string) bool {
	cell = strings.TrimSuffix(cell, "%")
	_, n := decimal.Prefix([]byte(cell), '.')
	return n > 0 && n == len(cell)
}

// markOfTyped returns the decimal mark of the numbers that were typed as text. The others say nothing about it.
func markOfTyped(rows [][]string) (string, error) {
	e := markEvidence{doubtful: make([]bool, 1), bare: make([]bool, 1)}
	for j, row := range rows {
		for _, cell := range row {
			if !isStored(cell) {
				e.weigh([]byte(cell), 0, j+1)
			}
		}
	}
	mark, _, err := e.settle('\t')
	return string(mark), err
}

// sheetText writes rows between tabs, all of one width and without the empty columns on their left.
func sheetText(rows [][]string, mark string) []byte {
	left, width := excelize.MaxColumns, 0
	for _, row := range rows {
		if i := slices.IndexFunc(row, func(cell string) bool { return cell != "" }); i >= 0 {
			left = min(left, i)
			width = max(width, len(row))
		}
	}
	oneLine := strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ", "\t", " ")
	var text bytes.Buffer
	for _, row := range rows {
		for i := left; i < width; i++ {
			if i > left {
				text.WriteByte('\t')
			}
			switch {
			case i >= len(row):
			case isStored(row[i]):
				text.WriteString(strings.Replace(row[i], ".", mark, 1))
			case strings.ContainsAny(row[i], `"'`):
				text.WriteString(`"` + strings.ReplaceAll(oneLine.Replace(row[i]), `"`, `""`) + `"`)
			default:
				text.WriteString(oneLine.Replace(row[i]))
			}
		}
		text.WriteByte('\n')
	}
	return text.Bytes()
}
