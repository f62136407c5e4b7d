package recipe

import (
	"cmp"
	"errors"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// asGraph returns a job whose function is the height of the top of a drawing's surfaces,
// so that paths and marks can be laid on data and on shapes.
func (j *job) asGraph(d *drawing.Drawing) (*job, error) {
	m := mesh.Merge(d.Meshes()...)
	b := m.Bounds()
	if size := b.Size(); len(m.Triangles) == 0 || size.X == 0 || size.Y == 0 {
		return nil, errors.New("a path, mark, constraint or Riemann sum needs a surface to lie on")
	}
	height, err := numeric.FromGo(newHeightIndex(m, b).at, PlaneVariables...)
	plan := scale.LimitsOf(b)
	return &job{ctx: j.ctx, recipe: new(Recipe), function: height, Settings: Settings{X: plan[0], Y: plan[1], Z: j.Z, Scales: j.Scales}}, err
}

// asPlane returns a job whose function is the plane of a flat plot, so that paths and marks can be laid on that.
func (j *job) asPlane(d *drawing.Drawing) *job {
	plane := &job{ctx: j.ctx, recipe: new(Recipe), function: zeroHeight(), Settings: Settings{X: j.X, Y: j.Y, Scales: j.Scales}}
	for axis, span := range [...]*scale.Span{&plane.X, &plane.Y} {
		own := cmp.Or(*span, d.Extent[axis], scale.LimitsOf(d.Bounds())[axis])
		if own.Lo < own.Hi {
			*span = own
		}
	}
	return plane
}

// A heightIndex sorts a mesh's triangles into the square cells of the plan that they reach.
type heightIndex struct {
	mesh   *mesh.Mesh
	bounds geom.Box
	side   int
	cells  [][]int32
}

func newHeightIndex(m *mesh.Mesh, bounds geom.Box) *heightIndex {
	h := &heightIndex{mesh: m, bounds: bounds, side: min(128, 1+int(math.Sqrt(float64(len(m.Triangles)))/4))}
	h.cells = make([][]int32, h.side*h.side)
	for i, t := range m.Triangles {
		a, b, c := m.Corners(t)
		left, bottom := h.cell(a.Min(b).Min(c))
		right, top := h.cell(a.Max(b).Max(c))
		for row := bottom; row <= top; row++ {
			for k := row*h.side + left; k <= row*h.side+right; k++ {
				h.cells[k] = append(h.cells[k], int32(i))
			}
		}
	}
	return h
}

func (h *heightIndex) cell(p geom.Vector) (column, row int) {
	at := p.Sub(h.bounds.Min).Div(h.bounds.Size()).Scale(float64(h.side))
	return min(max(int(at.X), 0), h.side-1), min(max(int(at.Y), 0), h.side-1)
}

// at returns the greatest height of the mesh above (x, y), or NaN if it has none.
func (h *heightIndex) at(x, y float64) float64 {
	const edge = -1e-9 // a point on an edge belongs to both its triangles, whatever the rounding
	top := math.NaN()
	column, row := h.cell(geom.V(x, y, 0))
	for _, i := range h.cells[row*h.side+column] {
		a, b, c := h.mesh.Corners(h.mesh.Triangles[i])
		pa, pb, pc := geom.P(a.X-x, a.Y-y), geom.P(b.X-x, b.Y-y), geom.P(c.X-x, c.Y-y)
		w := geom.V(pb.Cross(pc), pc.Cross(pa), pa.Cross(pb))
		w = w.Scale(1 / (w.X + w.Y + w.Z))
		if z := w.Dot(geom.V(a.Z, b.Z, c.Z)); min(w.X, w.Y, w.Z) >= edge && !(z <= top) {
			top = z
		}
	}
	return top
}
