package symbolic

import (
	"math"
	"math/cmplx"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A measurer writes the modulus of a complex number without its phase, where the number is a product, a quotient or the like.
// The parts of such a number turn with the phase, and bounds on them forget that they turn together.
type measurer struct {
	plain *rewriting
	done  map[[2]term]term
	// ofQuotient returns the modulus of a/b, given the ratio of theirs.
	ofQuotient func(ratio term, a, b pair) term
}

// modulus returns the plain form of hypot(re, im), whose arguments are not yet plain.
func (m measurer) modulus(re, im term) term {
	length, ok := m.done[[2]term{re, im}]
	if !ok {
		length = m.measure(re, im)
		m.done[[2]term{re, im}] = length
	}
	return length
}

func (m measurer) measure(re, im term) term {
	g, x, y := m.plain, m.plain.Term(re), m.plain.Term(im)
	if areParts(x, y) {
		if length, ok := m.ofFunction(x); ok {
			return length
		}
	}
	if z, w, ok := g.complexFactors(x, y); ok {
		return g.product(m.modulus(z.re, z.im), m.modulus(w.re, w.im))
	}
	return g.call2(math.Hypot, g.of(re), g.of(im))
}

func (m measurer) ofFunction(t vm.Term) (term, bool) {
	g := m.plain
	if len(t.Args) < 2 {
		return 0, false
	}
	z := pair{g.algebra, g.of(t.Args[0]), g.of(t.Args[1])}
	wave := func(f func(float64) float64) term {
		return g.call2(math.Hypot, g.call(f, z.re), g.call(math.Sinh, z.im))
	}
	switch {
	case applies(t, vm.DivideComplex):
		ratio := g.op(vm.FDiv, m.modulus(t.Args[0], t.Args[1]), m.modulus(t.Args[2], t.Args[3]))
		return m.ofQuotient(ratio, z, z.of(g.of(t.Args[2]), g.of(t.Args[3]))), true
	case applies(t, cmplx.Exp):
		return g.call(math.Exp, z.re), true
	case applies(t, cmplx.Sqrt):
		return g.sqrt(m.modulus(t.Args[0], t.Args[1])), true
	case applies(t, special.ComplexPower) && g.is(t.Args[3], 0):
		return g.anyPower(m.modulus(t.Args[0], t.Args[1]), g.of(t.Args[2])), true
	case applies(t, cmplx.Sin):
		return wave(math.Sin), true
	case applies(t, cmplx.Cos):
		return wave(math.Cos), true
	case applies(t, cmplx.Tan):
		return g.div(wave(math.Sin), wave(math.Cos)), true
	case applies(t, special.ComplexGamma):
		return g.call(math.Exp, z.logGamma().re), true
	case applies(t, special.ComplexFactorial):
		return g.call(math.Exp, z.moved(1).logGamma().re), true
	}
	return 0, false
}
