// Package interval does arithmetic on ranges of numbers. The result of an operation holds all that it can
// give for numbers from its arguments, and says whether it may be undefined or may jump among them.
//
// Ends are rounded as values are, not outwards. Rounding never reverses an order, so the ends of the four operations
// hold the very values that are computed, and those of other functions hold them to within their last digits.
package interval

import "math"

// An Interval is the numbers from Lo to Hi, either of which may be infinite. Both are NaN if it has none.
type Interval struct {
	Lo, Hi float64
	Doubts Doubts
}

// Doubts are what may go wrong with a function whose values an interval holds. Operations pass on all the bits
// of their arguments, so a caller may use the higher ones to tell some jumps from others.
type Doubts uint32

// The doubts.
const (
	Undefined Doubts = 1 << iota // it may be NaN
	Jump                         // it may be discontinuous where it is defined, or have a pole
)

var infinity = math.Inf(1)

// Of returns the interval from lo to hi.
func Of(lo, hi float64) Interval { return Interval{Lo: lo, Hi: hi} }

// Point returns the interval that holds only x.
func Point(x float64) Interval {
	if math.IsNaN(x) {
		return Nowhere()
	}
	return Of(x, x)
}

// Nowhere returns the values of a function that is undefined throughout.
func Nowhere() Interval { return Interval{math.NaN(), math.NaN(), Undefined} }

// Anything returns the interval of all numbers, with some doubts.
func Anything(doubts Doubts) Interval { return Interval{-infinity, infinity, doubts} }

// Empty reports whether a has no numbers.
func (a Interval) Empty() bool { return !(a.Lo <= a.Hi) }

// Has reports whether x is in a.
func (a Interval) Has(x float64) bool { return a.Lo <= x && x <= a.Hi }

// Width returns Hi − Lo.
func (a Interval) Width() float64 { return a.Hi - a.Lo }

// Middle returns the number half way along a.
func (a Interval) Middle() float64 { return a.Lo/2 + a.Hi/2 }

// Magnitude returns the largest absolute value in a.
func (a Interval) Magnitude() float64 { return max(-a.Lo, a.Hi) }

// Finite reports whether a has numbers, and none is infinite.
func (a Interval) Finite() bool { return a.Hi-a.Lo <= math.MaxFloat64 }

// MayBeUndefined reports whether the function may be NaN somewhere.
func (a Interval) MayBeUndefined() bool { return a.Doubts&Undefined != 0 }

// MayJump reports whether the function may be discontinuous somewhere.
func (a Interval) MayJump() bool { return a.Doubts&^Undefined != 0 }

// Continuous reports whether the function is sure to be defined, finite and continuous throughout.
func (a Interval) Continuous() bool { return a.Doubts == 0 && a.Finite() }

// Doubting returns a with further doubts.
func (a Interval) Doubting(doubts Doubts) Interval { return Interval{a.Lo, a.Hi, a.Doubts | doubts} }

// Hull returns the least interval that holds both, with the doubts of both.
func Hull(a, b Interval) Interval {
	switch {
	case a.Empty():
		return b.Doubting(Undefined)
	case b.Empty():
		return a.Doubting(Undefined)
	}
	return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi), a.Doubts | b.Doubts}
}

// Within returns a, cut down to another bound on the same values. Where rounding has parted the two, the nearest end of a is left.
func (a Interval) Within(lo, hi float64) Interval {
	if lo > a.Lo {
		a.Lo = min(lo, a.Hi)
	}
	if hi < a.Hi {
		a.Hi = max(hi, a.Lo)
	}
	return a
}

// restricted returns the part of a at which a function with the given domain is defined.
func (a Interval) restricted(lo, hi float64) Interval {
	switch {
	case a.Lo >= lo && a.Hi <= hi:
		return a
	case a.Hi >= lo && a.Lo <= hi:
		return Interval{max(a.Lo, lo), min(a.Hi, hi), a.Doubts | Undefined}
	}
	return Nowhere()
}

// between returns the interval whose ends are x and y in either order.
func between(x, y float64, doubts Doubts) Interval {
	if x > y {
		return Interval{y, x, doubts}
	}
	return Interval{x, y, doubts}
}

