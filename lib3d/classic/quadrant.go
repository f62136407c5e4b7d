package classic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// The floating horizon rests on two things: edges come from near to far, and each column of the
// picture looks along one upright plane. The classic method has both only when the eye is level with the
// surface and beyond its first corner. But what an eye can see does not depend on where it looks!
// So we cut the ground into four quadrants at the point under the eye, and decide what is visible
// in each with a level camera that looks along the quadrant's diagonal. There both always hold.

// A quadrant is the ground on one side of the eye in x and on one side in y.
type quadrant struct {
	eye          geom.Vector
	signX, signY float64
}

// visible returns the pieces of the grid's edges that an eye sees.
func (g grid) visible(eye geom.Vector, columns int, tilesOnly bool) [][2]geom.Vector {
	var lines [][2]geom.Vector
	for _, q := range []quadrant{{eye, -1, -1}, {eye, -1, 1}, {eye, 1, -1}, {eye, 1, 1}} {
		edges := q.clip(g.edges(g.outward(eye.X, q.signX), g.outward(eye.Y, q.signY)), g.ticks[1]-g.ticks[0])
		sky := q.horizons(edges, columns, g.height(eye.X, eye.Y))
		for len(edges) > 0 {
			// Two edges that end at one point cannot hide each other, so test both before adding either.
			count := 1
			if len(edges) > 1 && edges[0].b == edges[1].b {
				count = 2
			}
			for _, e := range edges[:count] {
				switch {
				case tilesOnly && !e.onTile:
				case g.onNearBorder(e, eye):
					lines = append(lines, [2]geom.Vector{e.a, e.b})
				default:
					lines = append(lines, q.visible(sky, e)...)
				}
			}
			for _, e := range edges[:count] {
				sky.add(q.project(e.a), q.project(e.b))
			}
			edges = edges[count:]
		}
	}
	return lines
}

func (q quadrant) visible(sky *horizons, e edge) (pieces [][2]geom.Vector) {
	for _, part := range sky.visible(q.project(e.a), q.project(e.b)) {
		pieces = append(pieces, [2]geom.Vector{q.unproject(e, part.from), q.unproject(e, part.to)})
	}
	return pieces
}

// clip cuts edges to the quadrant, and a hair short of the point under the eye, where depth is zero.
func (q quadrant) clip(edges []edge, step float64) []edge {
	ahead := geom.PlaneThrough(q.eye, geom.V(q.signX, q.signY, 0))
	ahead.Offset += 1e-6 * step
	sides := [3]geom.Plane{geom.PlaneThrough(q.eye, geom.V(q.signX, 0, 0)), geom.PlaneThrough(q.eye, geom.V(0, q.signY, 0)), ahead}
	kept := edges[:0]
	for _, e := range edges {
		inside := true
		for i := 0; inside && i < len(sides); i++ {
			e.a, e.b, inside = sides[i].ClipSegment(e.a, e.b)
		}
		if inside && e.a != e.b {
			kept = append(kept, e)
		}
	}
	return kept
}

// horizons spreads the columns over the part of the level camera's view that the edges fill.
func (q quadrant) horizons(edges []edge, columns int, ground float64) *horizons {
	left, right := 1.0, 0.0
	for _, e := range edges {
		a, b := q.project(e.a), q.project(e.b)
		left, right = min(left, a.X, b.X), max(right, a.X, b.X)
	}
	sky := newHorizons(left, right, columns)
	// If the surface passes under or over the eye, it starts straight down or straight up.
	switch {
	case ground <= q.eye.Z:
		sky.reset(math.Inf(-1), math.Inf(-1))
	case ground > q.eye.Z:
		sky.reset(math.Inf(1), math.Inf(1))
	}
	return sky
}

func (q quadrant) depth(p geom.Vector) float64 { return q.signX*(p.X-q.eye.X) + q.signY*(p.Y-q.eye.Y) }

// project is the level camera. Its x runs from 0 to 1 across the quadrant, and its y is up.
func (q quadrant) project(p geom.Vector) geom.Point {
	return geom.P(q.signX*(p.X-q.eye.X), p.Z-q.eye.Z).Scale(1 / q.depth(p))
}

// unproject returns the point of an edge that the level camera shows a fraction s along it.
func (q quadrant) unproject(e edge, s float64) geom.Vector {
	start, end := q.depth(e.a), q.depth(e.b)
	return e.a.Lerp(e.b, s*start/(s*start+(1-s)*end))
}
