package vector

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/raster"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// levelTolerance is how far from one depth a level thing may stray, in pixels.
const levelTolerance = 0.01

// A depth is the least and greatest nearness of some points. That of none is far above near.
type depth struct{ far, near float64 }

func (d depth) level() bool { return d.near-d.far <= levelTolerance }

func (sp space) depthOf(points []geom.Vector, model geom.Matrix) depth {
	toCamera := sp.Camera.Projection(model).ToCamera
	d := depth{math.Inf(1), math.Inf(-1)}
	for _, point := range points {
		if seen := toCamera.Apply(point); seen.Finite() {
			d = depth{min(d.far, seen.Z), max(d.near, seen.Z)}
		}
	}
	return d
}

// A sheet is a surface that faces a parallel camera.
type sheet struct {
	scene.Surface
	nearness float64
}

// strata are a flat view, which can be painted from back to front with no test of what hides what.
type strata struct {
	space
	sheets []sheet
	// inks has the lines and markers just behind each sheet, and last those in front of all.
	inks []scene.View
}

// strata sorts a view by depth, and reports whether it is flat enough for that.
func (sp space) strata() (strata, bool) {
	s := strata{space: sp}
	if !sp.Camera.Parallel {
		return s, false
	}
	for _, surface := range sp.Surfaces {
		d := sp.depthOf(surface.Mesh.Positions, surface.Model)
		if !d.level() || surface.Blank {
			return s, false
		}
		if d.far <= d.near {
			s.sheets = append(s.sheets, sheet{surface, math.Round(d.near/levelTolerance) * levelTolerance})
		}
	}
	slices.SortStableFunc(s.sheets, func(a, b sheet) int { return cmp.Compare(a.nearness, b.nearness) })
	s.inks = make([]scene.View, len(s.sheets)+1)
	for _, line := range sp.stackedLines() {
		n, ok := s.stratumOf(line.depth)
		if !ok || n < len(s.sheets) && line.Hidden != scene.Dropped {
			return s, false
		}
		s.inks[n].Lines = append(s.inks[n].Lines, line.Line)
	}
	for _, markers := range sp.Markers {
		n, ok := s.stratumOf(sp.depthOf(markers.Points, markers.Model))
		if !ok {
			return s, false
		}
		s.inks[n].Markers = append(s.inks[n].Markers, markers)
	}
	return s, true
}

// stratumOf returns the number of sheets that something lies on or before, and false if it passes through one.
func (s *strata) stratumOf(d depth) (int, bool) {
	before := func(nearness float64) (n int) {
		for n < len(s.sheets) && s.sheets[n].nearness-nearness <= raster.Slack(s.size, 1) {
			n++
		}
		return n
	}
	return before(d.far), before(d.far) >= before(d.near)
}

type deepLine struct {
	scene.Line
	depth depth
}

// stackedLines returns the lines. If all are level, they come in the order that the rasteriser stacks them.
func (sp space) stackedLines() []deepLine {
	lines := make([]deepLine, len(sp.Lines))
	allLevel := true
	for i, line := range sp.Lines {
		lines[i] = deepLine{line, sp.depthOf(line.Points, line.Model)}
		allLevel = allLevel && lines[i].depth.level()
	}
	if allLevel {
		height := func(l deepLine) float64 { return math.Round((l.depth.near + raster.Lift(l.Stroke)) / levelTolerance) }
		slices.SortStableFunc(lines, func(a, b deepLine) int { return cmp.Compare(height(a), height(b)) })
	}
	return lines
}

func (s strata) draw(ctx context.Context) error {
	// Neighbouring sheets that are not of one colour share an image.
	var pending []scene.Surface
	flush := func() error {
		if pending == nil {
			return nil
		}
		defer func() { pending = nil }()
		return s.render(ctx, scene.View{Surfaces: pending})
	}
	for i, ink := range s.inks {
		last := i == len(s.sheets)
		if last || len(ink.Lines)+len(ink.Markers) > 0 || plain(s.sheets[i].Material) {
			part := s.space
			part.Surfaces, part.Lines, part.Markers = nil, ink.Lines, ink.Markers
			if err := cmp.Or(flush(), part.drawDeep(ctx)); err != nil {
				return err
			}
		}
		switch {
		case last:
		case plain(s.sheets[i].Material):
			s.fill(areaOf(s.sheets[i].Surface))
		default:
			pending = append(pending, s.sheets[i].Surface)
		}
	}
	return nil
}

func plain(m scene.Material) bool {
	return m.Unlit && m.Texture == nil && m.Ramp == nil && !m.VertexColors
}

func areaOf(plain scene.Surface) scene.Area {
	color := plain.Color
	color.A = uint8(math.Round(float64(color.A) * (1 - min(max(plain.Transparency, 0), 1))))
	return scene.Area{Mesh: plain.Mesh, Model: plain.Model, Color: color}
}

// fill draws an area as its outline, since triangles filled one by one would show seams.
func (sp space) fill(s scene.Area) {
	projection := sp.Camera.Projection(s.Model)
	places := make([]geom.Point, len(s.Mesh.Positions))
	for i, p := range s.Mesh.Positions {
		places[i], _ = projection.Project(p)
	}
	covered := region{}
	clockwise := true
	for _, t := range s.Mesh.Triangles {
		a, b, c := places[t[0]], places[t[1]], places[t[2]]
		area := b.Sub(a).Cross(c.Sub(a))
		if math.IsNaN(area) || math.IsInf(area, 0) {
			continue
		}
		// A triangle with no area still joins its neighbours' edges, and most likely turns as they do.
		if area != 0 {
			clockwise = area > 0
		}
		if clockwise {
			covered.add(a, b, c)
		} else {
			covered.add(c, b, a)
		}
	}
	if outline := covered.outline(); len(outline.Steps) > 0 && s.Color.A > 0 {
		sp.Fill(outline, s.Color)
	}
}
