package vm

import (
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric/special"
)

// A retelling gives the results of a compiled function as terms, so that bounds and derivatives can see into it.
// It works in the function's own order, and so has the same values.
type retelling func(t *tracer, args []Reg) []Reg

var retellings = sync.OnceValue(func() map[Native]retelling {
	all := map[Native]retelling{}
	add := func(tell retelling, functions ...any) {
		for _, f := range functions {
			all[NativeOf(f)] = tell
		}
	}
	pairs := func(op Op) retelling {
		return func(t *tracer, args []Reg) []Reg { return t.pairwise(op, args) }
	}
	one := func(tell func(*tracer, []Reg) Reg) retelling {
		return func(t *tracer, args []Reg) []Reg { return []Reg{tell(t, args)} }
	}
	times := func(factor float64) retelling {
		return func(t *tracer, args []Reg) []Reg { return t.eachWith(FMul, args, t.Const(Float(factor))) }
	}
	add(func(_ *tracer, args []Reg) []Reg { return args }, geom.V, geom.P)
	add(pairs(FAdd), geom.Vector.Add, geom.Point.Add)
	add(pairs(FSub), geom.Vector.Sub, geom.Point.Sub)
	add(pairs(FMul), geom.Vector.Mul)
	add(pairs(FDiv), geom.Vector.Div)
	add(pairs(FMin), geom.Vector.Min)
	add(pairs(FMax), geom.Vector.Max)
	add(times(math.Pi/180), geom.Radians)
	add(times(180/math.Pi), geom.Degrees)
	add((*tracer).scaled, geom.Vector.Scale, geom.Point.Scale)
	add((*tracer).normalized, geom.Vector.Normalize, geom.Point.Normalize)
	add((*tracer).lerp, geom.Vector.Lerp, geom.Point.Lerp)
	add((*tracer).cross, geom.Vector.Cross)
	add((*tracer).withComponent, geom.Vector.WithComponent)
	add((*tracer).complexPower, cmplx.Pow)
	add(one((*tracer).dot), geom.Vector.Dot, geom.Point.Dot)
	add(one((*tracer).length), geom.Vector.Length, geom.Point.Length)
	add(one(func(t *tracer, args []Reg) Reg { return t.length(t.pairwise(FSub, args)) }), geom.Vector.Distance, geom.Point.Distance)
	add(one(func(t *tracer, args []Reg) Reg { return t.determinant(args[0], args[1], args[2], args[3]) }), geom.Point.Cross)
	add(one(func(t *tracer, args []Reg) Reg { return args[t.axis(args[3])] }), geom.Vector.Component)
	return all
})

func (t *tracer) binary(op Op, a, b Reg) Reg { return t.Add(Instr{Op: op, A: a, B: b}) }

// pairwise applies op to each term of the first half of args with its like in the second.
func (t *tracer) pairwise(op Op, args []Reg) []Reg {
	results := make([]Reg, len(args)/2)
	for i := range results {
		results[i] = t.binary(op, args[i], args[len(results)+i])
	}
	return results
}

func (t *tracer) eachWith(op Op, vector []Reg, number Reg) []Reg {
	results := make([]Reg, len(vector))
	for i, a := range vector {
		results[i] = t.binary(op, a, number)
	}
	return results
}

func (t *tracer) scaled(args []Reg) []Reg {
	return t.eachWith(FMul, args[:len(args)-1], args[len(args)-1])
}

func (t *tracer) dot(args []Reg) Reg {
	products := t.pairwise(FMul, args)
	sum := products[0]
	for _, product := range products[1:] {
		sum = t.binary(FAdd, sum, product)
	}
	return sum
}

func (t *tracer) length(vector []Reg) Reg {
	return t.Add(Instr{Op: FSqrt, A: t.dot(slices.Repeat(vector, 2))})
}

func (t *tracer) normalized(vector []Reg) []Reg {
	length, zero := t.length(vector), t.Const(Float(0))
	results := t.eachWith(FMul, vector, t.binary(FDiv, t.Const(Float(1)), length))
	for i, scaled := range results {
		results[i] = t.Add(Instr{Op: Select, A: zero, B: scaled, C: t.binary(FEq, length, zero)})
	}
	return results
}

func (t *tracer) lerp(args []Reg) []Reg {
	n := len(args) / 2
	from, to, share := args[:n], args[n:2*n], args[2*n]
	way := t.eachWith(FMul, t.pairwise(FSub, slices.Concat(to, from)), share)
	return t.pairwise(FAdd, slices.Concat(from, way))
}

func (t *tracer) determinant(a, b, c, d Reg) Reg {
	return t.binary(FSub, t.binary(FMul, a, d), t.binary(FMul, b, c))
}

func (t *tracer) cross(args []Reg) []Reg {
	a, b := args[:3], args[3:]
	return []Reg{t.determinant(a[1], a[2], b[1], b[2]), t.determinant(a[2], a[0], b[2], b[0]), t.determinant(a[0], a[1], b[0], b[1])}
}

func (t *tracer) axis(index Reg) uint64 {
	axis := t.concrete(symbol{word: index}).W
	require(axis < 3)
	return axis
}

func (t *tracer) withComponent(args []Reg) []Reg {
	vector := slices.Clone(args[:3])
	vector[t.axis(args[3])] = args[4]
	return vector
}

// complexPower differs from cmplx.Pow only where that panics with "not reached", and is NaN there.
func (t *tracer) complexPower(args []Reg) []Reg {
	return t.Extern(ComplexFunc(special.ComplexPower), NativeOf(special.ComplexPower), 2, args...)
}
