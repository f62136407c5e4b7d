package stage

import (
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A Paint is how a piece is coloured: through a ramp, else by its own colours if it may, else in one colour.
type Paint struct {
	Color color.NRGBA
	Ramp  *scene.Ramp
	Axis  scale.Axis // what the ramp spans
	Own   bool       // the user chose no colour
	// Series counts the plots before it that were also given a colour of their own.
	Series int
}

// NoValue is the colour of NaN, which would otherwise pass for the lowest value.
var NoValue = color.NRGBA{0xa8, 0xa8, 0xa8, 255}

// At returns the colour of a value.
func (p Paint) At(value float64) color.NRGBA {
	if p.Ramp == nil {
		return p.Color
	}
	if math.IsNaN(value) {
		return NoValue
	}
	t := (value - p.Ramp.Low) / (p.Ramp.High - p.Ramp.Low)
	if p.Ramp.High == p.Ramp.Low {
		t = 0.5
	} else if !(t > 0) {
		t = 0
	}
	return p.Ramp.Colors[int(min(t, 1)*float64(len(p.Ramp.Colors)-1)+0.5)]
}

// ColorsAt returns the colour of each point, or nil if they all have the piece's one colour.
func (p *Piece) ColorsAt(points []geom.Vector, values []float64, own []color.NRGBA) []color.NRGBA {
	switch {
	case p.Paint.Ramp == nil && p.Paint.Own && len(own) > 0:
		return own
	case p.Paint.Ramp == nil:
		return nil
	case p.ByHeight():
		return list.Map(points, func(v geom.Vector) color.NRGBA { return p.Paint.At(v.Z) })
	case values == nil:
		return nil
	}
	return list.Map(values, p.Paint.At)
}

// ColorAtHeight returns the colour of a piece along a level curve.
func (p *Piece) ColorAtHeight(z float64) color.NRGBA {
	if !p.ByHeight() {
		return p.Paint.Color
	}
	return p.Paint.At(z)
}

// ByHeight reports whether a ramp on p shows z, and not values of its own.
func (p *Piece) ByHeight() bool { return p.Tint != drawing.ByValue && p.Tint != drawing.ByTop }

// wantsRamp reports whether p is to be coloured through a map, by choice or by default.
func (p *Piece) wantsRamp() bool {
	switch {
	case p.Style.Color != nil || p.Style.Texture != nil:
		return false
	case p.choseRamp():
		return true
	}
	return !p.ByHeight() || p.Tint == drawing.ByHeight && !p.HasColors() && p.Style.Rendering == drawing.Shaded
}

func (p *Piece) choseRamp() bool {
	return p.Style.Colormap != nil || p.Style.ColorRange.Set || p.IsMap()
}

// colorRanges returns the range of each piece's ramp. Heights share theirs, so that one key serves for all,
// and so do values of one name.
func (s *Stage) colorRanges() []scale.Span {
	var heights scale.Span
	named := map[string]scale.Span{}
	for _, p := range s.Pieces {
		if p.wantsRamp() && p.ByHeight() {
			heights = heights.Union(scale.LimitsOf(p.Within)[2])
		} else if p.wantsRamp() && p.ValueName != "" {
			named[p.ValueName] = named[p.ValueName].Union(p.ValueRange())
		}
	}
	return list.Map(s.Pieces, func(p *Piece) scale.Span {
		if p.ByHeight() {
			return heights
		}
		if shared, ok := named[p.ValueName]; ok {
			return shared
		}
		return p.ValueRange()
	})
}

func (s *Stage) choosePaints() {
	ramped := s.rampTest()
	series := 0
	if slices.ContainsFunc(s.Pieces, func(p *Piece) bool { return ramped(p) && len(p.Surfaces) > 0 }) {
		series = 1 // the first colour is a blue that is lost on the default map
	}
	for i, p := range s.Pieces {
		switch {
		case p.Style.Color != nil:
			p.Paint.Color = *p.Style.Color
		case ramped(p):
			p.Paint = s.rampPaint(p, s.Ranges.colors[i])
			if !p.ByHeight() && p.LacksValues() {
				s.note("what has no value to be coloured by is grey")
			}
		case s.Flat:
			p.Paint = Paint{Color: colormap.FlatSeries(series), Own: true, Series: series}
			if p.CountPoints() > len(p.Labels) {
				series++
			}
		default:
			p.Paint = Paint{Color: colormap.Series(series), Own: true}
			if p.Edged && len(p.Surfaces) > 0 && len(p.Surfaces[0].Mesh.Colors) > 0 { // for a legend
				p.Paint.Color = p.Surfaces[0].Mesh.Colors[0]
			}
			series++
		}
	}
}

// rampTest returns a test of whether a piece gets a ramp, among these others.
func (s *Stage) rampTest() func(*Piece) bool {
	// Surfaces that meet have the same height there, so colouring both by height would hide where they cross.
	rival := func(p *Piece) bool { return p.wantsRamp() && p.ByHeight() && !p.choseRamp() && len(p.Surfaces) > 0 }
	rivals := 0
	for _, p := range s.Pieces {
		if rival(p) {
			rivals++
		}
	}
	// Arrows in the colours of the map that they lie on would be lost in it.
	hasMap := s.HasMap()
	lost := func(p *Piece) bool { return hasMap && len(p.Arrows) > 0 && !p.choseRamp() }
	return func(p *Piece) bool {
		return p.wantsRamp() && (s.space.Keyed || !lost(p) && (rivals < 2 || !rival(p)))
	}
}
