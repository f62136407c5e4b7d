package sample

import (
	"math"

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
}

// climb goes uphill from start, with first steps of the given size, for as long as rounding lets it.
func (f *field) climb(start point, h heading, step float64) summit {
	top := start
	for range 3 { // a simplex can collapse short of the top, and a fresh one then goes on
		before := top
		top = f.simplexSearch(top, h, step)
		if limit, ok := f.mend(top); ok { // the climb was drawn to rounding error
			return summit{point: limit, heading: h}
		}
		if f.unbounded(top, h) {
			return summit{point: top, heading: h, pole: true}
		}
		if step /= 16; f.span(before, top) < 16*f.grain || f.level(top, math.Sqrt(f.grain), 1e-6) {
			break
		}
	}
	if f.stranded(top) {
		return summit{point: top.undefined(), heading: h}
	}
	peak := f.level(top, math.Pow(f.grain, 0.8), 16*flatness)
	return summit{top, h, !peak && f.towers(top, h), peak}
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

// simplexSearch is Nelder and Mead's method. It uses only the order of values, and stretches along narrow valleys.
func (f *field) simplexSearch(start point, h heading, step float64) point {
	type corner struct {
		point
		height float64
	}
	at := func(uv, offset geom.Point) corner {
		p, _ := f.near(uv, offset)
		return corner{p, h.height(p)}
	}
	inward := func(v float64, r Range) float64 { return math.Copysign(step, r.Min+r.size()/2-v) }
	du, dv := inward(start.uv.X, f.Domain[0]), inward(start.uv.Y, f.Domain[1])
	best, second, worst := corner{start, h.height(start)}, at(start.uv, geom.P(0.61*du, 0.13*dv)), at(start.uv, geom.P(0.17*du, 0.59*dv))
	floor, precision := best.height, 1e-8
	if !f.adaptive() { // the height of a finite peak will not be used
		precision = 1e-3
	}
	for range 250 {
		if second.height < worst.height {
			second, worst = worst, second
		}
		if best.height < second.height {
			if best, second = second, best; second.height < worst.height {
				second, worst = worst, second
			}
		}
		if finite(worst.height) {
			floor = min(floor, worst.height)
		}
		if best.height-worst.height <= precision*(best.height-floor) || f.span(best.point, worst.point)+f.span(best.point, second.point) < f.grain {
			break
		}
		centre := best.uv.Lerp(second.uv, 0.5)
		away := f.offset(worst.uv, centre)
		next := at(centre, away)
		if next.height > best.height {
			if further := at(centre, away.Scale(2)); further.height > next.height {
				next = further
			}
		} else if next.height <= second.height {
			side := -0.5
			if next.height > worst.height {
				worst, side = next, 0.5
			}
			if next = at(centre, away.Scale(side)); next.height <= worst.height {
				second, next = at(centre, geom.Point{}), at(best.uv.Lerp(worst.uv, 0.5), geom.Point{})
			}
		}
		worst = next
	}
	return best.point
}

// unbounded reports whether the function, on the way to top, gains at each tenfold approach about as much as at
// the one before, or more. The gains towards a finite peak or a cusp die away.
func (f *field) unbounded(top point, h heading) bool {
	const rings = 7
	for _, direction := range compass {
		var heights [rings + 1]float64
		overflow := false
		for k := range rings {
			p, _ := f.near(top.uv, direction.Scale(math.Pow(f.grain, 0.2+0.1*float64(k))))
			heights[k], overflow = h.height(p), overflow || math.IsInf(p.at.Component(h.axis()), int(h.sign))
		}
		heights[rings] = h.height(top)
		gain := func(k int) float64 { return heights[k+1] - heights[k] }
		growing := gain(0) > 1e-13*math.Abs(heights[0]) && gain(rings-1) > 0.25*gain(rings-2)
		for k := 1; k < rings-1; k++ {
			growing = growing && gain(k) > 0.85*gain(k-1)
		}
		if growing && finite(heights[0]) || overflow && f.growsToOverflow(top, h) {
			return true
		}
	}
	return false
}

// growsToOverflow tells a function that becomes infinite beside top by growing, such as 1/(1 − cos x), from one that returns Inf to mean "not here".
func (f *field) growsToOverflow(top point, h heading) bool {
	for _, direction := range compass {
		far, _ := f.near(top.uv, direction.Scale(0x1p-7))
		near, _ := f.near(top.uv, direction.Scale(0x1p-13))
		if gain := h.height(near) - h.height(far); far.defined() && gain > 0 && h.height(top)-h.height(near) > gain/2 {
			return true
		}
	}
	return false
}
