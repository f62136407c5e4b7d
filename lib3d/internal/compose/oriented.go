package compose

import (
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Lengths along an oriented curve, in pixels of a picture of 800 × 600.
const (
	headSpacing    = 300
	shortestHeaded = 45
	mostHeads      = 16 // between two corners
	mostHeadsInAll = 2000
)

var rimColor = color.NRGBA{0xd6, 0x28, 0x28, 255}

// addRim adds the oriented edge of a piece's surfaces.
func (d *dresser) addRim(p *stage.Piece) {
	c := rimColor
	if washed(p) {
		c = p.Paint.Color
	}
	line := d.line(p, p.Rim, c, curveWidth)
	line.Model = d.raised(lineStorey)
	d.addLine(line)
	d.addHeads(line)
}

// A track is a line with the distance of each point along its picture.
type track struct {
	scene.Line
	pixels    []geom.Point
	distances []float64
}

func newTrack(line scene.Line, camera scene.Camera) track {
	t := track{Line: line, pixels: make([]geom.Point, len(line.Points)), distances: make([]float64, len(line.Points))}
	projection := camera.Projection(line.Model)
	for i, p := range line.Points {
		var seen bool
		t.pixels[i], seen = projection.Project(p)
		if !seen {
			t.pixels[i] = geom.P(math.NaN(), 0)
		}
		if i > 0 {
			t.distances[i] = t.distances[i-1]
		}
		if i > 0 && t.joins(i) {
			t.distances[i] += t.pixels[i].Distance(t.pixels[i-1])
		}
	}
	return t
}

// joins reports whether a step leads to point i.
func (t *track) joins(i int) bool { return !math.IsNaN(t.pixels[i].X + t.pixels[i-1].X) }

// turnsAt reports whether the line ends or has a corner at point i.
func (t *track) turnsAt(i int) bool {
	if i+1 == len(t.Points) || !t.joins(i+1) || !t.joins(i) {
		return true
	}
	// Steps of a pixel or two, as round a rim, point anywhere, so the way is taken over some more.
	const reach, mostSteps = 5, 16
	before, after := i-1, i+1
	for before > max(i-mostSteps, 0) && t.joins(before) && t.distances[i]-t.distances[before] < reach {
		before--
	}
	for after+1 < min(len(t.Points), i+mostSteps) && t.joins(after+1) && t.distances[after]-t.distances[i] < reach {
		after++
	}
	in, out := t.Model.Direction(t.Points[i].Sub(t.Points[before])), t.Model.Direction(t.Points[after].Sub(t.Points[i]))
	return in.Normalize().Dot(out.Normalize()) < 0.7
}

// addHeads adds arrowheads along a line, evenly spaced on each stretch between its corners.
func (d *dresser) addHeads(line scene.Line) {
	t := newTrack(line, d.view.Camera)
	heads := line
	heads.Points, heads.Colors, heads.Dash = nil, nil, [2]float64{}
	heads.Head = 1.2 * arrowHead * math.Sqrt(d.Unit*line.Width/arrowWidth)
	var placed []geom.Point // a curve that goes round again gets no second head beside the first
	for first, last := 0, 1; last < len(t.Points) && len(placed) < mostHeadsInAll; last++ {
		if !t.turnsAt(last) {
			continue
		}
		length := t.distances[last] - t.distances[first]
		count := min(math.Ceil(length/(headSpacing*d.Unit)-0.3), mostHeads)
		for k := 0.0; k < max(count, 1) && length > max(shortestHeaded*d.Unit, 2.5*heads.Head); k++ {
			tip := t.distances[first] + length*(k+0.5)/max(count, 1) + heads.Head/2
			i, _ := slices.BinarySearch(t.distances, tip)
			at := t.pixels[i].Lerp(t.pixels[i-1], (t.distances[i]-tip)/(t.distances[i]-t.distances[i-1]))
			if !slices.ContainsFunc(placed[max(0, len(placed)-mostHeads):], func(p geom.Point) bool { return p.Distance(at) < 2.5*heads.Head }) {
				placed = append(placed, at)
				t.appendStretch(&heads, tip-1.7*heads.Head, tip)
			}
		}
		first = last
	}
	d.addLine(heads)
}

// appendStretch appends the part of the track between two distances, as a polyline of its own.
func (t *track) appendStretch(line *scene.Line, from, to float64) {
	add := func(i int, distance float64) {
		share := (distance - t.distances[i-1]) / (t.distances[i] - t.distances[i-1])
		line.Points = append(line.Points, t.Points[i-1].Lerp(t.Points[i], share))
		if t.Colors != nil {
			line.Colors = append(line.Colors, t.Colors[i])
		}
	}
	i, _ := slices.BinarySearch(t.distances, from)
	i = max(i, 1)
	add(i, from)
	for ; i+1 < len(t.Points) && t.distances[i] < to; i++ {
		if t.distances[i] > t.distances[i-1] {
			add(i, t.distances[i])
		}
	}
	add(i, to)
	add(i, math.NaN())
}

// addBack adds the triangles that show their backs, in the colour for that side, and returns the rest.
func (d *dresser) addBack(p *stage.Piece, m *mesh.Mesh, material scene.Material, inverted bool) *mesh.Mesh {
	toPlot, _ := d.model.Inverse()
	camera := d.view.Camera
	eye, sight := toPlot.Apply(camera.Eye), toPlot.Direction(camera.Eye.Sub(camera.Target))
	front, back := *m, *m
	front.Triangles, back.Triangles = nil, nil
	for _, t := range m.Triangles {
		a, b, c := m.Corners(t)
		if !camera.Parallel {
			sight = eye.Sub(a)
		}
		side := &front
		if b.Sub(a).Cross(c.Sub(a)).Dot(sight) < 0 != inverted {
			side = &back
		}
		side.Triangles = append(side.Triangles, t)
	}
	material.Texture, material.Ramp, material.VertexColors = nil, nil, false
	material.Color = *p.Style.Back
	d.addSurface(p, &back, material)
	return &front
}

// opposite returns the colour of the opposite hue, as light and as vivid.
func opposite(c color.NRGBA) color.NRGBA {
	sum := int(max(c.R, c.G, c.B)) + int(min(c.R, c.G, c.B))
	if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 40 {
		return color.NRGBA{c.R ^ 0x60, c.G ^ 0x60, c.B ^ 0x60, c.A} // grey has no hue
	}
	return color.NRGBA{uint8(sum - int(c.R)), uint8(sum - int(c.G)), uint8(sum - int(c.B)), c.A}
}
