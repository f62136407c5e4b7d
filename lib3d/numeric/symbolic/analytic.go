package symbolic

import (
	"math/cmplx"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Analytic reports whether two floats of a graph are the parts of a complex number that is made of x + iy, for the first
// two inputs, by arithmetic and analytic functions alone, and whether any of those has a branch cut.
func Analytic(graph *vm.Graph, re, im vm.Reg) (analytic, cut bool) {
	g := &analysis{algebra: algebra{graph}, done: map[[2]term]bool{}}
	analytic = g.holds(re, im)
	return analytic, g.cut
}

type analysis struct {
	algebra
	done map[[2]term]bool
	cut  bool
}

func (g *analysis) holds(re, im term) bool {
	analytic, known := g.done[[2]term{re, im}]
	if !known {
		analytic = g.judge(re, im)
		g.done[[2]term{re, im}] = analytic
	}
	return analytic
}

func (g *analysis) judge(re, im term) bool {
	x, y := g.Term(re), g.Term(im)
	isConstant := func(a term) bool { return g.Term(a).Op == vm.Const }
	isSum := x.Op == vm.FAdd || x.Op == vm.FSub
	if z, w, ok := g.complexFactors(x, y); ok {
		return g.holds(z.re, z.im) && g.holds(w.re, w.im)
	}
	switch {
	case isSum && isConstant(x.Args[1]) && g.holds(x.Args[0], im):
		return true
	case x.Op != y.Op:
		return false
	case x.Op == vm.Const:
		return true
	case x.Op == vm.Move:
		return x.Result == 0 && y.Result == 1
	case x.Op == vm.FNeg:
		return g.holds(x.Args[0], y.Args[0])
	case isSum:
		return g.holds(x.Args[0], y.Args[0]) && g.holds(x.Args[1], y.Args[1])
	case x.Op == vm.FMul && x.Args[0] == y.Args[0] && isConstant(x.Args[0]):
		return g.holds(x.Args[1], y.Args[1])
	case x.Op == vm.FMul || x.Op == vm.FDiv:
		return x.Args[1] == y.Args[1] && isConstant(x.Args[1]) && g.holds(x.Args[0], y.Args[0])
	case !areParts(x, y) || complexSpellings()[x.Native] == nil || appliesAny(x, cmplx.Conj, cmplx.Rect, cmplx.Polar):
		return false
	}
	g.cut = g.cut || !appliesAny(x, vm.DivideComplex, cmplx.Exp, cmplx.Sin, cmplx.Cos, cmplx.Tan, cmplx.Cot, cmplx.Sinh, cmplx.Cosh,
		cmplx.Tanh, special.ComplexSinc, special.ComplexGamma, special.ComplexFactorial)
	last := x.Args[len(x.Args)-2:]
	return g.holds(x.Args[0], x.Args[1]) && g.holds(last[0], last[1])
}

func appliesAny(t vm.Term, functions ...any) bool {
	return slices.ContainsFunc(functions, func(f any) bool { return applies(t, f) })
}

// areParts reports whether two terms are the first and second results of one call.
func areParts(x, y vm.Term) bool {
	return x.Op == vm.Extern && y.Native == x.Native && x.Result == 0 && y.Result == 1 && slices.Equal(x.Args, y.Args)
}

// complexFactors returns the two numbers whose product has the parts x and y, if they have that form.
func (g algebra) complexFactors(x, y vm.Term) (z, w pair, ok bool) {
	if x.Op != vm.FSub || y.Op != vm.FAdd {
		return z, w, false
	}
	factors := func(a term) [2]term {
		if t := g.Term(a); t.Op == vm.FMul {
			return [2]term(t.Args)
		}
		return [2]term{}
	}
	ac, bd, ad, bc := factors(x.Args[0]), factors(x.Args[1]), factors(y.Args[0]), factors(y.Args[1])
	ok = ac[0] != 0 && bd[0] != 0 && ad == [2]term{ac[0], bd[1]} && bc == [2]term{bd[0], ac[1]}
	return pair{g, ac[0], bd[0]}, pair{g, ac[1], bd[1]}, ok
}
