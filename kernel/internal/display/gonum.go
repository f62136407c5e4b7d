package display

import (
	"bytes"
	"io"
	"reflect"
)

// A gonumPlot is the WriterTo method of a gonum/plot Plot. The kernel does not link that module, and so knows the type only by name.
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
