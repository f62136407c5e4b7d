package symbolic

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/special"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A zero is where a term, the pivot, equals another that does not depend on it, or does so only by steps.
type zero struct{ pivot, at term }

// zerosOf returns the places at which a may be zero, from its outermost terms inwards.
func (g algebra) zerosOf(a term) []zero {
	const most = 16
	all := []zero{{a, g.number(0)}}
	for k := 0; k < len(all) && len(all) < most; k++ {
		all = append(all, g.solved(all[k])...)
	}
	var inputs *rewriting // whatever cannot be undone may still be zero on an axis
	inputs = g.rewriting(func(y term, t vm.Term) term {
		if inputs.all(t.Args); t.Op == vm.Move {
			all = append(all, zero{y, g.number(0)})
		}
		return y
	})
	inputs.of(a)
	return all
}

// solved undoes the last operation of a pivot.
func (g algebra) solved(z zero) (inner []zero) {
	t := g.Term(z.pivot)
	var args [3]term
	copy(args[:], t.Args)
	a, b := args[0], args[1]
	level, constant := g.value(z.at)
	periodic := func(first, period float64) []zero {
		turns := g.call(math.Round, g.scale(1/period, g.shift(-first, a)))
		return []zero{{a, g.shift(first, g.scale(period, turns))}, {a, g.number(first)}, {a, g.number(first + period)}, {a, g.number(first - period)}}
	}
	switch {
	case t.Op == vm.FAdd:
		inner = []zero{{a, g.sub(z.at, b)}, {b, g.sub(z.at, a)}}
	case t.Op == vm.FSub:
		inner = []zero{{a, g.add(z.at, b)}, {b, g.sub(a, z.at)}}
	case t.Op == vm.FNeg:
		inner = []zero{{a, g.neg(z.at)}}
	case t.Op == vm.FMul && g.Term(a).Op == vm.Const:
		inner = []zero{{b, g.div(z.at, a)}}
	case t.Op == vm.FMul && g.Term(b).Op == vm.Const:
		inner = []zero{{a, g.div(z.at, b)}}
	case t.Op == vm.FDiv && g.Term(b).Op == vm.Const:
		inner = []zero{{a, g.mul(z.at, b)}}
	case !constant:
		if other := g.Term(z.at); len(t.Args) == 1 && other.Op == t.Op && other.Native == t.Native {
			inner = []zero{{a, other.Args[0]}}
		} else if t.Op == vm.FMul && a == b && other.Op == vm.FMul && other.Args[0] == other.Args[1] {
			inner = []zero{{a, other.Args[0]}, {a, g.neg(other.Args[0])}}
		}
	case t.Op == vm.FMul && a == b:
		inner = []zero{{a, g.number(math.Sqrt(level))}, {a, g.number(-math.Sqrt(level))}}
	case t.Op == vm.FSqrt:
		inner = []zero{{a, g.number(level * level)}}
	case applies(t, vm.Pow) && g.Term(b).Op == vm.Const:
		inner = []zero{{a, g.call2(vm.Pow, z.at, g.reciprocal(b))}}
	case applies(t, math.Log):
		inner = []zero{{a, g.number(math.Exp(level))}}
	case level == 0 && (applies(t, math.Sin) || applies(t, math.Tan)):
		inner = periodic(0, math.Pi)
	case level == 0 && applies(t, math.Cos):
		inner = periodic(math.Pi/2, math.Pi)
	case level == 1 && applies(t, math.Cos):
		inner = periodic(0, 2*math.Pi)
	case t.Op == vm.Math1: // the rest that are zero or one at zero, as exp and tanh are
		inner = []zero{{a, g.number(0)}}
	}
	return slices.DeleteFunc(inner, func(z zero) bool { return g.Term(z.pivot).Op == vm.Const || g.isUndefined(z.at) })
}

// orderAt returns the order of a's zero at z, or most if that is less. It is 0 unless a is smooth in the pivot.
func (g algebra) orderAt(a term, z zero, most int) (order int) {
	if !g.smoothIn(a, z.pivot) {
		return 0
	}
	for order < most && g.isIdenticallyZero(g.replaced(a, z.pivot, z.at)) {
		if order++; order < most {
			a = g.derivativesBy(z.pivot, a)[0]
		}
	}
	return order
}

// smoothIn reports whether no jump or crease lies on the way from a pivot to a.
func (g algebra) smoothIn(a, pivot term) bool {
	smooth, yes := true, g.number(1)
	var depends *rewriting
	depends = g.rewriting(func(y term, t vm.Term) term {
		if y != pivot && !slices.Contains(depends.all(t.Args), yes) {
			return 0
		}
		smooth = smooth && (y == pivot || g.isSmooth(t))
		return yes
	})
	depends.of(a)
	return smooth
}

