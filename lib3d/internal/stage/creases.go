package stage

import (
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// creaseCosine is that of the least angle between two faces at which their edge is drawn.
const creaseCosine = 0.99

// HasEdges reports whether a piece's creases, rims and outline are to be drawn.
func (p *Piece) HasEdges() bool { return p.Style.Edges || p.Edged }

// creasesOf returns the rims of a piece's surfaces and the edges at which they meet at an angle, as broken polylines.
// Each side of a crease has its own vertices, so only edges with a triangle on one side need be tried.
func (s *Stage) creasesOf(p *Piece) []geom.Vector {
	if !p.HasEdges() {
		return nil
	}
	type side struct {
		normals [2]geom.Vector // as they look in the box; zero if the surface has none
		color   color.NRGBA    // of a solid's face, which may meet another at no angle
		smooth  bool           // another side carries it on
	}
	var points mesh.PointSet
	var edges [][2]int32
	sides := map[[2]int32]*side{}
	stretch := s.Box.Bounds().Size().Div(s.Box.Sides)
	for _, surface := range p.Surfaces {
		m := surface.Mesh
		for _, edge := range m.Boundary() {
			ends := [2]int32{points.Add(m.Positions[edge[0]]), points.Add(m.Positions[edge[1]])}
			if ends[0] > ends[1] {
				ends, edge = [2]int32{ends[1], ends[0]}, [2]int32{edge[1], edge[0]}
			}
			own := new(side)
			for k := 0; k < 2 && len(m.Normals) > 0; k++ {
				own.normals[k] = m.Normals[edge[k]].Mul(stretch).Normalize()
			}
			if p.Edged && len(m.Colors) > 0 {
				own.color = m.Colors[edge[0]]
			}
			if other := sides[ends]; other != nil {
				// A grid's creases are accidents of its triangles.
				agreement := max(math.Abs(own.normals[0].Dot(other.normals[0])), math.Abs(own.normals[1].Dot(other.normals[1])))
				other.smooth = agreement > creaseCosine && own.color == other.color || surface.Rulings[0] != nil
			} else if ends[0] != ends[1] {
				sides[ends], edges = own, append(edges, ends)
			}
		}
	}
	neighbours := make([][]int32, len(points.Points()))
	for _, e := range edges {
		if !sides[e].smooth {
			neighbours[e[0]], neighbours[e[1]] = append(neighbours[e[0]], e[1]), append(neighbours[e[1]], e[0])
		}
	}
	return polylinesOf(points.Points(), neighbours)
}

// polylinesOf follows edges from corner to corner, so that dashes run evenly along each. It uses up the lists of neighbours.
func polylinesOf(points []geom.Vector, neighbours [][]int32) (lines []geom.Vector) {
	isCorner := make([]bool, len(points))
	for v, around := range neighbours {
		isCorner[v] = len(around) != 2
	}
	for _, fromCorners := range [2]bool{true, false} { // then the loops that have none
		for first := range neighbours {
			for isCorner[first] == fromCorners && len(neighbours[first]) > 0 {
				lines = append(lines, points[first])
				for v, start := int32(first), true; len(neighbours[v]) > 0 && (start || !isCorner[v]); start = false {
					next := neighbours[v][0]
					neighbours[v] = neighbours[v][1:]
					back := slices.Index(neighbours[next], v)
					neighbours[next] = slices.Delete(neighbours[next], back, back+1)
					lines, v = append(lines, points[next]), next
				}
				lines = append(lines, drawing.Break)
			}
		}
	}
	return lines
}
