package stage

import (
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Ranges are what a figure finds for itself, and what the frames of an animation share. The zero value holds nothing.
type Ranges struct {
	axes   [3]scale.Axis
	colors []scale.Span // for each piece
	shapes shapes
}

// Union returns the ranges that hold both.
func (r Ranges) Union(other Ranges) Ranges {
	if r.colors == nil {
		return other
	}
	if other.colors == nil {
		return r
	}
	for i, theirs := range other.axes {
		if own := &r.axes[i]; own.Log == theirs.Log {
			own.Lo, own.Hi = min(own.Lo, theirs.Lo), max(own.Hi, theirs.Hi)
		}
	}
	r.shapes |= other.shapes
	r.colors = list.Zip(r.colors, other.colors, scale.Span.Union)
	return r
}

const noteUnequal = "the axes have different scales, since on one the plot would be a thin line (Equal gives one)"

// measure finds the ranges of the axes and the colours, and the box.
func (s *Stage) measure() error {
	for axis := range s.Ranges.axes {
		a, err := s.axis(axis)
		if err != nil {
			return err
		}
		s.Ranges.axes[axis] = a
	}
	s.Ranges.colors = s.colorRanges()
	s.Ranges.shapes = shapesAmong(s.Pieces)
	if s.Held() {
		s.Ranges = s.Ranges.Union(*s.space.Held)
	}
	if s.Flat {
		s.Box = s.flatBox()
		return nil
	}
	s.Box = s.box()
	if s.space.automatic() && s.Ranges.isNeedle() {
		s.note(noteUnequal)
	}
	return nil
}

// scale returns the user's scale for an axis, marked as the first plot asks unless the user has said how.
// Dates and categories mean the same whichever plot brings them.
func (s *Stage) scale(axis int) scale.Scale {
	chosen := s.space.Scales[axis]
	for i, p := range s.Pieces {
		asked := p.Scales[axis]
		if chosen.Marks == scale.Round && (i == 0 || asked.Marks != scale.Whole) {
			chosen.Marks, chosen.Names = asked.Marks, asked.Names
		}
	}
	return chosen
}

func (s *Stage) lowersFloor() bool {
	return !s.space.Z.Set && slices.ContainsFunc(s.Pieces, (*Piece).needsFloor)
}

// axis returns the range along one axis that holds the pieces.
func (s *Stage) axis(axis int) (scale.Axis, error) {
	if axis < 2 && s.space.Window[axis].Set {
		window, own := s.space.Window[axis], s.scale(axis)
		return scale.Axis{Lo: own.ToPlot(window.Lo), Hi: own.ToPlot(window.Hi), Scale: own}, nil
	}
	var spanned, fixed scale.Span
	for _, p := range s.Pieces {
		fixed = fixed.Union(p.limits[axis])
		if !p.Trimmed {
			spanned = spanned.Union(scale.LimitsOf(p.Within)[axis])
		}
		if p.Reach != nil && !p.limits[axis].Set && !s.space.Scales[axis].Log && !p.Plot.Within.Empty() {
			spanned = spanned.Union(scale.LimitsOf(p.Reach(p.Plot.Within))[axis])
		}
	}
	spanned = spanned.Union(fixed)
	// A curve that is cut at its limits ends a little beyond them, which must not free the axis.
	if slack := 1e-8 * (fixed.Hi - fixed.Lo); fixed.Set && spanned.Lo >= fixed.Lo-slack && spanned.Hi <= fixed.Hi+slack {
		spanned = fixed
	}
	a := scale.Axis{Lo: spanned.Lo, Hi: spanned.Hi, Scale: s.scale(axis)}
	if max(-a.Lo, a.Hi) > scale.MaxMagnitude {
		return a, fmt.Errorf("the %c axis would pass the limit of ±%g; narrow it with %c", "xyz"[axis], scale.MaxMagnitude, "XYZ"[axis])
	}
	chosen := axis == 2 && s.space.Z.Set
	if s.space.AtOrigin && !a.Log && !chosen {
		a.Lo, a.Hi = min(a.Lo, 0), max(a.Hi, 0)
	}
	lowered := axis == 2 && s.lowersFloor()
	if spanned == fixed && !lowered || a.Flat() {
		return a, nil
	}
	if s.Flat {
		return s.padded(a, axis, fixed), nil
	}
	if lowered {
		a.Lo -= 1.1 * (a.Hi - a.Lo)
	}
	return a.Rounded(), nil
}
