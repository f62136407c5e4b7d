package sample

import (
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A wall is one side of a box.
type wall struct {
	axis    int
	at      float64
	outward float64 // 1 or −1
}

func wallsOf(box geom.Box) []wall {
	var walls []wall
	for axis := range 3 {
		walls = append(walls, wall{axis, box.Min.Component(axis), -1}, wall{axis, box.Max.Component(axis), 1})
	}
	return walls
}

// beyond returns how far outside the wall p is.
func (w wall) beyond(p geom.Vector) float64 { return (p.Component(w.axis) - w.at) * w.outward }

// onto moves p into the wall.
func (w wall) onto(p geom.Vector) geom.Vector { return p.WithComponent(w.axis, w.at) }

// fraction returns how far along the way from in to out the wall is.
func (w wall) fraction(in, out geom.Vector) float64 {
	return w.beyond(in) / (w.beyond(in) - w.beyond(out))
}

// trim returns the parts of triangles that are not outside. It asks cross once for the vertex at which
// each edge leaves, which may be the edge's inner end.
func trim(triangles []mesh.Triangle, outside func(int32) bool, cross func(in, out int32) int32) []mesh.Triangle {
	crossings := map[[2]int32]int32{}
	crossing := func(in, out int32) int32 {
		v, ok := crossings[[2]int32{in, out}]
		if !ok {
			v = cross(in, out)
			crossings[[2]int32{in, out}] = v
		}
		return v
	}
	kept := make([]mesh.Triangle, 0, len(triangles))
	for _, t := range triangles {
		out := [3]bool{outside(t[0]), outside(t[1]), outside(t[2])}
		if out == [3]bool{} {
			kept = append(kept, t)
			continue
		}
		corners := make([]int32, 0, 4)
		for k, a := range t {
			switch next := (k + 1) % 3; {
			case !out[k] && out[next]:
				corners = append(corners, a, crossing(a, t[next]))
			case !out[k]:
				corners = append(corners, a)
			case !out[next]:
				corners = append(corners, crossing(t[next], a))
			}
		}
		for k := 2; k < len(corners); k++ {
			if a, b, c := corners[0], corners[k-1], corners[k]; a != b && b != c && c != a {
				kept = append(kept, mesh.Triangle{a, b, c})
			}
		}
	}
	return kept
}

// ClipMesh returns the part of m inside box, whose sides may be infinite, and the values at its vertices.
// Values may be nil. If all of m is inside, it returns its arguments.
func ClipMesh(m *mesh.Mesh, values []float64, box geom.Box) (*mesh.Mesh, []float64) {
	bounds := m.Bounds()
	if bounds.Empty() || box.Contains(bounds.Min) && box.Contains(bounds.Max) {
		return m, values
	}
	c := valuedMesh{mesh.Mesh{
		Positions: slices.Clip(m.Positions), Normals: slices.Clip(m.Normals),
		Colors: slices.Clip(m.Colors), UVs: slices.Clip(m.UVs), Triangles: m.Triangles,
	}, slices.Clip(values)}
	for _, w := range wallsOf(box) {
		if w.beyond(bounds.Min) <= 0 && w.beyond(bounds.Max) <= 0 {
			continue
		}
		outside := func(i int32) bool { return !(w.beyond(c.Positions[i]) <= 0) }
		c.Triangles = trim(c.Triangles, outside, func(in, out int32) int32 { return c.cross(w, in, out) })
	}
	return c.compact()
}

type valuedMesh struct {
	mesh.Mesh
	values []float64
}

// cross adds the vertex at which an edge meets a wall.
func (m *valuedMesh) cross(w wall, in, out int32) int32 {
	t := w.fraction(m.Positions[in], m.Positions[out])
	if !(t > 0) {
		return in
	}
	m.Positions = append(m.Positions, w.onto(m.Positions[in].Lerp(m.Positions[out], t)))
	if len(m.Normals) > 0 {
		m.Normals = append(m.Normals, m.Normals[in].Lerp(m.Normals[out], t).Normalize())
	}
	if len(m.Colors) > 0 {
		a, b := m.Colors[in], m.Colors[out]
		mix := func(a, b uint8) uint8 { return uint8(lerp(float64(a), float64(b), t) + 0.5) }
		m.Colors = append(m.Colors, color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)})
	}
	if len(m.UVs) > 0 {
		a, b := m.UVs[in], m.UVs[out]
		m.UVs = append(m.UVs, mesh.UV{U: a.U + (b.U-a.U)*float32(t), V: a.V + (b.V-a.V)*float32(t)})
	}
	if len(m.values) > 0 {
		m.values = append(m.values, lerp(m.values[in], m.values[out], t))
	}
	return int32(len(m.Positions) - 1)
}

func (m *valuedMesh) compact() (*mesh.Mesh, []float64) {
	used := renumber(m.Triangles, len(m.Positions))
	return &mesh.Mesh{
		Positions: pick(m.Positions, used), Normals: pick(m.Normals, used),
		Colors: pick(m.Colors, used), UVs: pick(m.UVs, used), Triangles: m.Triangles,
	}, pick(m.values, used)
}

// renumber makes triangles count only the vertices that they use, and returns the old number of each.
func renumber(triangles []mesh.Triangle, vertices int) []int32 {
	numbers, used := make([]int32, vertices), make([]int32, 0, vertices)
	for k := range triangles {
		for corner, i := range triangles[k] {
			if numbers[i] == 0 {
				used = append(used, i)
				numbers[i] = int32(len(used))
			}
			triangles[k][corner] = numbers[i] - 1
		}
	}
	return used
}

func pick[T any](all []T, indices []int32) []T {
	if len(all) == 0 {
		return nil
	}
	picked := make([]T, len(indices))
	for k, i := range indices {
		picked[k] = all[i]
	}
	return picked
}

// A Line is a piece of a curve, with a value for each point or for none.
type Line struct {
	Points []geom.Vector
	Values []float64
}

// ClipLine returns the pieces of a line inside box, whose sides may be infinite.
// A point that is not finite breaks the line.
func ClipLine(line Line, box geom.Box) []Line {
	lines := []Line{line}
	for _, w := range wallsOf(box) {
		var inside []Line
		for _, l := range lines {
			inside = append(inside, l.clip(w)...)
		}
		lines = inside
	}
	return lines
}

func (l Line) clip(w wall) []Line {
	outside := func(p geom.Vector) bool { return !p.Finite() || w.beyond(p) > 0 }
	if !slices.ContainsFunc(l.Points, outside) {
		return []Line{l}
	}
	var pieces []Line
	var piece Line
	add := func(p geom.Vector, from, to int, t float64) {
		piece.Points = append(piece.Points, p)
		if l.Values != nil {
			piece.Values = append(piece.Values, lerp(l.Values[from], l.Values[to], t))
		}
	}
	addCrossing := func(in, out int) {
		if out >= 0 && out < len(l.Points) && l.Points[out].Finite() && outside(l.Points[out]) {
			t := w.fraction(l.Points[in], l.Points[out])
			add(w.onto(l.Points[in].Lerp(l.Points[out], t)), in, out, t)
		}
	}
	for i, p := range l.Points {
		if outside(p) {
			continue
		}
		addCrossing(i, i-1)
		add(p, i, i, 0)
		addCrossing(i, i+1)
		if i+1 == len(l.Points) || outside(l.Points[i+1]) {
			if len(piece.Points) > 1 {
				pieces = append(pieces, piece)
			}
			piece = Line{}
		}
	}
	return pieces
}

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
