package heights

import (
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/delaunay"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A Scatter is the surface through scattered points, and what making it left out.
type Scatter struct {
	Surface
	InLine  bool // the points' x and y lie on one line, so all are Lone
	Repeats int  // points at the x and y of another, with which they were averaged
	Dropped int  // triangles that were too long, or slivers
}

// Scattered joins finite points by the Delaunay triangulation of their x and y, each scaled to span 1.
// It drops the triangles with an edge longer than maxEdge on that scale or, if maxEdge is 0,
// the slivers at the rim that would stand up as false walls.
func Scattered(ctx context.Context, points []geom.Vector, maxEdge float64) (Scatter, error) {
	t, err := delaunay.Triangulate(ctx, points)
	if err != nil {
		return Scatter{}, err
	}
	box := t.Bounds()
	s := scaled{t, box.Size()}
	if s.inLine(box) {
		return Scatter{Surface: Surface{Mesh: new(mesh.Mesh), Lone: points}, InLine: true}, nil
	}
	drop, dropped := s.peel(maxEdge == 0)
	m := &mesh.Mesh{Positions: t.Positions, Triangles: t.Triangles[:0]}
	for i, triangle := range t.Triangles {
		switch {
		case drop[i]:
		case maxEdge > 0 && s.longestEdge(triangle) > maxEdge:
			dropped++
		default:
			m.Triangles = append(m.Triangles, triangle)
		}
	}
	return Scatter{Surface: surfaceOf(m), Repeats: len(points) - len(t.Positions), Dropped: dropped}, nil
}

// scaled measures a triangulation with each axis scaled to span 1.
type scaled struct {
	*delaunay.Triangulation
	size geom.Vector
}

func (s scaled) offset(from, to int32) geom.Point {
	a, b := s.Positions[from], s.Positions[to]
	return geom.P((b.X-a.X)/s.size.X, (b.Y-a.Y)/s.size.Y)
}

func (s scaled) longestEdge(t mesh.Triangle) float64 {
	return max(s.offset(t[0], t[1]).Length(), s.offset(t[1], t[2]).Length(), s.offset(t[2], t[0]).Length())
}

// inLine reports whether the points lie on one line but for rounding: a surface would be under a pixel wide.
func (s scaled) inLine(box geom.Box) bool {
	if len(s.Triangles) == 0 || s.size.X < 1e-14*math.Abs(box.Min.X) || s.size.Y < 1e-14*math.Abs(box.Min.Y) {
		return true
	}
	area := 0.0
	for e, across := range s.Across {
		if t := s.Triangles[e/3]; across < 0 {
			area += s.offset(0, t[e%3]).Cross(s.offset(0, t[(e+1)%3])) / 2
		}
	}
	return area < 1e-3
}

// peel marks triangles to drop, working inwards from the rim: those that only rounding gave an area and,
// if asked, walls, which it counts. It never takes a point's last triangle.
func (s scaled) peel(walls bool) (drop []bool, wallCount int) {
	drop = make([]bool, len(s.Triangles))
	onRim := make([]bool, len(s.Positions))
	var rim []int32
	for e, across := range s.Across {
		if across < 0 {
			rim, onRim[s.Triangles[e/3][e%3]] = append(rim, int32(e)), true
		}
	}
	for i := 0; i < len(rim); i++ {
		t, k := rim[i]/3, rim[i]%3
		apex, inner := s.Triangles[t][(k+2)%3], []int32{s.Across[3*t+(k+1)%3], s.Across[3*t+(k+2)%3]}
		if onRim[apex] {
			continue
		}
		width, slope := s.measure(s.Triangles[t][k], s.Triangles[t][(k+1)%3], apex)
		// A wall is thin, and far steeper than the data near it: its long edge cuts across their rise and fall.
		flat := width < 1e-5
		if !flat && !(walls && width < 0.15 && slope > 2+2*max(s.steepestEdge(inner[0]/3), s.steepestEdge(inner[1]/3))) {
			continue
		}
		if drop[t], onRim[apex] = true, true; !flat {
			wallCount++
		}
		rim = append(rim, inner...)
	}
	return drop, wallCount
}

// measure returns how far apex is from the edge ab, as a share of that edge's length, and the slope up or down to it.
func (s scaled) measure(a, b, apex int32) (width, slope float64) {
	edge, inwards := s.offset(a, b), s.offset(a, apex)
	length := edge.Length()
	distance, along := edge.Cross(inwards)/length, edge.Dot(inwards)/(length*length)
	return distance / length, s.slope(s.Positions[apex].Z-s.Positions[a].Lerp(s.Positions[b], along).Z, distance)
}

func (s scaled) steepestEdge(t int32) (slope float64) {
	for k, from := range s.Triangles[t] {
		to := s.Triangles[t][(k+1)%3]
		slope = max(slope, s.slope(s.Positions[to].Z-s.Positions[from].Z, s.offset(from, to).Length()))
	}
	return slope
}

// slope is NaN, and so greater than nothing, if all the heights are equal.
func (s scaled) slope(rise, run float64) float64 { return math.Abs(rise) / s.size.Z / run }
