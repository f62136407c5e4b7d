package sweep

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A Block is the solid between a graph and a level, on one side of that.
type Block struct {
	Top, Floor *mesh.Mesh
	Walls      []*mesh.Mesh // from corner to corner
}

// Under returns the solids between a graph and the plane z = level: one above it, one below, or both.
func Under(graph *mesh.Mesh, level float64) (blocks []Block) {
	bounds := graph.Bounds()
	// A solid must have some thickness everywhere, also in a file of float32, or its two sides would join.
	thinnest := 1e-6 * max(bounds.Max.Z-level, level-bounds.Min.Z, math.Abs(level)/4)
	above, below := bounds.Max.Z > level+thinnest, bounds.Min.Z < level-thinnest
	graph = facingUp(graph)
	for _, side := range [2]float64{1, -1} {
		if side > 0 && !above || side < 0 && !below {
			continue
		}
		top, edge := *graph, level+side*thinnest
		if above && below {
			half := geom.Box{Min: geom.V(1, 1, 1).Scale(math.Inf(-1)), Max: geom.V(1, 1, 1).Scale(math.Inf(1))}
			if side > 0 {
				half.Min.Z = edge
			} else {
				half.Max.Z = edge
			}
			clipped, _ := sample.ClipMesh(graph, nil, half)
			top = *clipped
		}
		top.Positions = list.Map(top.Positions, func(p geom.Vector) geom.Vector { return geom.V(p.X, p.Y, side*max(side*p.Z, side*edge)) })
		blocks = append(blocks, blockOf(&top, level, side, bounds.Size()))
	}
	return blocks
}

func facingUp(m *mesh.Mesh) *mesh.Mesh {
	area := 0.0
	for _, t := range m.Triangles {
		a, b, c := m.Corners(t)
		area += b.Sub(a).Cross(c.Sub(a)).Z
	}
	if area < 0 {
		return m.Flip()
	}
	return m
}

// blockOf closes a graph that faces up, and lies on one side of a level.
func blockOf(top *mesh.Mesh, level, side float64, size geom.Vector) Block {
	skin := (&mesh.Mesh{Positions: top.Positions, Triangles: top.Triangles}).Weld()
	foot := func(p geom.Vector) geom.Vector { return geom.V(p.X, p.Y, level) }
	floor := &mesh.Mesh{Positions: list.Map(skin.Positions, foot), Triangles: skin.Triangles}
	floor.Normals = slices.Repeat([]geom.Vector{{Z: 1}}, len(floor.Positions))
	b := Block{Top: top, Floor: floor.Flip()}
	plan := geom.P(size.X, size.Y)
	for _, loop := range loopsOf(skin.Boundary()) {
		inPlan := list.Map(loop, func(v int32) geom.Point { return geom.P(skin.Positions[v].X, skin.Positions[v].Y) })
		order := fromSharpest(inPlan, plan)
		for _, s := range stretchesOf(list.Map(order, func(i int) geom.Point { return inPlan[i] }), plan) {
			wall := new(mesh.Mesh)
			for k, n := range s.normals {
				p, normal := skin.Positions[loop[order[s.from+k]]], unitOr(geom.V(n.X, n.Y, 0))
				wall.Positions = append(wall.Positions, p, foot(p))
				wall.Normals = append(wall.Normals, normal.Scale(side), normal.Scale(side))
				if at := int32(2 * k); k > 0 {
					wall.Triangles = append(wall.Triangles, mesh.Triangle{at, at - 2, at - 1}, mesh.Triangle{at, at - 1, at + 1})
				}
			}
			b.Walls = append(b.Walls, wall)
		}
	}
	if side < 0 {
		return Block{b.Top.Flip(), b.Floor.Flip(), list.Map(b.Walls, (*mesh.Mesh).Flip)}
	}
	return b
}

// unitOr returns v at length 1, or some direction if it has none.
func unitOr(v geom.Vector) geom.Vector {
	v = v.Scale(1 / max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))).Normalize()
	if !v.Finite() {
		return geom.V(1, 0, 0)
	}
	return v
}

// loopsOf joins edges that follow each other.
func loopsOf(edges [][2]int32) (loops [][]int32) {
	next := make(map[int32][]int32, len(edges))
	for _, e := range edges {
		next[e[0]] = append(next[e[0]], e[1])
	}
	for _, e := range edges {
		var loop []int32
		for v := e[0]; len(next[v]) > 0; {
			onward := next[v]
			next[v] = onward[1:]
			loop, v = append(loop, v), onward[0]
		}
		if loop != nil {
			loops = append(loops, loop)
		}
	}
	return loops
}
