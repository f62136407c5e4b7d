package meshfile

import (
	"context"
	"fmt"
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// maxConcave is the most corners that a face which is not convex may have.
const maxConcave = 10_000

// polygons gathers a file's faces, which can be cut into triangles once all its vertices are known.
type polygons struct {
	corners []int32 // the vertices of each face in turn
	ends    []int32 // where each face ends in corners
}

// end closes the face whose corners have been appended.
func (p *polygons) end() error {
	start := 0
	if len(p.ends) > 0 {
		start = int(p.ends[len(p.ends)-1])
	}
	if n := len(p.corners) - start; n < 3 {
		return fmt.Errorf("a face has %d corners, and needs at least 3", n)
	}
	if p.ends = append(p.ends, int32(len(p.corners))); p.triangleCount() > MaxTriangles {
		return errTooLarge
	}
	return nil
}

func (p *polygons) triangleCount() int { return len(p.corners) - 2*len(p.ends) }

// attributes are what a file may give for each corner of a face, rather than for each vertex.
type attributes struct {
	normal geom.Vector
	uv     mesh.UV
	color  color.NRGBA
}

// spread returns attributes for each vertex, after adding to m a copy of any vertex whose corners disagree.
// The function of gets a corner's face, and its index in corners.
func (p *polygons) spread(m *mesh.Mesh, of func(face, corner int) attributes) []attributes {
	const unused, none, recent = -2, -1, 8
	all := make([]attributes, len(m.Positions))
	older := slices.Repeat([]int32{unused}, len(m.Positions)) // a list from each vertex through its copies
	face := 0
	for i, v := range p.corners {
		if i == int(p.ends[face]) {
			face++
		}
		want := of(face, i)
		if older[v] == unused {
			all[v], older[v] = want, none
		}
		// Trying only recent copies keeps a vertex with very many from taking quadratic time.
		match := v
		for tries := 0; match != none && all[match] != want; tries++ {
			if match = older[match]; tries == recent {
				match = none
			}
		}
		if match == none {
			match = int32(len(all))
			all, older = append(all, want), append(older, older[v])
			older[v] = match
			m.Positions = append(m.Positions, m.Positions[v])
			m.Normals, m.Colors, m.UVs = appendCopy(m.Normals, v), appendCopy(m.Colors, v), appendCopy(m.UVs, v)
		}
		p.corners[i] = match
	}
	return all
}

// appendCopy appends a copy of values[i], if there are values.
func appendCopy[T any](values []T, i int32) []T {
	if values == nil {
		return nil
	}
	return append(values, values[i])
}

func pluck[T any](all []attributes, field func(attributes) T) []T {
	values := make([]T, len(all))
	for i, a := range all {
		values[i] = field(a)
	}
	return values
}

// triangulate sets m's triangles. A face of n corners gives n − 2.
func (p *polygons) triangulate(ctx context.Context, m *mesh.Mesh) error {
	m.Triangles = make([]mesh.Triangle, 0, p.triangleCount())
	var flat []geom.Point
	start := int32(0)
	for i, end := range p.ends {
		face := p.corners[start:end]
		start = end
		if len(face) > 3 {
			if flat = flatten(flat[:0], m.Positions, face); !convex(flat) {
				if len(face) > maxConcave {
					return fmt.Errorf("face %d is concave and has %d corners, and the limit is %d", i+1, len(face), maxConcave)
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				m.Triangles, face = clipEars(m.Triangles, face, flat)
			}
		}
		for k := 2; k < len(face); k++ {
			m.Triangles = append(m.Triangles, mesh.Triangle{face[0], face[k-1], face[k]})
		}
	}
	return nil
}

// Face returns the mesh of one polygon, which may be concave.
func Face(corners []geom.Vector) (*mesh.Mesh, error) {
	p := polygons{ends: []int32{int32(len(corners))}}
	for i := range corners {
		p.corners = append(p.corners, int32(i))
	}
	m := &mesh.Mesh{Positions: corners}
	return m, p.triangulate(context.Background(), m)
}

// flatten appends a face's corners as seen from its front, where they run anticlockwise.
func flatten(flat []geom.Point, positions []geom.Vector, face []int32) []geom.Point {
	origin := positions[face[0]]
	var normal geom.Vector
	for k := 2; k < len(face); k++ {
		normal = normal.Add(positions[face[k-1]].Sub(origin).Cross(positions[face[k]].Sub(origin)))
	}
	right := normal.Perpendicular()
	up := normal.Normalize().Cross(right)
	for _, v := range face {
		offset := positions[v].Sub(origin)
		flat = append(flat, geom.P(offset.Dot(right), offset.Dot(up)))
	}
	return flat
}

func turn(a, b, c geom.Point) float64 { return b.Sub(a).Cross(c.Sub(b)) }

func convex(flat []geom.Point) bool {
	a, b := flat[len(flat)-2], flat[len(flat)-1]
	for _, c := range flat {
		if turn(a, b, c) < 0 {
			return false
		}
		if c != b { // a repeated corner would hide the turn made there
			a, b = b, c
		}
	}
	return true
}

// clipEars cuts triangles off a concave face, and returns what is left:
// one triangle, or more of a face that crosses itself. It overwrites face and flat.
func clipEars(triangles []mesh.Triangle, face []int32, flat []geom.Point) ([]mesh.Triangle, []int32) {
	for i, misses := 0, 0; len(face) > 3 && misses < len(face); i = (i + 1) % len(face) {
		before, after := (i+len(face)-1)%len(face), (i+1)%len(face)
		a, b, c := flat[before], flat[i], flat[after]
		inside := func(p geom.Point) bool {
			return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b && p != c
		}
		if misses++; a == b || turn(a, b, c) > 0 && !slices.ContainsFunc(flat, inside) {
			triangles = append(triangles, mesh.Triangle{face[before], face[i], face[after]})
			face, flat, misses = slices.Delete(face, i, i+1), slices.Delete(flat, i, i+1), 0
		}
	}
	return triangles, face
}
