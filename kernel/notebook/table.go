package notebook

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/lib3d-kernel/kernel/internal/display"
	"example.com/lib3d-kernel/lib3d"
)

// Limits on what a table shows. It says so when it leaves something out.
const (
	maxRows     = 200
	maxColumns  = 50
	maxCellText = 200 // characters
)

// limits say how much of the data is laid out, and how a cell is written.
type limits struct {
	rows, columns int
	text          func(reflect.Value) string
}

var onScreen = limits{maxRows, maxColumns, shownText}

// A TableView is rows and columns of text, made by [Table].
type TableView struct {
	data   reflect.Value
	names  []string // nil unless they were given
	digits int      // 0 for all
	grid            // as it is shown
}

type grid struct {
	header        []string
	rows          [][]string
	height, width int // before anything was left out
}

// Table lays data out as a table, which shows when it ends a cell or is passed to [Show].
//
// Each element of a slice, or entry of a map, is a row. Its fields are the columns if it is a
// struct, and its elements if it is a slice. A lone struct is one row, and a lib3d.Table gives its own.
// The header, if given, names the columns.
//
//	notebook.Table([][]float64{{1, 1}, {2, 4}}, "x", "x²")
func Table(data any, header ...string) *TableView {
	if read, ok := data.(*lib3d.Table); ok {
		must(read.Err())
		if data = rowsOf(read); len(header) == 0 {
			header = read.Names()
		}
	}
	t := &TableView{data: indirect(reflect.ValueOf(data)), names: append([]string(nil), header...)}
	if !slices.Contains([]reflect.Kind{reflect.Slice, reflect.Array, reflect.Map, reflect.Struct}, t.data.Kind()) {
		must(fmt.Errorf("notebook.Table needs a slice, array, map or struct, not %T", data))
	}
	t.grid = t.layOut(onScreen)
	if t.names != nil && t.height > 0 && len(header) != t.width {
		hint := ""
		if len(header) == t.height && t.height > 1 {
			hint = "; each element of the data is a row, not a column"
		}
		must(fmt.Errorf("notebook.Table: the header names %d columns, but the data has %d%s", len(header), t.width, hint))
	}
	return t
}

func rowsOf(t *lib3d.Table) [][]string {
	rows := make([][]string, t.Len())
	for _, name := range t.Names() {
		for i, cell := range t.Strings(name) {
			rows[i] = append(rows[i], cell)
		}
	}
	return rows
}

// Digits returns the table with its floating-point numbers rounded to 1 to 17 significant digits. A number's whole part is kept.
func (t *TableView) Digits(digits int) *TableView {
	if digits < 1 || digits > 17 {
		must(fmt.Errorf("Digits(%d): the number of digits runs from 1 to 17", digits))
	}
	u := *t
	u.digits = digits
	u.grid = u.layOut(onScreen)
	return &u
}

func (t *TableView) layOut(most limits) (g grid) {
	if exact := most.text; t.digits > 0 {
		most.text = func(v reflect.Value) string {
			if number := indirect(v); number.CanFloat() && !number.Type().Implements(reflect.TypeFor[fmt.Stringer]()) {
				return rounded(number.Float(), t.digits)
			}
			return exact(v)
		}
	}
	switch v := t.data; v.Kind() {
	case reflect.Slice, reflect.Array:
		g.height = v.Len()
		for i := range min(g.height, most.rows) {
			g.addRow(most, v.Index(i))
		}
	case reflect.Map:
		g.height = v.Len()
		for _, entry := range display.FirstEntries(v, most.rows) {
			g.addRow(most, entry.Value, most.text(entry.Key))
		}
	case reflect.Struct:
		g.height = 1
		g.addRow(most, v)
	}
	if t.names != nil {
		g.header = t.names[:min(len(t.names), most.columns)]
	}
	return g
}

// rounded keeps trailing zeros, which are digits too, and writes an exponent only for the very large and the very small.
func rounded(x float64, digits int) string {
	scientific := strconv.FormatFloat(x, 'e', digits-1, 64)
	_, power, _ := strings.Cut(scientific, "e")
	exponent, err := strconv.Atoi(power)
	if err != nil || exponent < -4 || exponent >= 15 {
		return scientific
	}
	return strconv.FormatFloat(x, 'f', max(0, digits-1-exponent), 64)
}

// indirect follows an interface and a pointer, to the zero Value if either is nil.
func indirect(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return reflect.Indirect(v)
}

// addRow spreads an item over the columns that follow the given cells.
func (g *grid) addRow(most limits, item reflect.Value, row ...string) {
	width := len(row)
	switch v := indirect(item); {
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		width += v.Len()
		for i := 0; i < v.Len() && len(row) < most.columns; i++ {
			row = append(row, most.text(v.Index(i)))
		}
	case isRecord(v):
		width += v.NumField()
		names := make([]string, len(row))
		record := reflect.New(v.Type()).Elem()
		record.Set(v)
		for i := 0; i < v.NumField() && len(row) < most.columns; i++ {
			names = append(names, v.Type().Field(i).Name)
			row = append(row, most.text(exposed(record.Field(i))))
		}
		if item.Kind() != reflect.Interface { // otherwise other rows may have other fields
			g.header = names
		}
	default:
		width++
		row = append(row, most.text(item))
	}
	g.rows = append(g.rows, row)
	g.width = max(g.width, width)
}

// exposed lets the methods of a field be called, as a time's must be, even if its name has no capital.
func exposed(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// lines returns the header, if there is one, and the rows.
func (g *grid) lines() [][]string {
	if g.header == nil {
		return g.rows
	}
	return append([][]string{g.header}, g.rows...)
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

func shownText(v reflect.Value) string {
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
	for _, row := range t.lines() {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	columns.Flush()
	return strings.TrimSuffix(text.String(), "\n")
}
