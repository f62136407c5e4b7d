package sample

import (
	"context"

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
	frame, err := glance(ctx, f, o)
	if err != nil {
		return nil, err
	}
	o.Domain, o.Samples = [3]Range{{0, float64(steps)}, idle}, [3]int{}
	point := numeric.Combine([]string{"x", "y", "f"}, []*numeric.Func{f}, "x", "y", "f")
	s, err := newSource(source{Options: o, function: point, placed: true, route: route, graphBox: frame}, 0)
	if err != nil {
		return nil, err
	}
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

// glance returns about the box of a graph, from a few of its values.
func glance(ctx context.Context, f *numeric.Func, o Options) (geom.Box, error) {
	const side = 8
	s, err := newSource(source{Options: o, function: f}, 2)
	if err != nil {
		return geom.Box{}, err
	}
	g, err := s.grid(ctx, side, side)
	return g.boxOf(func(column int) Range { return g.quantiles(column, side*side).middle(0.1) }), err
}
