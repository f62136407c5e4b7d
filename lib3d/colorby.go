package lib3d

import (
	"context"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/text"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// ColorBy colours the newest plot by a formula in x, y and z, through its colour map. It is grey where that is undefined.
func (f *Figure) ColorBy(formula string) *Figure {
	return f.colorBy(formulas(numeric.Value, spaceVariables, formula))
}

// ColorByFunc colours the newest plot by a Go function of the point, through its colour map. NaN is grey.
func (f *Figure) ColorByFunc(value func(x, y, z float64) float64) *Figure {
	return f.colorBy(goFunction(value, spaceVariables...))
}

func (f *Figure) colorBy(fn function) *Figure {
	if fn.err != nil {
		return f.fail(fn.err)
	}
	return f.editLayer(func(l *layer) {
		l.colorBy = fn
		l.restyle(0, func(s *style) { s.color = nil })
		l.resample()
	})
}

// tooCoarseToColor reports whether ColorBy, which is sampled at vertices, would have few to go by, as on a cube.
func (l *layer) tooCoarseToColor(d *drawing) bool {
	const enough = 2000
	vertices := 0
	for _, s := range d.surfaces {
		vertices += len(s.mesh.Positions)
	}
	d.eachRun(func(points ...geom.Vector) { vertices += len(points) })
	return l.colorBy.variables != nil && vertices < enough
}

// colored returns d with the values of the layer's ColorBy function, if it has one.
func (l *layer) colored(ctx context.Context, d *drawing) (*drawing, error) {
	fn, err := l.colorBy.compile(l.lets)
	if fn == nil {
		return d, err
	}
	evaluator := fn.Evaluator()
	out := d.copied()
	out.tint, out.valueName = tintValues, ""
	if l.colorBy.parsed != nil {
		out.valueName = text.Escape(l.colorBy.String())
	}
	for i, s := range out.surfaces {
		out.surfaces[i].values = valuesAt(ctx, evaluator, s.mesh.Positions)
	}
	for i, c := range out.curves {
		out.curves[i].values = valuesAt(ctx, evaluator, c.points)
	}
	for i, c := range out.dots {
		out.dots[i] = dots{points: c.points, values: valuesAt(ctx, evaluator, c.points)}
	}
	for i, a := range out.arrows {
		out.arrows[i].value = evaluator.At(a.from.X, a.from.Y, a.from.Z)
	}
	return out, evaluator.Err()
}

// valuesAt stops early if it is interrupted or the function panics, which ctx and the evaluator then tell.
func valuesAt(ctx context.Context, evaluator *numeric.Evaluator, points []geom.Vector) []float64 {
	const batch = 1024
	values := make([]float64, 0, len(points))
	var x, y, z [batch]float64
	for chunk := range slices.Chunk(points, batch) {
		for i, p := range chunk {
			x[i], y[i], z[i] = p.X, p.Y, p.Z
		}
		n, done := len(chunk), len(values)
		values = values[:done+n]
		if evaluator.Batch([][]float64{x[:n], y[:n], z[:n]}, [][]float64{values[done:]}) != nil || ctx.Err() != nil {
			break
		}
	}
	return values
}
