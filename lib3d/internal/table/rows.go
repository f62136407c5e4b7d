package table

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/decimal"
	"example.com/lib3d-kernel/lib3d/internal/input"
)

// A rowReader fills a table from the rows of data.
type rowReader struct {
	*Table
	layout  *layout
	missing []string
	blanked []float64 // the numbers among missing
	ends    []int     // where the rows of the preview start in the text

	short, comments, headers, joined lines
}

func readRows(ctx context.Context, l *layout, options Options) (t *Table, err error) {
	first := l.records[l.first]
	end, footer := l.findFooter(first.start)
	scanRows := func() *scanner { return newScanner(l.text[:end], l.separator, first.start, first.line) }
	r := rowReader{Table: &Table{spaced: l.separator == spaces}, layout: l, missing: options.Missing}
	var markNote string
	if options.Decimal != "" {
		r.mark = options.Decimal[0]
	} else if r.mark, markNote, err = l.findMark(ctx, scanRows()); err != nil {
		return nil, err
	}
	for _, word := range options.Missing {
		if n, ok := parseNumber([]byte(word), r.mark); ok {
			r.blanked = append(r.blanked, n.value)
		}
	}
	r.nameColumns()
	rows := scanRows()
	if err := r.read(ctx, rows); err != nil {
		return nil, err
	}
	r.Columns = slices.DeleteFunc(r.Columns, func(c Column) bool { return c.Unnamed && c.Numbers+c.words == 0 && r.isMargin(c) })
	if len(r.Columns) == 0 || r.Rows == 0 {
		return nil, fmt.Errorf("there are no values from line %d on", first.line)
	}
	r.preview()
	r.report(markNote, footer, rows.nextLine)
	return r.Table, nil
}

// isMargin reports whether an empty column comes of a stray separator, rather than being a matrix's column of gaps.
func (r *rowReader) isMargin(c Column) bool {
	cells := r.layout.records[r.layout.first].cells
	empty := c.place >= len(cells) || len(cells[c.place]) == 0
	return empty && (!r.numbered || c.place == 0 || c.place >= r.layout.records[r.layout.first].filled() || r.layout.separator == '\t')
}

func (r *rowReader) nameColumns() {
	header := r.layout.header
	if r.numbered = header == nil; r.numbered && r.layout.detected {
		header = r.layout.commentHeader()
	}
	var names [][]byte
	if header != nil {
		names = header.cells
	}
	r.stride = max(r.layout.width, len(names))
	r.Columns = make([]Column, r.stride)
	uses := map[string]int{}
	for i := range r.Columns {
		c := Column{Name: strconv.Itoa(i + 1), place: i, Unnamed: i >= len(names) || len(names[i]) == 0}
		switch {
		case !c.Unnamed:
			c.Name = unescape(names[i])
		case !r.numbered && i == 0:
			c.Name = "index"
		case !r.numbered:
			c.Name = "column " + c.Name
		}
		if i < len(r.layout.units) {
			c.unit = r.layout.units[i]
		}
		r.Columns[i] = c
		uses[c.Name]++
	}
	for i, c := range r.Columns {
		if uses[c.Name] > 1 && !c.Unnamed {
			r.Columns[i].Name = fmt.Sprintf("%s (column %d)", c.Name, i+1)
		} else if uses[c.Name] > 1 {
			r.Columns[i].Name = fmt.Sprintf("column %d", i+1)
		}
	}
}

func unescape(cell []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(string(cell), `\"`, `"`), `""`, `"`)
}

