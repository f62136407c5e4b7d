package recipe

import (
	"image"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// drawBoxes returns the outside of the boxes. Walls between neighbours cannot be seen, and would cost more to draw than all the rest.
// Those below zero have the opposite colour.
func (p *partition) drawBoxes() *drawing.Drawing {
	above, below := new(mesh.Mesh), new(mesh.Mesh)
	var edges []geom.Vector
	for k, height := range p.heights {
		if math.IsNaN(height) {
			continue
		}
		m, cell := above, image.Pt(k%p.columns, k/p.columns)
		if height < 0 {
			m = below
		}
		sides := p.sidesOf(cell)
		p.addBox(m, cell, sides, height)
		if max(p.columns, p.rows) <= maxOutlined {
			edges = p.appendEdges(edges, sides, height)
		}
	}
	d := &drawing.Drawing{Surfaces: []drawing.Surface{{Mesh: above, Faceted: true}}, Curves: []drawing.Curve{{Points: edges, Width: 1}}, Screens: true}
	if len(below.Triangles) > 0 {
		d.Surfaces = append(d.Surfaces, drawing.Surface{Mesh: below, Faceted: true, Opposite: true})
	}
	return d
}

// sidesOf returns a cell's outline anticlockwise, as the sides towards +x, +y, −x and −y. Arcs have several steps.
func (p *partition) sidesOf(cell image.Point) (sides [4][]geom.Point) {
	steps := 1
	if p.polar {
		steps = int(min(math.Ceil(p.plan.Size().Y/float64(p.rows)/0.05), 200))
	}
	column, row := float64(cell.X), float64(cell.Y)
	for k := range steps + 1 {
		share := float64(k) / float64(steps)
		sides[0] = append(sides[0], p.corner(column+1, row+share))
		sides[2] = append(sides[2], p.corner(column, row+1-share))
	}
	sides[1] = []geom.Point{sides[0][steps], sides[2][0]}
	sides[3] = []geom.Point{sides[2][steps], sides[0][0]}
	return sides
}

func (p *partition) addBox(m *mesh.Mesh, cell image.Point, sides [4][]geom.Point, height float64) {
	quad := func(corners ...geom.Vector) {
		n := int32(len(m.Positions))
		m.Positions = append(m.Positions, corners...)
		m.Triangles = append(m.Triangles, mesh.Triangle{n, n + 1, n + 2}, mesh.Triangle{n, n + 2, n + 3})
	}
	lo, hi := min(height, 0), max(height, 0)
	for k, last := 0, len(sides[0])-1; k < last; k++ {
		a, b, c, d := sides[0][k], sides[0][k+1], sides[2][last-k-1], sides[2][last-k]
		quad(p.place(a, hi), p.place(b, hi), p.place(c, hi), p.place(d, hi))
		quad(p.place(d, lo), p.place(c, lo), p.place(b, lo), p.place(a, lo))
	}
	for k, way := range [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		covered := 0.0
		if next := cell.Add(way); next.In(image.Rect(0, 0, p.columns, p.rows)) && !math.IsNaN(p.heights[next.Y*p.columns+next.X]) {
			covered = min(max(p.heights[next.Y*p.columns+next.X], lo), hi)
		}
		from, to := min(covered, height), max(covered, height)
		for i := 1; i < len(sides[k]) && from < to; i++ {
			a, b := sides[k][i-1], sides[k][i]
			quad(p.place(a, from), p.place(b, from), p.place(b, to), p.place(a, to))
		}
	}
}

func (p *partition) appendEdges(lines []geom.Vector, sides [4][]geom.Point, height float64) []geom.Vector {
	for _, side := range sides {
		for _, z := range [...]float64{0, height} {
			for _, at := range side {
				lines = append(lines, p.place(at, z))
			}
			lines = append(lines, drawing.Break)
		}
		lines = append(lines, p.place(side[0], 0), p.place(side[0], height), drawing.Break)
	}
	return lines
}
