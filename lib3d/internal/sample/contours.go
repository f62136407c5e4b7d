package sample

import (
	"context"
	"sort"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A Contourer finds the level curves that a surface's mesh cannot give. A mesh is near the function in height, and so
// are its level curves only where the function has some slope. Where it is nearly flat they stray, stop short of
// the points at which they meet, or are missing because the function only touches the level.
type Contourer struct {
	source *source
	view   view
	finest geom.Point // a small part of a cell of the grid, over which bounds on slopes are tight enough
}

const finestPerCell = 8

// contourer returns nil if the function has no bounds, or the user has chosen its grid.
func (v *survey) contourer() *Contourer {
	if v.scout == nil || !v.adaptive() || v.plain || v.overrun {
		return nil
	}
	g := v.grid
	return &Contourer{v.source, v.view, geom.P(g.us[1]-g.us[0], g.vs[1]-g.vs[0]).Scale(1.0 / finestPerCell)}
}

// Trace returns the curves, in the user's units, at those of some ascending heights that need it, and nil for the others.
// On a log axis the heights are logarithms.
func (c *Contourer) Trace(ctx context.Context, heights []float64) []*Curves {
	f := c.field(ctx)
	unsteady := c.unsteady(f, heights)
	curves := make([]*Curves, len(heights))
	for k, height := range heights {
		if !unsteady[k] || f.scout.spent() {
			continue
		}
		found := f.levelCurves(height)
		if found.Notes != nil {
			continue
		}
		curves[k] = &Curves{}
		limits := geom.Box{Min: f.inData(f.limits.Min), Max: f.inData(f.limits.Max)}
		for _, piece := range found.Pieces {
			for _, line := range ClipLine(Line{Points: piece}, limits) {
				curves[k].Pieces = append(curves[k].Pieces, line.Points)
			}
		}
	}
	return curves
}

func (c *Contourer) field(ctx context.Context) *field {
	f := newField(ctx, c.source)
	f.view = c.view
	return f
}

// unsteady tells the heights that need tracing. The parts of the domain are looked at side by side, and all are charged to f.
func (c *Contourer) unsteady(f *field, heights []float64) []bool {
	const side = 2
	var parts [side * side]struct {
		unsteady []bool
		work     int
	}
	// Once the context has ended, so has the need for an answer.
	_ = parallel.For(f.ctx, len(parts), func(k int) {
		own := c.field(f.ctx)
		corner := func(i, j int) geom.Point { return geom.P(f.Domain[0].at(i, side), f.Domain[1].at(j, side)) }
		parts[k].unsteady = make([]bool, len(heights))
		c.mark(own, corner(k%side, k/side), corner(k%side+1, k/side+1), heights, parts[k].unsteady)
		parts[k].work = f.scout.work - own.scout.work
	})
	unsteady := make([]bool, len(heights))
	for _, part := range parts {
		f.scout.work -= part.work
		for k, marked := range part.unsteady {
			unsteady[k] = unsteady[k] || marked
		}
	}
	return unsteady
}

// mark notes the heights that the function may have at or right beside a place where it is flat, between two corners.
func (c *Contourer) mark(f *field, lo, hi geom.Point, heights []float64, unsteady []bool) {
	open := func(values interval.Interval) (from, to int) {
		from = sort.SearchFloat64s(heights, values.Lo)
		to = sort.Search(len(heights), func(k int) bool { return heights[k] > values.Hi })
		for from < to && unsteady[from] {
			from++
		}
		return from, to
	}
	s := f.scout.sight(lo, hi)
	if from, to := open(s.columns[0]); from >= to || f.unseen(&s) || f.scout.spent() || f.interrupted() {
		return
	}
	if s.whole {
		f.scout.sharpen(&s, lo, hi, 1)
		if slopes := &s.jets[0].Slopes; s.columns[0].Width() == 0 || !slopes[0].Has(0) || !slopes[1].Has(0) {
			return
		}
		if from, to := open(s.columns[0]); from >= to {
			return
		}
	}
	first, second := hi, lo
	switch size := hi.Sub(lo); {
	case size.X <= c.finest.X && size.Y <= c.finest.Y:
		for from, to := open(s.columns[0]); from < to && s.whole; from++ {
			unsteady[from] = true
		}
		return
	case size.X/c.finest.X > size.Y/c.finest.Y:
		first.X, second.X = lo.X+size.X/2, lo.X+size.X/2
	default:
		first.Y, second.Y = lo.Y+size.Y/2, lo.Y+size.Y/2
	}
	c.mark(f, lo, first, heights, unsteady)
	c.mark(f, second, hi, heights, unsteady)
}
