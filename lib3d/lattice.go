package lib3d

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// maxFollowed is the most grid lines each way that a line drawing takes from the samples. More would run together.
const maxFollowed = 101

// rule returns the mesh lines and rims that a piece's style asks for, as broken polylines.
func (s *stage) rule(p *piece) []geom.Vector {
	lined := p.style.rendering != shaded || p.style.meshLines != [2]int{}
	var lines []geom.Vector
	for _, surface := range p.surfaces {
		switch {
		case lined && surface.lattice == latticeEdges:
			lines = appendEdges(lines, surface.mesh)
		case lined:
			lines = s.appendLattice(appendRim(lines, surface), p, surface)
		case p.style.rim:
			lines = appendRim(lines, surface)
		}
	}
	return lines
}

func (s *stage) appendLattice(lines []geom.Vector, p *piece, surface surface) []geom.Vector {
	directions := 2
	if surface.lattice == latticeXYZ {
		directions = 3
	}
	for direction := range directions {
		values := s.latticeValues(p.layer, surface, direction)
		if len(values) == 0 {
			continue
		}
		lo, hi := slices.Min(values), slices.Max(values)
		if surface.lattice == latticeUV {
			lo, hi = 0, 1
		} else if !p.layer.transformed() && direction < 2 {
			lo, hi = p.limits[direction].or(lo, hi)
		}
		lines = appendCurves(lines, slices.Concat(sample.Levels(surface.mesh, values, p.rulings(surface, direction, lo, hi))...))
	}
	return lines
}

func appendCurves(lines []geom.Vector, curves [][]geom.Vector) []geom.Vector {
	points := 0
	for _, c := range curves {
		points += len(c) + 1
	}
	lines = slices.Grow(lines, points)
	for _, c := range curves {
		lines = append(append(lines, c...), scene.Break)
	}
	return lines
}

// latticeValues returns one of each vertex's own coordinates, as they were before the layer was moved.
func (s *stage) latticeValues(l *layer, surface surface, direction int) []float64 {
	if surface.lattice == latticeUV {
		return mappedSlice(surface.mesh.UVs, func(uv mesh.UV) float64 { return float64([2]float32{uv.U, uv.V}[direction]) })
	}
	if back, ok := l.matrix.Inverse(); ok {
		return mappedSlice(surface.mesh.Positions, func(p geom.Vector) float64 { return back.Apply(s.toData(p)).Component(direction) })
	}
	return mappedSlice(surface.mesh.Positions, func(p geom.Vector) float64 { return p.Component(direction) })
}

// rulings returns the values between lo and hi at which to draw lines.
func (p *piece) rulings(surface surface, direction int, lo, hi float64) []float64 {
	cells := p.style.meshLines[min(direction, 1)]
	if cells == 0 && direction < 2 && surface.rulings[direction] != nil && len(surface.rulings[direction]) <= maxFollowed {
		return surface.rulings[direction]
	}
	if samples := p.layer.samples[direction]; cells == 0 && samples > 0 && samples <= maxFollowed && p == p.plot {
		cells = samples - 1
	}
	cells = cmp.Or(cells, [...]int{latticeXY: 40, latticeUV: [3]int{36, 18}[direction], latticeXYZ: 16}[surface.lattice])
	values := make([]float64, cells-1)
	for i := range values {
		values[i] = lo + (hi-lo)*float64(i+1)/float64(cells)
	}
	return values
}

// appendRim adds the edges with a triangle on one side, joined where they follow each other.
// Seams and creases count, since their vertices are doubled, except in a grid, whose creases are accidents of its triangles.
func appendRim(lines []geom.Vector, s surface) []geom.Vector {
	m, rim := s.mesh, s.mesh.Boundary()
	if s.rulings[0] != nil {
		edges := map[[2]geom.Vector]bool{}
		for _, e := range rim {
			edges[[2]geom.Vector{m.Positions[e[0]], m.Positions[e[1]]}] = true
		}
		rim = slices.DeleteFunc(rim, func(e [2]int32) bool { return edges[[2]geom.Vector{m.Positions[e[1]], m.Positions[e[0]]}] })
	}
	next := make(map[int32][]int32, len(rim))
	for _, e := range rim {
		next[e[0]] = append(next[e[0]], e[1])
	}
	for _, e := range rim {
		v := e[0]
		if len(next[v]) == 0 {
			continue
		}
		for lines = append(lines, m.Positions[v]); len(next[v]) > 0; {
			from := v
			v, next[from] = next[from][0], next[from][1:]
			lines = append(lines, m.Positions[v])
		}
		lines = append(lines, scene.Break)
	}
	return lines
}

// appendEdges adds each edge once, except those inside a flat face.
func appendEdges(lines []geom.Vector, m *mesh.Mesh) []geom.Vector {
	m = (&mesh.Mesh{Positions: m.Positions, Triangles: m.Triangles}).Weld()
	type side struct {
		ends     uint64
		triangle int
	}
	sides := make([]side, 0, 3*len(m.Triangles))
	for i, t := range m.Triangles {
		for k, a := range t {
			b := t[(k+1)%3]
			sides = append(sides, side{uint64(min(a, b))<<32 | uint64(max(a, b)), i})
		}
	}
	slices.SortFunc(sides, func(a, b side) int { return cmp.Compare(a.ends, b.ends) })
	normal := func(s side) geom.Vector { return m.FaceNormal(m.Triangles[s.triangle]) }
	for len(sides) > 0 {
		n := 1
		for n < len(sides) && sides[n].ends == sides[0].ends {
			n++
		}
		if n != 2 || math.Abs(normal(sides[0]).Dot(normal(sides[1]))) < 1-1e-9 {
			lines = append(lines, m.Positions[sides[0].ends>>32], m.Positions[uint32(sides[0].ends)], scene.Break)
		}
		sides = sides[n:]
	}
	return lines
}

// outline returns the curves along which a smooth surface turns away from the camera.
// Without them, a line drawing of a round thing has no edge.
func outline(m *mesh.Mesh, model geom.Matrix, camera scene.Camera) []geom.Vector {
	back, ok := model.Inverse()
	if len(m.Normals) == 0 || !ok {
		return nil
	}
	eye, sight := back.Apply(camera.Eye), back.Direction(camera.Eye.Sub(camera.Target))
	facing := make([]float64, len(m.Normals))
	for i, n := range m.Normals {
		if !camera.Parallel {
			sight = eye.Sub(m.Positions[i])
		}
		facing[i] = n.Dot(sight)
	}
	return appendCurves(nil, sample.Levels(m, facing, []float64{0})[0])
}
