package lib3d

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

const (
	maxBoxes = 100_000
	// maxOutlined is the most boxes each way whose edges leave room to see their faces.
	maxOutlined = 50
)

// Riemann draws nx by ny boxes, up to 100,000, from z = 0 to the newest graph's height at the middle of each cell.
// Their signed volume is written under the plot, and RiemannSum returns it. Cells whose middle Where drops get no box.
func (f *Figure) Riemann(nx, ny int) *Figure {
	if min(nx, ny) < 1 || float64(nx)*float64(ny) > maxBoxes {
		return f.failf("Riemann(%d, %d): the number of boxes runs from 1 to %d", nx, ny, maxBoxes)
	}
	boxes := part{style: style{color: &color.NRGBA{0xff, 0xb0, 0x5c, 255}}, draw: func(j *job, _ *drawing) (*drawing, error) {
		var boxes []*mesh.Mesh
		var edges []geom.Vector
		var sum float64
		undefined, err := j.cellMiddles(nx, ny, func(p geom.Vector, cell geom.Point) {
			sum += p.Z * cell.X * cell.Y
			box := geom.BoxOf(geom.V(p.X-cell.X/2, p.Y-cell.Y/2, 0), geom.V(p.X+cell.X/2, p.Y+cell.Y/2, p.Z))
			if boxes = append(boxes, mesh.Box(box)); max(nx, ny) <= maxOutlined {
				edges = appendBoxEdges(edges, box)
			}
		})
		d := &drawing{surfaces: []surface{{mesh: mesh.Merge(boxes...)}}, curves: []curve{{points: edges, width: 1}}, sum: &sum}
		if undefined > 0 {
			d.notes = []string{fmt.Sprintf("the Riemann sum leaves out %d cells in whose middle the function is undefined", undefined)}
		}
		return d, err
	}}
	// A translucent graph is hard to make out among the boxes without its rim.
	return f.onGraph("Riemann", boxes).restylePlot(func(s *style) { s.rim = true })
}

func appendBoxEdges(lines []geom.Vector, box geom.Box) []geom.Vector {
	corners := box.Corners()
	for i, corner := range corners {
		for bit := 1; bit < 8; bit <<= 1 {
			if i&bit == 0 {
				lines = append(lines, corner, corners[i|bit], scene.Break)
			}
		}
	}
	return lines
}

// RiemannSum returns the signed volume of the boxes that Riemann drew last. It is NaN if the figure has none, or a mistake.
func (f *Figure) RiemannSum() float64 {
	sum := math.NaN()
	if err := f.eachStage(host.Context(), func(s *stage) {
		for _, p := range s.pieces {
			sum = *cmp.Or(p.sum, &sum)
		}
	}); err != nil {
		return math.NaN()
	}
	return sum
}
