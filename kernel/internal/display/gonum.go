package display

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"strings"
	"text/tabwriter"
)

// The kernel does not link gonum, and so knows its types only by name.

// A gonumPlot is the WriterTo method of a gonum/plot Plot.
type gonumPlot struct{ writerTo reflect.Value }

func asGonumPlot(value any) (plot gonumPlot, ok bool) {
	t := reflect.TypeOf(value)
	if t == nil || t.Kind() != reflect.Pointer || t.Elem().PkgPath() != "gonum.org/v1/plot" || t.Elem().Name() != "Plot" {
		return plot, false
	}
	plot.writerTo = reflect.ValueOf(value).MethodByName("WriterTo")
	return plot, plot.writerTo.IsValid()
}

// MIMEBundle draws the plot 6 by 4 inches, in the points that it measures by.
func (p gonumPlot) MIMEBundle() (map[string]any, error) {
	length := func(points float64) reflect.Value { return reflect.ValueOf(points).Convert(p.writerTo.Type().In(0)) }
	results := p.writerTo.Call([]reflect.Value{length(6 * 72), length(4 * 72), reflect.ValueOf("png")})
	if err, failed := results[1].Interface().(error); failed {
		return nil, err
	}
	var picture bytes.Buffer
	_, err := results[0].Interface().(io.WriterTo).WriteTo(&picture)
	return map[string]any{"image/png": picture.Bytes(), "text/plain": "A gonum plot"}, err
}

type matrix interface {
	Dims() (rows, columns int)
	At(row, column int) float64
}

// asGonumMatrix also takes a variable such as var m mat.Dense, whose methods are on its pointer.
func asGonumMatrix(value any) (m matrix, ok bool) {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() || v.Type().PkgPath() != "gonum.org/v1/gonum/mat" || v.IsZero() {
		return nil, false
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	m, ok = pointer.Interface().(matrix)
	return m, ok
}

// matrixText shows the corners of a large matrix.
func matrixText(m matrix) string {
	rows, columns := m.Dims()
	var text strings.Builder
	fmt.Fprintf(&text, "%d × %d\n", rows, columns)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, i := range ends(rows) {
		for _, j := range ends(columns) {
			if i == gap || j == gap {
				fmt.Fprint(table, "…\t")
			} else {
				fmt.Fprintf(table, "%.6g\t", m.At(i, j))
			}
		}
		fmt.Fprintln(table)
	}
	table.Flush()
	return strings.TrimSuffix(text.String(), "\n")
}

const gap = -1

// ends lists the indices below n, with a gap in place of the middle ones if there are many.
func ends(n int) (indices []int) {
	const most, kept = 12, 4
	for i := 0; i < n; i++ {
		if n > most && i == kept {
			indices, i = append(indices, gap), n-kept
		}
		indices = append(indices, i)
	}
	return indices
}
