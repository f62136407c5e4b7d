package lib3d

import (
	"cmp"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// This file has what notebook.Orbit needs: the methods in its captions, and the host's questions.

// Orbited goes on from the figure's own view, as dragging it in notebook.Orbit does: it adds degrees to the azimuth
// and the elevation, magnifies by zoom, and makes it Steady. An Eye keeps its distance, and flat axes stay as they are.
func (f *Figure) Orbited(azimuth, elevation, zoom float64) *Figure {
	if !scale.Finite(azimuth, elevation) || !(zoom > 0) {
		return f.failf("Orbited(%g, %g, %g): the angles must be finite, and the zoom positive", azimuth, elevation, zoom)
	}
	return f.adjust(func(g *Figure) {
		s, err := g.stage(host.Context())
		if err != nil || g.camera.FlatOn(s) {
			g.err = err
			return
		}
		g.camera, g.err = g.camera.Turned(s, compose.Angles{Azimuth: azimuth, Elevation: elevation})
		magnified := g.Steady().Zoom(zoom)
		g.camera, g.err = magnified.camera, magnified.err
	})
}

// WindowOf is Window for one figure of a Row or Gallery. They count from 1, in reading order.
func (f *Figure) WindowOf(figure int, x0, x1, y0, y1 float64) *Figure {
	count := len(f.leaves())
	if figure < 1 || figure > count {
		return f.failf("WindowOf: there is no figure %d; they count from 1 to %d", figure, count)
	}
	return f.replaceLeaf(figure-1, func(leaf *Figure) *Figure { return leaf.Window(x0, x1, y0, y1) })
}

// leaves returns the figure itself, or those of a gallery and of the galleries in it.
func (f *Figure) leaves() []*Figure {
	if f == nil || f.panels == nil {
		return []*Figure{f}
	}
	var leaves []*Figure
	for _, panel := range f.panels {
		leaves = append(leaves, panel.leaves()...)
	}
	return leaves
}

func (f *Figure) replaceLeaf(index int, change func(*Figure) *Figure) *Figure {
	if f == nil || f.panels == nil {
		return change(f)
	}
	g := f.clone()
	g.panels = slices.Clone(g.panels)
	for i, panel := range g.panels {
		count := len(panel.leaves())
		if index < count {
			g.panels[i] = panel.replaceLeaf(index, change)
			g.err = cmp.Or(g.err, g.panels[i].err)
			break
		}
		index -= count
	}
	return g
}

func init() {
	host.Views = func(figure any) ([]host.View, error) { return figure.(*Figure).views() }
	host.Sharpened = func(figure any, resolution float64) any { return figure.(*Figure).sharpened(resolution) }
	host.Reading = func(figure any, pixel geom.Point) string { return figure.(*Figure).reading(pixel) }
}

func (f *Figure) sharpened(resolution float64) *Figure {
	sharp := f.Resolution(resolution)
	if resolution <= max(f.look.Resolution, 1) || sharp.err != nil {
		return f
	}
	return sharp
}

func (f *Figure) views() ([]host.View, error) {
	p, err := f.picture(host.Context())
	if err != nil {
		return nil, err
	}
	var views []host.View
	for i, leaf := range f.leaves() {
		s, x, y := p.Stages[i], p.Boxes[i].Axes[0], p.Boxes[i].Axes[1]
		angles := leaf.camera.Angles(s)
		view := host.View{
			Area:    p.Area(i),
			Azimuth: angles.Azimuth, Elevation: angles.Elevation, Eye: leaf.camera.Eye != nil,
			Flat: leaf.camera.FlatOn(s),
		}
		if view.Flat {
			view.Window = [4]float64{x.ToData(x.Lo), x.ToData(x.Hi), y.ToData(y.Lo), y.ToData(y.Hi)}
			view.Frame = p.Frame(i)
			view.Log = [2]bool{x.Log, y.Log}
		}
		views = append(views, view)
	}
	return views, nil
}

func (f *Figure) reading(pixel geom.Point) string {
	p, err := f.picture(host.Context())
	if err != nil {
		return ""
	}
	for i, s := range p.Stages {
		if !p.Area(i).Contains(pixel) {
			continue
		}
		point, ok := p.Pick(pixel)
		if !ok {
			return ""
		}
		var parts []string
		for axis, a := range s.Box.Axes {
			if axis < 2 || !s.Flat {
				parts = append(parts, "xyz"[axis:axis+1]+" = "+a.Reading(point.Component(axis)))
			}
		}
		return strings.Join(parts, ", ")
	}
	return ""
}
