package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// followsRim reports whether a slanting edge runs along a straight rim, as that of ln(x + y) does through the nodes.
// Only rounding says where on it the function is defined, so a search would find breaks without end.
func (f *field) followsRim(a, b point) bool {
	along := f.offset(a.uv, b.uv)
	if along.X == 0 || along.Y == 0 {
		return false
	}
	aside, end := along.Perpendicular().Normalize().Scale(16*f.grain), min(thinnest/along.Length(), 0.1)
	var first bool
	for k, t := range [4]float64{0.382, end, 1 - end, 0.5} {
		left, _ := f.near(a.uv.Lerp(b.uv, t), aside)
		right, _ := f.near(a.uv.Lerp(b.uv, t), aside.Scale(-1))
		f.samples -= 2 // so few lead to no vertex, and are not worth a part of the budget
		if k == 0 {
			first = left.defined()
		}
		if left.defined() != first || right.defined() == first {
			return false
		}
	}
	return true
}

// onlyTouches reports whether the function is defined just at the corners of a triangle or along its sides, as beyond a rim
// through the nodes. Bounds then look for any island in it, for less than dividing would cost.
func (m *mesher) onlyTouches(o outline) bool {
	if !m.hunts() || m.plain {
		return false
	}
	a, b, c := m.vertex(o.corners[0]), m.vertex(o.corners[1]), m.vertex(o.corners[2])
	for _, v := range o.ring {
		if v != noVertex && min(m.span(a, m.vertex(v)), m.span(b, m.vertex(v)), m.span(c, m.vertex(v))) > thinnest {
			return false
		}
	}
	bulges := func(from, to, apex point) bool {
		return from.defined() && to.defined() && m.at(from.uv.Lerp(to.uv, 0.5).Lerp(apex.uv, 0.003)).defined()
	}
	return !bulges(a, b, c) && !bulges(b, c, a) && !bulges(c, a, b)
}

// holdsSlowPole reports whether the function grows without bound towards a rim in a box, in a heading that is cut.
// A logarithm with a small factor does, though rounding ends it short of the cut.
func (v *survey) holdsSlowPole(box geom.Rect) bool {
	corners := v.cornersOf(box)
	for _, in := range corners {
		for _, out := range corners {
			if !in.defined() || out.defined() {
				continue
			}
			if _, ok := v.growthTowards(v.rim(in, out), in); ok {
				return true
			}
		}
	}
	return false
}

// growthTowards returns the cut heading, if any, in which each thirtyfold approach to a rim, from a point inside it, gains about as much as the one before.
func (v *survey) growthTowards(rim, inside point) (heading, bool) {
	far, middle, near := v.between(rim, inside, 9e-4), v.between(rim, inside, 3e-5), v.between(rim, inside, 1e-6)
	for _, h := range v.fenced {
		gain := h.height(middle) - h.height(far)
		rounding := 1e-9 * max(math.Abs(h.far(v.limits)), math.Abs(h.height(far)))
		if gain > rounding && h.height(near)-h.height(middle) > 0.95*gain {
			return h, true
		}
	}
	return heading{}, false
}

func (f *field) cornersOf(box geom.Rect) [4]point {
	return [4]point{f.at(box.Min), f.at(box.Max), f.at(geom.P(box.Min.X, box.Max.Y)), f.at(geom.P(box.Max.X, box.Min.Y))}
}
