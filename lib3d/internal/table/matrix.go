package table

import (
	"fmt"
	"slices"
)

// Matrix returns the table as heights: z[j][i] is row j's value in column i, and must not be changed.
// The header gives xs, and an index column gives ys, if they are numbers in order; otherwise those are nil.
func (t *Table) Matrix() (xs, ys []float64, z [][]float64, err error) {
	columns := t.Columns
	if t.hasIndex() {
		if ys, _ = t.Values(columns[0]); !inOrder(ys) {
			ys = nil
		}
		columns = columns[1:]
	}
	for _, c := range columns {
		if c.Err != nil {
			return nil, nil, nil, fmt.Errorf("a matrix of heights holds only numbers, but %w", c.Err)
		}
	}
	if !t.numbered {
		xs = t.nameValues(columns)
	}
	z = make([][]float64, t.Rows)
	first, last := columns[0].place, columns[len(columns)-1].place
	for j := range z {
		row := t.values[j*t.stride : (j+1)*t.stride]
		if z[j] = row[first : last+1]; len(z[j]) != len(columns) {
			z[j] = make([]float64, len(columns))
			for i, c := range columns {
				z[j][i] = row[c.place]
			}
		}
	}
	return xs, ys, z, nil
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
	return first.unnamed || slices.Contains([]string{"index", "id", "row", "unnamed:0"}, fold(first.Name)) ||
		!isNumber([]byte(first.Name)) && t.nameValues(rest) != nil
}

// nameValues returns the columns' names as numbers, or nil if they are not numbers in order.
func (t *Table) nameValues(columns []Column) []float64 {
	var values []float64
	for _, c := range columns {
		n, ok := parseNumber([]byte(c.Name), t.mark)
		if !ok {
			if n, ok = anyNumber([]byte(c.Name)); !ok || c.unnamed {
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
