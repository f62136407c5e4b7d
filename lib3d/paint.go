package lib3d

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A paint is how a piece is coloured: through a ramp, else by its own colours if it may, else in one colour.
type paint struct {
	color color.NRGBA
	ramp  *scene.Ramp
	scale axes.Axis // what the ramp spans
	own   bool
}

// byHeight reports whether a ramp on p shows z, and not values of its own.
func (p *piece) byHeight() bool { return p.tint != tintValues && p.tint != tintTops }

// wantsRamp reports whether p is to be coloured through a map, by choice or by default.
func (p *piece) wantsRamp() bool {
	switch {
	case p.style.color != nil || p.style.texture != nil:
		return false
	case p.choseRamp():
		return true
	}
	return !p.byHeight() || p.tint == tintHeight && !p.hasColors() && p.style.rendering == shaded
}

func (p *piece) choseRamp() bool {
	return p.style.colormap != nil || p.style.colorRange.set || p.isMap()
}

func (p *piece) hasColors() bool {
	return slices.ContainsFunc(p.surfaces, func(s surface) bool { return len(s.mesh.Colors) > 0 }) ||
		slices.ContainsFunc(p.dots, func(d dots) bool { return d.colors != nil })
}

// colorRanges returns the range of each piece's ramp. Heights share theirs, so that one key serves for all.
func (s *stage) colorRanges() []span {
	var heights span
	for _, p := range s.pieces {
		if p.wantsRamp() && p.byHeight() && !p.bounds.Empty() {
			heights = heights.union(span{p.bounds.Min.Z, p.bounds.Max.Z, true})
		}
	}
	return mappedSlice(s.pieces, func(p *piece) span {
		if p.byHeight() {
			return heights
		}
		return p.valueRange()
	})
}

func (s *stage) choosePaints(colorbar bool) {
	// Surfaces that meet have the same height there, so colouring both by height would hide where they cross.
	rival := func(p *piece) bool { return p.wantsRamp() && p.byHeight() && !p.choseRamp() && len(p.surfaces) > 0 }
	rivals := 0
	for _, p := range s.pieces {
		if rival(p) {
			rivals++
		}
	}
	// Arrows in the colours of the map that they lie on would be lost in it.
	lost := func(p *piece) bool { return s.hasMap && len(p.arrows) > 0 && !p.choseRamp() }
	ramped := func(p *piece) bool { return p.wantsRamp() && (colorbar || !lost(p) && (rivals < 2 || !rival(p))) }
	series := 0
	if slices.ContainsFunc(s.pieces, func(p *piece) bool { return ramped(p) && len(p.surfaces) > 0 }) {
		series = 1 // the first colour is a blue that is lost on the default map
	}
	for i, p := range s.pieces {
		switch {
		case p.style.color != nil:
			p.paint.color = *p.style.color
		case ramped(p):
			p.paint = s.rampPaint(p, s.scales.colors[i])
			if !p.byHeight() && p.lacksValues() {
				s.note("what has no value to be coloured by is grey")
			}
		default:
			p.paint = paint{color: colormap.Series(series), own: true}
			series++
		}
	}
}

func (s *stage) rampPaint(p *piece, values span) paint {
	m := cmp.Or(p.style.colormap, colormap.Default())
	scale := axes.Axis{Lo: values.lo, Hi: values.hi, Log: s.logZ && p.tint != tintValues}
	switch chosen := p.style.colorRange; {
	case chosen.set && !scale.Log:
		scale.Lo, scale.Hi = chosen.lo, chosen.hi
	case chosen.set && chosen.lo > 0:
		scale.Lo, scale.Hi = math.Log10(chosen.lo), math.Log10(chosen.hi)
	case chosen.set:
		s.note("ColorRange is ignored, since a log axis cannot reach zero")
	case m.Kind == colormap.Diverging && !scale.Log && scale.Lo < 0 && scale.Hi > 0:
		reach := max(-scale.Lo, scale.Hi)
		scale.Lo, scale.Hi = -reach, reach
	}
	if scale.Flat() {
		scale.Hi = scale.Lo // rounding error is not worth a change of colour
	}
	ramp := &scene.Ramp{Colors: m.Colors[:], Low: scale.Lo, High: scale.Hi, Cyclic: m.Kind == colormap.Cyclic && !p.byHeight()}
	if p.style.colormap == nil && len(p.surfaces) == 0 && !p.byHeight() {
		ramp.Colors = ramp.Colors[:216] // thin things in the palest yellows would be lost on white
	}
	if scale = scale.Opened(); p.isMap() && p.byHeight() {
		ramp = bands(m, scale, p.levels)
	}
	return paint{color: m.At(0.5), ramp: ramp, scale: scale}
}

