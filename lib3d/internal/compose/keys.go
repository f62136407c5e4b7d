package compose

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// keys returns the phase key, and if asked a colour bar for each different ramp.
func (d *dresser) keys(zName string) []axes.Key {
	var keys []axes.Key
	for _, p := range d.Pieces {
		key := axes.Key{Axis: p.Paint.Axis, Ramp: p.Paint.Ramp}
		switch {
		case p.Tint == drawing.ByPhase && p.Paint.Own && p.Style.Rendering == drawing.Shaded:
			key = phaseKey()
		case key.Ramp == nil || !d.Keyed():
			continue
		case p.Tint != drawing.ByValue:
			key.Name = zName
		default:
			key.Name = p.ValueName
		}
		same := func(k axes.Key) bool { return k.Axis == key.Axis && slices.Equal(k.Ramp.Colors, key.Ramp.Colors) }
		if !slices.ContainsFunc(keys, same) {
			keys = append(keys, key)
		}
	}
	return keys
}

func phaseKey() axes.Key {
	return axes.Key{
		Axis: scale.Axis{Lo: -math.Pi, Hi: math.Pi, Name: "arg f", Scale: scale.Scale{Marks: scale.OfPi}},
		Ramp: &scene.Ramp{Colors: colormap.Phase().Colors[:]},
	}
}

// legend returns an entry for each piece that has a name or a reading.
func (d *dresser) legend() []axes.Entry {
	var entries []axes.Entry
	for _, p := range d.Pieces {
		name := p.Style.Legend
		if p.Reading != nil {
			name = cmp.Or(name, p.Reading.Name) + " = " + scale.Number(p.Reading.Value)
		}
		if name != "" {
			entries = append(entries, d.entry(p, name))
		}
	}
	return entries
}

// entry returns a piece's name with a swatch that looks like it.
func (d *dresser) entry(p *stage.Piece, name string) axes.Entry {
	entry := axes.Entry{Text: name}
	if len(p.Surfaces) > 0 && p.Style.Rendering == drawing.Shaded {
		entry.Fill = fillOf(p, p.Surfaces[0])
		return entry
	}
	lined := len(p.Dots) == 0 || len(p.Arrows) > 0 || !p.IsPlot() && len(p.Curves) > 0 || slices.ContainsFunc(p.Curves, func(c drawing.Curve) bool { return c.Data })
	if lined {
		entry.Stroke = d.line(p, nil, faded(p, p.Paint.Color), curveWidth).Stroke
		entry.Stroke.Dash = dashOf(p, entry.Stroke.Width)
	}
	if !lined || p.Style.Marker != nil {
		entry.Marker = new(d.markers(p))
	}
	return entry
}
