package stage

import (
	"context"
	"errors"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// margin is the share of its range that a flat axis leaves free beyond the data.
const margin = 0.045

var errNoHeight = errors.New("LogZ: a flat plot has no z axis; use LogY or LogX")

// liesFlat reports whether the pieces are flat plots, with nothing off their plane.
func liesFlat(pieces []*Piece) bool {
	offPlane := func(p *Piece) bool {
		if p.Flat {
			return false
		}
		bounds := p.Bounds()
		return !p.Trimmed && !bounds.Empty() && (bounds.Min.Z != 0 || bounds.Max.Z != 0)
	}
	return slices.ContainsFunc(pieces, func(p *Piece) bool { return p.Flat }) && !slices.ContainsFunc(pieces, offPlane)
}

// layOnMap lifts flat plots to a height that a map has, where they neither stretch its z axis nor are cut by it.
func (s *Stage) layOnMap() {
	i := slices.IndexFunc(s.Pieces, (*Piece).IsMap)
	if i < 0 || s.Pieces[i].Flat {
		return
	}
	_, top := s.Pieces[i].limits[2].Or(0, s.Pieces[i].Bounds().Max.Z)
	for _, p := range s.Pieces {
		if p.Plot.Flat && scale.Finite(top) {
			p.Drawing = p.Lifted(top)
		}
	}
}

// padded returns a flat axis with a margin at each end that no limit fixes, and on which nothing stands.
func (s *Stage) padded(a scale.Axis, axis int, fixed scale.Span) scale.Axis {
	grounded := axis == 1 && slices.ContainsFunc(s.Pieces, func(p *Piece) bool { return p.Grounded })
	room := margin * (a.Hi - a.Lo)
	if !(fixed.Set && fixed.Lo == a.Lo) && !(grounded && (a.Lo == 0 || a.Log)) {
		a.Lo -= room
	}
	if !(fixed.Set && fixed.Hi == a.Hi) && !(grounded && a.Hi == 0 && !a.Log) {
		a.Hi += room
	}
	return a
}

// flatBox gives flat axes one scale if a shape needs it, or the user's proportions. Otherwise they fill the picture.
func (s *Stage) flatBox() scale.Box {
	b := scale.Box{Axes: s.Ranges.axes, Sides: geom.V(1, 1, 1)}
	size := b.Bounds().Size()
	wanted := s.space.automatic() && s.Ranges.shapes&shapeAny != 0
	for i, a := range b.Axes {
		b.Axes[i] = a.Opened()
		if reach := max(size.X, size.Y) / 4; i < 2 && (wanted || s.space.Equal) && a.Flat() && reach > 1e-9*max(-a.Lo, a.Hi) {
			b.Axes[i].Lo, b.Axes[i].Hi = a.Lo-reach, a.Hi+reach
		}
	}
	size = b.Bounds().Size()
	longer, shorter := max(size.X, size.Y), min(size.X, size.Y)
	switch {
	case s.space.Equal || wanted && longer <= s.slenderest()*shorter:
		b.Sides = geom.V(size.X/longer, size.Y/longer, 1)
	case s.space.Sides != geom.Vector{}:
		b.Sides = s.space.Sides.Scale(1 / max(s.space.Sides.X, s.space.Sides.Y))
		b.Sides.Z = 1
	default:
		b.Stretchy = true
		if wanted && slices.ContainsFunc(s.Pieces, func(p *Piece) bool { return p.Shape > drawing.Angled }) {
			s.note(noteUnequal)
		}
	}
	return b
}

// slenderest returns the ratio of sides past which flat axes give up having one scale.
func (s *Stage) slenderest() float64 {
	if s.Pieces[0].Shape > drawing.Angled || s.Ranges.shapes&shapeSquareInPlan != 0 {
		return drawing.MostSquared
	}
	return drawing.MostAngled
}

// widen has a plot with no end fill flat axes that reach past it.
func (s *Stage) widen(ctx context.Context, p *Piece) error {
	ranges := scale.LimitsOf(s.Box.Bounds())
	short := func(axis int) bool {
		return p.limits[axis].Set && p.limits[axis] != ranges[axis] && !p.chosen[axis].Set
	}
	if p.Widen == nil || !s.Flat || p.moved() || !s.space.Scales.Linear() || !short(0) && !short(1) {
		return nil
	}
	wide, err := p.Widen(ctx, ranges)
	if err != nil {
		return err
	}
	wide.Hints = p.Hints
	p.Drawing = wide.Finished()
	return nil
}
