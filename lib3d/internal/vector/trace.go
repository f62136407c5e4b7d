package vector

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/raster"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

const (
	// probeStep is the distance in pixels between the places at which a line is tested for being in sight.
	probeStep = 0.5
	// Past maxProbes, lines among surfaces are drawn in an image.
	maxProbes = 2_000_000
	// stripWidth is that of the upright strips in which a dense line is thinned, in pixels.
	stripWidth = 0.125
)

// A sight says what is between the eye and a place.
type sight uint8

const (
	inFront sight = iota
	veiled
	hidden
)

// A tracing is the lines and markers of a view, as places on the picture whose sight is to be found.
type tracing struct {
	space
	probes []scene.Node
	sights []sight
	// corners tells the probes at which a line turns from those that were put between them.
	corners []bool
	trails  []trail
	dots    []dot
}

// A trail is a polyline, from its first probe to just before end.
type trail struct {
	line       *scene.Line
	first, end int
	// along is the length of the line before the first probe, which places its dashes.
	along float64
	head  []scene.Node
}

type dot struct {
	markers *scene.Markers
	form    *scene.Form
	probe   int
}

// trace returns what is to be drawn as vectors, and what is too much for that.
func (sp space) trace() (t *tracing, excess scene.View) {
	t = &tracing{space: sp}
	for i := range sp.Lines {
		line := &sp.Lines[i]
		if !line.Visible() {
			continue
		}
		probes, trails := len(t.probes), len(t.trails)
		line.Paths(sp.Camera, func(p scene.Path) { t.addPath(line, p) })
		if t.full() {
			t.probes, t.corners, t.trails = t.probes[:probes], t.corners[:probes], t.trails[:trails]
			excess.Lines = append(excess.Lines, *line)
		}
	}
	for i := range sp.Markers {
		markers := &sp.Markers[i]
		if len(t.dots)+len(markers.Points) > sp.MaxMarkers {
			excess.Markers = append(excess.Markers, *markers)
			continue
		}
		form := markers.Form(1)
		markers.Nodes(sp.Camera, sp.area(), func(n scene.Node) {
			t.dots = append(t.dots, dot{markers, &form, len(t.probes)})
			t.add(n, true)
		})
	}
	slices.SortStableFunc(t.dots, func(a, b dot) int { return cmp.Compare(t.probes[a.probe].Nearness, t.probes[b.probe].Nearness) })
	return t, excess
}

func (t *tracing) full() bool { return len(t.Surfaces) > 0 && len(t.probes) > maxProbes }

func (t *tracing) add(n scene.Node, corner bool) {
	t.probes, t.corners = append(t.probes, n), append(t.corners, corner)
}

func (t *tracing) addPath(line *scene.Line, p scene.Path) {
	if len(t.Surfaces) == 0 && line.Colors == nil && !line.Dashed() {
		p.Nodes = thinned(p.Nodes)
	}
	area := t.area().Grow(line.Width)
	joined := false
	var along float64
	for i := 1; i < len(p.Nodes) && !t.full(); i++ {
		from, to := p.Nodes[i-1], p.Nodes[i]
		a, b, ok := scene.Clip(from, to, area)
		if ok && !joined {
			t.trails = append(t.trails, trail{line: line, first: len(t.probes), along: along + from.Distance(a.Point)})
			t.add(a, true)
		}
		if ok {
			t.addStretch(a, b)
			t.trails[len(t.trails)-1].end = len(t.probes)
		}
		joined = ok && b == to
		along += from.Distance(to.Point)
	}
	if joined {
		t.trails[len(t.trails)-1].head = slices.Clone(p.Head)
	}
}

// addStretch adds the probes after a, up to b.
func (t *tracing) addStretch(a, b scene.Node) {
	if len(t.Surfaces) > 0 {
		steps := math.Ceil(a.Distance(b.Point) / probeStep)
		for step := 1.0; step < steps; step++ {
			t.add(a.Lerp(b, step/steps), false)
		}
	} else if a.Color != b.Color {
		t.add(b.Lerp(a, 0.5), false)
	}
	t.add(b, true)
}

// thinned keeps, of each run of nodes within one narrow strip, the first, the highest, the lowest and the last.
// So a series of millions keeps every spike, in a file that grows only with the picture's width.
func thinned(nodes []scene.Node) []scene.Node {
	var kept []scene.Node
	for first, end := 0, 0; first < len(nodes); first = end {
		top, bottom := first, first
		for end = first + 1; end < len(nodes) && math.Abs(nodes[end].X-nodes[first].X) < stripWidth; end++ {
			if nodes[end].Y < nodes[top].Y {
				top = end
			} else if nodes[end].Y > nodes[bottom].Y {
				bottom = end
			}
		}
		for _, i := range slices.Compact([]int{first, min(top, bottom), max(top, bottom), end - 1}) {
			kept = append(kept, nodes[i])
		}
	}
	return kept
}

func (t *tracing) findSights(ctx context.Context) error {
	t.sights = make([]sight, len(t.probes))
	if len(t.Surfaces) == 0 {
		return nil
	}
	sizes := make(map[int]float64, len(t.dots))
	for _, d := range t.dots {
		sizes[d.probe] = d.markers.Size
	}
	blockers := [...][]scene.Surface{veiled: t.those(translucent, &scene.Material{Blank: true}), hidden: t.those(opaque, nil)}
	for kind, surfaces := range blockers {
		if len(surfaces) == 0 {
			continue
		}
		s := t.sceneOf(scene.View{Surfaces: surfaces}, sightScale)
		behind, err := raster.Hidden(ctx, s, &s.Views[0], t.probes, sizes)
		if err != nil {
			return err
		}
		for i := range behind {
			if behind[i] {
				t.sights[i] = sight(kind)
			}
		}
	}
	return nil
}
