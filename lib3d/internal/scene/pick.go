package scene

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Pick finds the nearest point of a surface under a pixel of the view. It returns that point in
// the coordinates of its mesh, and the index of the surface, which is -1 if there is none.
func (v *View) Pick(pixel geom.Point) (point geom.Vector, surface int) {
	surface = -1
	nearest := math.Inf(-1)
	for i, s := range v.Surfaces {
		projection := v.Camera.Projection(s.Model)
		toRay := projection.toRay(pixel)
		for _, t := range s.Mesh.Triangles {
			a, b, c := s.Mesh.Corners(t)
			weights, ok := crossing(toRay.Apply(a), toRay.Apply(b), toRay.Apply(c))
			if !ok {
				continue
			}
			hit := a.Add(b.Sub(a).Scale(weights.Y)).Add(c.Sub(a).Scale(weights.Z))
			if seen := projection.ToCamera.Apply(hit); seen.Z > nearest && projection.Near().Distance(seen) >= 0 {
				point, surface, nearest = hit, i, seen.Z
			}
		}
	}
	return point, surface
}

// toRay maps the model to a space whose z axis is the line of sight through pixel.
func (p *Projection) toRay(pixel geom.Point) geom.Matrix {
	x, y := pixel.X-p.Center.X, p.Center.Y-pixel.Y
	return geom.Matrix{{1, 0, x * p.Convergence, -x}, {0, 1, y * p.Convergence, -y}, {0, 0, 1, 0}}.Mul(p.ToCamera)
}

// crossing returns the weights of a, b and c at the point where the z axis meets their triangle.
func crossing(a, b, c geom.Vector) (geom.Vector, bool) {
	w := geom.V(b.X*c.Y-b.Y*c.X, c.X*a.Y-c.Y*a.X, a.X*b.Y-a.Y*b.X)
	w = w.Scale(1 / (w.X + w.Y + w.Z))
	return w, w.X >= 0 && w.Y >= 0 && w.Z >= 0 && w.Finite()
}
