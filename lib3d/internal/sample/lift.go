package sample

import (
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Lift returns the pieces of the curve on the graph of f that lies over a path of straight steps.
// It takes the options that Graph took, with the Extent that Graph found as Limits.
func Lift(ctx context.Context, f *numeric.Func, o Options, path []geom.Point) ([][]geom.Vector, error) {
	steps := len(path) - 1
	if steps < 1 {
		return nil, nil
	}
	route := func(t float64) geom.Point {
		k := min(int(t), steps-1)
		if t == float64(k+1) {
			return path[k+1]
		}
		return path[k].Lerp(path[k+1], t-float64(k))
	}
	s := &source{Options: o, function: f, route: route, place: func(t, _ float64, z [3]float64) geom.Vector {
		p := route(t)
		return geom.V(p.X, p.Y, z[0])
	}}
	heights, err := glance(ctx, f, o)
	if err != nil {
		return nil, err
	}
	s.graphBox = boxOfRanges([3]Range{o.Domain[0], o.Domain[1], heights.middle(0.1)})
	s.Domain, s.Samples = [3]Range{{0, float64(steps)}, idle}, [3]int{}
	v, err := newSurvey(ctx, s, steps*(1+256/steps)+1, 1) // each corner of the path is a node
	if err != nil || v.empty() {
		return nil, err
	}
	curves, err := v.trace()
	if err != nil {
		return nil, err
	}
	return curves.Pieces, nil
}

// glance returns a few values of a graph, to give its scale.
func glance(ctx context.Context, f *numeric.Func, o Options) (quantiles, error) {
	const side = 8
	g, err := (&source{Options: o, function: f}).grid(ctx, side, side)
	return g.quantiles(0, side*side), err
}

// Zeros returns the curves g(x, y) = 0 in the domain x by y. A pole or a jump across zero is not one.
func Zeros(ctx context.Context, g *numeric.Func, x, y Range) ([][]geom.Point, error) {
	o := Options{Domain: [3]Range{x, y}}
	values, err := glance(ctx, g, o)
	if err != nil {
		return nil, err
	}
	// Limits round zero spend the samples there, and keep the cut of a pole from taking the curve with it.
	usual := values.middle(0.25)
	size := max(-usual.Min, usual.Max)
	o.Limits[2] = Range{-size, size}
	s, err := Graph(ctx, g, o)
	if err != nil {
		return nil, err
	}
	var paths [][]geom.Point
	ev := g.Evaluator()
	for _, line := range Levels(s.Mesh, nil, []float64{0})[0] {
		path := make([]geom.Point, len(line))
		for k, p := range line {
			path[k] = polish(ev, geom.P(p.X, p.Y), x, y, size)
		}
		paths = append(paths, path)
	}
	return paths, ev.Err()
}

// polish moves p, which is near a zero of the function, towards it by Newton's method, but only by small steps that help.
func polish(ev *numeric.Evaluator, p geom.Point, x, y Range, size float64) geom.Point {
	const h = 1e-7
	value := ev.At(p.X, p.Y, 0)
	for k := 0; k < 4 && math.Abs(value) > 1e-12*size; k++ {
		hx, hy := math.Copysign(h, x.at(1, 2)-p.X), math.Copysign(h, y.at(1, 2)-p.Y)
		gradient := geom.P((ev.At(p.X+hx*x.size(), p.Y, 0)-value)/hx, (ev.At(p.X, p.Y+hy*y.size(), 0)-value)/hy)
		step := gradient.Normalize().Scale(-value / gradient.Length())
		if !(step.Length() < 0.5/firstCells) {
			break
		}
		q := geom.P(min(max(p.X+step.X*x.size(), x.Min), x.Max), min(max(p.Y+step.Y*y.size(), y.Min), y.Max))
		next := ev.At(q.X, q.Y, 0)
		if !(math.Abs(next) < math.Abs(value)) {
			break
		}
		p, value = q, next
	}
	return p
}
