package text

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Step is a quadratic curve to a point, which is straight if Control is To.
type Step struct{ Control, To geom.Point }

// A Contour is a closed curve, which starts where its last step ends. Contours are filled by the nonzero rule.
type Contour []Step

// Start returns where the contour starts and ends.
func (c Contour) Start() geom.Point { return c[len(c)-1].To }

// Map returns the contour with each of its points moved by f.
func (c Contour) Map(f func(geom.Point) geom.Point) Contour {
	moved := make(Contour, len(c))
	for i, step := range c {
		moved[i] = Step{f(step.Control), f(step.To)}
	}
	return moved
}

// inkOf returns the bounds of an outline, which has a point at each extreme. Those of an empty one are the origin.
func inkOf(outline []Contour) geom.Rect {
	if len(outline) == 0 {
		return geom.Rect{}
	}
	ink := geom.EmptyRect()
	for _, c := range outline {
		for _, step := range c {
			ink = ink.Extend(step.To)
		}
	}
	return ink
}

// stroke returns the outline of a line of even width through the points.
func stroke(width float64, points ...geom.Point) Contour {
	return ribbon(points, func(float64) float64 { return width })
}

// ribbon returns the outline of a line with mitred corners, whose width is a function of the share of
// its points passed. It goes clockwise, as a font's outlines do, so that overlaps stay filled.
func ribbon(points []geom.Point, width func(share float64) float64) Contour {
	n := len(points)
	contour := make(Contour, 2*n)
	for i, p := range points {
		in := p.Sub(points[max(i-1, 0)]).Normalize()
		out := points[min(i+1, n-1)].Sub(p).Normalize()
		along := in.Add(out).Normalize()
		mitre := 1 / max(along.Dot(in), along.Dot(out), 0.5)
		side := along.Perpendicular().Scale(mitre * width(float64(i)/float64(n-1)) / 2)
		contour[i] = Step{p.Add(side), p.Add(side)}
		contour[2*n-1-i] = Step{p.Sub(side), p.Sub(side)}
	}
	return contour
}

// sampled returns points of a curve whose parameter runs from 0 to 1, enough to look smooth on a poster.
func sampled(curve func(t float64) geom.Point) []geom.Point {
	const steps = 24
	points := make([]geom.Point, steps+1)
	for i := range points {
		points[i] = curve(float64(i) / steps)
	}
	return points
}

// bend returns the quadratic curve from a to b that corner pulls on.
func bend(a, corner, b geom.Point) []geom.Point {
	return sampled(func(t float64) geom.Point { return a.Lerp(corner, t).Lerp(corner.Lerp(b, t), t) })
}

// swelling returns a width that is thin at both ends and thick in the middle.
func swelling(thin, thick float64) func(float64) float64 {
	return func(share float64) float64 { return thin + (thick-thin)*math.Sin(math.Pi*share) }
}

// reflected returns an outline moved by a map that mirrors it, and still going clockwise. It must have no curves.
func reflected(outline []Contour, mirror func(geom.Point) geom.Point) []Contour {
	result := make([]Contour, len(outline))
	for i, c := range outline {
		result[i] = c.Map(mirror)
		slices.Reverse(result[i])
	}
	return result
}
