package table

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// A body is the text of a table's rows, kept for the columns that need a second look.
type body struct {
	*layout
	end     int // in the text
	missing []string
}

func (b *body) scan() *scanner {
	first := b.records[b.first]
	return b.scanner(b.text[:b.end], first.start, first.line)
}

func (b *body) repeatsHeader(cells [][]byte) bool {
	return b.header != nil && b.digits > 0 && slices.EqualFunc(cells, b.header.cells, bytes.Equal) && !isNumber(cells[0])
}

func (b *body) isMissing(cell []byte) bool {
	return isMissing(cell) || slices.Contains(b.missing, string(cell))
}

type placedCell struct {
	text      []byte
	row, line int
}

func (c placedCell) fault(column, fault string) error {
	return fmt.Errorf("line %d, column %q: %s %s", c.line, column, input.Quote(c.text), fault)
}

func leaveOut(cell []byte) string {
	return fmt.Sprintf("(to leave such cells out, set Missing: []string{%s} in the TableOptions)", input.Quote(cell))
}

// cells yields those of a column's cells that are not missing, until ctx ends.
func (b *body) cells(ctx context.Context, place int) iter.Seq[placedCell] {
	return func(yield func(placedCell) bool) {
		row := -1
		for s := b.scan(); s.scan(); {
			if s.blank() || b.repeatsHeader(s.cells) {
				continue
			}
			row++
			if row%4096 == 0 && ctx.Err() != nil {
				return
			}
			if place < len(s.cells) && !b.isMissing(s.cells[place]) && !yield(placedCell{s.cells[place], row, s.line}) {
				return
			}
		}
	}
}

// textsOf returns a function that gives a column's cells, and reads them when it is first called.
func (b *body) textsOf(place, rows int) func() []string {
	return sync.OnceValue(func() []string {
		texts := make([]string, rows)
		for cell := range b.cells(context.Background(), place) {
			texts[cell.row] = norm.NFC.String(unescape(cell.text)) // so that words which look alike are equal
		}
		return texts
	})
}
