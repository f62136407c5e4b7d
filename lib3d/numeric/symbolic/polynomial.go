package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A polynomial has its coefficients from the constant up.
type polynomial []float64

const mostDegree = 16

// addLevels takes a polynomial in one term for the product of that term less each root, if there are more roots than
// the two that a fold can part. Their sheets may then be as close as they like.
func (f *factoring) addLevels(a, rest, margin term) bool {
	for inner := f.innerTerm(a); inner != 0; inner = f.innerTerm(inner) {
		p := f.polynomialIn(inner, a, map[term]polynomial{})
		if len(p) < 4 {
			continue
		}
		roots := p.roots()
		if len(roots) < 3 {
			continue
		}
		for _, root := range roots {
			slope := f.number(math.Copysign(1, p.derivative().at(root)))
			f.add(f.shift(-root, inner), f.mul(rest, slope), margin)
		}
		return true
	}
	return false
}

// innerTerm returns the first argument of an operation of arithmetic that varies, or 0.
func (g algebra) innerTerm(a term) term {
	t := g.Term(a)
	at := slices.IndexFunc(t.Args, func(arg term) bool { return g.Term(arg).Op != vm.Const })
	if at < 0 || t.Op == vm.Select {
		return 0
	}
	return t.Args[at]
}

// polynomialIn returns a as a polynomial in u, or nil if it is none.
func (g algebra) polynomialIn(u, a term, done map[term]polynomial) (p polynomial) {
	if p, ok := done[a]; ok {
		return p
	}
	defer func() { done[a] = p }()
	t := g.Term(a)
	of := func(k int) polynomial { return g.polynomialIn(u, t.Args[k], done) }
	switch value, constant := g.value(a); {
	case a == u:
		return polynomial{0, 1}
	case constant:
		return polynomial{value}
	case t.Op == vm.FNeg:
		return of(0).times(polynomial{-1})
	case t.Op == vm.FAdd:
		return of(0).plus(of(1))
	case t.Op == vm.FSub:
		return of(0).plus(of(1).times(polynomial{-1}))
	case t.Op == vm.FMul:
		return of(0).times(of(1))
	case t.Op == vm.FDiv && len(of(1)) == 1:
		return of(0).times(polynomial{1 / of(1)[0]})
	case applies(t, vm.Pow) && len(of(1)) == 1:
		return of(0).power(of(1)[0])
	}
	return nil
}

func (p polynomial) plus(q polynomial) polynomial {
	if p == nil || q == nil {
		return nil
	}
	sum := make(polynomial, max(len(p), len(q)))
	copy(sum, p)
	for k, c := range q {
		sum[k] += c
	}
	return sum
}

func (p polynomial) times(q polynomial) polynomial {
	if p == nil || q == nil || len(p)+len(q)-2 > mostDegree {
		return nil
	}
	product := make(polynomial, len(p)+len(q)-1)
	for i, b := range p {
		for j, c := range q {
			product[i+j] += b * c
		}
	}
	return product
}

func (p polynomial) power(n float64) polynomial {
	if n != math.Trunc(n) || n < 0 || n > mostDegree {
		return nil
	}
	power := polynomial{1}
	for range int(n) {
		power = power.times(p)
	}
	return power
}

func (p polynomial) derivative() polynomial {
	slopes := make(polynomial, len(p)-1)
	for k := range slopes {
		slopes[k] = float64(k+1) * p[k+1]
	}
	return slopes
}

func (p polynomial) at(x float64) (sum float64) {
	for _, c := range slices.Backward(p) {
		sum = sum*x + c
	}
	return sum
}

// sign returns that of p at x, which is 0 if rounding could account for its value.
func (p polynomial) sign(x float64) float64 {
	size := 0.0
	for _, c := range slices.Backward(p) {
		size = size*math.Abs(x) + math.Abs(c)
	}
	if math.Abs(p.at(x)) <= 0x1p-48*size {
		return 0
	}
	return math.Copysign(1, p.at(x))
}

// roots returns the real roots in order, each once. There is at most one between two of the derivative's.
func (p polynomial) roots() (roots []float64) {
	for len(p) > 0 && p[len(p)-1] == 0 {
		p = p[:len(p)-1]
	}
	if len(p) < 2 {
		return nil
	}
	reach := 0.0 // twice Cauchy's bound
	for _, c := range p {
		reach = max(reach, 4*math.Abs(c/p[len(p)-1]))
	}
	if !(reach < 1e15) {
		return nil
	}
	ends := slices.Concat([]float64{-reach}, p.derivative().roots(), []float64{reach})
	for k, hi := range ends[1:] {
		if lo := ends[k]; p.sign(hi) == 0 {
			roots = append(roots, hi)
		} else if p.sign(lo) == -p.sign(hi) {
			roots = append(roots, p.bisect(lo, hi))
		}
	}
	return roots
}

func (p polynomial) bisect(lo, hi float64) float64 {
	rises := p.at(hi) > 0
	for range 128 {
		if middle := lo/2 + hi/2; p.at(middle) > 0 == rises {
			hi = middle
		} else {
			lo = middle
		}
	}
	return hi
}
