package lib3d

import (
	"errors"
	"fmt"
	"iter"

	"example.com/lib3d-kernel/lib3d/internal/phrase"
)

// Strings returns a column as text, with "" for what is missing. Words, dates and identifiers such as 007 are as in the file.
// Other numbers are in their shortest form, so 1.50 is "1.5". A wrong name panics, as in Column.
func (t *Table) Strings(name string) []string {
	c, err := t.find(name)
	if err != nil {
		panic(err)
	}
	return t.data.Strings(c)
}

// Filter returns the table with the rows for which keep is true. Rows count from 0, as in the slices of Column and Strings.
//
//	depths := t.Column("depth")
//	shallow := t.Filter(func(row int) bool { return depths[row] < 5 })
func (t *Table) Filter(keep func(row int) bool) *Table {
	if t.Err() != nil {
		return t
	}
	if keep == nil {
		return &Table{err: errors.New("Filter: the function is nil")}
	}
	var rows []int
	for row := range t.Len() {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return t.selection(rows)
}

func (t *Table) selection(rows []int) *Table { return &Table{path: t.path, data: t.data.Select(rows)} }

// Complete returns the table with the rows that have a value in each of the named columns, or with no names in every column.
// Use it before a mean or a fit, which one NaN would spoil. A note counts the rows left out.
func (t *Table) Complete(names ...string) *Table {
	if t.Err() != nil {
		return t
	}
	if len(names) == 0 {
		names = t.Names()
	}
	lacking := make([]bool, t.Len())
	for _, name := range names {
		c, err := t.find(name)
		if err != nil {
			return &Table{err: fmt.Errorf("Complete: %w", err)}
		}
		t.data.MarkMissing(c, lacking)
	}
	kept := t.Filter(func(row int) bool { return !lacking[row] })
	if dropped := t.Len() - kept.Len(); dropped > 0 {
		kept.data.Notes = append(kept.data.Notes, "left out "+phrase.Count(dropped, "row")+" with a missing value")
	}
	return kept
}

// Groups yields each value of a column, as Strings gives it, and the table of the rows that have it. Values come in the order in which
// they first appear. Rows with no value come as the group "". A wrong name panics, as in Column.
//
//	for site, rows := range t.Groups("site") {
//		fmt.Println(site, rows.Len())
//	}
func (t *Table) Groups(name string) iter.Seq2[string, *Table] {
	var values []string
	rows := map[string][]int{}
	for row, value := range t.Strings(name) {
		if rows[value] == nil {
			values = append(values, value)
		}
		rows[value] = append(rows[value], row)
	}
	return func(yield func(string, *Table) bool) {
		for _, value := range values {
			if !yield(value, t.selection(rows[value])) {
				return
			}
		}
	}
}
