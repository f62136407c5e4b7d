package table

import (
	"fmt"
	"strconv"
	"strings"
)

// isMargin reports whether an empty column comes of a stray separator, rather than being a matrix's column of gaps.
func (r *rowReader) isMargin(c Column) bool {
	cells := r.layout.records[r.layout.first].cells
	empty := c.place >= len(cells) || len(cells[c.place]) == 0
	return empty && (!r.numbered || c.place == 0 || c.place >= r.layout.records[r.layout.first].filled() || r.layout.separator == '\t')
}

func (r *rowReader) nameColumns() {
	header := r.layout.header
	if r.numbered = header == nil; r.numbered && r.layout.detected {
		header = r.layout.commentHeader()
	}
	var names [][]byte
	if header != nil {
		names = header.cells
	}
	r.stride = max(r.layout.width, len(names))
	r.Columns = make([]Column, r.stride)
	uses := map[string]int{}
	for i := range r.Columns {
		c := Column{Name: strconv.Itoa(i + 1), place: i, Unnamed: i >= len(names) || len(names[i]) == 0}
		switch {
		case !c.Unnamed:
			c.Name = unescape(names[i])
		case !r.numbered && i == 0:
			c.Name = "index"
		case !r.numbered:
			c.Name = "column " + c.Name
		}
		if i < len(r.layout.units) {
			c.unit = r.layout.units[i]
		}
		r.Columns[i] = c
		uses[c.Name]++
	}
	for i, c := range r.Columns {
		if uses[c.Name] > 1 && !c.Unnamed {
			r.Columns[i].Name = fmt.Sprintf("%s (column %d)", c.Name, i+1)
		} else if uses[c.Name] > 1 {
			r.Columns[i].Name = fmt.Sprintf("column %d", i+1)
		}
	}
}

func unescape(cell []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(string(cell), `\"`, `"`), `""`, `"`)
}
