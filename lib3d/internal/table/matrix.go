package table

import (
	"fmt"
	"slices"
)

// A Matrix is a table seen as heights.
type Matrix struct {
	Z      [][]float64 // Z[j][i] is row j's value in column i. It may share the table's memory
	Xs, Ys []float64   // from the header and an index column, if they are numbers in order; otherwise nil
	Notes  []string
}

// Matrix returns the table's numbers, without its index column and any columns of words.
func (t *Table) Matrix() (*Matrix, error) {
	m, rest := new(Matrix), t.Columns
	if t.hasIndex() {
		if ys, _ := t.Values(rest[0]); inOrder(ys) {
			m.Ys = ys
		}
		rest = rest[1:]
	}
	var columns []Column
	for _, c := range rest {
		switch {
		case c.Err == nil:
			columns = append(columns, c)
		case c.Numbers > 0 || len(m.Notes) == 3 || len(m.Notes) == len(rest)-1:
			return nil, fmt.Errorf("a matrix of heights holds only numbers, but %w", c.Err)
		default:
			m.Notes = append(m.Notes, fmt.Sprintf("left out the column %q, which holds words", c.Name))
		}
	}
	if n := len(t.blocks) - 1; n > 0 && n < t.Rows-1 && m.Ys == nil { // such a row may have stood for missing heights
		m.Notes = append(m.Notes, fmt.Sprintf("passed over empty rows, the first after row %d of the matrix", t.blocks[1]))
	}
	if !t.numbered {
		m.Xs = t.nameValues(columns)
	}
	m.Z = make([][]float64, t.Rows)
	for j := range m.Z {
		m.Z[j] = t.row(j, columns)
	}
	if t.terrain != nil {
		return m, t.terrain.place(m)
	}
	return m, nil
}

func (t *Table) row(j int, columns []Column) []float64 {
	all := t.values[j*t.stride : (j+1)*t.stride]
	if run := all[columns[0].place : columns[len(columns)-1].place+1]; len(run) == len(columns) {
		return run
	}
	row := make([]float64, len(columns))
	for i, c := range columns {
		row[i] = all[c.place]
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
