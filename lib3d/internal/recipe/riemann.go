package recipe

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// RiemannSum names the reading of the boxes that Riemann draws.
const RiemannSum = "Riemann sum"

// maxOutlined is the most boxes each way whose edges leave room to see their faces.
const maxOutlined = 50

var boxColor = color.NRGBA{0xff, 0xb0, 0x5c, 255}

// Riemann returns nx by ny boxes from z = 0 to a graph's height at the middle of each cell.
func Riemann(nx, ny int) Part {
	draw := func(j *job, _ *drawing.Drawing) (*drawing.Drawing, error) { return drawBoxes(j, nx, ny) }
	return Part{Style: drawing.Style{Color: &boxColor}, above: true, draw: draw}
}

func drawBoxes(j *job, nx, ny int) (*drawing.Drawing, error) {
	var tops, edges []geom.Vector
	var cell geom.Point
	var sum float64
	undefined, err := j.cellMiddles(nx, ny, func(p geom.Vector, size geom.Point) {
		tops = append(tops, p)
		cell = size
		sum += p.Z * size.X * size.Y
		if max(nx, ny) <= maxOutlined {
			edges = appendBoxEdges(edges, geom.BoxOf(geom.V(p.X-cell.X/2, p.Y-cell.Y/2, 0), geom.V(p.X+cell.X/2, p.Y+cell.Y/2, p.Z)))
		}
	})
	d := &drawing.Drawing{
		Surfaces: []drawing.Surface{{Mesh: skin(tops, cell), Faceted: true}},
		Curves:   []drawing.Curve{{Points: edges, Width: 1}},
		Reading:  &drawing.Reading{Name: RiemannSum, Value: sum},
		Screens:  true,
	}
	if undefined > 0 {
		d.Notes = []string{fmt.Sprintf("the Riemann sum leaves out %d cells in whose middle the function is undefined", undefined)}
	}
	return d, err
}

// skin returns the outside of boxes on a grid of cells, given the middles of their tops.
// Walls between neighbours cannot be seen, and would cost more to draw than all the rest.
func skin(tops []geom.Vector, cell geom.Point) *mesh.Mesh {
	index := func(p geom.Vector) image.Point {
		return image.Pt(int(math.Round((p.X-tops[0].X)/cell.X)), int(math.Round((p.Y-tops[0].Y)/cell.Y)))
	}
	heights := make(map[image.Point]float64, len(tops))
	for _, p := range tops {
		heights[index(p)] = p.Z
	}
	m := new(mesh.Mesh)
	quad := func(corners ...geom.Vector) {
		n := int32(len(m.Positions))
		m.Positions = append(m.Positions, corners...)
		m.Triangles = append(m.Triangles, mesh.Triangle{n, n + 1, n + 2}, mesh.Triangle{n, n + 2, n + 3})
	}
	for _, p := range tops {
		at, lo, hi := index(p), min(p.Z, 0), max(p.Z, 0)
		corner := func(k int, z float64) geom.Vector {
			offset := [...]geom.Point{{X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}, {X: -0.5, Y: -0.5}}[k%4]
			return geom.V(tops[0].X+(float64(at.X)+offset.X)*cell.X, tops[0].Y+(float64(at.Y)+offset.Y)*cell.Y, z)
		}
		quad(corner(0, hi), corner(1, hi), corner(2, hi), corner(3, hi))
		quad(corner(3, lo), corner(2, lo), corner(1, lo), corner(0, lo))
		for k, side := range [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			if covered := min(max(heights[at.Add(side)], lo), hi); covered != p.Z {
				from, to := min(covered, p.Z), max(covered, p.Z)
				quad(corner(k, from), corner(k+1, from), corner(k+1, to), corner(k, to))
			}
		}
	}
	return m
}

func appendBoxEdges(lines []geom.Vector, box geom.Box) []geom.Vector {
	corners := box.Corners()
	for i, corner := range corners {
		for bit := 1; bit < 8; bit <<= 1 {
			if i&bit == 0 {
				lines = append(lines, corner, corners[i|bit], drawing.Break)
			}
		}
	}
	return lines
}
