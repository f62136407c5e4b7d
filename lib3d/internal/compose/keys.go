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
		Axis:  scale.Axis{Lo: -math.Pi, Hi: math.Pi, Name: "arg f"},
		Ramp:  &scene.Ramp{Colors: colormap.Phase().Colors[:]},
		Ticks: scale.PhaseTicks(),
	}
}

// legend returns an entry for each piece that has a name or a reading.
func (d *dresser) legend() []axes.Entry {
	var entries []axes.Entry
	for _, p := range d.Pieces {
		entry := axes.Entry{Text: p.Style.Legend, Fill: faded(p, p.Paint.Color)}
		if p.Reading != nil {
			entry.Text = cmp.Or(entry.Text, p.Reading.Name) + " = " + scale.Number(p.Reading.Value)
		}
		switch {
		case entry.Text == "":
			continue
		case len(p.Surfaces) > 0 && p.Style.Rendering == drawing.Shaded:
		case len(p.Dots) > 0 && len(p.Curves)+len(p.Arrows) == 0:
			entry.Dot = true
		default:
			entry.Stroke = d.line(p, nil, entry.Fill, curveWidth).Stroke
			entry.Stroke.Dash = dashOf(p, entry.Stroke.Width)
		}
		entries = append(entries, entry)
	}
	return entries
}
