package sample

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A source is a function of (u, v) and the way in which its outputs become a point.
//
// All sampling is in plot coordinates, which on a log axis are logarithms. A sample is kept as up to three columns,
// of which the first is z. A graph has no more. A placed function adds x and y; a complex one, the cosine and sine of its phase.
type source struct {
	Options
	function *numeric.Func
	placed   bool // the outputs are x, y and z
	complex  bool
	// analytic says that a complex function is so wherever it is continuous, and that its axes are linear.
	analytic bool
	// unequal says that the axes hold unlike quantities, though the function is placed.
	unequal bool
	// banded says that the grid holds the extremes of detail too fine for it, and not samples at its nodes.
	banded bool
	// logged has the range, in the user's units, of each variable that runs along a log axis. Domain has its logarithms.
	logged [2]Range
	// A curve on a graph has a route, which gives the function's inputs, and is judged in about the graph's box.
	route    func(u float64) geom.Point
	graphBox geom.Box
	// asked is the domain that was asked for, if Domain is only the part of it in which the function is defined.
	asked [2]Range
	// shape gives the coordinate columns, and region is 1 where they are kept. They are for bounds, and shape is nil if there are none.
	shape, region *numeric.Func
	// parts gives a complex function's outputs, which show the jumps of its phase. It is nil if there can be none.
	parts *numeric.Func
}

// axisOf gives the axis of each column that is a coordinate.
var axisOf = [3]int{2, 0, 1}

// newSource completes a source. Its first variables, as many as onAxes, are x and y themselves.
func newSource(s source, onAxes int) (*source, error) {
	for axis, r := range s.Domain[:onAxes] {
		if !s.Log[axis] {
			continue
		}
		if !(r.Min > 0) {
			return nil, fmt.Errorf("a log axis needs a range above zero, but %c runs from %g to %g", "xy"[axis], r.Min, r.Max)
		}
		s.logged[axis], s.Domain[axis] = r, Range{math.Log10(r.Min), math.Log10(r.Max)}
	}
	s.unequal = onAxes > 0 || s.route != nil
	s.asked = [2]Range(s.Domain[:2])
	if s.function.Bounded() && (s.Where == nil || s.Where.Bounded()) {
		s.composeShape()
	}
	if !s.complex { // whose quotients are 0/0 only at points
		s.function = s.function.Continued()
	}
	if s.placed && !s.unequal { // or a root would widen the rounding error in sin(2π) to a slit
		s.function = s.function.Snapped()
	}
	return &s, nil
}

// composeShape does for bounds what a probe does for values.
func (s *source) composeShape() {
	point, region := s.function, s.Where
	variables := []string{"u", "v"}[:s.function.Inputs()]
	of := func(f *numeric.Func, formulas ...string) *numeric.Func {
		return numeric.Combine(append(variables[:len(variables):len(variables)], []string{"a", "b", "c"}[:f.Outputs()]...), []*numeric.Func{f}, formulas...)
	}
	if s.complex {
		point, s.parts = of(point, "hypot(a, b)"), point
		analytic, cut := s.function.Analytic()
		if s.analytic = analytic && s.linear(); s.analytic && !cut {
			s.parts = nil
		}
	}
	if region != nil && region.Inputs() == 3 {
		if s.placed {
			region = region.Of(point)
		} else {
			region = region.Of(of(point, "u", "v", "a"))
		}
	}
	columns := []string{"a"}
	if s.placed {
		columns = []string{"c", "a", "b"}
	}
	for column, name := range columns {
		if s.Log[axisOf[column]] {
			columns[column] = "log10(" + name + ")"
		}
	}
	if s.placed || s.Log[2] {
		point = of(point, columns...)
	}
	if s.logged != [2]Range{} {
		inputs := append([]string(nil), variables...)
		for k := range inputs {
			if s.logged[k].Set() {
				inputs[k] = "exp(ln(10)" + inputs[k] + ")"
			}
		}
		raised := numeric.Combine(variables, nil, inputs...)
		for _, f := range []**numeric.Func{&point, &region, &s.parts} {
			if *f != nil {
				*f = (*f).Of(raised)
			}
		}
	}
	s.shape, s.region = point.Continued(), region
}

// coordinates returns how many columns are coordinates.
func (s *source) coordinates() int {
	if s.placed {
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

func (s *source) bounded() bool { return s.shape != nil }

func (s *source) adaptive() bool { return s.Samples[0] == 0 }

func (s *source) linear() bool { return s.Log == [3]bool{} }

func (s *source) isPlainGraph() bool { return s.columns() == 1 && s.linear() }

// A point is a sample.
type point struct {
	uv    geom.Point
	at    geom.Vector
	phase geom.Point // of length 1, or zero
}

func (p point) defined() bool { return finite(p.at.X + p.at.Y + p.at.Z) }

func (s *source) point(uv geom.Point, columns [3]float64) point {
	if s.placed {
		return point{uv: uv, at: geom.V(columns[1], columns[2], columns[0])}
	}
	return point{uv, geom.V(uv.X, uv.Y, columns[0]), geom.P(columns[1], columns[2])}
}

func (s *source) columnsOf(p point) [3]float64 {
	if s.placed {
		return [3]float64{p.at.Z, p.at.X, p.at.Y}
	}
	return [3]float64{p.at.Z, p.phase.X, p.phase.Y}
}

// unlog returns ten to a power. Rounding does not take it past the ends of a range that is set.
func unlog(power float64, within Range) float64 {
	x := math.Exp(power * math.Ln10) // several times faster than Pow
	if power == math.Trunc(power) {  // a cut, which must be right at its power of ten
		x = math.Pow(10, power)
	}
	if within.Set() {
		return min(max(x, within.Min), within.Max)
	}
	return x
}

// variable returns one of the function's variables in the user's units.
func (s *source) variable(k int, at float64) float64 {
	if s.logged[k].Set() {
		return unlog(at, s.logged[k])
	}
	return at
}

// inputs returns what the function is given at a place.
func (s *source) inputs(uv geom.Point) geom.Point {
	if s.route != nil {
		return s.route(uv.X)
	}
	return geom.P(s.variable(0, uv.X), s.variable(1, uv.Y))
}

// inData returns a position or a limit in the user's units.
func (s *source) inData(p geom.Vector) geom.Vector {
	for axis, isLog := range s.Log {
		if !isLog {
			continue
		}
		within := s.Limits[axis]
		if axis < 2 && s.logged[axis].Set() {
			within = s.logged[axis]
		}
		p = p.WithComponent(axis, unlog(p.Component(axis), within))
	}
	return p
}
