package symbolic

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// complexQuotient returns the modulus of a/b, with a form of its own beside each point of the axes at which both are zero, as sin(z) and z are.
// The derivatives of an analytic function are those by its first input.
func (c *continuation) complexQuotient(ratio term, a, b pair) term {
	if c.Inputs() != 2 {
		return ratio
	}
	x, y, origin := c.Input(0), c.Input(1), c.number(0)
	var points [][2]zero
	for _, z := range c.zerosOf(c.replaced(b.re, y, origin)) {
		points = append(points, [2]zero{z, {y, origin}})
	}
	for _, z := range c.zerosOf(c.replaced(b.re, x, origin)) {
		points = append(points, [2]zero{{x, origin}, z})
	}
	for k, p := range points {
		if p[0].pivot != x || p[1].pivot != y || c.Term(p[0].at).Op != vm.Const || c.Term(p[1].at).Op != vm.Const || slices.Index(points, p) < k {
			continue
		}
		top, bottom, order := a, b, 0
		for ; order < mostOrder && top.vanishesAt(p) && bottom.vanishesAt(p); order++ {
			top, bottom = top.slope(x), bottom.slope(x)
		}
		if order == 0 || bottom.vanishesAt(p) || !a.isAnalytic() || !b.isAnalytic() {
			continue
		}
		mean := func(w pair) term {
			part := func(a term) term { return c.onTheWay(c.onTheWay(a, p[0], order), p[1], order) }
			return w.of(part(w.re), part(w.im)).modulus()
		}
		c.made++
		ratio = c.withBoundsOf(ratio, c.op(vm.FDiv, mean(top), mean(bottom)))
	}
	return ratio
}

func (z pair) slope(input term) pair {
	parts := z.derivativesBy(input, z.re, z.im)
	return z.of(parts[0], parts[1])
}

func (z pair) vanishesAt(point [2]zero) bool {
	vanishes := func(a term) bool {
		return z.is(z.replaced(z.replaced(a, point[0].pivot, point[0].at), point[1].pivot, point[1].at), 0)
	}
	return vanishes(z.re) && vanishes(z.im)
}

// isAnalytic reports whether z has no cut, and keeps the equations of Cauchy and Riemann.
func (z pair) isAnalytic() bool {
	x, y := z.Input(0), z.Input(1)
	both, gap := z.op(vm.FAdd, z.re, z.im), z.slope(x).timesI().minus(z.slope(y))
	return z.smoothIn(both, x) && z.smoothIn(both, y) && z.isIdenticallyZero(gap.re) && z.isIdenticallyZero(gap.im)
}
