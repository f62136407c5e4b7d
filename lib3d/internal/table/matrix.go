package table

import (
	"fmt"
	"slices"
)

// A Matrix is a table seen as heights.
type Matrix struct {
	Z      [][]float64 // Z[j][i] is row j's value in column i. It may share the table's memory
	Xs, Ys []float64   // from the header and an index column, if they are numbers in order; otherwise nil
	YKind  Kind        // of the index column, if it gives Ys
	Notes  []string    // the table's, and its own
}

// Matrix returns the table's numbers, without its index column and any columns of words.
func (t *Table) Matrix() (*Matrix, error) {
	m, rest := new(Matrix), t.Columns
	if t.hasIndex() {
		if ys, _ := t.Values(rest[0]); inOrder(ys) {
			m.Ys, m.YKind = ys, rest[0].Kind
		}
		rest = rest[1:]
	}
	var columns []Column
	for _, c := range rest {
		switch {
		case c.Kind == Number && c.Err == nil:
			columns = append(columns, c)
		case c.Err == nil && len(m.Notes) < len(rest)-1:
			m.Notes = append(m.Notes, fmt.Sprintf("left out the column %q, which holds dates or times", c.Name))
		case c.Err == nil:
			return nil, fmt.Errorf("a matrix of heights holds only numbers, but the column %q holds dates or times", c.Name)
		case c.Numbers > 0 || len(m.Notes) == 3 || len(m.Notes) == len(rest)-1:
			return nil, fmt.Errorf("a matrix of heights holds only numbers, but %w", c.Err)
		default:
			m.Notes = append(m.Notes, fmt.Sprintf("left out the column %q, which holds words", c.Name))
		}
	}
	if len(t.gaps) > 0 && m.Ys == nil { // such a row may have stood for missing heights
		m.Notes = append(m.Notes, fmt.Sprintf("passed over empty rows, the first after row %d of the matrix", t.gaps[0].row))
	}
	// The heights are all of one kind, so a code must lie far from them all.
	general := slices.DeleteFunc(slices.Clone(t.Notes), func(note string) bool { return slices.Contains(t.codeNotes, note) })
	m.Notes = slices.Concat(general, findCodes(columns, true), m.Notes)
	if !t.numbered {
		m.Xs = t.nameValues(columns)
	}
	m.Z = make([][]float64, t.Rows)
	holed := slices.ContainsFunc(columns, func(c Column) bool { return c.holes != nil })
	for j := range m.Z {
		m.Z[j] = t.row(j, columns, holed)
	}
	if t.terrain != nil {
		return m, t.terrain.place(m)
	}
	return m, nil
}

func (t *Table) row(j int, columns []Column, holed bool) []float64 {
	all := t.values[j*t.stride : (j+1)*t.stride]
	if run := all[columns[0].place : columns[len(columns)-1].place+1]; len(run) == len(columns) && !holed {
		return run
	}
	row := make([]float64, len(columns))
	for i := range columns {
		row[i] = t.value(j, &columns[i])
	}
	return row
}

// hasIndex reports whether the first column labels the rows.
func (t *Table) hasIndex() bool {
	first, rest := t.Columns[0], t.Columns[1:]
	switch {
	case len(rest) == 0:
		return false
	case first.Numbers == 0 && first.words > 0:
		return true
	case t.numbered:
		return false
	}
	return first.Unnamed || slices.Contains([]string{"index", "id", "row", "unnamed:0"}, fold(first.Name)) ||
		!isNumber([]byte(first.Name)) && t.nameValues(rest) != nil
}

// nameValues returns the columns' names as numbers, or nil if they are not numbers in order.
func (t *Table) nameValues(columns []Column) []float64 {
	var values []float64
	for _, c := range columns {
		n, ok := parseNumber([]byte(c.Name), t.mark)
		if !ok {
			if n, ok = anyNumber([]byte(c.Name)); !ok || c.Unnamed {
				return nil
			}
		}
		values = append(values, n.value)
	}
	if !inOrder(values) {
		return nil
	}
	return values
}

// inOrder reports whether values rise throughout or fall throughout.
func inOrder(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if !((values[i]-values[i-1])*(values[1]-values[0]) > 0) {
			return false
		}
	}
	return len(values) > 1
}
