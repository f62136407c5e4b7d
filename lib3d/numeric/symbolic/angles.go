package symbolic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An angle jumps, and has no value on its axis. The half-planes that bound a range of angles have neither fault.

// rounding is how far a sum of angles may miss π or zero.
const rounding = 1e-14

// An angle is k·atan2(y, x) + c.
type angle struct {
	y, x term
	k, c float64
}

func (g algebra) angleOf(a term) (angle, bool) {
	var inner term
	k, c, ok := 1.0, 0.0, true
	switch t := g.Term(a); {
	case applies(t, math.Atan2): // the angle from an axis has no jump, and needs no help
		return angle{t.Args[0], t.Args[1], 1, 0}, !applies(g.Term(t.Args[0]), math.Hypot)
	case t.Op == vm.FNeg:
		inner, k = t.Args[0], -1
	case t.Op == vm.FMul || t.Op == vm.FDiv:
		inner, k, ok = g.multiple(t)
	case t.Op == vm.FAdd || t.Op == vm.FSub:
		sign := signOfSecond(t)
		if right, constant := g.value(t.Args[1]); constant {
			inner, c = t.Args[0], sign*right
		} else {
			inner, k = t.Args[1], sign
			c, ok = g.value(t.Args[0])
		}
	default:
		inner, _, ok = g.fallback(a)
	}
	if !ok || k == 0 {
		return angle{}, false
	}
	found, ok := g.angleOf(inner)
	return angle{found.y, found.x, k * found.k, k*found.c + c}, ok
}

// ray returns how far a point is to the left of the ray on which a is zero, and how far behind its start.
func (g algebra) ray(a angle) (left, behind term) {
	sin, cos := math.Sincos(-a.c / a.k)
	if math.Abs(sin*cos) < rounding {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return g.sub(g.scale(cos, a.y), g.scale(sin, a.x)), g.neg(g.add(g.scale(cos, a.x), g.scale(sin, a.y)))
}

// wedge returns an extreme with the sign of a, made of half-planes if a is an angle.
func (s splitter) wedge(a term) *extreme {
	found, ok := s.angleOf(a)
	if !ok {
		return leaf(a)
	}
	if found.k < 0 {
		found.y, found.k = s.neg(found.y), -found.k
	}
	left, _ := s.ray(found)
	switch limit := -found.c / found.k; {
	case math.Abs(limit) > math.Pi-rounding:
		return leaf(s.number(-limit))
	case math.Abs(limit) < rounding:
		return leaf(found.y)
	default:
		return extremeOf(limit > 0, leaf(found.y), leaf(left))
	}
}
