package symbolic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Orders say how often each input is differentiated by.
type Orders [3]int

func (o Orders) minus(p Orders) Orders { return Orders{o[0] - p[0], o[1] - p[1], o[2] - p[2]} }

// sum adds up f over all the orders from zero to o.
func (o Orders) sum(f func(Orders) float64) (sum float64) {
	for i := range o[0] + 1 {
		for j := range o[1] + 1 {
			for k := range o[2] + 1 {
				sum += f(Orders{i, j, k})
			}
		}
	}
	return sum
}

// A Series gives the Taylor coefficients of plain terms about a point. It works on numbers, by the recurrences of each
// operation, so its cost grows only as a power of the order, where that of a derivative's own terms grows much faster.
type Series struct {
	algebra
	values *rewriting // to constants
	known  map[coefficient]float64
}

type coefficient struct {
	term
	Orders
}

// NewSeries returns the series about a point, which has a coordinate for each input.
func NewSeries(graph *vm.Graph, point []float64) *Series {
	s := &Series{algebra: algebra{graph}, known: map[coefficient]float64{}}
	s.values = s.rewriting(func(y term, t vm.Term) term {
		switch t.Op {
		case vm.Const:
			return y
		case vm.Move:
			return s.number(point[t.Result])
		}
		return s.With(y, s.values.all(t.Args)...)
	})
	return s
}

// Of returns a derivative of a term, divided by the factorials of its orders. It is NaN on a crease, and where the term is 0/0.
func (s *Series) Of(y vm.Reg, orders Orders) float64 {
	if orders == (Orders{}) {
		value, _ := s.value(s.values.of(y))
		return value
	}
	value, ok := s.known[coefficient{y, orders}]
	if !ok {
		value = s.next(y, orders)
		s.known[coefficient{y, orders}] = value
	}
	return value
}

func (s *Series) next(y term, n Orders) float64 {
	var args [3]term
	var zero Orders
	t := s.Term(y)
	copy(args[:], t.Args)
	a, b := args[0], args[1]
	switch t.Op {
	case vm.Move:
		if n[t.Result] == 1 && n[0]+n[1]+n[2] == 1 {
			return 1
		}
	case vm.FAdd:
		return s.Of(a, n) + s.Of(b, n)
	case vm.FSub:
		return s.Of(a, n) - s.Of(b, n)
	case vm.FNeg:
		return -s.Of(a, n)
	case vm.FMul:
		return n.sum(func(k Orders) float64 { return s.Of(a, k) * s.Of(b, n.minus(k)) })
	case vm.FDiv:
		return (s.Of(a, n) - s.product(y, b, n, n, n)) / s.Of(b, zero)
	case vm.FSqrt:
		return (s.Of(a, n) - s.product(y, y, n, zero, n)) / (2 * s.Of(y, zero))
	case vm.FAbs:
		return s.Of(a, zero) / s.Of(y, zero) * s.Of(a, n)
	case vm.FMin, vm.FMax:
		if s.Of(a, zero) == s.Of(b, zero) {
			return math.NaN()
		}
		if s.Of(a, zero) == s.Of(y, zero) {
			return s.Of(a, n)
		}
		return s.Of(b, n)
	case vm.Select:
		if holds, _ := s.Constant(s.values.of(args[2])); holds.W != 0 {
			return s.Of(a, n)
		}
		return s.Of(b, n)
	case vm.Math1, vm.Math2:
		return s.chain(y, t, n)
	}
	return 0
}

// product returns a coefficient of a·b, without the two parts in which a has the orders that are skipped.
func (s *Series) product(a, b term, n, skipped, alsoSkipped Orders) float64 {
	return n.sum(func(k Orders) float64 {
		if k == skipped || k == alsoSkipped {
			return 0
		}
		return s.Of(a, k) * s.Of(b, n.minus(k))
	})
}

// chain takes a coefficient from y′ = Σ slope·argument′, along an input of which it has some order.
func (s *Series) chain(y term, t vm.Term, n Orders) (sum float64) {
	input := 0
	for n[input] == 0 {
		input++
	}
	var args [2]term
	copy(args[:], t.Args)
	for i, rule := range rules()[t.Native].slopes {
		if rule == nil || s.Term(args[i]).Op == vm.Const {
			continue
		}
		slope := rule(s.algebra, y, args[0], args[1])
		sum += n.sum(func(k Orders) float64 {
			if k[input] == 0 {
				return 0
			}
			return float64(k[input]) * s.Of(args[i], k) * s.Of(slope, n.minus(k))
		})
	}
	return sum / float64(n[input])
}
