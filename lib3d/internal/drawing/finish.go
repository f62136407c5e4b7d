package drawing

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// SmoothBelow is the number of triangles past which they are about as small as pixels, and need no normals.
const SmoothBelow = 400_000

// Finished returns d with the bounds and normals of its surfaces.
func (d *Drawing) Finished() *Drawing {
	out := *d
	out.Surfaces = slices.Clone(d.Surfaces)
	for i := range out.Surfaces {
		s := &out.Surfaces[i]
		if s.Bounds == (geom.Box{}) {
			s.Bounds = s.Mesh.Bounds()
		}
		triangles := len(s.Mesh.Triangles)
		if len(s.Mesh.Normals) == 0 && !s.Faceted && triangles > 0 && triangles < SmoothBelow {
			s.Mesh = s.smoothed(d.Shape)
		}
	}
	return &out
}

// smoothed finds normals and creases as they will look in the box, to which a stretchy surface is fitted.
// Stretching by powers of two leaves the positions exact.
func (s *Surface) smoothed(shape Shape) *mesh.Mesh {
	crease := float64(mesh.DefaultCrease)
	if s.Values != nil {
		crease = 180 // copies no vertex, so the values still match
	}
	if shape != Stretchy {
		return s.Mesh.Smooth(crease)
	}
	power := func(side float64) float64 {
		_, exponent := math.Frexp(side)
		return math.Ldexp(1, exponent)
	}
	size := s.Bounds.Size()
	sides := geom.V(power(size.X), power(size.Y), power(size.Z))
	fitted := s.Mesh.Transform(geom.Scale(geom.V(1, 1, 1).Div(sides)))
	return fitted.Smooth(crease).Transform(geom.Scale(sides))
}
