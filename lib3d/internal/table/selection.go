package table

import "slices"

// Select returns the table with only some of its rows, which are given in rising order.
func (t *Table) Select(rows []int) *Table {
	s := *t
	s.Rows = len(rows)
	s.Notes = slices.Clip(t.Notes)
	s.gaps = gapsAmong(t.gaps, rows)
	s.values = make([]float64, 0, len(rows)*t.stride)
	s.fileRows = make([]int, len(rows))
	for i, row := range rows {
		s.values = append(s.values, t.values[row*t.stride:(row+1)*t.stride]...)
		s.fileRows[i] = t.fileRow(row)
	}
	return &s
}

// fileRow returns the place of a row among all that were read.
func (t *Table) fileRow(row int) int {
	if t.fileRows == nil {
		return row
	}
	return t.fileRows[row]
}

// gapsAmong returns the gaps that lie between the chosen rows, with the widest standing for those that fall together.
func gapsAmong(gaps []gap, rows []int) (kept []gap) {
	for _, g := range gaps {
		g.row, _ = slices.BinarySearch(rows, g.row)
		switch last := len(kept) - 1; {
		case g.row == 0 || g.row == len(rows):
		case last >= 0 && kept[last].row == g.row:
			kept[last].blanks = max(kept[last].blanks, g.blanks)
			kept[last].padded = kept[last].padded && g.padded
			kept[last].segment = kept[last].segment || g.segment
		default:
			kept = append(kept, g)
		}
	}
	return kept
}

// Preview returns the first and last PreviewRows rows, or all of a table no longer than those.
// They are as written, or in a selection as Strings gives them.
func (t *Table) Preview() [][]string {
	if t.fileRows == nil {
		return t.preview
	}
	var rows [][]string
	for row := range t.Rows {
		if row >= PreviewRows && row < t.Rows-PreviewRows {
			continue
		}
		cells := make([]string, len(t.Columns))
		for i := range cells {
			cells[i] = t.text(row, &t.Columns[i])
		}
		rows = append(rows, cells)
	}
	return rows
}
