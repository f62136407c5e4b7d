package raster

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/gridmesh"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A fine net has many triangles to a pixel. A block of its cells is drawn as two triangles if every
// vertex in it lies on those to within coarseError, so no spike, crease or ripple that could show is lost.
const (
	blockCells  = 4
	coarseError = 1.0 / 8 // pixels
	// coarseShades bounds the error in height as a share of a colour map, for a surface that looks flat.
	coarseShades = 1.0 / 512
	leastFineNet = 1 << 17 // vertices
)

// A fineNet is a mesh whose vertices form rows, with two triangles in each cell.
type fineNet struct {
	*mesh.Mesh
	columns, rows int
	// flat tells, for each block, whether two triangles can stand for it.
	flat                    []bool
	blockColumns, blockRows int
}

// coarsened returns a surface that looks the same with far fewer triangles, or source if there is none.
func (v *view) coarsened(ctx context.Context, source scene.Surface) (scene.Surface, error) {
	n, ok := asNet(source.Mesh)
	if !ok || source.Values != nil || source.VertexColors || source.Texture != nil {
		return source, nil
	}
	gauge := newGauge(v.camera.Projection(source.Model), source.Ramp)
	known := gridmesh.Known(n.Triangles)
	var kept atomic.Int64
	var irregular atomic.Bool
	err := parallel.For(ctx, n.blockRows, func(row int) {
		if 4*int(kept.Load()) > len(n.flat) {
			return
		}
		flat, count := n.flat[row*n.blockColumns:][:n.blockColumns], 0
		for column := range flat {
			if flat[column] = gauge.isFlat(n, n.block(column, row)); !flat[column] {
				count++
			}
		}
		kept.Add(int64(count))
		if !known && !n.regular(n.block(0, row)) {
			irregular.Store(true)
		}
	})
	if err == nil && 4*int(kept.Load()) <= len(n.flat) && !irregular.Load() {
		source.Mesh, err = n.coarse(ctx, &v.coarseSlots)
	}
	return source, err
}

// asNet guesses the length of the rows from the first cell. regular checks the rest.
func asNet(m *mesh.Mesh) (*fineNet, bool) {
	if len(m.Positions) < leastFineNet || len(m.Triangles) < 2 {
		return nil, false
	}
	columns := int(max(slices.Max(m.Triangles[0][:]), slices.Max(m.Triangles[1][:]))) - 1
	rows := len(m.Positions) / max(columns, 1)
	if columns*rows != len(m.Positions) || 2*(columns-1)*(rows-1) != len(m.Triangles) {
		return nil, false
	}
	n := &fineNet{Mesh: m, columns: columns, rows: rows, blockColumns: (columns-2)/blockCells + 1, blockRows: (rows-2)/blockCells + 1}
	n.flat = make([]bool, n.blockColumns*n.blockRows)
	return n, true
}

// A block is the vertices from column left to right and from row bottom to top.
type block struct{ left, bottom, right, top int }

func (n *fineNet) block(column, row int) block {
	left, bottom := column*blockCells, row*blockCells
	return block{left, bottom, min(left+blockCells, n.columns-1), min(bottom+blockCells, n.rows-1)}
}

// regular reports whether each cell in the rows of a block is split along one of its diagonals.
func (n *fineNet) regular(b block) bool {
	columns, wrong := int32(n.columns), int32(0)
	for j := b.bottom; j < b.top; j++ {
		cells, low := n.Triangles[2*j*(n.columns-1):][:2*(n.columns-1)], int32(j*n.columns)
		for ; len(cells) >= 2; cells, low = cells[2:], low+1 {
			s, t := &cells[0], &cells[1]
			// Either way the six corners add up to three times those of a diagonal.
			wrong |= s[0] + s[1] + s[2] + t[0] + t[1] + t[2] - 3*(2*low+columns+1) | (s[0]-low)&^1
		}
	}
	return wrong == 0
}

// A gauge measures a vertex's distance from where it would be drawn, as a share of what is allowed.
type gauge struct {
	scene.Projection
	weights   geom.Vector // for each axis of the model, where there is no perspective
	perHeight float64
}

func newGauge(projection scene.Projection, ramp *scene.Ramp) *gauge {
	g := &gauge{Projection: projection}
	for axis, m := 0, &projection.ToCamera; axis < 3; axis++ {
		g.weights = g.weights.WithComponent(axis, geom.V(m[0][axis], m[1][axis], m[2][axis]).Length()/coarseError)
	}
	if ramp != nil && ramp.High != ramp.Low {
		g.perHeight = 1 / (coarseShades * math.Abs(ramp.High-ramp.Low))
	}
	return g
}

func (g *gauge) isFlat(n *fineNet, b block) bool {
	width, height := b.right-b.left, b.top-b.bottom
	first := b.bottom*n.columns + b.left
	low, high := n.Positions[first], n.Positions[first+height*n.columns+width]
	distance := 1 - g.ToCamera.Apply(low).Z*g.Convergence
	if width < 2 || height < 2 || !(distance > 0.25) {
		return false
	}
	weights := g.weights.Scale(1 / distance)
	weights.Z = max(weights.Z, g.perHeight)
	// The diagonal from low to high parts the block. These are the steps within the triangles below and above it.
	right, up := n.Positions[first+width], n.Positions[first+height*n.columns]
	perColumn, perRow := 1/float64(width), 1/float64(height)
	acrossBelow, upBelow := right.Sub(low).Scale(perColumn), high.Sub(right).Scale(perRow)
	acrossAbove, upAbove := high.Sub(up).Scale(perColumn), up.Sub(low).Scale(perRow)
	for j := range height + 1 {
		row, diagonal := n.Positions[first+j*n.columns:][:width+1], j*width/height+1
		if !onLine(row[:diagonal], low.Add(upAbove.Scale(float64(j))), acrossAbove, weights) ||
			!onLine(row[diagonal:], low.Add(upBelow.Scale(float64(j))).Add(acrossBelow.Scale(float64(diagonal))), acrossBelow, weights) {
			return false
		}
	}
	return true
}

// onLine reports whether points lie at even steps from a start, each to within 1 by the weights.
func onLine(points []geom.Vector, start, step, weights geom.Vector) bool {
	for i := range points {
		if miss := points[i].Sub(start).Mul(weights); !(miss.Dot(miss) <= 1) {
			return false
		}
		start = start.Add(step)
	}
	return true
}
