package geom

import "math"

// A Point is a place or an offset in a plane: on a picture, or in a texture.
type Point struct{ X, Y float64 }

// P returns the point (x, y).
func P(x, y float64) Point { return Point{x, y} }

// Add returns a + b.
func (a Point) Add(b Point) Point { return Point{a.X + b.X, a.Y + b.Y} }

// Sub returns a − b.
func (a Point) Sub(b Point) Point { return Point{a.X - b.X, a.Y - b.Y} }

// Scale returns a stretched by the factor s.
func (a Point) Scale(s float64) Point { return Point{a.X * s, a.Y * s} }

// Dot returns the scalar product of a and b.
func (a Point) Dot(b Point) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Cross returns the signed area of the parallelogram on a and b.
func (a Point) Cross(b Point) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Length returns the length of a.
func (a Point) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Distance returns the distance between a and b.
func (a Point) Distance(b Point) float64 { return a.Sub(b).Length() }

// Normalize returns the offset of length 1 along a. Zero stays zero.
func (a Point) Normalize() Point {
	length := a.Length()
	if length == 0 {
		return Point{}
	}
	return a.Scale(1 / length)
}

// Lerp returns the point a fraction t of the way from a to b.
func (a Point) Lerp(b Point, t float64) Point {
	return Point{a.X + float64((b.X-a.X)*t), a.Y + float64((b.Y-a.Y)*t)}
}

// Perpendicular returns a turned a right angle, from +x towards +y.
func (a Point) Perpendicular() Point { return Point{-a.Y, a.X} }

// A Rect is an upright rectangle in a plane.
type Rect struct{ Min, Max Point }

// EmptyRect returns the rectangle that holds nothing, from which Extend and Union start.
func EmptyRect() Rect {
	inf := math.Inf(1)
	return Rect{Point{inf, inf}, Point{-inf, -inf}}
}

// RectOf returns the least rectangle that holds the points.
func RectOf(points ...Point) Rect {
	bounds := EmptyRect()
	for _, p := range points {
		bounds = bounds.Extend(p)
	}
	return bounds
}

// Empty reports whether r holds no point.
func (r Rect) Empty() bool { return !(r.Min.X <= r.Max.X && r.Min.Y <= r.Max.Y) }

// Size returns the width and height of r.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Point { return r.Min.Lerp(r.Max, 0.5) }

// Extend returns the least rectangle that holds r and p.
func (r Rect) Extend(p Point) Rect { return r.Union(Rect{p, p}) }

// Union returns the least rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Grow returns r with each side moved out by margin.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.Min.Sub(Point{margin, margin}), r.Max.Add(Point{margin, margin})}
}

// Translate returns r moved by offset.
func (r Rect) Translate(offset Point) Rect { return Rect{r.Min.Add(offset), r.Max.Add(offset)} }

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Overlaps reports whether r and s share more than an edge.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Corners returns the corners of r in order round it, from Min.
func (r Rect) Corners() [4]Point {
	return [4]Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}
