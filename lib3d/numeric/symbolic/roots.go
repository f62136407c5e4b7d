package symbolic

import "example.com/lib3d-kernel/lib3d/numeric/vm"

// A square root has a rim, where its slope is infinite. Squaring it away leaves a smooth function with the same zeros.

// A rooted is the sum k·√under + rest.
type rooted struct {
	k           float64
	under, rest term
}

// rootedOf finds a square root among the terms of a sum, looking no deeper than some depth.
func (g algebra) rootedOf(a term, depth int) (r rooted, ok bool) {
	switch t := g.Term(a); {
	case t.Op == vm.FSqrt || applies(t, vm.Pow) && g.is(t.Args[1], 0.5):
		return rooted{1, t.Args[0], g.number(0)}, g.Term(t.Args[0]).Op != vm.FAbs // that has a cusp, and no rim
	case depth == 0:
	case t.Op == vm.FNeg:
		return g.scaledRoot(-1, t.Args[0], depth)
	case t.Op == vm.FMul || t.Op == vm.FDiv:
		if inner, k, ok := g.multiple(t); ok && k != 0 {
			return g.scaledRoot(k, inner, depth)
		}
	case t.Op == vm.FAdd || t.Op == vm.FSub:
		if r, ok := g.rootedOf(t.Args[0], depth-1); ok {
			return rooted{r.k, r.under, g.op(t.Op, r.rest, t.Args[1])}, true
		}
		if r, ok := g.scaledRoot(signOfSecond(t), t.Args[1], depth); ok {
			return rooted{r.k, r.under, g.add(t.Args[0], r.rest)}, true
		}
	}
	return rooted{}, false
}

func (g algebra) scaledRoot(k float64, a term, depth int) (rooted, bool) {
	r, ok := g.rootedOf(a, depth-1)
	if !ok {
		return r, false
	}
	return rooted{k * r.k, r.under, g.scale(k, r.rest)}, true
}

// signOfSecond returns the sign with which a sum or a difference takes its second term.
func signOfSecond(t vm.Term) float64 {
	if t.Op == vm.FSub {
		return -1
	}
	return 1
}

// searchDepth is how far into a sum or a min one of its terms is sought.
const searchDepth = 6

// level returns what the root must equal for the sum to be zero.
func (g algebra) level(r rooted) term { return g.scale(-1/r.k, r.rest) }

// squared returns an extreme that is at most zero just where a is.
func (s splitter) squared(a term) *extreme {
	r, ok := s.rootedOf(a, searchDepth)
	if !ok {
		return leaf(a)
	}
	level := s.level(r)
	if r.k < 0 {
		return leaf(s.sub(s.square(s.op(vm.FMax, level, s.number(0))), r.under))
	}
	return &extreme{parts: []*extreme{leaf(s.neg(level)), leaf(s.sub(r.under, s.square(level))), leaf(s.neg(r.under))}}
}
