// Package sweep makes solids by moving an outline: straight down from a graph, or round an axis.
// A solid comes as its faces, each a mesh with normals. Together they are watertight, and face out.
package sweep

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A stretch is a part of an outline between two corners. Its normals point to its right.
type stretch struct {
	from, to int // the places of its ends
	normals  []geom.Point
}

const (
	// glance is the length, beside an outline's size, over which its direction is taken. Sampling leaves specks at rims that point anywhere.
	glance = 0.002
	// cornerCosine is that of the least turn at a corner.
	cornerCosine = 0.94
)

// stretchesOf divides a polyline of some size at its corners.
func stretchesOf(points []geom.Point, size geom.Point) (stretches []stretch) {
	o := measure(points, size)
	last := len(points) - 1
	for from, to := 0, 1; to <= last; to++ {
		if to < last && !o.isCorner(to) {
			continue
		}
		s := stretch{from: from, to: to}
		for i := from; i <= to; i++ {
			way := o.tangent(i, from, to)
			s.normals = append(s.normals, geom.P(way.Y/size.X, -way.X/size.Y))
		}
		stretches, from = append(stretches, s), to
	}
	return stretches
}

// An outline is a polyline in a box of sides 1, with how far along it each point is.
type outline struct {
	points []geom.Point
	along  []float64
}

func measure(points []geom.Point, size geom.Point) (o outline) {
	length := 0.0
	for i, p := range points {
		o.points = append(o.points, geom.P(p.X/size.X, p.Y/size.Y))
		length += o.points[i].Distance(o.points[max(i-1, 0)])
		o.along = append(o.along, length)
	}
	return o
}

// near returns the first points at a glance before and after a point, but none beyond first and last.
func (o outline) near(i, first, last int) (before, after int) {
	before, after = i, i
	for before > first && o.along[i]-o.along[before] < glance {
		before--
	}
	for after < last && o.along[after]-o.along[i] < glance {
		after++
	}
	return before, after
}

// chords returns the ways to a point from a glance before it, and on to a glance after. One that it lacks is zero.
func (o outline) chords(i, first, last int) (in, out geom.Point) {
	before, after := o.near(i, first, last)
	return o.points[i].Sub(o.points[before]), o.points[after].Sub(o.points[i])
}

// tangent returns the outline's direction at a point. The shorter chord counts for more, as it does on a circle.
func (o outline) tangent(i, first, last int) geom.Point {
	in, out := o.chords(i, first, last)
	if min(in.Length(), out.Length()) < glance {
		return in.Add(out)
	}
	return in.Scale(out.Dot(out)).Add(out.Scale(in.Dot(in)))
}

// straightness returns the cosine of the turn at a point.
func (o outline) straightness(i int) float64 {
	if o.along[i] < glance/2 || o.along[len(o.along)-1]-o.along[i] < glance/2 {
		return 1
	}
	in, out := o.chords(i, 0, len(o.points)-1)
	return in.Dot(out) / math.Max(in.Length()*out.Length(), 1e-300)
}

// isCorner reports whether the outline turns sharply at a point, and nowhere more so within a glance.
func (o outline) isCorner(i int) bool {
	own := o.straightness(i)
	if own > cornerCosine {
		return false
	}
	before, after := o.near(i, 0, len(o.points)-1)
	for k := before + 1; k < after; k++ {
		if other := o.straightness(k); other < own || other == own && k < i {
			return false
		}
	}
	return true
}

// fromSharpest returns a loop as a polyline that starts and ends at its sharpest point, by the places of its points.
func fromSharpest(loop []geom.Point, size geom.Point) (order []int) {
	n := len(loop)
	thrice := measure(append(append(append([]geom.Point(nil), loop...), loop...), loop...), size)
	sharpest, least := 0, math.Inf(1)
	for i := range n {
		if own := thrice.straightness(n + i); own < least {
			sharpest, least = i, own
		}
	}
	for i := range n + 1 {
		order = append(order, (sharpest+i)%n)
	}
	return order
}
