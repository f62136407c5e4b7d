package lib3d

import (
	"fmt"
	"html"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/table"
)

// String describes the table in one line.
func (t *Table) String() string {
	if err := t.Err(); err != nil {
		return "Table with a mistake: " + err.Error()
	}
	return strings.Join(strings.Fields(fmt.Sprintf("%s: %s", t.summary(), strings.Join(abridged(t.Names()), ", "))), " ")
}

func (t *Table) summary() string {
	return fmt.Sprintf("%s, %s × %s", filepath.Base(t.path), phrase.Count(t.Len(), "row"), phrase.Count(len(t.data.Columns), "column"))
}

// MIMEBundle returns what a notebook shows for the table: its first and last rows as HTML, and a line of text.
func (t *Table) MIMEBundle() (map[string]any, error) {
	if err := t.Err(); err != nil {
		return nil, err
	}
	var b strings.Builder
	row := func(tag string, cells []string) {
		b.WriteString("<tr>")
		for _, cell := range abridged(cells) {
			fmt.Fprintf(&b, "<%s>%s</%[1]s>", tag, html.EscapeString(cell))
		}
		b.WriteString("</tr>\n")
	}
	// The classes keep MathJax from taking the text between two dollar signs for a formula.
	b.WriteString(`<div class="tex2jax_ignore mathjax_ignore"><table>` + "\n<thead>")
	row("th", t.Names())
	b.WriteString("</thead>\n<tbody>\n")
	preview := t.data.Preview()
	for i, cells := range preview {
		if i == table.PreviewRows && t.Len() > len(preview) {
			row("td", slices.Repeat([]string{"⋮"}, len(cells)))
		}
		row("td", cells)
	}
	fmt.Fprintf(&b, "</tbody>\n</table>\n<p>%s</p></div>", html.EscapeString(t.summary()))
	return map[string]any{"text/html": b.String(), "text/plain": t.String()}, nil
}

// abridged drops the middle of a long row, and the end of a long cell.
func abridged(cells []string) []string {
	const first, last, longest = 8, 3, 60
	if len(cells) > first+1+last {
		cells = slices.Concat(cells[:first], []string{"…"}, cells[len(cells)-last:])
	}
	return list.Map(cells, func(cell string) string {
		if short := fmt.Sprintf("%.*s", longest, cell); short != cell {
			return short + "…"
		}
		return cell
	})
}
