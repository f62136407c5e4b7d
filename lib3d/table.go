package lib3d

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/input"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/table"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// A Table is columns of numbers, dates or words, read from a file. It never changes. Like a Figure, it carries its first mistake.
//
// A column's name matches whatever its case and spaces, and with or without a unit in brackets. If the file
// has no header, its columns are "1", "2", "3" and on, and the first three also "x", "y" and "z".
type Table struct {
	path string
	data *table.Table
	err  error
}

// TableOptions settle what ReadTable would otherwise work out from the file. The zero value settles nothing.
type TableOptions struct {
	Separator string   // one character, such as ",", ";" or "\t"; " " stands for any run of spaces and tabs
	Decimal   string   // "." or ","
	Encoding  string   // such as "windows-1251"; UTF-8, UTF-16 with a byte order mark and Windows-1252 need none
	Skip      int      // how many lines to pass over at the top
	Header    bool     // the first row holds names, even if they are numbers
	NoHeader  bool     // the first row is data
	Missing   []string // cells that mean "no value" besides empty ones, NA, NaN and the like. Any list, even an empty one, keeps codes such as -9999 that it lacks
	Sheet     string   // of a workbook; by default, the first that has numbers
	DateOrder string   // "dmy", "mdy" or "ymd", for dates such as 01/02/2024
}

// ReadTable reads rows and columns: text as spreadsheets, instruments, R, pandas and gnuplot write it,
// an .xlsx workbook or a NumPy .npy array, packed by gzip or not.
// It works out the separator, the decimal mark and the header. Notes lists the lines it left out, such as titles
// and totals. A file that could mean two things is a mistake, whose message names the option that settles it.
func ReadTable(path string, options ...TableOptions) *Table {
	t := &Table{path: path}
	if t.data, t.err = readTable(path, options); t.err != nil {
		t.err = fmt.Errorf("ReadTable(%q): %w", path, t.err)
	}
	host.Notes(path, t.Notes())
	return t
}

func readTable(path string, options []TableOptions) (*table.Table, error) {
	o, header := TableOptions{}, table.Detect
	if len(options) > 0 {
		o = options[0]
	}
	switch {
	case len(options) > 1:
		return nil, errors.New("put all the options in one TableOptions")
	case o.Header && o.NoHeader:
		return nil, errors.New("set Header or NoHeader, not both")
	case o.Header:
		header = table.FirstRow
	case o.NoHeader:
		header = table.None
	}
	data, err := input.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return table.Read(host.Context(), data, table.Options{
		Separator: o.Separator, Decimal: o.Decimal, Encoding: o.Encoding, Skip: o.Skip, Header: header, Missing: o.Missing,
		Sheet: o.Sheet, DateOrder: o.DateOrder,
	})
}

// Err returns the mistake that kept the table from being read.
func (t *Table) Err() error {
	if t == nil || t.data == nil && t.err == nil {
		return errors.New("the table is empty: make one with ReadTable")
	}
	return t.err
}

// Settle is Err. A notebook calls it, so that the mistake is an error in the cell that made it.
func (t *Table) Settle() error { return t.Err() }

// Notes says which lines of the file were left out, and what was assumed.
func (t *Table) Notes() []string {
	if t.Err() != nil {
		return nil
	}
	return slices.Clone(t.data.Notes)
}

// Names returns the names of the columns.
func (t *Table) Names() []string {
	if t.Err() != nil {
		return nil
	}
	return t.data.Names()
}

// Len returns the number of rows.
func (t *Table) Len() int {
	if t.Err() != nil {
		return 0
	}
	return t.data.Rows
}

// Column returns a copy of a column's numbers, with NaN for those that are missing. Dates are seconds since
// 1970 UTC, and times of day seconds since midnight. Like a wrong index into
// a slice, a wrong name or a cell that is no number panics, which in a notebook is an error. Lookup does not.
func (t *Table) Column(name string) []float64 {
	values, err := t.Lookup(name)
	if err != nil {
		panic(err)
	}
	return values
}

