package lib3d

import (
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// maxCorners bounds the work of filling a polygon.
const maxCorners = 1000

// vectorOf reads two or three coordinates.
func vectorOf(method string, coordinates []float64) (geom.Vector, error) {
	call := phrase.Call(method, coordinates...)
	if n := len(coordinates); n != 2 && n != 3 {
		return geom.Vector{}, fmt.Errorf("%s: give x, y and z, or for a flat plot x and y", call)
	}
	if !scale.Finite(coordinates...) {
		return geom.Vector{}, fmt.Errorf("%s: the numbers must be finite", call)
	}
	var p [3]float64
	copy(p[:], coordinates)
	return geom.V(p[0], p[1], p[2]), nil
}

// Point draws a dot at x, y and z, or on a flat plot at x and y.
//
//	lib3d.Point(1, 2, 3).Label("P")
func Point(coordinates ...float64) *Figure {
	at, err := vectorOf("Point", coordinates)
	return figureOf(recipe.Point(at, len(coordinates) == 2), err)
}

// Arrow draws the vector with three components, or on a flat plot two. It starts at the origin unless From moves it.
//
//	lib3d.Arrow(1, 0, 2).From(1, 2, 3).Label(`\mathbf{n}`)
func Arrow(components ...float64) *Figure {
	vector, err := vectorOf("Arrow", components)
	return figureOf(recipe.Arrow(vector, len(components) == 2), err)
}

// From moves the newest Arrow so that it starts at a point.
func (f *Figure) From(coordinates ...float64) *Figure {
	tail, err := vectorOf("From", coordinates)
	if err != nil {
		return f.fail(err)
	}
	return f.edit(func(g *Figure) error {
		l := g.newestLayer(func(r *recipe.Recipe) bool { return r.Subject == recipe.OfArrow })
		switch {
		case l == nil:
			return errors.New("From needs an Arrow; Move shifts any layer")
		case l.Recipe.Hints.Flat && tail.Z != 0:
			return errors.New("From: an Arrow of two components stays in the plane; give it a third")
		}
		l.Transform(geom.Translate(tail.Sub(l.Corners()[0])))
		return nil
	})
}

// Segment draws the straight line between two Points, or a path of such lines through more. Points with a Label are drawn too.
//
//	lib3d.Segment(lib3d.Point(0, 0, 0), lib3d.Point(1, 2, 3).Label("P")).Dashed()
func Segment(points ...*Figure) *Figure {
	return through("Segment", 2, points, func(corners []geom.Vector, flat bool) (*recipe.Recipe, error) {
		return recipe.Segments(corners, flat), nil
	})
}

// Polygon shades and outlines the flat polygon whose corners are three or more Points, in order round it.
// It faces the side from which they run anticlockwise. Points with a Label are drawn too.
// Given two Arrows, it is the parallelogram that they span, from the start of the first.
func Polygon(corners ...*Figure) *Figure {
	if p, flat, err := cornersOf("", recipe.OfArrow, corners); err == nil && len(corners) == 2 {
		side := p[3].Sub(p[2])
		return figureOf(recipe.Polygon([]geom.Vector{p[0], p[1], p[1].Add(side), p[0].Add(side)}, flat))
	}
	return through("Polygon", 3, corners, recipe.Polygon)
}

// Cross draws the cross product of two Arrows, as an Arrow from the start of the first.
//
//	a, b := lib3d.Arrow(2, 0, 0), lib3d.Arrow(1, 1, 0)
//	a.Add(b, lib3d.Cross(a, b), lib3d.Polygon(a, b))
func Cross(a, b *Figure) *Figure {
	p, _, err := cornersOf("Cross takes two Arrows, such as lib3d.Arrow(1, 2, 3)", recipe.OfArrow, []*Figure{a, b})
	if err != nil {
		return failed(err)
	}
	product := p[1].Sub(p[0]).Cross(p[3].Sub(p[2]))
	return Arrow(product.X, product.Y, product.Z).From(p[0].X, p[0].Y, p[0].Z)
}

// through returns a figure that is made from Points, over those of them that have a label.
func through(method string, fewest int, points []*Figure, plot func([]geom.Vector, bool) (*recipe.Recipe, error)) *Figure {
	if len(points) < fewest || len(points) > maxCorners {
		return failed(fmt.Errorf("%s: got %s, but it takes from %d to %d", method, phrase.Count(len(points), "point"), fewest, maxCorners))
	}
	corners, flat, err := cornersOf(method+" takes Points, such as lib3d.Point(1, 2, 3)", recipe.OfPoint, points)
	if err != nil {
		return failed(err)
	}
	var named []*Figure
	for _, p := range points {
		if p.layers[0].Part(0).Style.Label != "" && !slices.Contains(named, p) {
			named = append(named, p)
		}
	}
	return (*Figure)(nil).Add(append(named, figureOf(plot(corners, flat)))...)
}

// cornersOf returns the points that define some figures, each of which must be one plot of a subject.
func cornersOf(needs string, subject recipe.Subject, figures []*Figure) (corners []geom.Vector, flat bool, err error) {
	flat = true
	for _, f := range figures {
		if f != nil && f.err != nil {
			return nil, false, f.err
		}
		if f == nil || len(f.layers) != 1 || f.layers[0].Recipe.Subject != subject {
			return nil, false, errors.New(needs)
		}
		corners = append(corners, f.layers[0].Corners()...)
		flat = flat && f.layers[0].Recipe.Hints.Flat
	}
	return corners, flat, nil
}

// Angle marks the angle between two Arrows, at the start of the first, or that at the second of three Points.
// The mark is an arc, or a square if the angle is right. It draws only the mark, which Label names.
func Angle(arms ...*Figure) *Figure {
	const needs = "Angle takes two Arrows, or three Points with the vertex in the middle"
	switch len(arms) {
	case 2:
		p, flat, err := cornersOf(needs, recipe.OfArrow, arms)
		if err != nil {
			return failed(err)
		}
		return figureOf(recipe.Angle(p[0], p[1].Sub(p[0]), p[3].Sub(p[2]), flat))
	case 3:
		p, flat, err := cornersOf(needs, recipe.OfPoint, arms)
		if err != nil {
			return failed(err)
		}
		return figureOf(recipe.Angle(p[1], p[0].Sub(p[1]), p[2].Sub(p[1]), flat))
	}
	return failed(errors.New(needs))
}

// Label writes a name beside the newest layer: at a point, at an arrow's tip, along a curve or on a surface.
// Labels keep clear of each other, and of lines where they can.
func (f *Figure) Label(text string) *Figure {
	return f.checkText("Label", text).restyle(func(s *drawing.Style) { s.Label = text })
}

// Oriented puts arrowheads along the newest curve, in the direction of its parameter. On a surface or a flat region
// it draws the rim, which runs anticlockwise as seen from the side that Normals shows.
func (f *Figure) Oriented() *Figure {
	return f.restyleLines(func(s *drawing.Style) { s.Oriented = true })
}

// Tube draws the newest curve in space as a solid tube, whose radius is in data units.
func (f *Figure) Tube(radius float64) *Figure {
	if !(radius > 0 && radius <= scale.MaxMagnitude) {
		return f.failf("Tube(%g): the radius must be positive and finite", radius)
	}
	return f.restyleLines(func(s *drawing.Style) { s.Tube = radius }).edit(func(g *Figure) error {
		l := g.layers[g.newest.layer]
		switch {
		case l.Recipe.Hints.Flat:
			return errors.New("Tube needs a curve in space; LineWidth thickens one on a flat plot")
		case !l.Part(g.newest.part).Lined && l.Recipe.Subject != recipe.OfCurve && l.Recipe.Subject != recipe.OfData:
			return errors.New("Tube needs a curve, such as a Curve, a Line or one that Intersect has drawn")
		}
		return nil
	})
}

// restyleLines changes the style of the newest part if that is curves, and otherwise that of its plot.
func (f *Figure) restyleLines(change func(*drawing.Style)) *Figure {
	return f.restylePart(func(p recipe.Part) bool { return p.Lined }, change)
}

// BackColor paints the back of the newest surface: the side away from which Normals point. It takes the names that Color does.
func (f *Figure) BackColor(name string) *Figure {
	c, err := colormap.Parse(name)
	if err != nil {
		return f.fail(err)
	}
	return f.restyleSurface(func(s *drawing.Style) { s.Back = &c })
}
