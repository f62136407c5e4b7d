package svg

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/raster"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

const (
	// probeStep is the distance in pixels between the places at which a line is tested for being in sight.
	probeStep = 0.5
	// Past these numbers, which would make a file too slow to open, lines and markers are drawn in an image.
	maxProbes, maxMarkers = 2_000_000, 50_000
)

// A sight says what is between the eye and a place.
type sight uint8

const (
	inFront sight = iota
	veiled
	hidden
)

// A drawing is the lines and markers of a view, as places on the picture whose sight is to be found.
type drawing struct {
	probes []scene.Node
	sights []sight
	// corners tells the probes at which a line turns from those that were put between them.
	corners []bool
	paths   []path
	dots    []dot
}

// A path is a polyline, from its first probe to just before end.
type path struct {
	line       *scene.Line
	first, end int
	head       []scene.Node
}

type dot struct {
	markers *scene.Markers
	probe   int
}

// trace returns what is to be drawn as vectors, and what is too much for that.
func (sp space) trace() (d *drawing, excess scene.View) {
	d = &drawing{}
	for i := range sp.Lines {
		if line := &sp.Lines[i]; line.Visible() {
			probes, paths := len(d.probes), len(d.paths)
			line.Paths(sp.Camera, func(p scene.Path) { d.addPath(sp, line, p) })
			if len(d.probes) > maxProbes {
				d.probes, d.corners, d.paths = d.probes[:probes], d.corners[:probes], d.paths[:paths]
				excess.Lines = append(excess.Lines, *line)
			}
		}
	}
	for i := range sp.Markers {
		markers := &sp.Markers[i]
		if len(d.dots)+len(markers.Points) > maxMarkers {
			excess.Markers = append(excess.Markers, *markers)
			continue
		}
		markers.Nodes(sp.Camera, sp.area(), func(n scene.Node) {
			d.dots = append(d.dots, dot{markers, len(d.probes)})
			d.add(n, true)
		})
	}
	slices.SortStableFunc(d.dots, func(a, b dot) int { return cmp.Compare(d.probes[a.probe].Nearness, d.probes[b.probe].Nearness) })
	return d, excess
}

func (d *drawing) add(n scene.Node, corner bool) {
	d.probes, d.corners = append(d.probes, n), append(d.corners, corner)
}

func (d *drawing) addPath(sp space, line *scene.Line, p scene.Path) {
	joined := false
	for i := 1; i < len(p.Nodes) && len(d.probes) <= maxProbes; i++ {
		a, b, ok := scene.Clip(p.Nodes[i-1], p.Nodes[i], sp.area().Grow(line.Width))
		if ok {
			if !joined {
				d.paths = append(d.paths, path{line: line, first: len(d.probes)})
				d.add(a, true)
			}
			steps := 1.0
			if len(sp.Surfaces) > 0 || a.Color != b.Color {
				steps = math.Ceil(a.Distance(b.Point) / probeStep)
			}
			for step := 1.0; step < steps; step++ {
				d.add(a.Lerp(b, step/steps), false)
			}
			d.add(b, true)
			d.paths[len(d.paths)-1].end = len(d.probes)
		}
		joined = ok && b == p.Nodes[i]
	}
	if joined {
		d.paths[len(d.paths)-1].head = p.Head
	}
}

func (d *drawing) findSights(ctx context.Context, sp space) error {
	d.sights = make([]sight, len(d.probes))
	for kind, surfaces := range [...][]scene.Surface{veiled: sp.those(translucent, &scene.Material{Blank: true}), hidden: sp.those(opaque, nil)} {
		if len(surfaces) == 0 {
			continue
		}
		s := sp.sceneOf(scene.View{Surfaces: surfaces}, sightScale)
		behind, err := raster.Hidden(ctx, s, &s.Views[0], d.probes)
		if err != nil {
			return err
		}
		for i := range behind {
			if behind[i] {
				d.sights[i] = sight(kind)
			}
		}
	}
	return nil
}

// A pen joins the stretches that have the same stroke into one element.
type pen struct {
	*document
	stroke scene.Stroke
	data   []byte
}

func (p *pen) draw(stroke scene.Stroke, points []geom.Point) {
	if stroke != p.stroke {
		p.lift()
	}
	p.stroke, p.data = stroke, appendPolyline(p.data, points)
}

func (p *pen) lift() {
	p.document.stroke(p.stroke, p.data)
	p.data = p.data[:0]
}

// drawing draws what is veiled, with the hidden parts that are to be shown, or else what is in front.
func (d *document) drawing(dr *drawing, layer sight) {
	for _, wanted := range map[sight][]sight{veiled: {hidden, veiled}, inFront: {inFront}}[layer] {
		p := pen{document: d}
		for _, path := range dr.paths {
			if wanted != hidden || path.line.Hidden != scene.Dropped {
				p.path(dr, path, wanted)
			}
		}
		p.lift()
	}
	for _, dot := range dr.dots {
		if dr.sights[dot.probe] == layer {
			d.dot(dot.markers, dr.probes[dot.probe])
		}
	}
}

// path draws the stretches of a path that have the wanted sight. Each is of one colour, and runs to the start of the next.
func (p *pen) path(dr *drawing, path path, wanted sight) {
	stroke := path.line.Stroke
	if wanted == hidden && path.line.Hidden == scene.Dashed {
		stroke = stroke.Faint()
	}
	for start, end := path.first, 0; start < path.end-1; start = end {
		first := dr.probes[start]
		points := []geom.Point{first.Point}
		for end = start + 1; end < path.end-1 && dr.sights[end] == dr.sights[start] && dr.probes[end].Color == first.Color; end++ {
			if dr.corners[end] {
				points = append(points, dr.probes[end].Point)
			}
		}
		if dr.sights[start] == wanted {
			stroke.Color.R, stroke.Color.G, stroke.Color.B = first.Color.R, first.Color.G, first.Color.B
			p.draw(stroke, append(points, dr.probes[end].Point))
			if end == path.end-1 {
				p.head(path.head, stroke.Color)
			}
		}
	}
}

func (d *document) dot(m *scene.Markers, at scene.Node) {
	at.Color.A = m.Color.A
	radius, rim := m.Size/2, ""
	if m.Rim.A > 0 {
		radius -= m.Form(1).Band / 2
		rim = paint("stroke", m.Rim) + ` stroke-width="` + string(number(m.Form(1).Band)) + `"`
	}
	d.printf(`<circle cx="%s" cy="%s" r="%s"%s%s/>`+"\n", number(at.X), number(at.Y), number(radius), paint("fill", at.Color), rim)
}
