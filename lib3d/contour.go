package lib3d

import (
	"cmp"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
	"example.com/lib3d-kernel/lib3d/internal/sample"
)

const (
	defaultContours = 12
	maxContours     = 500
)

// contours say which level curves to draw, and where.
type contours struct {
	count                     int
	heights                   []float64 // ascending, in data units; they replace count
	onSurface, onFloor, asMap bool
}

// A level is the curves at one height, in plot coordinates.
type level struct {
	z      float64
	curves [][]geom.Vector
}

// Contours draws level curves on the newest plot at about n round heights, up to 500.
func (f *Figure) Contours(n int) *Figure {
	if n < 1 || n > maxContours {
		return f.failf("Contours(%d): the number of levels runs from 1 to %d", n, maxContours)
	}
	return f.restylePlot(func(s *style) { s.contours.count, s.contours.heights, s.contours.onSurface = n, nil, true })
}

// ContoursAt draws level curves on the newest plot at exactly these heights.
func (f *Figure) ContoursAt(heights ...float64) *Figure {
	if len(heights) < 1 || len(heights) > maxContours || !finite(heights...) {
		return f.failf("ContoursAt: give 1 to %d heights, all finite", maxContours)
	}
	heights = slices.Compact(sorted(heights))
	return f.restylePlot(func(s *style) { s.contours.heights, s.contours.onSurface = heights, true })
}

// FloorContours draws the newest plot's level curves on the floor of the box, which is lowered unless Z fixes it.
func (f *Figure) FloorContours() *Figure {
	return f.restylePlot(func(s *style) { s.contours.onFloor = true })
}

// ContourMap shows the newest plot from above as a flat map: bands of colour between labelled level curves.
// Contours and ContoursAt choose the levels. Paths, marks, constraints and gradients show on the map.
func (f *Figure) ContourMap() *Figure {
	return f.restylePlot(func(s *style) { s.contours.asMap, s.contours.onSurface, s.unlit = true, true, true }).
		View(-90, 90).Parallel()
}

func (p *piece) isMap() bool { return p.style.contours.asMap }

func (p *piece) needsFloor() bool { return (p.style.contours.onFloor || p.onFloor) && !p.plot.isMap() }

// trace finds a piece's level curves.
func (s *stage) trace(p *piece) []level {
	c := p.style.contours
	if !c.onSurface && !c.onFloor {
		return nil
	}
	if len(p.surfaces) == 0 {
		s.note("level curves need a surface, and the newest layer had none")
		return nil
	}
	heights := s.contourHeights(p)
	levels := mappedSlice(heights, func(z float64) level { return level{z: z} })
	p.drawing = p.copied()
	for k, surface := range p.surfaces {
		p.surfaces[k].mesh = sample.OpenSaddles(surface.mesh, heights)
		for i, curves := range sample.Levels(p.surfaces[k].mesh, nil, heights) {
			levels[i].curves = append(levels[i].curves, curves...)
		}
	}
	return levels
}

func (s *stage) contourHeights(p *piece) []float64 {
	c := p.style.contours
	if c.heights != nil {
		heights := mappedSlice(c.heights, func(z float64) float64 { return s.toPlot(geom.Vector{Z: z}).Z })
		return slices.DeleteFunc(heights, func(z float64) bool { return !finite(z) })
	}
	// The colours' range holds steady through an animation, and so then do the levels.
	heights := span{p.bounds.Min.Z, p.bounds.Max.Z, true}
	if p.byHeight() && p.wantsRamp() {
		heights = s.scales.colors[slices.Index(s.pieces, p)]
	}
	axis := axes.Axis{Lo: heights.lo, Hi: heights.hi, Log: s.logZ}
	if axis.Flat() {
		return nil
	}
	if c.count == 0 || c.asMap {
		return axis.Levels(cmp.Or(c.count, defaultContours), 0.6) // labels want the roundest heights
	}
	return axis.Levels(c.count, 0.25)
}
