package table

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// lines counts the lines to which one thing happened, and lists the first few.
type lines struct {
	listed []string
	count  int
}

func (l *lines) add(line int) {
	if l.count++; l.count <= 3 {
		l.listed = append(l.listed, strconv.Itoa(line))
	}
}

func (l lines) String() string {
	switch n := len(l.listed); {
	case l.count == 1:
		return "line " + l.listed[0]
	case l.count == n:
		return fmt.Sprintf("lines %s and %s", strings.Join(l.listed[:n-1], ", "), l.listed[n-1])
	}
	return fmt.Sprintf("lines %s and %d more", strings.Join(l.listed, ", "), l.count-len(l.listed))
}

func (r *rowReader) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// report notes everything that was left out or assumed.
func (r *rowReader) report(markNote string, footer [][]byte, footerLine int) {
	note := func(when bool, format string, args ...any) {
		if when {
			r.note(format, args...)
		}
	}
	var titles lines
	for _, line := range r.layout.titles {
		titles.add(line)
	}
	note(titles.count > 0, "skipped %v above the data", titles)
	if header := r.layout.header; header != nil {
		byPandas := len(header.cells) > 1 && len(header.cells[0]) == 0 && string(header.cells[1]) == "0"
		note(r.layout.detected && !byPandas && slices.ContainsFunc(header.cells, isNumber), "took line %d for the header (NoHeader makes it data)", header.line)
	}
	note(markNote != "", "%s", markNote)
	note(r.comments.count > 0, "skipped comments on %v", r.comments)
	note(r.headers.count > 0, "skipped the header again on %v", r.headers)
	note(r.short.count > 0, "too few cells on %v: the rest are missing", r.short)
	note(r.joined.count > 0, "a quoted cell runs past the end of %v", r.joined)
	if len(footer) > 0 {
		words := bytes.Fields(bytes.Join(footer, []byte(" / ")))
		note(true, "skipped %s below the data, from line %d on", input.Quote(bytes.Join(words, []byte(" "))), footerLine)
	}
	for _, c := range r.Columns {
		note(c.unit != "" && c.Err == nil, "read %q without its unit, %s", c.Name, c.unit)
	}
	if i := slices.IndexFunc(r.Columns, func(c Column) bool { return c.Err != nil && c.Kind != Words }); i >= 0 {
		note(true, "%v", r.Columns[i].Err)
	}
}
