package lib3d

import (
	"cmp"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// annotations returns the text that stands in the plot.
func (d *dresser) annotations() []axes.Annotation {
	var all []axes.Annotation
	for _, p := range d.pieces {
		for _, l := range p.labels {
			a := axes.Annotation{Text: l.text, Points: []geom.Vector{l.at}, Centred: l.centred}
			if len(p.dots) > 0 {
				a.Ring = d.markerSize(p)
			} else if p.style.color != nil {
				a.Color = *p.style.color
			}
			all = append(all, a)
		}
		if p.isMap() {
			all = append(all, d.labelledLevels(p)...)
		}
	}
	return all
}

// obstacles returns the curves, marks and arrows that are drawn on maps.
func (d *dresser) obstacles() (all [][]geom.Vector) {
	for _, p := range d.pieces {
		if !p.plot.isMap() {
			continue
		}
		for _, c := range p.curves {
			all = append(all, c.points)
		}
		for _, c := range p.dots {
			all = slices.AppendSeq(all, slices.Chunk(c.points, 1))
		}
		for _, a := range p.arrows {
			all = append(all, []geom.Vector{a.from, a.to})
		}
	}
	return all
}

// maxLevelLabels bounds the work of labelling a noisy surface, whose levels have thousands of small curves.
const maxLevelLabels = 400

// labelledLevels returns a map's level curves, the larger ones with their heights.
func (d *dresser) labelledLevels(p *piece) []axes.Annotation {
	var all []axes.Annotation
	for _, l := range p.levels {
		a := axes.Annotation{Stroke: d.levelLine(p, l).Stroke}
		if p.style.rendering == shaded && p.style.transparency < 0.5 {
			a.Color = inkOn(p.colorOf(l))
		}
		small := a
		a.Text = axes.Number(d.toData(geom.Vector{Z: l.z}).Z)
		for _, c := range l.curves {
			if size := d.model.Direction(geom.BoxOf(c...).Size()); size.Length() > 0.08 && len(all) < maxLevelLabels {
				a.Points = c
				all = append(all, a)
			} else {
				small.Points = append(append(small.Points, c...), scene.Break)
			}
		}
		if small.Points != nil {
			all = append(all, small)
		}
	}
	return all
}

// legend returns an entry for each piece that has a name.
func (d *dresser) legend() []axes.Entry {
	var entries []axes.Entry
	for _, p := range d.pieces {
		entry := axes.Entry{Text: p.style.legend, Fill: p.faded(p.paint.color)}
		if p.sum != nil {
			entry.Text = cmp.Or(entry.Text, "Riemann sum") + " = " + axes.Number(*p.sum)
		}
		switch {
		case entry.Text == "":
			continue
		case len(p.surfaces) > 0 && p.style.rendering == shaded:
		case len(p.dots) > 0 && len(p.curves)+len(p.arrows) == 0:
			entry.Dot = true
		default:
			entry.Stroke = d.line(p, nil, entry.Fill, curveWidth).Stroke
			entry.Stroke.Dash = p.dash(entry.Stroke.Width)
		}
		entries = append(entries, entry)
	}
	return entries
}