func (r *rowReader) read(ctx context.Context, rows *scanner) error {
	body := rows.text[rows.at:]
	lineCount := 1 + max(bytes.Count(body, []byte("\n")), bytes.Count(body, []byte("\r")))
	// A cell takes a byte at least, except in short rows; blank lines take no cells.
	expected := int(min(int64(lineCount)*int64(r.stride), int64(len(body)+1)))
	if expected > MaxCells {
		return errTooLarge
	}
	r.values = make([]float64, 0, expected)
	newBlock, sinceCheck := true, 0
	for rows.scan() {
		if sinceCheck += 1 + r.stride; sinceCheck > 1<<16 {
			if sinceCheck = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		switch {
		case rows.comment:
			r.comments.add(rows.line)
		case rows.blank():
			newBlock = true
		case r.repeatsHeader(rows.cells):
			r.headers.add(rows.line)
		default:
			if newBlock {
				r.blocks, newBlock = append(r.blocks, r.Rows), false
			}
			if err := r.addRow(rows); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

var errTooLarge = fmt.Errorf("the table has more than %d million cells, which is the limit", MaxCells/1_000_000)

func (r *rowReader) repeatsHeader(cells [][]byte) bool {
	header := r.layout.header
	return header != nil && r.layout.digits > 0 && slices.EqualFunc(cells, header.cells, bytes.Equal) && !isNumber(cells[0])
}

func (r *rowReader) addRow(row *scanner) error {
	if len(row.cells) != r.stride {
		if err := r.checkWidth(&row.record); err != nil {
			return err
		}
	}
	if len(r.values)+r.stride > MaxCells {
		return errTooLarge
	}
	if row.nextLine > row.line+1 {
		r.joined.add(row.line)
	}
	for i, cell := range row.cells[:min(len(row.cells), r.stride)] {
		c := &r.Columns[i]
		x, n := decimal.Prefix(cell, r.mark)
		if n > 0 && n == len(cell) && c.unit == "" && r.missing == nil {
			c.Numbers++
		} else {
			x = r.readUnusual(c, cell, row.line)
		}
		r.values = append(r.values, x)
	}
	for range r.stride - len(row.cells) {
		r.values = append(r.values, math.NaN())
	}
	// The first rows keep their places in ends, and the later ones take turns at the rest.
	if r.Rows < 2*PreviewRows {
		r.ends = append(r.ends, row.start)
	} else {
		r.ends[PreviewRows+r.Rows%PreviewRows] = row.start
	}
	r.Rows++
	return nil
}

// checkWidth lets a row leave out its last cells if separators and a header show which those are.
func (r *rowReader) checkWidth(row *record) error {
	short := len(row.cells) < r.stride
	switch {
	case !short && row.filled() <= r.stride:
		return nil
	case short && !r.spaced && !r.numbered:
		if slices.ContainsFunc(r.Columns[len(row.cells):], func(c Column) bool { return !c.Unnamed }) {
			r.short.add(row.line)
		}
		return nil
	}
	hint := "fill a gap with NA"
	if !short {
		hint = "put quotes round a cell that holds the separator"
	}
	return fmt.Errorf("line %d has %d cells where the table has %d columns (split at %q): %s, or set Separator or Skip in the TableOptions",
		row.line, len(row.cells), r.stride, string(r.layout.separator), hint)
}

// readUnusual returns the value of a cell that is not a plain number, and counts it in its column.
func (r *rowReader) readUnusual(c *Column, cell []byte, line int) float64 {
	if isMissing(cell) || slices.Contains(r.missing, string(cell)) {
		return math.NaN()
	}
	n, ok := parseNumber(cell, r.mark)
	switch {
	case ok && slices.Contains(r.blanked, n.value):
		return math.NaN()
	case ok && n.unit == c.unit:
		c.Numbers++
		return n.value
	}
	if c.words++; c.Err == nil {
		fault := fmt.Sprintf("is not a number (to leave such cells out, set Missing: []string{%s} in the TableOptions)", input.Quote(cell))
		if ok && c.unit != "" {
			fault = fmt.Sprintf("is not in %s, as the rest of the column is", c.unit)
		} else if !ok && isNumber(cell) {
			fault = fmt.Sprintf("is not a number with the decimal mark %q, which the TableOptions can set as Decimal", string(r.mark))
		}
		c.Err = fmt.Errorf("line %d, column %q: %s %s", line, c.Name, input.Quote(cell), fault)
	}
	return math.NaN()
}

func (r *rowReader) preview() {
	slices.Sort(r.ends)
	for _, start := range r.ends {
		s := newScanner(r.layout.text, r.layout.separator, start, 0)
		s.scan()
		row := make([]string, len(r.Columns))
		for i, c := range r.Columns {
			if c.place < len(s.cells) {
				row[i] = unescape(s.cells[c.place])
			}
		}
		r.Preview = append(r.Preview, row)
	}
}
