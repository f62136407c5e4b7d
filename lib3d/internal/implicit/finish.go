package implicit

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A corner is a vertex as one face has it.
type corner struct {
	vertex int32
	other  int32 // the corner of another face at the vertex, or none
	face   uint8
	normal geom.Vector
}

// finish returns the mesh in data units, and the solutions that it lacks.
func (c *cutter) finish() *Result {
	c.facets = slices.DeleteFunc(c.facets, func(f facet) bool { return f.dropped })
	c.unpinch()
	c.faceAlike()
	c.faceTheRest()
	corners, triangles := c.corners()
	isRough := func(facet int) bool {
		const apart = 0.8 // the cosine of 37°
		t := triangles[facet]
		p, q, r := corners[t[0]].normal, corners[t[1]].normal, corners[t[2]].normal
		return min(p.Dot(q), q.Dot(r), r.Dot(p)) < apart
	}
	c.dropCrumbs(isRough)
	c.joinTips()
	places := c.places()
	r := &Result{Faces: make([]int, 0, len(corners)), leaps: c.leapt}
	r.Mesh = &mesh.Mesh{Positions: make([]geom.Vector, 0, len(corners)), Normals: make([]geom.Vector, 0, len(corners))}
	r.Mesh.Triangles = triangles[:0] // each is read before its place is filled
	numbers := slices.Repeat([]int32{none}, len(corners))
	for i, f := range c.facets {
		if f.dropped {
			continue
		}
		rough, t := isRough(i), triangles[i]
		for k, at := range t {
			// Across a crease or a tip, a corner's own normal may belong to the other side.
			if rough && corners[at].normal.Dot(direction(c.cross(f.corners))) < 0.8 || c.vertices[f.corners[k]].flags&creased != 0 {
				t[k] = c.addTo(r, places[f.corners[k]], c.normalWithin(f, k), f.face)
				continue
			}
			if numbers[at] == none {
				numbers[at] = c.addTo(r, places[f.corners[k]], corners[at].normal, f.face)
			}
			t[k] = numbers[at]
		}
		r.Mesh.Triangles = append(r.Mesh.Triangles, t)
	}
	r.cut = c.cutSides()
	if !c.solid {
		r.Lines, r.Points = c.loneSolutions()
	}
	return r
}

func (c *cutter) addTo(r *Result, place, normal geom.Vector, face uint8) int32 {
	normal = direction(direction(normal).Div(c.unit))
	if normal == (geom.Vector{}) { // of a triangle with no area
		normal.Z = 1
	}
	r.Mesh.Positions = append(r.Mesh.Positions, place)
	r.Mesh.Normals = append(r.Mesh.Normals, normal)
	r.Faces = append(r.Faces, int(face))
	return int32(len(r.Faces) - 1)
}

// tidied returns a point in data units. A coordinate within some part of a cell of zero is zero, so that no axis runs on past it.
func (l *lattice) tidied(p geom.Vector, within float64) geom.Vector {
	tidy := func(x, unit float64) float64 {
		if math.Abs(x) < within*unit {
			return 0
		}
		return x
	}
	p = l.inData(p)
	return geom.V(tidy(p.X, l.unit.X), tidy(p.Y, l.unit.Y), tidy(p.Z, l.unit.Z))
}

// corners returns the corners of the facets with their normals, and each facet's three.
func (c *cutter) corners() (corners []corner, triangles []mesh.Triangle) {
	corners, triangles = make([]corner, 0, len(c.facets)*2/3), make([]mesh.Triangle, len(c.facets))
	latest := slices.Repeat([]int32{none}, len(c.vertices))
	for i, f := range c.facets {
		cross := c.cross(f.corners)
		for k, v := range f.corners {
			at := latest[v]
			for at != none && corners[at].face != f.face {
				at = corners[at].other
			}
			if at == none {
				at = int32(len(corners))
				corners = append(corners, corner{vertex: v, other: latest[v], face: f.face})
				latest[v] = at
			}
			corners[at].normal = corners[at].normal.Add(cross)
			triangles[i][k] = at
		}
	}
	for i := 0; i < len(corners) && (i%256 != 0 || c.ctx.Err() == nil); i++ {
		corners[i].normal = c.normalAt(corners[i])
	}
	return corners, triangles
}

// normalAt returns the field's own normal at a corner, on the side that its facets face, or else theirs.
func (c *cutter) normalAt(at corner) geom.Vector {
	rough, v := direction(at.normal), &c.vertices[at.vertex]
	if at.face >= mostFields {
		side := int(at.face - mostFields)
		return along(side/2, float64(side%2*2-1))
	}
	var normal geom.Vector
	switch p := c.probes[at.face]; {
	case v.blunt&(1<<at.face) == 0:
		normal = p.gradientAt(v.at)
	case v.flags&touching != 0:
		normal = p.gradientAt(v.at.Add(rough.Scale(0.05)))
	default:
		normal = p.normalOfJump(v.at, rough)
	}
	switch normal = direction(normal); {
	case normal == geom.Vector{}:
		return rough
	case normal.Dot(rough) < 0:
		return normal.Scale(-1)
	}
	return normal
}

// normalWithin returns the normal just inside a corner of a facet.
func (c *cutter) normalWithin(f facet, k int) geom.Vector {
	own := direction(c.cross(f.corners))
	if f.face >= mostFields {
		return own
	}
	at := func(k int) geom.Vector { return c.vertices[f.corners[k%3]].at }
	normal := direction(c.probes[f.face].gradientAt(at(k).Lerp(at(k+1).Lerp(at(k+2), 0.5), 0.3)))
	if agreement := normal.Dot(own); math.Abs(agreement) > 0.5 {
		return normal.Scale(agreement)
	}
	return own
}

// normalOfJump finds the sheet across which a field jumps at three close points, given a way out of it. It returns zero if that fails.
func (p *probe) normalOfJump(at, out geom.Vector) geom.Vector {
	const apart = 1e-3
	u := out.Perpendicular().Scale(apart)
	var points [3]geom.Vector
	for i, offset := range [3]geom.Vector{{}, u, out.Cross(u)} {
		in, beyond := at.Add(offset).Sub(out.Scale(8*apart)), at.Add(offset).Add(out.Scale(8*apart))
		if !(p.at(in) <= 0) || p.at(beyond) <= 0 {
			return geom.Vector{}
		}
		share, _ := root(-1, math.NaN(), 3e-4, func(t float64) float64 { return p.at(in.Lerp(beyond, t)) })
		points[i] = in.Lerp(beyond, share)
	}
	return points[1].Sub(points[0]).Cross(points[2].Sub(points[0]))
}

// cutSides returns the walls that cut the shape: those that close a solid, or have an open edge of a surface.
func (c *cutter) cutSides() (cut sides) {
	open := map[uint64]int{}
	for _, f := range c.facets {
		if f.face >= mostFields {
			cut[f.face-mostFields] = true
		}
		for k := 0; k < 3 && f.atWall && !c.solid; k++ {
			a, b := f.corners[k], f.corners[(k+1)%3]
			side := c.wallOf(c.vertices[a].planes.shared(c.vertices[b].planes))
			if side == none {
				continue
			}
			if _, twice := open[edgeKey(a, b)]; twice {
				delete(open, edgeKey(a, b))
			} else {
				open[edgeKey(a, b)] = side
			}
		}
	}
	for _, side := range open {
		cut[side] = true
	}
	return cut
}
