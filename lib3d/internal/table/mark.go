package table

import (
	"bytes"
	"context"
	"fmt"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// markEvidence is what a file's numbers say about its decimal mark.
type markEvidence struct {
	points, commas int    // numbers that can be read with that mark only
	doubt          []byte // the first that reads as a fraction with one mark and as thousands with the other
	doubtLine      int
	doubtful, bare []bool // for each column, whether it has such a number, and one with no mark
}

// findMark returns the file's decimal mark, reading on until its numbers show which it is.
// If they never do, but custom does, it returns a note too.
func (l *layout) findMark(ctx context.Context, rows *scanner) (mark byte, note string, err error) {
	body := rows.text[rows.at:]
	if l.separator == ',' && bytes.IndexByte(body, '"') < 0 || l.separator != ';' && bytes.IndexByte(body, ',') < 0 {
		return '.', "", nil
	}
	e := markEvidence{doubtful: make([]bool, l.width), bare: make([]bool, l.width)}
	for n := 0; (n < 200 || e.points+e.commas == 0) && rows.scan(); n++ {
		if n%1024 == 0 && ctx.Err() != nil {
			return 0, "", ctx.Err()
		}
		for c, cell := range rows.cells[:min(len(rows.cells), l.width)] {
			if l.numeric[c] || n >= len(l.records) {
				e.weigh(cell, c, rows.line)
			}
		}
	}
	return e.settle(l.separator)
}

func (e *markEvidence) settle(separator byte) (mark byte, note string, err error) {
	switch {
	case e.commas > e.points:
		return ',', "", nil
	case e.points > 0 || e.doubt == nil:
		return '.', "", nil
	}
	return e.settleDoubt(separator)
}

func (e *markEvidence) weigh(cell []byte, column, line int) {
	if bytes.IndexByte(cell, '.') < 0 && bytes.IndexByte(cell, ',') < 0 {
		e.bare[column] = e.bare[column] || len(cell) > 0 && cell[len(cell)-1]-'0' <= 9 && string(cell) != "0"
		return
	}
	_, withPoint := parseNumber(cell, '.')
	_, withComma := parseNumber(cell, ',')
	switch {
	case withPoint && withComma:
		e.doubtful[column] = true
		if e.doubt == nil || bytes.IndexByte(cell, ',') >= 0 && bytes.IndexByte(e.doubt, ',') < 0 {
			e.doubt, e.doubtLine = cell, line
		}
	case withPoint:
		e.points++
	case withComma:
		e.commas++
	}
}

// settleDoubt decides for a file in which every mark has three digits after it.
func (e *markEvidence) settleDoubt(separator byte) (mark byte, note string, err error) {
	mark = e.doubt[bytes.IndexAny(e.doubt, ".,")]
	if mark == '.' && separator != ';' {
		return mark, "", nil
	}
	// A column written to three places has them in every cell; "950" above "1.200" suggests thousands.
	mixed := false
	for c := range e.doubtful {
		mixed = mixed || e.doubtful[c] && e.bare[c]
	}
	other := map[byte]string{'.': ",", ',': "."}[mark]
	if separator == ';' && !mixed {
		return mark, fmt.Sprintf("read %s on line %d as a fraction (for thousands, set Decimal: %q)", input.Quote(e.doubt), e.doubtLine, other), nil
	}
	return 0, "", fmt.Errorf("line %d: %s is ambiguous: in the TableOptions, set Decimal: %q if it is a fraction, or Decimal: %q if it is in the thousands",
		e.doubtLine, input.Quote(e.doubt), string(mark), other)
}
