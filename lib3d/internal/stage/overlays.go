package stage

import (
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Two meshes of one curved surface weave through each other, so that a patch laid on a sphere would be speckled.
// They are found by probes: a few vertices of each piece, which are tried against the triangles of the others.
const (
	probesPerPiece = 64
	sharedProbes   = 6  // so many of a piece's probes lie on another only if the two share some area
	mostOverlays   = 64 // pieces, which are the bits of a word
	probeCells     = 16 // along each axis
)

type probe struct {
	owner      int
	at, normal geom.Vector
	on         uint64 // the pieces that it lies on
}

type probeCell struct {
	owners uint64
	probes []*probe
}

// A probeGrid holds probes in coordinates that run from 0 to probeCells over the box.
type probeGrid struct {
	origin, scale geom.Vector
	probes        []*probe
	cells         [probeCells][probeCells][probeCells]probeCell
}

// stackOverlays finds the pieces that later ones lie on.
func (s *Stage) stackOverlays(ctx context.Context) {
	pieces := slices.DeleteFunc(slices.Clone(s.Pieces), func(p *Piece) bool { return !p.mayBeCurved() })
	if s.Flat || len(pieces) < 2 || len(pieces) > mostOverlays {
		return
	}
	bounds := s.Box.Bounds()
	grid := &probeGrid{origin: bounds.Min, scale: geom.V(probeCells, probeCells, probeCells).Div(bounds.Size())}
	for i, p := range pieces {
		grid.addProbes(i, p.Surfaces)
	}
	for i, p := range pieces {
		for _, surface := range p.Surfaces {
			if ctx.Err() == nil && hasNormals(surface) {
				grid.try(i, surface.Mesh)
			}
		}
	}
	for i, under := range slices.Backward(pieces) {
		for j := i + 1; j < len(pieces); j++ {
			if max(grid.count(i, j), grid.count(j, i)) >= sharedProbes {
				under.Overlays = max(under.Overlays, pieces[j].Overlays+1)
			}
		}
	}
}

func (p *Piece) mayBeCurved() bool {
	filled := p.Style.Rendering != drawing.Wireframe && p.Style.Rendering != drawing.Unseen
	return filled && p.Stock == nil && slices.ContainsFunc(p.Surfaces, hasNormals)
}

func hasNormals(s drawing.Surface) bool { return len(s.Mesh.Normals) > 0 }

func (g *probeGrid) place(p geom.Vector) geom.Vector  { return p.Sub(g.origin).Mul(g.scale) }
func (g *probeGrid) normal(n geom.Vector) geom.Vector { return n.Div(g.scale).Normalize() }

func cellOf(p geom.Vector) [3]uint8 {
	index := func(x float64) uint8 { return uint8(min(max(int(x), 0), probeCells-1)) }
	return [3]uint8{index(p.X), index(p.Y), index(p.Z)}
}

// addProbes takes corners of triangles, by golden steps so as not to fall in with the rows of a grid.
func (g *probeGrid) addProbes(owner int, surfaces []drawing.Surface) {
	for i := range probesPerPiece {
		surface := surfaces[i%len(surfaces)]
		m := surface.Mesh
		if !hasNormals(surface) || len(m.Triangles) == 0 {
			continue
		}
		_, share := math.Modf(float64(i) * math.Phi)
		corner := m.Triangles[int(share*float64(len(m.Triangles)))][0]
		p := &probe{owner: owner, at: g.place(m.Positions[corner]), normal: g.normal(m.Normals[corner])}
		c := cellOf(p.at)
		cell := &g.cells[c[0]][c[1]][c[2]]
		cell.owners |= 1 << owner
		cell.probes = append(cell.probes, p)
		g.probes = append(g.probes, p)
	}
}

// try marks the probes of other pieces that lie on a mesh.
func (g *probeGrid) try(owner int, m *mesh.Mesh) {
	cells := make([][3]uint8, len(m.Positions))
	for i, p := range m.Positions {
		cells[i] = cellOf(g.place(p))
	}
	for i, t := range m.Triangles {
		a, b, c := cells[t[0]], cells[t[1]], cells[t[2]]
		for x := min(a[0], b[0], c[0]); x <= max(a[0], b[0], c[0]); x++ {
			for y := min(a[1], b[1], c[1]); y <= max(a[1], b[1], c[1]); y++ {
				for z := min(a[2], b[2], c[2]); z <= max(a[2], b[2], c[2]); z++ {
					if cell := &g.cells[x][y][z]; cell.owners&^(1<<owner) != 0 {
						g.tryTriangle(owner, m, i, cell.probes)
					}
				}
			}
		}
	}
}

// tryTriangle marks the probes that lie where a triangle's surface does: between it and the tangent planes at its corners.
// A flat triangle leaves no room there, so planes keep their order however close they are.
func (g *probeGrid) tryTriangle(owner int, m *mesh.Mesh, triangle int, probes []*probe) {
	const parallel, rounding = 0.95, 1e-9
	t := m.Triangles[triangle]
	corners := [3]geom.Vector{g.place(m.Positions[t[0]]), g.place(m.Positions[t[1]]), g.place(m.Positions[t[2]])}
	area := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	for _, p := range probes {
		weights, over := weightsOver(p.at, &corners, area)
		if !over || p.owner == owner {
			continue
		}
		up := area.Normalize()
		aboveChord, aboveTangents := p.at.Sub(corners[0]).Dot(up), 0.0
		for i, corner := range corners {
			n := g.normal(m.Normals[t[i]])
			aboveTangents += math.Copysign(weights[i], n.Dot(up)) * p.at.Sub(corner).Dot(n)
		}
		if aboveChord*aboveTangents < 0 && math.Abs(aboveChord) > rounding && math.Abs(p.normal.Dot(up)) > parallel {
			p.on |= 1 << owner
		}
	}
}

// weightsOver returns the barycentric weights of a point's foot on a triangle, if that is inside it.
func weightsOver(p geom.Vector, corners *[3]geom.Vector, area geom.Vector) (weights [3]float64, over bool) {
	for i := range weights {
		weights[i] = corners[(i+1)%3].Sub(p).Cross(corners[(i+2)%3].Sub(p)).Dot(area) / area.Dot(area)
		if !(weights[i] >= 0) {
			return weights, false
		}
	}
	return weights, true
}

// count returns how many of one piece's probes lie on another.
func (g *probeGrid) count(owner, on int) (n int) {
	for _, p := range g.probes {
		if p.owner == owner && p.on&(1<<on) != 0 {
			n++
		}
	}
	return n
}
