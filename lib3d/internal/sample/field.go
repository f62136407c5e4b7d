package sample

import (
	"cmp"
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A tally counts samples.
type tally struct {
	samples     int
	excluded    int    // by Where
	nonPositive [3]int // on each log axis
}

func (t *tally) add(other tally) {
	t.excluded += other.excluded
	for axis, count := range other.nonPositive {
		t.nonPositive[axis] += count
	}
}

func (t *tally) offLogScale() int { return t.nonPositive[0] + t.nonPositive[1] + t.nonPositive[2] }

// A probe samples a source on one goroutine.
type probe struct {
	*source
	tally
	value, keeps *numeric.Evaluator
	// direct says that a sample is the function's own value, as it is for most graphs.
	direct bool
}

func (s *source) probe() *probe {
	p := &probe{source: s, value: s.function.Evaluator()}
	if s.Where != nil {
		p.keeps = s.Where.Evaluator()
	}
	p.direct = s.isPlainGraph() && s.route == nil && (s.Where == nil || s.Where.Inputs() < 3)
	return p
}

func (p *probe) err() error {
	if p.keeps != nil {
		return cmp.Or(p.value.Err(), p.keeps.Err())
	}
	return p.value.Err()
}

var undefinedColumns = [3]float64{math.NaN(), math.NaN(), math.NaN()}

func (p *probe) sample(uv geom.Point) [3]float64 {
	p.samples++
	in := p.inputs(uv)
	if p.excludesInputs(in) {
		return undefinedColumns
	}
	return p.convert(in, p.value.AllAt(in.X, in.Y, 0))
}

// directly is sample for a direct probe. It takes half the time, since nothing leaves the registers.
func (p *probe) directly(uv geom.Point) float64 {
	p.samples++
	if p.excludesInputs(uv) {
		return math.NaN()
	}
	return p.value.At(uv.X, uv.Y, 0)
}

func (p *probe) excludesInputs(in geom.Point) bool {
	return p.Where != nil && p.Where.Inputs() < 3 && p.excludes(geom.V(in.X, in.Y, 0))
}

func (p *probe) excludes(at geom.Vector) bool {
	if math.Abs(p.keeps.At(at.X, at.Y, at.Z)) > 0 {
		return false
	}
	p.excluded++
	return true
}

// convert turns the function's outputs for some inputs into columns.
func (p *probe) convert(in geom.Point, outputs [3]float64) [3]float64 {
	columns := [3]float64{outputs[0]}
	if p.placed {
		columns = [3]float64{outputs[2], outputs[0], outputs[1]}
	} else if p.complex {
		if columns[0] = math.Hypot(outputs[0], outputs[1]); columns[0] > 0 {
			columns[1], columns[2] = outputs[0]/columns[0], outputs[1]/columns[0]
		}
	}
	if p.Where != nil && p.Where.Inputs() == 3 {
		if q := p.point(in, columns); q.defined() && p.excludes(q.at) {
			return undefinedColumns
		}
	}
	for column, axis := range axisOf[:p.coordinates()] {
		if !p.Log[axis] {
			continue
		}
		if columns[column] <= 0 {
			p.nonPositive[axis]++
		}
		columns[column] = math.Log10(columns[column])
	}
	return columns
}

// A field is a probe that knows how large things will look.
type field struct {
	*probe
	view
	watch
	scout *scout // nil if the source has no bounds
	// grain is the least distance worth telling apart, as a part of the domain.
	grain float64
}

func newField(ctx context.Context, s *source) *field {
	f := &field{probe: s.probe(), watch: watch{ctx: ctx}, scout: s.scout(), grain: 0x1p-44}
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
	if f.direct {
		return point{uv: uv, at: geom.V(uv.X, uv.Y, f.directly(uv))}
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

var alongAxes = [4]geom.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}
