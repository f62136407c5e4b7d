package vector

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A pen joins the stretches that have the same stroke into one path.
type pen struct {
	*tracing
	stroke scene.Stroke
	phase  float64
	path   Path
}

// draw draws what is veiled, with the hidden parts that are to be shown, or else what is in front.
func (t *tracing) draw(layer sight) {
	for _, wanted := range map[sight][]sight{veiled: {hidden, veiled}, inFront: {inFront}}[layer] {
		p := pen{tracing: t}
		for _, trail := range t.trails {
			if wanted != hidden || trail.line.Hidden != scene.Dropped {
				p.follow(trail, wanted)
			}
		}
		p.lift()
	}
	for _, d := range t.dots {
		if t.sights[d.probe] == layer {
			t.mark(d)
		}
	}
}

func (t *tracing) mark(d dot) {
	at := t.probes[d.probe]
	inside, band := at.Color, d.form.Other
	inside.A = d.markers.Color.A
	band.A = uint8(int(band.A) * int(inside.A) / 0xff)
	if d.form.Hollow {
		inside, band = band, inside
	}
	t.Mark(d.form, at.Point, inside, band)
}

// follow draws the stretches of a trail that have the wanted sight. Each is of one colour, and runs to the start of the next.
func (p *pen) follow(trail trail, wanted sight) {
	stroke := trail.line.Stroke
	if wanted == hidden && trail.line.Hidden == scene.Dashed {
		stroke = stroke.Faint()
	}
	along := trail.along
	var points []geom.Point
	for start, end := trail.first, 0; start < trail.end-1; start = end {
		first := p.probes[start]
		points = append(points[:0], first.Point)
		for end = start + 1; end < trail.end-1 && p.sights[end] == p.sights[start] && p.probes[end].Color == first.Color; end++ {
			if p.corners[end] {
				points = append(points, p.probes[end].Point)
			}
		}
		points = append(points, p.probes[end].Point)
		if p.sights[start] == wanted {
			stroke.Color.R, stroke.Color.G, stroke.Color.B = first.Color.R, first.Color.G, first.Color.B
			p.add(stroke, along, points)
			if end == trail.end-1 {
				p.head(trail.head, stroke.Color)
			}
		}
		for i, point := range points[1:] {
			along += point.Distance(points[i])
		}
	}
}

func (p *pen) add(stroke scene.Stroke, along float64, points []geom.Point) {
	var phase float64
	if stroke.Dashed() {
		phase = math.Mod(along, stroke.Dash[0]+stroke.Dash[1])
	}
	if stroke != p.stroke || phase != p.phase {
		p.lift()
	}
	p.stroke, p.phase = stroke, phase
	p.path.addPolyline(points)
}

func (p *pen) lift() {
	if len(p.path.Steps) > 0 {
		p.Stroke(p.path, p.stroke, p.phase)
	}
	p.path.Steps = p.path.Steps[:0]
}
