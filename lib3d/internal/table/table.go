// Package table reads tables of numbers as instruments, spreadsheets and other programs write them.
//
// It works out, in turn, the separator, which rows are data, the header and the decimal mark,
// and then reads the rows in one pass; only dates and points of the compass take another. A workbook's sheet
// becomes such text first. What it leaves out it reports, and what it cannot tell it refuses.
package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Table is rows of cells under named columns.
type Table struct {
	Columns []Column
	Rows    int
	Notes   []string // what was left out or assumed

	preview   [][]string
	fileRows  []int // which of the rows that were read it has; nil unless it is a selection
	gaps      []gap
	codeNotes []string  // those of the Notes that are about codes for "no data"
	spaced    bool      // whether spaces or tabs part the cells, as in gnuplot's files
	values    []float64 // row by row, for all the file's columns
	stride    int
	terrain   terrain // nil unless the file is an elevation model
	mark      byte
	numbered  bool // no header row, so columns answer to their numbers
}

// PreviewRows is how many rows at each end of a table its Preview holds.
const PreviewRows = 5

// A Kind is what most cells of a column hold.
type Kind int

// The kinds of column.
const (
	Number    Kind = iota
	Date           // with or without a time; its values are seconds since 1970 UTC, and a time with no zone counts as UTC
	TimeOfDay      // its values are seconds since midnight
	Words          // it has no values, only Strings
)

// A Column describes one column of a table.
type Column struct {
	Name    string
	Kind    Kind
	Unnamed bool  // the file gives it no name, so Name is made up
	Numbers int   // how many of its cells are numbers
	Err     error // names its first cell that is neither a value of its kind nor missing

	place      int // among the file's columns
	words      int
	identifies bool            // whether a cell is an identifier, such as 007
	texts      func() []string // its cells in all the rows that were read; nil if it has no words or identifiers
	unit       string
	sides      sides
	spread     spread
	holes      []float64 // the codes that stand for a missing value
}

// Values returns a copy of a column's numbers, with NaN for those that are missing.
func (t *Table) Values(c Column) ([]float64, error) {
	if c.Err != nil {
		return nil, c.Err
	}
	values := make([]float64, t.Rows)
	for i := range values {
		values[i] = t.value(i, &c)
	}
	return values, nil
}

// Strings returns a column's cells as text, with "" for those that are missing.
// Words, dates and identifiers are as written, and other numbers in their shortest form.
func (t *Table) Strings(c Column) []string {
	cells := make([]string, t.Rows)
	for row := range cells {
		cells[row] = t.text(row, &c)
	}
	return cells
}

func (t *Table) text(row int, c *Column) string {
	switch x := t.value(row, c); {
	case t.isMissing(row, c):
		return ""
	case c.texts != nil:
		return c.texts()[t.fileRow(row)]
	case math.Abs(x) >= 1 && math.Abs(x) < 1e15:
		return strconv.FormatFloat(x, 'f', -1, 64)
	default:
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
}

// isMissing reports whether a row has nothing in a column. A slip among numbers is not missing.
func (t *Table) isMissing(row int, c *Column) bool {
	if c.words > 0 {
		return c.texts()[t.fileRow(row)] == ""
	}
	return math.IsNaN(t.value(row, c))
}

// MarkMissing sets the mark of each row that has nothing in a column.
func (t *Table) MarkMissing(c Column, marks []bool) {
	for row := range marks {
		if t.isMissing(row, &c) {
			marks[row] = true
		}
	}
}

// Names returns the names of the columns.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Find returns the column with a name: exactly, or else whatever its case and spaces, or else without its unit in brackets.
// In a table with no header row, the columns are also "1", "2", "3" and on, and the first three "x", "y" and "z".
func (t *Table) Find(name string) (Column, error) {
	folded := fold(name)
	for _, differs := range []func(Column) bool{
		func(c Column) bool { return c.Name != name },
		func(c Column) bool { return fold(c.Name) != folded },
		func(c Column) bool { return withoutUnit(c.Name) != folded },
		// A header that starts with "% gain" was read as a comment.
		func(c Column) bool {
			return !t.numbered || c.place > 0 || c.Unnamed || fold(c.Name) != strings.TrimLeft(folded, "#%")
		},
	} {
		matches := slices.DeleteFunc(slices.Clone(t.Columns), differs)
		if len(matches) == 1 {
			return matches[0], nil
		}
		if len(matches) > 1 {
			return Column{}, fmt.Errorf("%q could be the column %q or %q", name, matches[0].Name, matches[1].Name)
		}
	}
	place, err := strconv.Atoi(name)
	if err != nil {
		place = slices.Index([]string{"x", "y", "z"}, folded) + 1
	}
	if t.numbered && place >= 1 && place <= len(t.Columns) && (err == nil || t.Columns[place-1].Unnamed) {
		return t.Columns[place-1], nil
	}
	return Column{}, fmt.Errorf("there is no column %q; the columns are %s", name, t.listNames())
}

func (t *Table) listNames() string {
	const most = 40
	var quoted []string
	for _, c := range t.Columns[:min(len(t.Columns), most)] {
		quoted = append(quoted, strconv.Quote(c.Name))
	}
	if more := len(t.Columns) - most; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), more)
	}
	return strings.Join(quoted, ", ")
}

// fold drops from a name what people do not think of as part of it.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '\uFEFF' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}

func withoutUnit(name string) string {
	name = fold(name)
	if i := strings.IndexAny(name, "(["); i > 0 {
		return name[:i]
	}
	return name
}
