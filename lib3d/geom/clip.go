package geom

// A Plane divides space in two. Its inside is where Distance is not negative.
type Plane struct {
	Normal Vector // points to the inside
	Offset float64
}

// PlaneThrough returns the plane through point whose inside lies towards normal.
func PlaneThrough(point, normal Vector) Plane { return Plane{normal, normal.Dot(point)} }

// Distance returns how far inside the plane p is, in lengths of the normal.
func (pl Plane) Distance(p Vector) float64 { return pl.Normal.Dot(p) - pl.Offset }

// ClipSegment returns the part of the segment ab inside the plane, and false if there is none.
func (pl Plane) ClipSegment(a, b Vector) (Vector, Vector, bool) {
	da, db := pl.Distance(a), pl.Distance(b)
	switch {
	case da >= 0 && db >= 0:
		return a, b, true
	case da >= 0 && db < 0:
		return a, a.Lerp(b, da/(da-db)), true
	case db >= 0 && da < 0:
		return b.Lerp(a, db/(db-da)), b, true
	}
	return a, b, false
}

// ClipPolygon returns the corners of the part of a convex polygon inside the plane.
// Polygons that share an edge get the very same point on it, so no crack opens between them.
func (pl Plane) ClipPolygon(corners []Vector) []Vector {
	var kept []Vector
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		a, b, ok := pl.ClipSegment(corner, next)
		if !ok {
			continue
		}
		if a != b {
			kept = append(kept, a)
		}
		if b != next {
			kept = append(kept, b)
		}
	}
	return kept
}

// Planes returns the six sides of b, facing inwards.
func (b Box) Planes() [6]Plane {
	return [6]Plane{
		{Vector{X: 1}, b.Min.X}, {Vector{X: -1}, -b.Max.X},
		{Vector{Y: 1}, b.Min.Y}, {Vector{Y: -1}, -b.Max.Y},
		{Vector{Z: 1}, b.Min.Z}, {Vector{Z: -1}, -b.Max.Z},
	}
}

// ClipSegment returns the part of the segment pq inside b, and false if there is none.
func (b Box) ClipSegment(p, q Vector) (Vector, Vector, bool) {
	ok := true
	for _, side := range b.Planes() {
		if p, q, ok = side.ClipSegment(p, q); !ok {
			break
		}
	}
	return p, q, ok
}

// ClipPolygon returns the corners of the part of a convex polygon inside b.
func (b Box) ClipPolygon(corners []Vector) []Vector {
	for _, side := range b.Planes() {
		corners = side.ClipPolygon(corners)
	}
	return corners
}

// ClipSegment returns the part of the segment pq inside r, and false if there is none.
func (r Rect) ClipSegment(p, q Point) (Point, Point, bool) {
	flat := Box{Vector{r.Min.X, r.Min.Y, 0}, Vector{r.Max.X, r.Max.Y, 0}}
	a, b, ok := flat.ClipSegment(Vector{p.X, p.Y, 0}, Vector{q.X, q.Y, 0})
	return Point{a.X, a.Y}, Point{b.X, b.Y}, ok
}
