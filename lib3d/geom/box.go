package geom

import "math"

// A Box is the space between two corners, with its sides along the axes.
type Box struct{ Min, Max Vector }

// EmptyBox returns the box that holds nothing, from which Extend and Union start.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{Vector{inf, inf, inf}, Vector{-inf, -inf, -inf}}
}

// BoxOf returns the least box that holds all the finite points.
func BoxOf(points ...Vector) Box {
	b := EmptyBox()
	for _, p := range points {
		// Few points widen the box, and comparing is much cheaper than min and max.
		if !b.Contains(p) && p.Finite() {
			b = b.Extend(p)
		}
	}
	return b
}

// Empty reports whether b holds no point.
func (b Box) Empty() bool {
	return !(b.Min.X <= b.Max.X && b.Min.Y <= b.Max.Y && b.Min.Z <= b.Max.Z)
}

// Size returns the lengths of the sides of b.
func (b Box) Size() Vector { return b.Max.Sub(b.Min) }

// Center returns the middle of b.
func (b Box) Center() Vector { return b.Min.Lerp(b.Max, 0.5) }

// Extend returns the least box that holds b and p.
func (b Box) Extend(p Vector) Box { return Box{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the least box that holds b and c.
func (b Box) Union(c Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Intersect returns the space that b and c share, which may be empty.
func (b Box) Intersect(c Box) Box { return Box{b.Min.Max(c.Min), b.Max.Min(c.Max)} }

// Contains reports whether p is in b or on its surface.
func (b Box) Contains(p Vector) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y && b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// Corners returns the corners of b. Bits 0, 1 and 2 of an index choose Max in x, y and z.
func (b Box) Corners() [8]Vector {
	var corners [8]Vector
	ends := [2]Vector{b.Min, b.Max}
	for i := range corners {
		corners[i] = Vector{ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z}
	}
	return corners
}
