package table

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/decimal"
	"example.com/lib3d-kernel/lib3d/internal/input"
)

// A rowReader fills a table from the rows of data.
type rowReader struct {
	*Table
	layout    *layout
	body      *body
	blanked   []float64 // the numbers among the words for a missing value
	plainRows int       // not yet counted in the columns
	ends      []int     // where the rows of the preview start in the text

	short, comments, headers, joined lines
}

func readRows(ctx context.Context, l *layout, options Options) (t *Table, err error) {
	first := l.records[l.first]
	end, footer := l.findFooter(first.start)
	text := &body{layout: l, end: end, missing: options.Missing}
	r := rowReader{Table: &Table{spaced: l.separator == spaces || l.separator == '\t'}, layout: l, body: text}
	var markNote string
	if options.Decimal != "" {
		r.mark = options.Decimal[0]
	} else if r.mark, markNote, err = l.findMark(ctx, text.scan()); err != nil {
		return nil, err
	}
	r.blanked = numbersAmong(options.Missing, r.mark)
	r.nameColumns()
	r.countCommentsUnderHeader()
	rows := text.scan()
	if err := r.read(ctx, rows); err != nil {
		return nil, err
	}
	r.Columns = slices.DeleteFunc(r.Columns, func(c Column) bool { return c.Unnamed && c.Numbers+c.words == 0 && r.isMargin(c) })
	if len(r.Columns) == 0 || r.Rows == 0 {
		return nil, fmt.Errorf("there are no values from line %d on", first.line)
	}
	r.readPreview()
	r.interpret(ctx, options)
	r.report(markNote, footer, rows.nextLine)
	r.noteCodes(options)
	for i, c := range r.Columns {
		if c.words > 0 || c.identifies { // other numbers need no text, which may be large
			r.Columns[i].texts = text.textsOf(c.place, r.Rows)
		}
	}
	return r.Table, ctx.Err()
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
	var pending gap
	sinceCheck := 0
	plain := len(r.body.missing) == 0 && r.mark != rows.separator && !slices.ContainsFunc(r.Columns, func(c Column) bool { return c.unit != "" })
	for rows.at < len(rows.text) {
		if sinceCheck += 1 + r.stride; sinceCheck > 1<<16 {
			if sinceCheck = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		if plain && pending == (gap{}) && r.addPlainRow(rows) {
			continue
		}
		switch rows.scan(); {
		case rows.segment:
			pending.segment = true
		case rows.comment:
			r.comments.add(rows.line)
		case rows.blank():
			pending.blanks++
			pending.padded = pending.padded || len(rows.cells) > 1
		case r.body.repeatsHeader(rows.cells):
			r.headers.add(rows.line)
		default:
			if pending != (gap{}) {
				pending.row = r.Rows
				r.gaps = append(r.gaps, pending)
				pending = gap{}
			}
			if err := r.addRow(rows); err != nil {
				return err
			}
		}
	}
	r.gaps = withoutSpacing(r.gaps, r.Rows)
	for i := range r.Columns {
		r.Columns[i].Numbers += r.plainRows
	}
	return ctx.Err()
}

// countCommentsUnderHeader counts them as comments among the rows, since they may be meant as rows.
func (r *rowReader) countCommentsUnderHeader() {
	l := r.layout
	if l.header == nil {
		return
	}
	for s := l.scanner(l.text[:l.records[l.first].start], l.header.start, l.header.line); s.scan(); {
		if s.comment && !s.segment {
			r.comments.add(s.line)
		}
	}
}

var errTooLarge = fmt.Errorf("the table has more than %d million cells, which is the limit", MaxCells/1_000_000)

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
		c.identifies = c.identifies || isIdentifier(cell)
		x, n := decimal.Prefix(cell, r.mark)
		if n > 0 && n == len(cell) && c.unit == "" && len(r.body.missing) == 0 {
			c.Numbers++
		} else {
			x = r.readUnusual(c, cell, row.line)
		}
		r.values = append(r.values, x)
	}
	for range r.stride - len(row.cells) {
		r.values = append(r.values, math.NaN())
	}
	r.endRow(row.start)
	return nil
}

