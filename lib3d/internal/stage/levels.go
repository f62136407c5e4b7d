package stage

import (
	"cmp"
	"context"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

const defaultContours = 12

// A Level is the curves at one height, in plot coordinates.
type Level struct {
	Z      float64
	Curves [][]geom.Vector
}

// IsMap reports whether p's heights are read from its colours or its labelled curves, and not from its shape.
func (p *Piece) IsMap() bool { return p.Style.Contours.Labelled || p.Style.Heat }

// IsGraph reports whether p is one surface with at most one height over each point of the plane.
func (p *Piece) IsGraph() bool {
	return len(p.Surfaces) == 1 && p.Surfaces[0].Graph && !p.moved()
}

// needsFloor reports whether p draws on the floor, which must then lie clear of the plot.
func (p *Piece) needsFloor() bool { return (p.Style.Contours.OnFloor || p.OnFloor) && !p.Plot.IsMap() }

// trace finds a piece's level curves.
func (s *Stage) trace(ctx context.Context, p *Piece) []Level {
	c := p.Style.Contours
	if !c.OnSurface && !c.OnFloor {
		return nil
	}
	if len(p.Surfaces) == 0 {
		s.note("level curves need a surface, and the newest layer had none")
		return nil
	}
	heights := s.contourHeights(p)
	levels := list.Map(heights, func(z float64) Level { return Level{Z: z} })
	p.Drawing = p.Copy()
	for k, surface := range p.Surfaces {
		p.Surfaces[k].Mesh = sample.OpenSaddles(surface.Mesh, heights)
		for i, curves := range s.retraced(ctx, surface, heights, meshLevels(ctx, p, p.Surfaces[k], heights)) {
			levels[i].Curves = append(levels[i].Curves, curves...)
		}
	}
	return levels
}

// meshLevels returns a surface's curves at each height, polished if they will be seen lying flat.
func meshLevels(ctx context.Context, p *Piece, surface drawing.Surface, heights []float64) [][][]geom.Vector {
	curves := sample.Levels(ctx, surface.Mesh, nil, heights)
	if surface.Contourer != nil && (p.IsMap() || p.Style.Contours.OnFloor) {
		// New reports an ended context.
		_ = parallel.For(ctx, len(curves), func(i int) { surface.Contourer.Polish(curves[i], heights[i]) })
	}
	return curves
}

// retraced returns the curves at each height, with those that the surface's function gives better in place of the mesh's.
func (s *Stage) retraced(ctx context.Context, surface drawing.Surface, heights []float64, curves [][][]geom.Vector) [][][]geom.Vector {
	if surface.Contourer == nil || surface.Bounds.Empty() {
		return curves
	}
	for i, traced := range surface.Contourer.Trace(ctx, heights) {
		if traced == nil {
			continue
		}
		// A level that the function only touches may lie a little beyond the mesh.
		within, slack := scale.Loosened(surface.Bounds), 0.01*surface.Bounds.Size().Z
		within.Min.Z, within.Max.Z = within.Min.Z-slack, within.Max.Z+slack
		curves[i] = nil
		for _, piece := range traced.Pieces {
			for _, line := range sample.ClipLine(sample.Line{Points: list.Map(piece, s.space.Scales.ToPlot)}, within) {
				curves[i] = append(curves[i], line.Points)
			}
		}
	}
	return curves
}

func (s *Stage) contourHeights(p *Piece) []float64 {
	c, z := p.Style.Contours, s.Box.Axes[2].Scale
	if c.Heights != nil {
		return slices.DeleteFunc(list.Map(c.Heights, z.ToPlot), func(z float64) bool { return !scale.Finite(z) })
	}
	heights := scale.Between(p.Within.Min.Z, p.Within.Max.Z)
	if p.ByHeight() && p.wantsRamp() {
		// The colours' range holds steady through an animation, and so then do the levels.
		heights = s.Ranges.colors[slices.Index(s.Pieces, p)]
	}
	axis := scale.Axis{Lo: heights.Lo, Hi: heights.Hi, Scale: z}
	if axis.Flat() {
		return nil
	}
	if c.Count == 0 || c.Labelled {
		return axis.Levels(cmp.Or(c.Count, defaultContours), 0.6) // labels want the roundest heights
	}
	return axis.Levels(c.Count, 0.25)
}
