package text

import "strings"

// An environment is a kind of table.
type environment struct {
	left, right string
	// columns has l, c or r for each column, and repeats.
	columns string
	// gap is the room between columns, in ems.
	gap float64
	// small sets the cells as scripts, and equations as they would be set on their own.
	small, equations bool
}

func environmentNamed(name string) (environment, bool) {
	matrix := func(left, right string) environment {
		return environment{left: left, right: right, columns: "c", gap: 0.8}
	}
	aligned := environment{columns: "rl", equations: true}
	e, ok := map[string]environment{
		"matrix": matrix("", ""), "array": matrix("", ""),
		"pmatrix": matrix("(", ")"), "bmatrix": matrix("[", "]"), "Bmatrix": matrix("{", "}"),
		"vmatrix": matrix("|", "|"), "Vmatrix": matrix("‖", "‖"),
		"smallmatrix": {columns: "c", gap: 0.5, small: true},
		"cases":       {left: "{", columns: "l", gap: 1},
		"aligned":     aligned, "align": aligned, "align*": aligned, "split": aligned,
		"gathered": {columns: "c", equations: true},
	}[name]
	return e, ok
}

func (t table) addEnvironments() {
	t["begin"] = command{read: (*row).environment}
	t["end"] = command{read: func(r *row, _ string) (string, bool) {
		r.fail(r.context, `\end has no \begin`)
		return "", false
	}}
	t["substack"] = command{arguments: 1, set: func(r *row, arguments []string) {
		r.add(ordinary, r.grid(arguments[0], environment{columns: "c"}))
	}}
}

// environment reads what follows \begin, up to the name after its \end.
func (r *row) environment(s string) (rest string, ok bool) {
	name, s, _ := bracketed(s, '{', '}')
	e, ok := environmentNamed(name)
	if !ok {
		r.fail(r.context, `unknown environment \begin{%s}`, name)
		return "", false
	}
	if name == "array" {
		e.columns, s, _ = bracketed(s, '{', '}')
		e.columns = strings.ReplaceAll(e.columns, " ", "")
		if strings.Trim(e.columns, "|") == "" || strings.Trim(e.columns, "lcr|") != "" {
			r.fail(r.context, `\begin{array} needs its columns, such as {lc|r},`)
			return "", false
		}
	}
	inner, rest, _ := cutAt(s, `\end`)
	rest, ok = strings.CutPrefix(rest, "{"+name+"}")
	if !ok {
		r.fail(r.context, `\begin{%s} has no \end{%[1]s}`, name)
		return "", false
	}
	padding := box{width: 0.1 * r.size}
	r.add(enclosed, r.fenced(e.left, beside(padding, r.grid(inner, e), padding), e.right))
	return rest, true
}

// cells sets the cells of a table, row by row, and returns them with the width of each column.
func (r *row) cells(markup string, e environment, c context) (rows [][]box, widths []float64) {
	for _, line := range splitAt(strings.TrimSuffix(strings.TrimRight(markup, " "), `\\`), `\\`) {
		// An extra gap, as in \\[2pt], is not kept.
		if gap, rest, _ := bracketed(line, '[', ']'); strings.HasSuffix(gap, "pt") || strings.HasSuffix(gap, "m") || strings.HasSuffix(gap, "ex") {
			line = rest
		}
		var cells []box
		for i, cell := range splitAt(line, "&") {
			if e.equations && c.math && i%2 == 1 {
				// The empty group gives a leading relation its gap.
				cell = "{}" + cell
			}
			if !c.math {
				cell = strings.TrimSpace(cell)
			}
			cells = append(cells, r.set(cell, c))
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cells[i].width)
		}
		rows = append(rows, cells)
	}
	return rows, widths
}

// grid sets a table, centred on the axis.
func (r *row) grid(markup string, e environment) box {
	c := r.context
	c.display = c.display && e.equations
	if e.small {
		c = c.smaller()
	}
	rows, widths := r.cells(markup, e, c)
	columns := strings.ReplaceAll(e.columns, "|", "")
	var result box
	var y float64
	for n, cells := range rows {
		// Each row is at least as tall as letters can be, so that rows are evenly spaced.
		line := box{height: 0.76 * c.size, depth: 0.15 * c.size}
		var x float64
		for i, cell := range cells {
			share := float64(strings.IndexByte("lcr", columns[i%len(columns)])) / 2
			line.put(cell, x+share*(widths[i]-cell.width), 0)
			x += widths[i] + e.gap*c.size
			if e.equations && i%2 == 1 {
				x += 1.5 * c.size
			}
		}
		if n > 0 {
			y = -result.depth - 0.3*c.size - line.height
		}
		result.put(line, 0, y)
	}
	addDividers(&result, e, widths, c.size)
	return result.onAxis(r.size)
}

// addDividers draws a line down the table for each | among its columns.
func addDividers(table *box, e environment, widths []float64, size float64) {
	outline, width := tallBracket('|', (table.height+table.depth)/size/2)
	middle := (table.height - table.depth) / 2
	x := -e.gap * size / 2
	for _, column := range e.columns {
		if column == '|' {
			table.put(drawn(width, size, outline...), x-width*size/2, middle)
		} else if len(widths) > 0 {
			x, widths = x+widths[0]+e.gap*size, widths[1:]
		}
	}
}
