package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A heading is up or down along one column.
type heading struct {
	column int
	sign   float64
}

func (h heading) axis() int { return axisOf[h.column] }

// far returns the coordinate of the side of a box that h leads to.
func (h heading) far(box geom.Box) float64 {
	if h.sign > 0 {
		return box.Max.Component(h.axis())
	}
	return box.Min.Component(h.axis())
}

// withFar returns box with that side moved.
func (h heading) withFar(box geom.Box, at float64) geom.Box {
	if h.sign > 0 {
		return geom.Box{Min: box.Min, Max: box.Max.WithComponent(h.axis(), at)}
	}
	return geom.Box{Min: box.Min.WithComponent(h.axis(), at), Max: box.Max}
}

// height returns how far p is along h; an undefined point is lowest.
func (h heading) height(p point) float64 {
	if !p.defined() {
		return math.Inf(-1)
	}
	return h.sign * p.at.Component(h.axis())
}

// A summit is where a climb ends.
type summit struct {
	point
	heading
	pole bool // the function grows without bound here
	peak bool // the function is continuous here, so a mesh can have this vertex
	sure bool // the function stays about this high on one side at least, so the height is no accident of rounding
}

// climb goes uphill from start, with first steps of the given size, for as long as rounding lets it.
func (f *field) climb(start point, h heading, step float64) summit {
	top, tame := start, false
	for round := range 3 { // a simplex can collapse short of the top, and a fresh one then goes on
		before := top
		top = f.simplexSearch(top, h, step)
		if limit, ok := f.mend(top); ok && f.onPulse(top) {
			return summit{point: top, heading: h, peak: true, sure: true}
		} else if ok { // the climb was drawn to rounding error
			return summit{point: limit, heading: h}
		}
		tame = f.unbroken(top.uv, top.uv, 1e-4)
		if !tame && (f.unbounded(top, h) || f.growsToOverflow(top, h) || f.swingsUp(top, h)) || f.atFloatLimit(top, h) {
			return summit{point: top, heading: h, pole: true}
		}
		if step /= 16; round > 0 && f.span(before, top) < 16*f.grain || f.level(top, math.Sqrt(f.grain), 1e-6) {
			break
		}
	}
	if f.stranded(top) {
		return summit{point: top.undefined(), heading: h}
	}
	peak := tame || f.level(top, math.Pow(f.grain, 0.8), 16*flatness)
	return summit{top, h, !peak && f.towers(top, h), peak, peak || f.levelOnOneSide(top)}
}

// atFloatLimit reports whether top is where the function runs out of the range of float64.
func (f *field) atFloatLimit(top point, h heading) bool {
	return h.height(top) > 1e300 || f.Log[h.axis()] && h.height(top) > 300
}

// stranded reports whether p has no surface round it, as x^y has none on the lines where x < 0 and y is whole.
func (f *field) stranded(p point) bool {
	for k := range 16 {
		sin, cos := math.Sincos(0.1 + float64(k)*math.Pi/8)
		if q, _ := f.near(p.uv, geom.P(cos, sin).Scale(1e-6)); q.defined() {
			return false
		}
	}
	return true
}

// towers reports whether top is far out of view and mostly lost within a tiny distance, as only a pole's values are.
// It finds those that unbounded cannot approach, in a corner or a narrow wedge.
func (f *field) towers(top point, h heading) bool {
	base := h.height(point{at: f.centre})
	rise := h.height(top) - base
	for _, direction := range compass {
		if p, _ := f.near(top.uv, direction.Scale(math.Pow(f.grain, 0.6))); p.defined() && math.Abs(h.height(p)-base) > rise/2 {
			return false
		}
	}
	return rise*f.unitOf(h.column) > 1e5
}

// level reports whether the function is defined all round p at some radius, and within a tolerance of p.
func (f *field) level(p point, radius, tolerance float64) bool {
	tolerance *= max(1, f.gap(p, point{at: f.centre}))
	for _, direction := range compass {
		q, inside := f.near(p.uv, direction.Scale(radius))
		if inside && !(q.defined() && f.distance(p, q) < tolerance) {
			return false
		}
	}
	return true
}

func (f *field) levelOnOneSide(p point) bool {
	return slices.ContainsFunc(compass[:], func(direction geom.Point) bool {
		q, _ := f.near(p.uv, direction.Scale(1e-6))
		return q.defined() && f.distance(p, q) < 16*flatness*max(1, f.distance(p, point{at: f.centre})/4)
	})
}

// unbounded reports whether the function, on the way to top, gains at each tenfold approach about as much as at
// the one before, or more. The gains towards a finite peak or a cusp die away.
func (f *field) unbounded(top point, h heading) bool {
	const rings = 7
	for _, direction := range compass {
		var heights [rings + 1]float64
		for k := range rings {
			p, _ := f.near(top.uv, direction.Scale(math.Pow(f.grain, 0.2+0.1*float64(k))))
			heights[k] = h.height(p)
		}
		heights[rings] = h.height(top)
		gain := func(k int) float64 { return heights[k+1] - heights[k] }
		growing := gain(0) > 1e-13*math.Abs(heights[0]) && gain(rings-1) > 0.25*gain(rings-2)
		for k := 1; k < rings-1; k++ {
			growing = growing && gain(k) > 0.85*gain(k-1)
		}
		if growing && finite(heights[0]) {
			return true
		}
	}
	return false
}

// swingsUp reports whether top is one of the ever higher waves on the way to a pole, as in sin(1/x)/x: bounds
// have no limit just beside it, and it dwarfs all that the function does a little way off.
func (f *field) swingsUp(top point, h heading) bool {
	if !f.besidePole(top, h, 1e-4) {
		return false
	}
	around := Range{math.Inf(1), math.Inf(-1)}
	for k := range 16 {
		if p, _ := f.near(top.uv, compass[k%4].Scale(0.02+0.005*float64(k))); p.defined() {
			around = Range{min(around.Min, h.height(p)), max(around.Max, h.height(p))}
		}
	}
	return around.Set() && h.height(top)-around.Max > 100*around.size()
}

// besidePole reports whether bounds have no limit along a heading within some part of the domain from p.
func (f *field) besidePole(p point, h heading, room float64) bool {
	if f.scout == nil {
		return false
	}
	s := f.sightRound(p.uv, p.uv, room)
	return !s.void && math.IsInf(h.reach(&s), 1)
}

// growsToOverflow reports whether the function grows fast towards top and is infinite or undefined just beside it, where
// rounding has made a divisor zero, as in 1/(1 − cos x). One that returns Inf to mean "not here" does not grow so.
func (f *field) growsToOverflow(top point, h heading) bool {
	growth := 0.0 // the gain within 2⁻¹³ of top, as a multiple of that from 2⁻⁷ to there
	for _, direction := range compass {
		far, _ := f.near(top.uv, direction.Scale(0x1p-7))
		near, _ := f.near(top.uv, direction.Scale(0x1p-13))
		if gain := h.height(near) - h.height(far); far.defined() && gain*f.unitOf(h.column) > flatness {
			growth = max(growth, (h.height(top)-h.height(near))/gain)
		}
	}
	shrink := 0.5
	if growth > 1000 { // the climb may have stopped on one of the steps that rounding makes, well short of the last
		shrink = 0.95
	}
	for radius := 1e-6; radius > 1e-11 && growth > 1.2; radius *= shrink {
		for _, direction := range alongAxes { // these also serve on the border
			p, inside := f.near(top.uv, direction.Scale(radius))
			if inside && !p.defined() && (growth > 4 || math.IsInf(p.at.Component(h.axis()), 0)) {
				return true
			}
		}
	}
	return false
}
