package stage

import (
	"cmp"
	"math"

	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// limitsOf returns the user's ranges, and elsewhere the drawing's own.
func limitsOf(chosen, extent scale.Limits) (limits scale.Limits) {
	for axis := range limits {
		limits[axis] = cmp.Or(chosen[axis], extent[axis])
	}
	return limits
}

// place takes each piece to plot coordinates and cuts it at its limits.
func (s *Stage) place() error {
	if err := s.takeLogs(); err != nil {
		return err
	}
	seen, lost := false, false
	for _, p := range s.Pieces {
		s.cut(p)
		if !p.Within.Empty() {
			seen = true
		} else if p.IsPlot() {
			lost = true
		}
	}
	if !seen {
		s.note("nothing lies within the axes (X, Y and Z set their ranges)")
	} else if lost {
		s.note("a layer has nothing within the axes (X, Y and Z set their ranges)")
	}
	return nil
}

// cut leaves a trimmed piece whole, since it is cut at the box once that is known.
func (s *Stage) cut(p *Piece) {
	marks := p.CountDots()
	if p.Spills {
		p.Within = p.Clipped(p.limits.Box()).Bounds()
		p.Drawing = p.Clipped(p.chosen.Box())
		return
	}
	if !p.Trimmed {
		p.Drawing = p.Clipped(p.limits.Box())
	}
	if !p.IsPlot() && p.CountDots() < marks {
		s.note("a mark lies outside the axes and is not shown (X, Y and Z set their ranges)")
	}
	p.Within = p.Bounds()
	if p.Within.Empty() && p.IfEmpty != "" {
		s.note(p.IfEmpty)
	}
}

// takeLogs cuts the pieces off at a positive floor along each log axis, and takes their logarithms and their limits'.
func (s *Stage) takeLogs() error {
	scales := s.space.Scales
	if scales.Linear() {
		return nil
	}
	if s.Flat && scales[2].Log {
		return errNoHeight
	}
	if err := scales.Check(scale.Limits{s.space.Window[0], s.space.Window[1], s.space.Z}); err != nil {
		return err
	}
	var positive scale.Limits
	for axis := range scales {
		if !scales[axis].Log {
			continue
		}
		floor := s.floor(axis)
		if math.IsInf(floor, 1) {
			return scale.NothingForLog(axis)
		}
		positive[axis] = scale.Between(floor, math.Inf(1))
	}
	for _, p := range s.Pieces {
		p.Drawing = p.Clipped(positive.Box()).Scaled(scales)
		p.chosen = logged(p.chosen, positive)
		p.limits = logged(p.limits, positive)
	}
	return nil
}

// logged takes the logarithms of the limits along the axes that have a positive range.
func logged(limits, positive scale.Limits) scale.Limits {
	for axis, limit := range limits {
		if floor := positive[axis]; floor.Set && limit.Set {
			limits[axis] = scale.Between(math.Log10(max(limit.Lo, floor.Lo)), math.Log10(max(limit.Hi, floor.Lo)))
		}
	}
	return limits
}

// floor returns the least value that a log axis is to show.
func (s *Stage) floor(axis int) float64 {
	floor := math.Inf(1)
	for _, p := range s.Pieces {
		if !p.IsPlot() && (!s.Flat || p.Trimmed) {
			continue
		}
		least := p.LeastPositive(axis)
		if p.Bounds().Min.Component(axis) <= 0 {
			s.note(scale.LeftOutOfLog(axis))
			least /= 2 // so that the lowest bar still has a height
		}
		if limit := p.limits[axis]; limit.Set && limit.Lo > 0 {
			least = limit.Lo
		}
		floor = min(floor, least)
	}
	return floor
}
