package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// restoreCreases puts back the sharp edges and corners of an implicit surface, which marching cuts off.
// A mesh edge whose ends face different ways gets a vertex where their tangent planes meet, if the surface is there too.
func (e *extractor) restoreCreases() {
	const sharp = 0.87 // the cosine of 30°
	tops := map[[2]int32]int32{}
	top := func(a, b int32) int32 {
		if cosine := e.Normals[a].Dot(e.Normals[b]); cosine > sharp || cosine < -0.95 {
			return noVertex
		}
		key := [2]int32{min(a, b), max(a, b)}
		if _, ok := tops[key]; !ok {
			tops[key] = e.meeting(key[:]...)
		}
		return tops[key]
	}
	marched := e.Triangles
	e.Triangles = make([]mesh.Triangle, 0, len(marched))
	for _, t := range marched {
		e.divideAt(t, [3]int32{top(t[0], t[1]), top(t[1], t[2]), top(t[2], t[0])})
	}
}

// divideAt adds the parts of a triangle with a new vertex, or noVertex, on the side that follows each corner.
func (e *extractor) divideAt(t, tops [3]int32) {
	if min(tops[0], tops[1], tops[2]) != noVertex {
		tip := e.meeting(t[:]...)
		for k, corner := range t {
			if e.addTriangle(corner, tops[k], tops[(k+2)%3], false); tip != noVertex {
				e.addTriangle(tops[(k+2)%3], tops[k], tip, false)
			}
		}
		if tip == noVertex {
			e.addTriangle(tops[0], tops[1], tops[2], false)
		}
		return
	}
	for k := range t {
		a, b, c, ab, bc := t[k], t[(k+1)%3], t[(k+2)%3], tops[k], tops[(k+1)%3]
		if ab == noVertex || tops[(k+2)%3] != noVertex {
			continue
		}
		if e.addTriangle(a, ab, c, false); bc == noVertex {
			e.addTriangle(ab, b, c, false)
		} else {
			e.addTriangle(ab, b, bc, false)
			e.addTriangle(ab, bc, c, false)
		}
		return
	}
	e.Triangles = append(e.Triangles, t)
}

// meeting adds the nearest point at which the tangent planes of two or three vertices meet.
// It returns noVertex if that is far from them, at one of them, or off the surface.
func (e *extractor) meeting(vertices ...int32) int32 {
	size := e.box().Size()
	a, b, last := vertices[0], vertices[1], vertices[len(vertices)-1]
	origin := e.Positions[a].Lerp(e.Positions[b], 0.5)
	from := func(v int32) geom.Vector { return e.Positions[v].Sub(origin).Div(size) }
	na, nb, nc := e.Normals[a], e.Normals[b], e.Normals[last]
	heights := geom.V(na.Dot(from(a)), nb.Dot(from(b)), nc.Dot(from(last)))
	if len(vertices) == 2 {
		nc, heights.Z = na.Cross(nb), 0
	}
	offset := nb.Cross(nc).Scale(heights.X).Add(nc.Cross(na).Scale(heights.Y)).Add(na.Cross(nb).Scale(heights.Z)).Scale(1 / na.Dot(nb.Cross(nc)))
	p, reach := origin.Add(offset.Mul(size)), from(a).Length()+from(last).Length()
	if !(offset.Length() < 3*reach) || !e.box().Contains(p) || min(offset.Distance(from(a)), offset.Distance(from(b))) < 1e-5 {
		return noVertex
	}
	if !(math.Abs(e.at(p)) < 0.3*math.Abs(e.at(origin))) {
		return noVertex
	}
	e.Positions, e.Normals = append(e.Positions, p), append(e.Normals, geom.Vector{}) // finish gives it one for each side
	return int32(len(e.Positions) - 1)
}