// addPlainRow adds the next row if it holds nothing but numbers, without splitting it first. That is most
// rows of most files, and twice as fast. It leaves any other row alone.
func (r *rowReader) addPlainRow(s *scanner) bool {
	text, at, values := s.text, s.at, r.values
	if cap(values)-len(values) < r.stride {
		return false
	}
	for i := range r.stride {
		for at < len(text) && s.padding(text[at]) {
			at++
		}
		x, n := decimal.Prefix(text[at:], r.mark)
		end, last := at+n, i == r.stride-1
		if n == 0 || end == len(text) || !last && text[end] != s.separator || last && text[end] != '\n' && text[end] != '\r' {
			return false
		}
		if isIdentifier(text[at:end]) {
			r.Columns[i].identifies = true
		}
		values, at = append(values, x), end+1
	}
	r.values, r.plainRows = values, r.plainRows+1
	r.endRow(s.at)
	_, s.at = input.LineEnd(text, at-1)
	s.nextLine++
	return true
}

// endRow counts the row that starts at a place in the text, and keeps that place if the preview may need it.
func (r *rowReader) endRow(start int) {
	if r.Rows < 2*PreviewRows {
		r.ends = append(r.ends, start)
	} else { // the later rows take turns at the second half
		r.ends[PreviewRows+r.Rows%PreviewRows] = start
	}
	r.Rows++
}

// checkWidth lets a row leave out its last cells if separators and a header show which those are.
func (r *rowReader) checkWidth(row *record) error {
	short := len(row.cells) < r.stride
	switch {
	case !short && row.filled() <= r.stride:
		return nil
	case short && r.layout.separator != spaces && !r.numbered:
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

// plainlyWords is after how many words a column with no value is taken for labels, and not worth reading.
const plainlyWords = 1000

// readUnusual returns the value of a cell that is not a plain number, and counts it in its column.
func (r *rowReader) readUnusual(c *Column, cell []byte, line int) float64 {
	if c.words > plainlyWords && c.Numbers == 0 || r.body.isMissing(cell) {
		return math.NaN()
	}
	n, ok := parseNumber(cell, r.mark)
	var fault string
	if ok && n.unit != "" && c.Err == nil && (n.unit != c.unit || c.Numbers == 0 || n.glued && len(n.unit) == 1) {
		fault = suffixFault(n, c.Name)
	}
	switch {
	case fault != "":
	case ok && slices.Contains(r.blanked, n.value):
		return math.NaN()
	case ok && n.unit == c.unit:
		if n.side != 0 {
			c.sides.add(n)
		}
		c.Numbers++
		return n.value
	case c.Err != nil:
	case ok && c.unit != "":
		fault = fmt.Sprintf("is not in %s, as the rest of the column is", c.unit)
	case !ok && isNumber(cell):
		fault = fmt.Sprintf("is not a number with the decimal mark %q, which the TableOptions can set as Decimal", string(r.mark))
	case bytes.ContainsAny(cell, ":/-") && cell[0]-'0' <= 9:
		fault = "is not a number, nor a date or time in a form such as 2024-03-01 14:30:00+01:00 " + leaveOut(cell)
	default:
		fault = "is not a number " + leaveOut(cell)
	}
	c.words++
	if c.Err == nil {
		c.Err = placedCell{text: cell, line: line}.fault(c.Name, fault)
	}
	return math.NaN()
}

// interpret gives each column its kind, and takes a second look at those whose cells cannot be read one by one.
func (r *rowReader) interpret(ctx context.Context, options Options) {
	for i := range r.Columns {
		c := &r.Columns[i]
		if c.words > c.Numbers {
			c.Kind = Words
		}
		switch {
		case c.words > c.Numbers:
			r.readDates(ctx, c, options.DateOrder)
		case c.Err == nil && c.sides.seen != "":
			r.readSides(ctx, c)
		}
	}
}

func (r *rowReader) readPreview() {
	slices.Sort(r.ends)
	for _, start := range r.ends {
		s := r.layout.scanner(r.layout.text, start, 0)
		s.scan()
		row := make([]string, len(r.Columns))
		for i, c := range r.Columns {
			if c.place < len(s.cells) {
				row[i] = unescape(s.cells[c.place])
			}
		}
		r.preview = append(r.preview, row)
	}
}
