package stage

import (
	"cmp"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// A Space is what the user has said about the ranges, scales and proportions that a figure's layers share.
type Space struct {
	Z      scale.Span
	Scales scale.Scales
	// Window, where set, is the range of x and of y, whatever the layers span.
	Window   [2]scale.Span
	AtOrigin bool
	Equal    bool
	Sides    geom.Vector // zero unless Aspect has set them
	// Keyed says that colour maps get colour bars, and so must not be given up for plain colours.
	Keyed bool
	// Held, if set, are ranges that the figure's own are widened to.
	Held *Ranges
}

// Or fills what s leaves unset from other.
func (s Space) Or(other Space) Space {
	s.Z = s.Z.Union(other.Z)
	for axis, theirs := range other.Scales {
		own := &s.Scales[axis]
		own.Log = own.Log || theirs.Log
		own.Marks = cmp.Or(own.Marks, theirs.Marks)
	}
	s.Window = cmp.Or(s.Window, other.Window)
	s.AtOrigin = s.AtOrigin || other.AtOrigin
	s.Keyed = s.Keyed || other.Keyed
	if !s.Equal && s.Sides == (geom.Vector{}) {
		s.Equal, s.Sides = other.Equal, other.Sides
	}
	return s
}

// within returns limits narrowed to the window.
func (s Space) within(limits scale.Limits) scale.Limits {
	for axis, window := range s.Window {
		if window.Set {
			lo, hi := limits[axis].Or(window.Lo, window.Hi)
			limits[axis] = scale.Between(max(lo, window.Lo), min(hi, window.Hi))
		}
	}
	return limits
}

// automatic reports whether the box's proportions are left to the figure.
func (s Space) automatic() bool { return !s.Equal && s.Sides == (geom.Vector{}) && s.Scales.Linear() }
