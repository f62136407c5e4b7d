package table

import "slices"

// A gap is what stands between two rows, other than comments.
type gap struct {
	row     int  // the one after it
	blanks  int  // how many blank lines it has
	padded  bool // whether they hold separators, as a spreadsheet's empty rows do
	segment bool // whether it has one of GMT's ">" lines
}

// withoutSpacing returns the gaps that would be left if a file that has blank lines after every row had not.
func withoutSpacing(gaps []gap, rows int) []gap {
	if len(gaps) < rows-1 || len(gaps) == 0 {
		return gaps
	}
	spacing := slices.MinFunc(gaps, func(a, b gap) int { return a.blanks - b.blanks }).blanks
	var kept []gap
	for _, g := range gaps {
		g.blanks = g.blanks / (spacing + 1)
		if g.blanks > 0 || g.segment {
			kept = append(kept, g)
		}
	}
	return kept
}

// parts reports whether g sets rows apart on purpose. Blank lines do so in gnuplot's files, but in a spreadsheet they may be chance.
func (t *Table) parts(g gap) bool { return g.segment || t.spaced && !g.padded }

// LineStarts returns the rows, after the first, at which a line through the rows starts anew.
func (t *Table) LineStarts() (rows []int) {
	for _, g := range t.gaps {
		if t.parts(g) {
			rows = append(rows, g.row)
		}
	}
	return rows
}

// A Set is the rows from Start up to End.
type Set struct {
	Start, End  int
	Blocks      int // into which blank lines part it
	BlockLength int // if the blocks are of one length, and so make a net; otherwise 0
}

// Whole returns all the rows as one set.
func (t *Table) Whole() Set {
	whole := newSet(0, t.Rows, t.gaps)
	if len(t.gaps) == 1 && !t.parts(t.gaps[0]) {
		whole.BlockLength = 0
	}
	return whole
}

// Sets returns the data sets into which two blank lines part the rows, as in gnuplot.
// In a spreadsheet they count only if each is a net.
func (t *Table) Sets() []Set {
	var sets []Set
	start, first, meant := 0, 0, true
	for i, g := range t.gaps {
		if g.blanks >= 2 {
			sets = append(sets, newSet(start, g.row, t.gaps[first:i]))
			start, first = g.row, i+1
			meant = meant && t.parts(g)
		}
	}
	sets = append(sets, newSet(start, t.Rows, t.gaps[first:]))
	if len(sets) == 1 || !meant && slices.ContainsFunc(sets, func(s Set) bool { return s.BlockLength == 0 }) {
		return []Set{t.Whole()}
	}
	return sets
}

func newSet(start, end int, within []gap) Set {
	s := Set{Start: start, End: end, Blocks: len(within) + 1}
	length := (end - start) / s.Blocks
	if s.Blocks < 2 || length < 2 || length*s.Blocks != end-start {
		return s
	}
	for i, g := range within {
		if g.row != start+(i+1)*length {
			return s
		}
	}
	s.BlockLength = length
	return s
}
