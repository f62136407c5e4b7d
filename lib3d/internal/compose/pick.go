package compose

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// pickReach is how near, in pixels, a marker or a point of a curve must be to be picked.
const pickReach = 8.0

// Project returns the pixel of the first panel on which a point in data units lands, and false if it is behind the camera.
func (p *Picture) Project(point geom.Vector) (geom.Point, bool) {
	view, box := &p.Scene.Views[0], p.Boxes[0]
	projection := view.Camera.Projection(box.Model())
	at, ok := projection.Project(box.Scales().ToPlot(point))
	return at.Add(cornerOf(view)), ok
}

// Area returns the pixels of a panel.
func (p *Picture) Area(panel int) geom.Rect {
	view := &p.Scene.Views[panel]
	return geom.Rect{Max: sizeOf(view.Viewport)}.Translate(cornerOf(view))
}

// Frame returns the pixels between a flat panel's axes.
func (p *Picture) Frame(panel int) geom.Rect {
	view, box := &p.Scene.Views[panel], p.Boxes[panel]
	projection := view.Camera.Projection(box.Model())
	low, _ := projection.Project(box.Bounds().Min)
	high, _ := projection.Project(box.Bounds().Max)
	return geom.RectOf(low, high).Translate(cornerOf(view))
}

// Pick returns the nearest point of a surface under a pixel, or else the nearest marker or point of a curve, in data units.
func (p *Picture) Pick(at geom.Point) (geom.Vector, bool) {
	for i, s := range p.Stages {
		view := &p.Scene.Views[i]
		pixel := at.Sub(cornerOf(view))
		if !(geom.Rect{Max: sizeOf(view.Viewport)}).Contains(pixel) {
			continue
		}
		point, surface := view.Pick(pixel)
		found := surface >= 0
		if !found {
			point, found = nearestPoint(s, view.Camera.Projection(p.Boxes[i].Model()), pixel)
		}
		if s.Flat && (!found || surface >= 0) {
			point, found = pointInPlane(p.Boxes[i], view.Camera, pixel)
		}
		if found {
			return s.Box.Scales().ToData(point), true
		}
	}
	return geom.Vector{}, false
}

// pointInPlane returns the point of a flat frame under a pixel.
func pointInPlane(box scale.Box, camera scene.Camera, pixel geom.Point) (geom.Vector, bool) {
	offset := pixel.Sub(camera.Center).Scale(1 / camera.Scale)
	toPlot, _ := box.Model().Inverse()
	point := toPlot.Apply(camera.Target.Add(geom.V(offset.X, -offset.Y, 0)))
	point.Z = 0
	return point, scale.Loosened(box.Bounds()).Contains(point)
}

func cornerOf(view *scene.View) geom.Point {
	return geom.P(float64(view.Viewport.Min.X), float64(view.Viewport.Min.Y))
}

func nearestPoint(s *stage.Stage, projection scene.Projection, pixel geom.Point) (nearest geom.Vector, found bool) {
	reach := pickReach
	visit := func(points ...geom.Vector) {
		for _, point := range points {
			if at, ok := projection.Project(point); ok && at.Distance(pixel) < reach {
				nearest, found = point, true
				reach = at.Distance(pixel)
			}
		}
	}
	for _, p := range s.Pieces {
		p.EachRun(visit)
		visit(p.Ruled...)
	}
	return nearest, found
}
