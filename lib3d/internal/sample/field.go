package sample

import (
	"cmp"
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A Placement gives the point in space for a function's outputs at (u, v).
type Placement func(u, v float64, outputs [3]float64) geom.Vector

// A source is a function of (u, v) and the way in which its outputs become a point.
//
// A sample is kept as up to three columns, of which the first is z, or its logarithm on a log axis.
// A graph has no more. A placed function adds x and y; a complex one, the cosine and sine of its phase.
type source struct {
	Options
	function *numeric.Func
	place    Placement
	complex  bool
	// A curve on a graph has a route, which gives the function's inputs, and is judged in about the graph's box.
	route    func(u float64) geom.Point
	graphBox geom.Box
}

// axisOf gives the axis of each column that is a coordinate.
var axisOf = [3]int{2, 0, 1}

// coordinates returns how many columns are coordinates.
func (s *source) coordinates() int {
	if s.place != nil {
		return 3
	}
	return 1
}

func (s *source) columns() int {
	if s.complex {
		return 3
	}
	return s.coordinates()
}

func (s *source) pure() bool { return s.function.Pure() && (s.Where == nil || s.Where.Pure()) }

func (s *source) adaptive() bool { return s.Samples[0] == 0 }

// A point is a sample.
type point struct {
	uv    geom.Point
	at    geom.Vector
	phase geom.Point // of length 1, or zero
}

func (p point) defined() bool { return finite(p.at.X + p.at.Y + p.at.Z) }

func (s *source) point(uv geom.Point, columns [3]float64) point {
	if s.place != nil {
		return point{uv: uv, at: geom.V(columns[1], columns[2], columns[0])}
	}
	return point{uv, geom.V(uv.X, uv.Y, columns[0]), geom.P(columns[1], columns[2])}
}

func (s *source) columnsOf(p point) [3]float64 {
	if s.place != nil {
		return [3]float64{p.at.Z, p.at.X, p.at.Y}
	}
	return [3]float64{p.at.Z, p.phase.X, p.phase.Y}
}

// inData returns a position or a limit in the user's units.
func (s *source) inData(p geom.Vector) geom.Vector {
	if s.LogZ {
		if p.Z == math.Trunc(p.Z) { // a cut, which must be right at its power of ten
			p.Z = math.Pow(10, p.Z)
		} else {
			p.Z = math.Exp(p.Z * math.Ln10) // several times faster
		}
		if limit := s.Limits[2]; limit.Set() { // rounding must not lift a vertex over the limit
			p.Z = min(max(p.Z, limit.Min), limit.Max)
		}
	}
	return p
}

// A tally counts samples.
type tally struct {
	samples     int
	excluded    int // by Where
	nonPositive int // on a log axis
}

// A probe samples a source on one goroutine.
type probe struct {
	*source
	tally
	value, region *numeric.Evaluator
}

func (s *source) probe() *probe {
	p := &probe{source: s, value: s.function.Evaluator()}
	if s.Where != nil {
		p.region = s.Where.Evaluator()
	}
	return p
}

func (p *probe) err() error {
	if p.region != nil {
		return cmp.Or(p.value.Err(), p.region.Err())
	}
	return p.value.Err()
}

var undefinedColumns = [3]float64{math.NaN(), math.NaN(), math.NaN()}

func (p *probe) sample(uv geom.Point) [3]float64 {
	p.samples++
	in := uv
	if p.route != nil {
		in = p.route(uv.X)
	}
	if p.Where != nil && p.Where.Inputs() < 3 && p.excludes(geom.V(in.X, in.Y, 0)) {
		return undefinedColumns
	}
	return p.convert(uv, p.value.AllAt(in.X, in.Y, 0))
}

func (p *probe) excludes(at geom.Vector) bool {
	if math.Abs(p.region.At(at.X, at.Y, at.Z)) > 0 {
		return false
	}
	p.excluded++
	return true
}

// convert turns the function's outputs into columns.
func (p *probe) convert(uv geom.Point, outputs [3]float64) [3]float64 {
	columns := [3]float64{outputs[0]}
	if p.place != nil {
		at := p.place(uv.X, uv.Y, outputs)
		columns = [3]float64{at.Z, at.X, at.Y}
	} else if p.complex {
		if columns[0] = math.Hypot(outputs[0], outputs[1]); columns[0] > 0 {
			columns[1], columns[2] = outputs[0]/columns[0], outputs[1]/columns[0]
		}
	}
	if p.Where != nil && p.Where.Inputs() == 3 {
		if q := p.point(uv, columns); q.defined() && p.excludes(q.at) {
			return undefinedColumns
		}
	}
	if p.LogZ {
		if columns[0] <= 0 {
			p.nonPositive++
		}
		columns[0] = math.Log10(columns[0])
	}
	return columns
}

// A field is a probe that knows how large things will look.
type field struct {
	*probe
	view
	watch
	// grain is the least distance worth telling apart, as a part of the domain.
	grain float64
}

func newField(ctx context.Context, s *source) *field {
	f := &field{probe: s.probe(), watch: watch{ctx: ctx}, grain: 0x1p-44}
	for _, r := range s.Domain[:2] {
		f.grain = max(f.grain, 0x1p-50*max(-r.Min, r.Max)/r.size())
	}
	return f
}

// failure returns what should end the work: a panic in the function, or an interrupt.
func (f *field) failure() error { return cmp.Or(f.err(), f.ctx.Err()) }

func (f *field) at(uv geom.Point) point {
	if f.interrupted() {
		return f.point(uv, undefinedColumns)
	}
	return f.point(uv, f.sample(uv))
}

func (f *field) between(a, b point, t float64) point { return f.at(a.uv.Lerp(b.uv, t)) }

// near samples at an offset from uv, in parts of the domain. It reports false, and samples nothing, outside the domain.
func (f *field) near(uv, offset geom.Point) (point, bool) {
	u, v := f.Domain[0], f.Domain[1]
	uv = geom.P(uv.X+offset.X*u.size(), uv.Y+offset.Y*v.size())
	if uv.X >= u.Min && uv.X <= u.Max && uv.Y >= v.Min && uv.Y <= v.Max {
		return f.at(uv), true
	}
	return f.point(uv, undefinedColumns), false
}

// offset returns the way from a to b, in parts of the domain.
func (f *field) offset(a, b geom.Point) geom.Point {
	return geom.P((b.X-a.X)/f.Domain[0].size(), (b.Y-a.Y)/f.Domain[1].size())
}

// shares returns how far across the domain uv is.
func (f *field) shares(uv geom.Point) geom.Point {
	return f.offset(geom.P(f.Domain[0].Min, f.Domain[1].Min), uv)
}

// span returns the distance from a to b, in parts of the domain.
func (f *field) span(a, b point) float64 {
	d := f.offset(a.uv, b.uv)
	return math.Sqrt(d.Dot(d))
}

// compass has a direction in each quadrant, at angles that no likely line of trouble has.
var compass = [4]geom.Point{{X: 0.91, Y: 0.4146}, {X: -0.91, Y: -0.4146}, {X: -0.3827, Y: 0.9239}, {X: 0.3827, Y: -0.9239}}