// bands returns fine steps of colour that change only at the levels, which need not be evenly spaced.
// Those that are fall exactly between steps: round a saddle, a small error in height is a wide strip of colour.
func bands(m *colormap.Map, scale axes.Axis, levels []level) *scene.Ramp {
	width := scale.Hi - scale.Lo
	step, origin := width/4096, scale.Lo
	if len(levels) > 0 {
		origin = min(max(levels[0].z, scale.Lo), scale.Hi)
	}
	if len(levels) > 1 && levels[1].z-origin > step {
		step = (levels[1].z - origin) / math.Ceil((levels[1].z-origin)/step)
	}
	ramp := &scene.Ramp{Low: origin - step*math.Ceil((origin-scale.Lo)/step), Banded: true}
	from := scale.Lo
	for i := 0; i <= len(levels); i++ {
		to := scale.Hi
		if i < len(levels) {
			to = min(to, max(from, levels[i].z))
		}
		for c := m.At((from/2 + to/2 - scale.Lo) / width); len(ramp.Colors) < int((to-ramp.Low)/step+0.5); {
			ramp.Colors = append(ramp.Colors, c)
		}
		from = to
	}
	ramp.High = ramp.Low + step*float64(len(ramp.Colors))
	return ramp
}

// noValue is the colour of NaN, which would otherwise pass for the lowest value.
var noValue = color.NRGBA{0xa8, 0xa8, 0xa8, 255}

// at returns the colour of a value.
func (p paint) at(value float64) color.NRGBA {
	if p.ramp == nil {
		return p.color
	}
	if math.IsNaN(value) {
		return noValue
	}
	t := (value - p.ramp.Low) / (p.ramp.High - p.ramp.Low)
	if p.ramp.High == p.ramp.Low {
		t = 0.5
	} else if !(t > 0) {
		t = 0
	}
	return p.ramp.Colors[int(min(t, 1)*float64(len(p.ramp.Colors)-1)+0.5)]
}

// colorsAt returns the colour of each point, or nil if they all have the piece's one colour.
func (p *piece) colorsAt(points []geom.Vector, values []float64, own []color.NRGBA) []color.NRGBA {
	switch {
	case p.paint.ramp == nil && p.paint.own && len(own) > 0:
		return own
	case p.paint.ramp == nil:
		return nil
	case p.byHeight():
		return mappedSlice(points, func(v geom.Vector) color.NRGBA { return p.paint.at(v.Z) })
	case values == nil:
		return nil
	}
	return mappedSlice(values, p.paint.at)
}

// keys returns the phase key, and if asked a colour bar for each different ramp.
func (s *stage) keys(colorbar bool, zName string) []axes.Key {
	var keys []axes.Key
	for _, p := range s.pieces {
		key := axes.Key{Axis: p.paint.scale, Ramp: p.paint.ramp}
		switch {
		case p.tint == tintPhase && p.paint.own && p.style.rendering == shaded:
			key = axes.Key{
				Axis: axes.Axis{Lo: -math.Pi, Hi: math.Pi, Name: "arg f"},
				Ramp: &scene.Ramp{Colors: colormap.Phase().Colors[:]}, Ticks: axes.PhaseTicks(),
			}
		case key.Ramp == nil || !colorbar:
			continue
		case p.tint != tintValues:
			key.Name = zName
		default:
			key.Name = p.valueName
		}
		same := func(k axes.Key) bool { return k.Axis == key.Axis && slices.Equal(k.Ramp.Colors, key.Ramp.Colors) }
		if !slices.ContainsFunc(keys, same) {
			keys = append(keys, key)
		}
	}
	return keys
}
