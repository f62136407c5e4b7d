package drawing

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Skin returns the surfaces as one mesh of positions alone, joined along seams that only rounding keeps open.
func (d *Drawing) Skin() *mesh.Mesh {
	merged := mesh.Merge(d.Meshes()...)
	skin := (&mesh.Mesh{Positions: merged.Positions, Triangles: merged.Triangles}).Weld()
	bounds := skin.Bounds()
	grain := 1e-7 * bounds.Size().Length()
	// The offset keeps round numbers, on which seams lie, away from the edges of cells.
	cellOf := func(p geom.Vector) geom.Vector {
		at := p.Sub(bounds.Min).Scale(1 / grain)
		return geom.V(math.Floor(at.X+0.377), math.Floor(at.Y+0.377), math.Floor(at.Z+0.377))
	}
	first := map[geom.Vector]geom.Vector{}
	joined := &mesh.Mesh{Positions: append([]geom.Vector(nil), skin.Positions...), Triangles: skin.Triangles}
	for _, edge := range skin.Boundary() {
		p := skin.Positions[edge[0]]
		if known, ok := first[cellOf(p)]; ok {
			joined.Positions[edge[0]] = known
		} else {
			first[cellOf(p)] = p
		}
	}
	if len(first) == 0 {
		return skin
	}
	return joined.Weld()
}

// InsideOut reports whether the surfaces are closed, and face inwards.
func (d *Drawing) InsideOut() bool {
	skin := d.Skin()
	if len(skin.Triangles) == 0 {
		return false
	}
	// The two sides of a seam may have been divided differently, so a rim does not show that the surface is open.
	// One that is closed encloses the same volume as seen from any point, and has no rim that encloses an area.
	size := skin.Bounds().Size().Length()
	return volumeOf(skin) < 0 && !encloses(skin, 1e-4*size*size)
}

func volumeOf(m *mesh.Mesh) (volume float64) {
	middle := m.Bounds().Center()
	for _, t := range m.Triangles {
		a, b, c := m.Corners(t)
		volume += a.Sub(middle).Dot(b.Sub(middle).Cross(c.Sub(middle))) / 6
	}
	return volume
}

// encloses reports whether any loop of a mesh's rim goes round more than a small area.
func encloses(m *mesh.Mesh, small float64) bool {
	next := map[int32][]int32{}
	rim := m.Boundary()
	for _, edge := range rim {
		next[edge[0]] = append(next[edge[0]], edge[1])
	}
	for _, edge := range rim {
		var area geom.Vector
		start := m.Positions[edge[0]]
		for v := edge[0]; len(next[v]) > 0; {
			onward := next[v][0]
			next[v] = next[v][1:]
			area = area.Add(m.Positions[v].Sub(start).Cross(m.Positions[onward].Sub(start)))
			v = onward
		}
		if area.Length()/2 > small {
			return true
		}
	}
	return false
}

// Runs returns the unbroken polylines among points. They share its memory.
func Runs(points []geom.Vector) (runs [][]geom.Vector) {
	for from, to := 0, 0; from < len(points); from = to + 1 {
		to = from
		for to < len(points) && points[to].Finite() {
			to++
		}
		if to > from {
			runs = append(runs, points[from:to])
		}
	}
	return runs
}
