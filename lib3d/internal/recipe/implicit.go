package recipe

import (
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
)

// Implicit returns the surface on which a function of x, y and z is zero.
func Implicit(fn Function) *Recipe {
	return &Recipe{
		Name: "surface " + fn.String(), Subject: OfLevel, Function: fn, Reads: readsLimits &^ ReadsScales,
		Hints: drawing.Hints{Shape: drawing.Formed}, where: fn.Variables, draw: drawImplicit,
	}
}

func drawImplicit(j *job) (*drawing.Drawing, error) {
	s, err := sample.Implicit(j.ctx, j.function, j.spaceOptions())
	if err != nil {
		return nil, err
	}
	d := j.drawSampled(s, drawing.LatticeXYZ)
	d.Surfaces[0].Faceted = false
	if len(s.Mesh.Triangles) == 0 {
		d.Extent = j.spaceExtent()
	}
	return d, nil
}
