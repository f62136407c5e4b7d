package implicit

import (
	"cmp"
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A gauge measures a shape's fields on one goroutine. Its points and slopes are in the units of a lattice.
type gauge struct {
	*shape
	*lattice
	probes []*probe
	ctx    context.Context
}

func (s *shape) gauge(ctx context.Context, l *lattice) *gauge {
	g := &gauge{shape: s, lattice: l, ctx: ctx}
	callers := map[*numeric.Func]*caller{} // a rim shares the calls of its function
	for _, f := range s.fields {
		p := &probe{field: f, lattice: l, bounder: f.f.Bounder()}
		if p.bounder != nil {
			p.value = f.f.Evaluator()
		} else {
			if callers[f.f] == nil {
				callers[f.f] = &caller{ctx: ctx, value: f.f.Evaluator()}
			}
			p.caller = callers[f.f]
		}
		g.probes = append(g.probes, p)
	}
	return g
}

// err returns the first panic of a function, or the reason for an interrupt.
func (g *gauge) err() error {
	for _, p := range g.probes {
		if p.caller != nil && p.caller.value.Err() != nil {
			return p.caller.value.Err()
		}
	}
	return g.ctx.Err()
}

// A probe measures one field.
type probe struct {
	field
	*lattice
	value, slope *numeric.Evaluator
	bounder      *numeric.Bounder
	caller       *caller // instead of those three, if the field has no bounds
}

func (p *probe) at(point geom.Vector) float64 {
	var value float64
	if q := p.inData(point); p.caller != nil {
		value = p.caller.at(q.Max(p.box.Min).Min(p.box.Max)) // a user's function may not expect more
	} else {
		value = p.value.At(q.X, q.Y, q.Z)
	}
	switch {
	case !p.rim:
		return value
	case math.IsNaN(value):
		return 1
	}
	return -1
}

// gradientAt may return a vector that is not finite.
func (p *probe) gradientAt(point geom.Vector) (gradient geom.Vector) {
	if p.gradient == nil {
		here := p.at(point)
		for axis, count := range p.counts {
			step := math.Copysign(1e-6, float64(count)/2-point.Component(axis))
			gradient = gradient.WithComponent(axis, (p.at(point.Add(along(axis, step)))-here)/step)
		}
		return gradient
	}
	if p.slope == nil {
		p.slope = p.gradient().Evaluator()
	}
	q := p.inData(point)
	slopes := p.slope.AllAt(q.X, q.Y, q.Z)
	return geom.V(slopes[0], slopes[1], slopes[2]).Mul(p.unit)
}

// over bounds the field and its slopes in a box. With bends they cost more, and are tighter.
func (p *probe) over(box geom.Box, bends bool) numeric.Jet {
	if p.bounder == nil {
		return p.guess(box)
	}
	inData := boxOf(geom.Box{Min: p.inData(box.Min), Max: p.inData(box.Max)})
	var jet numeric.Jet
	switch {
	case p.rim:
		holds := interval.Defined(p.bounder.Values(inData)[0])
		return numeric.Jet{Value: interval.Interval{Lo: 1 - 2*holds.Hi, Hi: 1 - 2*holds.Lo, Doubts: holds.Doubts}}
	case bends:
		jet = p.bounder.Bends(inData)[0]
	default:
		jet = p.bounder.Slopes(inData)[0]
	}
	for axis := range jet.Slopes {
		unit := p.unit.Component(axis)
		jet.Slopes[axis].Lo *= unit
		jet.Slopes[axis].Hi *= unit
	}
	return jet
}

// guess stands in for bounds, from 27 values. They would hold for a quadratic, with a good margin.
func (p *probe) guess(box geom.Box) (jet numeric.Jet) {
	var values [27]float64
	planes := [3]geom.Vector{box.Min, box.Min.Add(box.Max).Scale(0.5), box.Max}
	jet.Value = interval.Of(math.Inf(1), math.Inf(-1))
	for i := range values {
		values[i] = p.at(geom.V(planes[i%3].X, planes[i/3%3].Y, planes[i/9].Z))
		if math.IsNaN(values[i]) {
			jet.Value.Doubts = interval.Undefined
		} else {
			jet.Value.Lo, jet.Value.Hi = min(jet.Value.Lo, values[i]), max(jet.Value.Hi, values[i])
		}
	}
	if jet.Value.Empty() {
		return numeric.Jet{Value: interval.Nowhere()}
	}
	margin := 0.0
	for axis, stride := range [3]int{1, 3, 9} {
		least, most, bend := math.Inf(1), math.Inf(-1), 0.0
		for i := range values {
			if i/stride%3 == 1 {
				before, after := values[i]-values[i-stride], values[i+stride]-values[i]
				least, most, bend = min(least, before, after), max(most, before, after), max(bend, math.Abs(after-before))
			}
		}
		step := cmp.Or(box.Size().Component(axis)/2, 1)
		jet.Slopes[axis] = interval.Of((least-bend/2)/step, (most+bend/2)/step)
		margin += bend / 2
	}
	if !finite(margin) { // a rim may be steep
		margin = 2 * jet.Value.Width()
	}
	jet.Value.Lo, jet.Value.Hi = jet.Value.Lo-margin, jet.Value.Hi+margin
	if !jet.Value.Finite() {
		jet.Value = interval.Anything(jet.Value.Doubts | interval.Jump)
	}
	return jet
}

// A caller calls a function that may be slow. It remembers recent points, since neighbouring cubes share them,
// and once its context has ended it calls no more.
type caller struct {
	ctx    context.Context
	value  *numeric.Evaluator
	recent *[1 << 14]remembered
	calls  uint8
	ended  bool
}

type remembered struct {
	point geom.Vector
	value float64
	set   bool
}

func (c *caller) at(p geom.Vector) float64 {
	if c.recent == nil {
		c.recent = new([1 << 14]remembered)
	}
	hash := ((math.Float64bits(p.X)*golden>>7^math.Float64bits(p.Y))*golden>>7 ^ math.Float64bits(p.Z))
	slot := &c.recent[(hash^hash>>32)*golden>>50]
	if slot.set && slot.point == p {
		return slot.value
	}
	c.calls++
	if c.calls%32 == 0 {
		c.ended = c.ctx.Err() != nil
	}
	if c.ended {
		return math.NaN()
	}
	*slot = remembered{p, c.value.At(p.X, p.Y, p.Z), true}
	return slot.value
}

// golden spreads the bits of a key over a hash.
const golden = 0x9e3779b97f4a7c15

func boxOf(b geom.Box) numeric.Box {
	return numeric.Box{interval.Of(b.Min.X, b.Max.X), interval.Of(b.Min.Y, b.Max.Y), interval.Of(b.Min.Z, b.Max.Z)}
}

func finite(x float64) bool { return x-x == 0 }

func along(axis int, length float64) geom.Vector { return geom.Vector{}.WithComponent(axis, length) }

// direction returns v at length 1, or zero if it has no direction.
func direction(v geom.Vector) geom.Vector {
	largest := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if v = v.Scale(1 / largest).Normalize(); v.Finite() {
		return v
	}
	return geom.Vector{}
}

// scattered returns the kth of a sequence of points that fills the unit cube evenly.
func scattered(k int) geom.Vector {
	part := func(step float64) float64 { return math.Mod(0.5+step*float64(k+1), 1) }
	return geom.V(part(0.8191725134), part(0.6710436067), part(0.5497004779))
}
