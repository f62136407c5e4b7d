package drawing

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// maxTiled is the most rulings each way at which tiles are still several pixels wide.
const maxTiled = 300

// Tiled returns a drawing of heights on a grid as a level rectangle round each, so that none is blended with
// its neighbours. Any other drawing, and a grid that has been cut between its nodes, stays as it is.
func (d *Drawing) Tiled() *Drawing {
	if len(d.Surfaces) != 1 {
		return d
	}
	s := d.Surfaces[0]
	xs, ys := s.Rulings[0], s.Rulings[1]
	if len(xs) < 2 || len(ys) < 2 || max(len(xs), len(ys)) > maxTiled {
		return d
	}
	nodes := slices.Clip(s.Mesh.Positions)
	for _, lone := range d.Dots {
		nodes = append(nodes, lone.Points...)
	}
	room := &mesh.Mesh{Positions: make([]geom.Vector, 0, 4*len(nodes)), Triangles: make([]mesh.Triangle, 0, 2*len(nodes))}
	tiles := Surface{Mesh: room, Faceted: true, Graph: true}
	done := make([]bool, len(xs)*len(ys))
	for v, p := range nodes {
		i, onColumn := slices.BinarySearch(xs, p.X)
		j, onRow := slices.BinarySearch(ys, p.Y)
		if !onColumn || !onRow || done[j*len(xs)+i] || !p.Finite() {
			continue
		}
		done[j*len(xs)+i] = true
		tiles.AddRectangle(geom.Rect{Min: geom.P(border(xs, i), border(ys, j)), Max: geom.P(border(xs, i+1), border(ys, j+1))}, p.Z)
		if v < len(s.Values) {
			tiles.Values = append(tiles.Values, slices.Repeat(s.Values[v:v+1], 4)...)
		}
	}
	if s.Values != nil && len(tiles.Values) != len(tiles.Mesh.Positions) {
		return d
	}
	tiles.Bounds = tiles.Mesh.Bounds()
	out := *d
	out.Surfaces = []Surface{tiles}
	out.Curves, out.Dots = nil, nil
	for axis, rulings := range s.Rulings {
		fractional := slices.ContainsFunc(rulings, func(at float64) bool { return at != math.Trunc(at) })
		if !fractional && out.Scales[axis].Marks == scale.Round {
			out.Scales[axis].Marks = scale.Whole
		}
		out.Extent[axis] = scale.LimitsOf(tiles.Bounds)[axis]
	}
	return &out
}

// border returns where the tile of the i-th ruling starts: half way from the one before.
func border(rulings []float64, i int) float64 {
	switch last := len(rulings) - 1; i {
	case 0:
		return rulings[0] - (rulings[1]-rulings[0])/2
	case last + 1:
		return rulings[last] + (rulings[last]-rulings[last-1])/2
	}
	return rulings[i-1]/2 + rulings[i]/2
}

// AddRectangle adds a level rectangle at a height to the surface's mesh.
func (s *Surface) AddRectangle(r geom.Rect, z float64) {
	m := s.Mesh
	n := int32(len(m.Positions))
	for _, corner := range r.Corners() {
		m.Positions = append(m.Positions, geom.V(corner.X, corner.Y, z))
	}
	m.Triangles = append(m.Triangles, mesh.Triangle{n, n + 1, n + 2}, mesh.Triangle{n, n + 2, n + 3})
}
