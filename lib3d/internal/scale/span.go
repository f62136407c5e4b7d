package scale

import (
	"cmp"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Span is a range that may not have been set.
type Span struct {
	Lo, Hi float64
	Set    bool
}

// Between returns the span from lo to hi.
func Between(lo, hi float64) Span { return Span{lo, hi, true} }

// Or returns the range, or the given one if none was set.
func (s Span) Or(lo, hi float64) (float64, float64) {
	if s.Set {
		return s.Lo, s.Hi
	}
	return lo, hi
}

// Union returns the least span that holds both.
func (s Span) Union(t Span) Span {
	if !s.Set || !t.Set {
		return cmp.Or(s, t)
	}
	return Between(min(s.Lo, t.Lo), max(s.Hi, t.Hi))
}

// Limits are a span along each of x, y and z.
type Limits [3]Span

// LimitsOf returns the spans of a box, none of which is set if it is empty.
func LimitsOf(box geom.Box) (limits Limits) {
	if box.Empty() {
		return limits
	}
	for axis := range limits {
		limits[axis] = Between(box.Min.Component(axis), box.Max.Component(axis))
	}
	return limits
}

// Box returns the box within the limits, which is endless along those that are not set.
func (l Limits) Box() (box geom.Box) {
	for axis, limit := range l {
		lo, hi := limit.Or(math.Inf(-1), math.Inf(1))
		box.Min = box.Min.WithComponent(axis, lo)
		box.Max = box.Max.WithComponent(axis, hi)
	}
	return box
}

// Loosened returns a box grown by what rounding may have put outside it.
func Loosened(box geom.Box) geom.Box {
	for axis := range 3 {
		lo, hi := box.Min.Component(axis), box.Max.Component(axis)
		slack := 1e-9 * (hi - lo)
		if !Finite(slack) {
			slack = 1e-12 * min(math.Abs(lo), math.Abs(hi))
		}
		box.Min = box.Min.WithComponent(axis, lo-slack)
		box.Max = box.Max.WithComponent(axis, hi+slack)
	}
	return box
}

// Check refuses limits that reach zero on a log axis.
func (s Scales) Check(limits Limits) error {
	for axis, limit := range limits {
		if s[axis].Log && limit.Set && limit.Lo <= 0 {
			return fmt.Errorf("%c(%g, %g): a log axis cannot reach zero or below; give a positive range", "XYZ"[axis], limit.Lo, limit.Hi)
		}
	}
	return nil
}

// LeftOutOfLog is the note on values that a log axis cannot show.
func LeftOutOfLog(axis int) string {
	return fmt.Sprintf("%c ≤ 0 is left out of the log axis (Log%c)", "xyz"[axis], "XYZ"[axis])
}

// NothingForLog is the mistake of a log axis that can show no value at all.
func NothingForLog(axis int) error {
	return fmt.Errorf("Log%c: nothing in the figure has %c > 0", "XYZ"[axis], "xyz"[axis])
}