// Neg returns −a.
func Neg(a Interval) Interval { return Interval{-a.Hi, -a.Lo, a.Doubts} }

// Add returns a + b.
func Add(a, b Interval) Interval {
	sum := Interval{a.Lo + b.Lo, a.Hi + b.Hi, a.Doubts | b.Doubts}
	if sum.Finite() {
		return sum
	}
	if a.Empty() || b.Empty() {
		return Nowhere()
	}
	if math.IsNaN(a.Hi+b.Lo) || math.IsNaN(a.Lo+b.Hi) {
		return Anything(sum.Doubts | Undefined)
	}
	return sum
}

// Sub returns a − b.
func Sub(a, b Interval) Interval { return Add(a, Neg(b)) }

// Mul returns a·b.
func Mul(a, b Interval) Interval {
	doubts := a.Doubts | b.Doubts
	if !a.Finite() || !b.Finite() {
		return mulUnbounded(a, b)
	}
	switch {
	case a.Lo >= 0 && b.Lo >= 0:
		return Interval{a.Lo * b.Lo, a.Hi * b.Hi, doubts}
	case a.Lo == a.Hi:
		return between(a.Lo*b.Lo, a.Lo*b.Hi, doubts)
	}
	p, q := between(a.Lo*b.Lo, a.Lo*b.Hi, 0), between(a.Hi*b.Lo, a.Hi*b.Hi, doubts)
	if p.Lo < q.Lo {
		q.Lo = p.Lo
	}
	if p.Hi > q.Hi {
		q.Hi = p.Hi
	}
	return q
}

func mulUnbounded(a, b Interval) Interval {
	if a.Empty() || b.Empty() {
		return Nowhere()
	}
	product := Interval{infinity, -infinity, a.Doubts | b.Doubts}
	if a.Has(0) && !b.Finite() || b.Has(0) && !a.Finite() {
		product.Doubts |= Undefined
	}
	for _, p := range [...]float64{a.Lo * b.Lo, a.Lo * b.Hi, a.Hi * b.Lo, a.Hi * b.Hi} {
		if math.IsNaN(p) {
			p = 0
		}
		product.Lo, product.Hi = min(product.Lo, p), max(product.Hi, p)
	}
	return product
}

// Square returns a².
func Square(a Interval) Interval {
	a = Abs(a)
	return Interval{a.Lo * a.Lo, a.Hi * a.Hi, a.Doubts}
}

// Div returns a/b.
func Div(a, b Interval) Interval {
	doubts := a.Doubts | b.Doubts
	switch {
	case a.Empty() || b.Empty():
		return Nowhere()
	case b.Lo == 0 && b.Hi > 0 && !math.Signbit(b.Lo):
		return Mul(a, Interval{1 / b.Hi, infinity, b.Doubts | Jump})
	case b.Has(0) && (a.Has(0) || !a.Finite()):
		return Anything(doubts | Jump | Undefined)
	case b.Has(0):
		return Anything(doubts | Jump)
	case !b.Finite():
		return Mul(a, between(1/b.Lo, 1/b.Hi, b.Doubts))
	}
	return Hull(between(a.Lo/b.Lo, a.Lo/b.Hi, doubts), between(a.Hi/b.Lo, a.Hi/b.Hi, 0))
}

// Abs returns |a|.
func Abs(a Interval) Interval {
	switch {
	case a.Lo > 0 || a.Empty():
		return a
	case a.Hi < 0:
		return Neg(a)
	}
	return Interval{0, math.Abs(a.Magnitude()), a.Doubts}
}

// Min returns the lesser of a and b. The jumps of one that is never the lesser do not show.
func Min(a, b Interval) Interval {
	switch {
	case a.Empty() || b.Empty():
		return Nowhere()
	case a.Hi <= b.Lo:
		return a.Doubting(b.Doubts & Undefined)
	case b.Hi <= a.Lo:
		return b.Doubting(a.Doubts & Undefined)
	}
	return Interval{min(a.Lo, b.Lo), min(a.Hi, b.Hi), a.Doubts | b.Doubts}
}

// Max returns the greater of a and b.
func Max(a, b Interval) Interval { return Neg(Min(Neg(a), Neg(b))) }
