package mesh

import (
	"cmp"
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Transform returns m mapped by matrix. The outside stays outside, even in a mirror.
func (m *Mesh) Transform(matrix geom.Matrix) *Mesh {
	out := *m
	out.Positions = mapped(m.Positions, matrix.Apply)
	normals := matrix.Normals()
	out.Normals = mapped(m.Normals, func(n geom.Vector) geom.Vector { return normals.Direction(n).Normalize() })
	if matrix.Determinant() < 0 {
		return out.Flip()
	}
	return &out
}

// Flip returns m inside out: each triangle and normal faces the other way.
func (m *Mesh) Flip() *Mesh {
	out := *m
	out.Triangles = mapped(m.Triangles, func(t Triangle) Triangle { return Triangle{t[0], t[2], t[1]} })
	out.Normals = mapped(m.Normals, func(n geom.Vector) geom.Vector { return n.Scale(-1) })
	return &out
}

// Drape returns m with texture coordinates that lay an image over box like a map, with its top towards +y.
func (m *Mesh) Drape(box geom.Box) *Mesh {
	out, size := *m, box.Size()
	width, depth := cmp.Or(size.X, 1), cmp.Or(size.Y, 1)
	out.UVs = mapped(m.Positions, func(p geom.Vector) UV {
		return UV{float32((p.X - box.Min.X) / width), float32((p.Y - box.Min.Y) / depth)}
	})
	return &out
}

// Clone returns a copy of m that shares nothing with it.
func (m *Mesh) Clone() *Mesh {
	return &Mesh{slices.Clone(m.Positions), slices.Clone(m.Triangles), slices.Clone(m.Normals), slices.Clone(m.Colors), slices.Clone(m.UVs)}
}

// Merge returns one mesh that holds all the parts. It has normals or texture coordinates
// if every part has, and colours if any part has: the others are white.
func Merge(parts ...*Mesh) *Mesh {
	if len(parts) == 1 {
		return parts[0]
	}
	vertices, triangles := 0, 0
	for _, part := range parts {
		vertices, triangles = vertices+len(part.Positions), triangles+len(part.Triangles)
	}
	out := &Mesh{Positions: make([]geom.Vector, 0, vertices), Triangles: make([]Triangle, 0, triangles)}
	for _, part := range parts {
		first := int32(len(out.Positions))
		if len(part.Colors) > 0 {
			out.whitenUncolored()
		}
		out.Positions = append(out.Positions, part.Positions...)
		out.Normals = append(out.Normals, part.Normals...)
		out.Colors = append(out.Colors, part.Colors...)
		out.UVs = append(out.UVs, part.UVs...)
		for _, t := range part.Triangles {
			out.Triangles = append(out.Triangles, Triangle{first + t[0], first + t[1], first + t[2]})
		}
	}
	if len(out.Colors) > 0 {
		out.whitenUncolored()
	}
	if len(out.Normals) != len(out.Positions) {
		out.Normals = nil
	}
	if len(out.UVs) != len(out.Positions) {
		out.UVs = nil
	}
	return out
}

func (m *Mesh) whitenUncolored() {
	for len(m.Colors) < len(m.Positions) {
		m.Colors = append(m.Colors, color.NRGBA{255, 255, 255, 255})
	}
}

// Compact returns m without the vertices that no triangle uses.
func (m *Mesh) Compact() *Mesh {
	numbers := make([]int32, len(m.Positions)) // one more than the new index, so that 0 is "unused"
	for _, t := range m.Triangles {
		numbers[t[0]], numbers[t[1]], numbers[t[2]] = 1, 1, 1
	}
	sources := make([]int32, 0, len(m.Positions))
	for v, used := range numbers {
		if used != 0 {
			sources = append(sources, int32(v))
			numbers[v] = int32(len(sources))
		}
	}
	if len(sources) == len(m.Positions) {
		return m
	}
	return m.gather(sources, mapped(m.Triangles, func(t Triangle) Triangle {
		return Triangle{numbers[t[0]] - 1, numbers[t[1]] - 1, numbers[t[2]] - 1}
	}))
}

// gather returns a mesh of the given triangles whose vertex i is a copy of m's vertex sources[i].
func (m *Mesh) gather(sources []int32, triangles []Triangle) *Mesh {
	return &Mesh{
		Positions: picked(m.Positions, sources),
		Triangles: triangles,
		Normals:   picked(m.Normals, sources),
		Colors:    picked(m.Colors, sources),
		UVs:       picked(m.UVs, sources),
	}
}

func picked[T any](values []T, indices []int32) []T {
	if len(values) == 0 {
		return nil
	}
	return mapped(indices, func(i int32) T { return values[i] })
}

func mapped[From, To any](values []From, f func(From) To) []To {
	if len(values) == 0 {
		return nil
	}
	out := make([]To, len(values))
	for i, value := range values {
		out[i] = f(value)
	}
	return out
}