// Lookup is Column with an error in place of the panic.
func (t *Table) Lookup(name string) ([]float64, error) { return t.axis(0, name, new(recipe.Source)) }

func (t *Table) find(name string) (table.Column, error) {
	if err := t.Err(); err != nil {
		return table.Column{}, err
	}
	c, err := t.data.Find(name)
	if err != nil {
		return table.Column{}, t.fault(err)
	}
	return c, nil
}

// marksOf are the ticks that suit each kind of column.
var marksOf = map[table.Kind]scale.Marks{table.Date: scale.Dates, table.TimeOfDay: scale.Times}

// axis returns a column's values, and has a source name and mark one of its axes after it.
func (t *Table) axis(axis int, name string, source *recipe.Source) ([]float64, error) {
	c, err := t.find(name)
	if err != nil {
		return nil, err
	}
	values, err := t.data.Values(c)
	if err != nil && c.Kind == table.Words && c.Numbers == 0 {
		err = fmt.Errorf("%w; for a column of words, use Strings or Groups", err)
	}
	if err != nil {
		return nil, t.fault(err)
	}
	source.AxisNames[axis] = labelOf(c)
	source.Scales[axis].Marks = marksOf[c.Kind]
	return values, nil
}

func labelOf(c table.Column) string {
	if c.Unnamed {
		return ""
	}
	return text.Escape(c.Name)
}

func (t *Table) fault(err error) error { return fmt.Errorf("%s: %w", filepath.Base(t.path), err) }

// Points draws a marker for each row, at the values of three columns, whose names label the axes.
func (t *Table) Points(x, y, z string) *Figure { return t.plot("Points", recipe.Points, x, y, z) }

// Line joins the rows in order, at the values of three columns, whose names label the axes. It starts anew
// after one of GMT's ">" lines and, where spaces or tabs part the cells, after a blank line.
func (t *Table) Line(x, y, z string) *Figure {
	lines := func(points []geom.Vector) (*recipe.Recipe, error) { return recipe.Lines(points, t.data.LineStarts()) }
	return t.plot("Line", lines, x, y, z)
}

// Surface draws column z over columns x and y: as a Grid if the rows, in any order, lie on one; as a net
// if blank lines part them into equal blocks, as in gnuplot's files; and otherwise as Scattered does.
// Data sets that two blank lines part are separate surfaces.
func (t *Table) Surface(x, y, z string) *Figure {
	surface := func(points []geom.Vector) (*recipe.Recipe, error) { return recipe.SurfaceOfRows(points, t.data) }
	return t.plot("Surface", surface, x, y, z)
}

func (t *Table) plot(method string, plot pointsRecipe, names ...string) *Figure {
	var source recipe.Source
	var columns [3][]float64
	for i, name := range names {
		values, err := t.axis(i, name, &source)
		if err != nil {
			return failed(err)
		}
		columns[i] = values
	}
	r, err := fromColumns(method, plot, columns[0], columns[1], columns[2])
	return t.figure(r, err, source)
}

// figure returns the figure of a recipe that was made from some columns, with the table's notes.
func (t *Table) figure(r *recipe.Recipe, err error, source recipe.Source) *Figure {
	if err != nil {
		return failed(err)
	}
	source.Notes = t.Notes()
	return newFigure(r.From(source))
}

// Grid draws the whole table as a matrix of heights, with its columns along x and its rows along y.
// They count from 0, unless the header or an index column gives their places, or it is an Esri ASCII grid.
func (t *Table) Grid() *Figure {
	if err := t.Err(); err != nil {
		return failed(err)
	}
	m, err := t.data.Matrix()
	if err != nil {
		return failed(t.fault(err))
	}
	grid, err := recipe.Grid(m.Xs, m.Ys, m.Z)
	if err != nil {
		return failed(err)
	}
	return newFigure(grid.From(recipe.Source{Notes: m.Notes, Scales: scale.Scales{1: {Marks: marksOf[m.YKind]}}}))
}
