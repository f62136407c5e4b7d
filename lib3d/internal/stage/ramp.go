package stage

import (
	"cmp"
	"math"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// rampPaint returns the paint that spreads a piece's colour map over its values.
func (s *Stage) rampPaint(p *Piece, values scale.Span) Paint {
	m := cmp.Or(p.Style.Colormap, colormap.Default())
	axis := s.rampAxis(p, m, values)
	ramp := &scene.Ramp{Colors: m.Colors[:], Low: axis.Lo, High: axis.Hi, Cyclic: m.Kind == colormap.Cyclic && !p.ByHeight()}
	if p.Style.Colormap == nil && (len(p.Surfaces) == 0 && !p.ByHeight() || p.Style.Rendering == drawing.Unseen) {
		ramp.Colors = ramp.Colors[:216] // thin things in the palest yellows would be lost on white
	}
	axis = axis.Opened()
	if p.Style.Contours.Banded && p.ByHeight() {
		ramp = bands(m, axis, p.Levels)
	}
	return Paint{Color: m.At(0.5), Ramp: ramp, Axis: axis}
}

// rampAxis returns the values at the ends of a piece's colour map.
func (s *Stage) rampAxis(p *Piece, m *colormap.Map, values scale.Span) scale.Axis {
	axis := scale.Axis{Lo: values.Lo, Hi: values.Hi}
	if p.Tint != drawing.ByValue {
		axis.Scale = s.Box.Axes[2].Scale
	}
	switch chosen := p.Style.ColorRange; {
	case chosen.Set && (!axis.Log || chosen.Lo > 0):
		axis.Lo, axis.Hi = axis.ToPlot(chosen.Lo), axis.ToPlot(chosen.Hi)
	case chosen.Set:
		s.note("ColorRange is ignored, since a log axis cannot reach zero")
	case m.Kind == colormap.Diverging && !axis.Log && axis.Lo < 0 && axis.Hi > 0:
		reach := max(-axis.Lo, axis.Hi)
		axis.Lo, axis.Hi = -reach, reach
	}
	if axis.Flat() {
		axis.Hi = axis.Lo // rounding error is not worth a change of colour
	}
	return axis
}

// bands returns fine steps of colour that change only at the levels, which need not be evenly spaced.
// Those that are fall exactly between steps: round a saddle, a small error in height is a wide strip of colour.
func bands(m *colormap.Map, axis scale.Axis, levels []Level) *scene.Ramp {
	width := axis.Hi - axis.Lo
	step, origin := width/4096, axis.Lo
	if len(levels) > 0 {
		origin = min(max(levels[0].Z, axis.Lo), axis.Hi)
	}
	if len(levels) > 1 && levels[1].Z-origin > step {
		step = (levels[1].Z - origin) / math.Ceil((levels[1].Z-origin)/step)
	}
	ramp := &scene.Ramp{Low: origin - step*math.Ceil((origin-axis.Lo)/step), Banded: true}
	from := axis.Lo
	for i := 0; i <= len(levels); i++ {
		to := axis.Hi
		if i < len(levels) {
			to = min(to, max(from, levels[i].Z))
		}
		c := m.At((from/2 + to/2 - axis.Lo) / width)
		for len(ramp.Colors) < int((to-ramp.Low)/step+0.5) {
			ramp.Colors = append(ramp.Colors, c)
		}
		from = to
	}
	ramp.High = ramp.Low + step*float64(len(ramp.Colors))
	return ramp
}
