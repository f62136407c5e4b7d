package recipe

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// ColorBy colours the plot by a function from Coloring, or by a Go function of the point.
func (l *Layer) ColorBy(fn Function) {
	l.colorBy = fn
	l.Restyle(0, func(s *drawing.Style) { s.Color = nil })
	l.Resample()
}

// ColorValues colours the plot by a value for each of its points.
func (l *Layer) ColorValues(values []float64) error {
	if len(values) != l.Recipe.Count {
		return fmt.Errorf("ColorValues: got %d values for %d points", len(values), l.Recipe.Count)
	}
	l.Values = values
	l.ColorBy(Function{})
	return nil
}

// tooCoarseToColor reports whether ColorBy, which is sampled at vertices, would have few to go by, as on a cube.
func (l *Layer) tooCoarseToColor(d *drawing.Drawing) bool {
	const enough = 2000
	return l.colorBy.Variables != nil && d.CountPoints() < enough
}

// colored returns d with the values of the layer's ColorBy function, if it has one.
func (l *Layer) colored(j *job, d *drawing.Drawing) (*drawing.Drawing, error) {
	fn, err := l.colorBy.compile(l.lets)
	if fn == nil {
		return d, err
	}
	ctx, out := j.ctx, d.Copy()
	out.Tint, out.ValueName = drawing.ByValue, l.colorBy.valueName()
	parametric := l.colorBy.Variables[0] != "x"
	if parametric && j.Fill != nil {
		return nil, errors.New("ColorBy: what FillTo fills has no parameters; colour it by x, y and z")
	}
	if slices.Contains(l.colorBy.Variables, curvatureName) {
		fn, err = j.withCurvature(fn, out, l.placement(), parametric)
	} else if parametric {
		fn = fn.Given(j.form(out).charts[0].point)
	}
	if err != nil {
		return nil, err
	}
	if parametric {
		return out, j.colorByParameters(out, fn)
	}
	evaluator := fn.Evaluator()
	for i, s := range out.Surfaces {
		out.Surfaces[i].Values = valuesAt(ctx, evaluator, s.Mesh.Positions)
	}
	for i, c := range out.Curves {
		out.Curves[i].Values = valuesAt(ctx, evaluator, c.Points)
	}
	for i, c := range out.Dots {
		out.Dots[i] = drawing.Dots{Points: c.Points, Values: valuesAt(ctx, evaluator, c.Points)}
	}
	for i, a := range out.Arrows {
		out.Arrows[i].Value = evaluator.At(a.From.X, a.From.Y, a.From.Z)
	}
	return out, evaluator.Err()
}

// colorByParameters sets the values of a curve or a patch from a function of its parameters.
func (j *job) colorByParameters(d *drawing.Drawing, fn *numeric.Func) error {
	f, evaluator := j.form(d), fn.Evaluator()
	for i, s := range d.Surfaces {
		parameters := make([]geom.Vector, len(s.Mesh.Positions))
		for v := range parameters {
			parameters[v], _ = f.parametersAt(j.recipe, s, v)
		}
		d.Surfaces[i].Values = valuesAt(j.ctx, evaluator, parameters)
	}
	for i, c := range d.Curves {
		d.Curves[i].Values = valuesAt(j.ctx, evaluator, list.Map(c.Values, func(t float64) geom.Vector { return geom.Vector{X: t} }))
	}
	return evaluator.Err()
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
