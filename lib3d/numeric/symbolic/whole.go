package symbolic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Integers and truths are bounded by floats, as signed numbers. One that is too large for a float to hold exactly,
// such as a hash, is either known to the bit, in a word kept beside its interval, or not at all.

const exactBelow = 1 << 53

func wordSpan(word uint64) span { return interval.Point(float64(int64(word))) }

var anyWord = span{Lo: math.MinInt64, Hi: math.MaxInt64, Doubts: interval.Jump}

// A wholeRule bounds an operation that takes or gives integers.
type wholeRule struct {
	op                     vm.Op
	exact                  func(a, b uint64) uint64
	unary                  bool
	takesFloat, givesFloat bool
}

func newWholeRule(op vm.Op, exact func(a, b uint64) uint64, args int) *wholeRule {
	return &wholeRule{
		op: op, exact: exact, unary: args == 1,
		takesFloat: op == vm.FloatToInt || op == vm.FloatToInt32 || op == vm.FloatToUint,
		givesFloat: op == vm.IntToFloat || op == vm.IntToFloat32 || op == vm.UintToFloat || op == vm.UintToFloat32,
	}
}

// apply returns the bounds of the result, and its bits if they are known.
func (w *wholeRule) apply(a, b span, wordA, wordB uint64) (span, uint64) {
	if w.unary {
		b = span{}
	}
	if w.takesFloat {
		if a.MayBeUndefined() || !(a.Magnitude() < math.MaxInt32) || w.op == vm.FloatToUint && a.Lo < 0 {
			return anyWord, 0
		}
		return interval.Stairs(math.Trunc, a), 0
	}
	small := a.Magnitude() < exactBelow && b.Magnitude() < exactBelow
	isTruth := a.Lo >= 0 && a.Hi <= 1 && b.Lo >= 0 && b.Hi <= 1
	switch {
	case isTruth && w.op == vm.And:
		return interval.Min(a, b), 0
	case isTruth && w.op == vm.Or:
		return interval.Max(a, b), 0
	case w.op == vm.Not:
		return interval.Not(a), 0
	case w.op == vm.IntToFloat:
		return a, 0
	case a.Lo == a.Hi && b.Lo == b.Hi && (small || a.Doubts|b.Doubts == 0):
		word := w.exact(bitsOf(a, wordA), bitsOf(b, wordB))
		if w.givesFloat {
			return interval.Point(math.Float64frombits(word)), 0
		}
		return wordSpan(word), word
	}
	if result := w.ranged(a, b, small); result.Magnitude() < exactBelow {
		return result, 0
	}
	if w.givesFloat {
		return span{Lo: math.MinInt64, Hi: math.MaxUint64, Doubts: interval.Jump}, 0
	}
	return anyWord, 0
}

func bitsOf(a span, word uint64) uint64 {
	if a.Magnitude() < exactBelow {
		return uint64(int64(a.Lo))
	}
	return word
}

// ranged bounds the result for integers that are not both known.
func (w *wholeRule) ranged(a, b span, small bool) span {
	jumping := func(lo, hi float64) span { return span{Lo: lo, Hi: hi, Doubts: interval.Jump} }
	natural := small && a.Lo >= 0 && b.Lo >= 0
	switch op := w.op; {
	case op == vm.And && b.Lo >= 0:
		return jumping(0, b.Hi)
	case op == vm.And && a.Lo >= 0:
		return jumping(0, a.Hi)
	case op == vm.Rem && a.Lo >= 0 || op == vm.RemU && b.Lo > 0:
		return jumping(0, b.Magnitude()-1)
	case op == vm.Rem:
		return jumping(1-b.Magnitude(), b.Magnitude()-1)
	case op == vm.Eq && small:
		return interval.Equal(a, b)
	case op == vm.Less && small || op == vm.LessU && natural:
		return interval.Less(a, b)
	case op == vm.Eq || op == vm.Less || op == vm.LessU:
		return jumping(0, 1)
	case !small:
	case op == vm.Add:
		return interval.Add(a, b)
	case op == vm.Sub:
		return interval.Sub(a, b)
	case op == vm.Mul:
		return interval.Mul(a, b)
	case op == vm.AddK:
		return interval.Add(a, wordSpan(w.exact(0, 0)))
	case op == vm.Div || op == vm.DivU && natural:
		return interval.Stairs(math.Trunc, interval.Div(a, b))
	case op == vm.IntToFloat32 || natural && w.givesFloat:
		return a
	case op == vm.Extend && w.keeps(a.Lo) && w.keeps(a.Hi):
		return a
	case natural && (op == vm.Or || op == vm.Xor):
		return jumping(0, a.Hi+b.Hi)
	case natural && (op == vm.Shr || op == vm.ShrU || op == vm.AndNot):
		return jumping(0, a.Hi)
	}
	return anyWord
}

func (w *wholeRule) keeps(x float64) bool { return int64(w.exact(uint64(int64(x)), 0)) == int64(x) }