func (g algebra) isSmooth(t vm.Term) bool {
	switch t.Op {
	case vm.FAdd, vm.FSub, vm.FMul, vm.FDiv, vm.FNeg, vm.FSqrt:
		return true
	case vm.FAbs:
		return applies(g.Term(t.Args[0]), math.Hypot)
	case vm.Math1:
		return rules()[t.Native].slopes[0] != nil
	}
	return applies(t, vm.Pow) || applies(t, math.Hypot) || applies(t, special.SincDerivative) || applies(t, special.BesselJ)
}

// replaced returns a with one term in the place of another.
func (g algebra) replaced(a, old, new term) term {
	var r *rewriting
	r = g.rewriting(func(y term, t vm.Term) term {
		if y == old {
			return new
		}
		if args := r.all(t.Args); !slices.Equal(args, t.Args) {
			return g.snapped(g.simplified(y, t.Op, args), t, args)
		}
		return y
	})
	return r.of(a)
}

// snapped returns the result of t on some arguments, or the constant that it is but for rounding, as sin(3π·round(u)) is.
func (g algebra) snapped(result term, t vm.Term, args []term) term {
	value, constant := g.value(result)
	wave := applies(t, math.Sin) || applies(t, math.Cos) || applies(t, math.Tan)
	if constant && (wave || t.Op == vm.FAdd || t.Op == vm.FSub) {
		if first, _ := g.value(args[0]); math.Abs(value) < 0x1p-50*math.Abs(first) {
			return g.number(0)
		}
	}
	if !wave || constant {
		return result
	}
	// A wave of a whole number of turns, or a sine of half turns, is what it is at none.
	slope, start, ok := g.byWholeSteps(args[0])
	if halves := slope / math.Pi; ok && math.Abs(halves-math.Round(halves)) < 1e-14*math.Abs(halves) {
		atStart := g.snapped(g.With(result, g.number(start)), t, []term{g.number(start)})
		if g.is(atStart, 0) || math.Mod(math.Round(halves), 2) == 0 {
			return atStart
		}
	}
	return result
}

// byWholeSteps writes a as start + slope·round(u), if it can.
func (g algebra) byWholeSteps(a term) (slope, start float64, ok bool) {
	t := g.Term(a)
	if value, constant := g.value(a); constant || applies(t, math.Round) {
		if constant {
			return 0, value, true
		}
		return 1, 0, true
	}
	if t.Op != vm.FAdd && t.Op != vm.FMul && t.Op != vm.FDiv || g.Term(t.Args[0]).Op != vm.Const && g.Term(t.Args[1]).Op != vm.Const {
		return 0, 0, false
	}
	p, q, first := g.byWholeSteps(t.Args[0])
	r, s, second := g.byWholeSteps(t.Args[1])
	switch t.Op {
	case vm.FAdd:
		return p + r, q + s, first && second
	case vm.FMul:
		return p*s + r*q, q * s, first && second
	}
	return p / s, q / s, first && second && r == 0
}

// isIdenticallyZero reports whether a is zero by arithmetic alone. It tries a with an odd number for each input and
// for each function's result, so that nothing can pass by being zero only at the place that is tried.
func (g algebra) isIdenticallyZero(a term) bool {
	type trial struct{ value, size float64 }
	done := map[term]trial{}
	var try func(a term) trial
	try = func(a term) (y trial) {
		if known, ok := done[a]; ok {
			return known
		}
		defer func() { done[a] = y }()
		switch t := g.Term(a); {
		case t.Op == vm.Const:
			y.value, _ = g.value(a)
		case t.Op == vm.FNeg:
			return trial{-try(t.Args[0]).value, try(t.Args[0]).size}
		case t.Op == vm.FAdd:
			return trial{try(t.Args[0]).value + try(t.Args[1]).value, try(t.Args[0]).size + try(t.Args[1]).size}
		case t.Op == vm.FSub:
			return trial{try(t.Args[0]).value - try(t.Args[1]).value, try(t.Args[0]).size + try(t.Args[1]).size}
		case t.Op == vm.FMul:
			return trial{try(t.Args[0]).value * try(t.Args[1]).value, try(t.Args[0]).size * try(t.Args[1]).size}
		case t.Op == vm.FDiv:
			return trial{try(t.Args[0]).value / try(t.Args[1]).value, try(t.Args[0]).size / math.Abs(try(t.Args[1]).value)}
		case applies(t, vm.Pow) && g.Term(t.Args[1]).Op == vm.Const:
			n, _ := g.value(t.Args[1])
			y.value = math.Pow(try(t.Args[0]).value, n)
		case t.Op == vm.FSqrt && try(t.Args[0]).value > 0 && try(t.Args[0]).value < infinity: // roots of one sum are alike, however it is written
			y.value = 1.5 + math.Sin(math.Log(try(t.Args[0]).value))/2
		default:
			y.value = 1.5 + math.Sin(float64(a))/2
		}
		return trial{y.value, math.Abs(y.value)}
	}
	y := try(a)
	return math.Abs(y.value) <= 0x1p-48*y.size && y.size < infinity
}
