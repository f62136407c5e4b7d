package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Path returns a path in the xy plane, lifted onto a graph. One that stays at a point is a dot.
func Path(xs, ys []float64) (Part, error) {
	if len(xs) != len(ys) {
		return Part{}, fmt.Errorf("Path: got %d xs and %d ys, but a path needs as many of each", len(xs), len(ys))
	}
	path, err := Zip(xs, ys, make([]float64, len(xs)))
	if err != nil {
		return Part{}, errors.New("Path: no point has a finite x and y")
	}
	if !slices.ContainsFunc(path, func(p geom.Vector) bool { return p != path[0] }) {
		return Mark(xs[0], ys[0], ""), nil
	}
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) { return j.liftPath(plot, path) }
	return Part{Style: drawing.Style{Color: &red}, Thin: true, Lined: true, above: true, draw: draw}, nil
}

func (j *job) liftPath(plot *drawing.Drawing, path []geom.Vector) (*drawing.Drawing, error) {
	// Cutting first finds the part that shows of a step that flies far off, as a diverging descent's does.
	domain := scale.Limits{spanOf(j.domain(0)), spanOf(j.domain(1))}.Box()
	d, err := j.lift(plot, list.Map(sample.ClipLine(sample.Line{Points: path}, domain), func(l sample.Line) []geom.Point {
		return inPlan(l.Points)
	})...)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(path, func(p geom.Vector) bool { return p.Finite() && !scale.Loosened(domain).Contains(p) }) {
		d.Notes = append(d.Notes, "the path is cut where it leaves the graph's domain (X and Y set it)")
	}
	if gaps := countNotFinite(path); gaps > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("broke the path at %s whose x or y is not finite", phrase.Count(gaps, "point")))
	}
	return d, nil
}

// Constraint returns the curve on a graph above that on which g(x, y) = 0.
func Constraint(g Function) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		o := j.graphOptions()
		zeros, err := sample.Zeros(j.ctx, j.other, sample.Options{Domain: o.Domain, Log: o.Log})
		if err != nil {
			return nil, err
		}
		d, err := j.lift(plot, list.Map(zeros.Pieces, inPlan)...)
		if err != nil {
			return nil, err
		}
		d.Notes = zeros.Notes
		if err := j.liftDots(d, zeros.Dots); err != nil {
			return nil, err
		}
		if len(d.Curves)+len(d.Dots) == 0 {
			d.Notes = append(d.Notes, fmt.Sprintf("the constraint %s has no curve on the part of the graph that is shown", g))
		}
		return d, nil
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, Lined: true, Function: g, above: true, draw: draw}
}

func inPlan(points []geom.Vector) []geom.Point {
	return list.Map(points, func(p geom.Vector) geom.Point { return geom.P(p.X, p.Y) })
}

// liftDots adds a dot on the graph above each point, where the graph is drawn.
func (j *job) liftDots(d *drawing.Drawing, points []geom.Vector) error {
	height := j.function.Evaluator()
	keeps, keepErr := j.keeper()
	dots := drawing.Dots{Points: list.Map(points, func(p geom.Vector) geom.Vector { return geom.V(p.X, p.Y, height.At(p.X, p.Y, 0)) })}
	if dots = dots.Keeping(keeps); len(dots.Points) > 0 {
		d.Dots = append(d.Dots, dots)
	}
	return cmp.Or(height.Err(), keepErr())
}

func (j *job) lift(plot *drawing.Drawing, paths ...[]geom.Point) (*drawing.Drawing, error) {
	o := j.graphOptions()
	o.Limits[2] = rangeOf(plot.Extent[2].Or(0, 0))
	d := new(drawing.Drawing)
	for _, path := range paths {
		pieces, err := sample.Lift(j.ctx, j.function, o, path)
		if err != nil {
			return nil, err
		}
		d.Curves = append(d.Curves, curvesOf(pieces, boldWidth)...)
	}
	return d, nil
}
