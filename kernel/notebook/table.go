package notebook

import (
	"fmt"
	"reflect"
	"strings"
	"text/tabwriter"

	"example.com/lib3d-kernel/kernel/internal/display"
)

// Limits on what a table shows. It says so when it leaves something out.
const (
	maxRows     = 200
	maxColumns  = 50
	maxCellText = 200 // characters
)

// A TableView is rows and columns of text, made by [Table].
type TableView struct {
	header        []string
	rows          [][]string
	height, width int // before anything was left out
}

// Table lays data out as a table, which shows when it ends a cell or is passed to [Show].
//
// Each element of a slice, or entry of a map, is a row. Its fields are the columns if it is a
// struct, and its elements if it is a slice. A lone struct is one row. The header, if given,
// names the columns.
//
//	notebook.Table([][]float64{{1, 1}, {2, 4}}, "x", "x²")
func Table(data any, header ...string) *TableView {
	t := &TableView{}
	switch v := indirect(reflect.ValueOf(data)); v.Kind() {
	case reflect.Slice, reflect.Array:
		t.height = v.Len()
		for i := range min(t.height, maxRows) {
			t.addRow(v.Index(i))
		}
	case reflect.Map:
		t.height = v.Len()
		for _, entry := range display.FirstEntries(v, maxRows) {
			t.addRow(entry.Value, cellText(entry.Key))
		}
	case reflect.Struct:
		t.height = 1
		t.addRow(v)
	default:
		must(fmt.Errorf("notebook.Table needs a slice, array, map or struct, not %T", data))
	}
	if len(header) > 0 {
		if t.height > 0 && len(header) != t.width {
			must(fmt.Errorf("notebook.Table: the header names %d columns, but the data has %d", len(header), t.width))
		}
		t.header = append([]string(nil), header[:min(len(header), maxColumns)]...)
	}
	return t
}

// indirect follows an interface and a pointer, to the zero Value if either is nil.
func indirect(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return reflect.Indirect(v)
}

// addRow spreads an item over the columns that follow the given cells.
func (t *TableView) addRow(item reflect.Value, row ...string) {
	width := len(row)
	switch v := indirect(item); {
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		width += v.Len()
		for i := 0; i < v.Len() && len(row) < maxColumns; i++ {
			row = append(row, cellText(v.Index(i)))
		}
	case isRecord(v):
		width += v.NumField()
		names := make([]string, len(row))
		for i := 0; i < v.NumField() && len(row) < maxColumns; i++ {
			names = append(names, v.Type().Field(i).Name)
			row = append(row, cellText(v.Field(i)))
		}
		if item.Kind() != reflect.Interface { // otherwise other rows may have other fields
			t.header = names
		}
	default:
		width++
		row = append(row, cellText(item))
	}
	t.rows, t.width = append(t.rows, row), max(t.width, width)
}

// isRecord tells structs that are worth a column a field from opaque ones, such as time.Time.
func isRecord(v reflect.Value) bool {
	if v.Kind() != reflect.Struct {
		return false
	}
	for field := range v.Type().Fields() {
		if field.IsExported() {
			return true
		}
	}
	return !reflect.PointerTo(v.Type()).Implements(reflect.TypeFor[fmt.Stringer]())
}

func cellText(v reflect.Value) string {
	text := display.ValueText(v)
	if runes := []rune(text); len(runes) > maxCellText {
		return string(runes[:maxCellText]) + "…"
	}
	return text
}

// Settle has nothing to do. The kernel refuses to drop a value that has this method unseen.
func (t *TableView) Settle() error { return nil }

// Notes says what the table leaves out.
func (t *TableView) Notes() []string {
	var notes []string
	if t.height > maxRows {
		notes = append(notes, fmt.Sprintf("the first %d of %d rows; slice the data to see others", maxRows, t.height))
	}
	if t.width > maxColumns {
		notes = append(notes, fmt.Sprintf("the first %d of %d columns", maxColumns, t.width))
	}
	return notes
}

// MIMEBundle gives the forms in which a notebook shows t.
func (t *TableView) MIMEBundle() (map[string]any, error) {
	var page strings.Builder
	page.WriteString("<table>")
	if t.header != nil {
		page.WriteString("<thead>" + htmlRow("th", t.header) + "</thead>")
	}
	page.WriteString("<tbody>\n")
	for _, row := range t.rows {
		page.WriteString(htmlRow("td", row) + "\n")
	}
	page.WriteString("</tbody></table>")
	return map[string]any{"text/html": page.String(), "text/plain": t.String()}, nil
}

func htmlRow(tag string, cells []string) string {
	var row strings.Builder
	for _, cell := range cells {
		fmt.Fprintf(&row, "<%s>%s</%[1]s>", tag, display.Escape(cell))
	}
	return "<tr>" + row.String() + "</tr>"
}

// String returns the table as text in aligned columns.
func (t *TableView) String() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	rows := t.rows
	if t.header != nil {
		rows = append([][]string{t.header}, rows...)
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	columns.Flush()
	return strings.TrimSuffix(text.String(), "\n")
}
