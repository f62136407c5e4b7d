package recipe

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/implicit"
)

// Implicit returns the surface on which a function of x, y and z is zero.
func Implicit(fn Function) *Recipe {
	return &Recipe{
		Name: "surface " + fn.String(), Subject: OfLevel, Function: fn, Reads: readsLimits &^ ReadsScales,
		Hints: drawing.Hints{Shape: drawing.Formed}, where: fn.Variables, draw: drawImplicit,
	}
}

func drawImplicit(j *job) (*drawing.Drawing, error) {
	r, err := implicit.Surface(j.ctx, j.function, j.implicitOptions())
	if err != nil {
		return nil, err
	}
	d := j.drawMeshed(r)
	d.Tint = drawing.ByHeight
	d.Curves = curvesOf(r.Lines, 0)
	if r.Points != nil {
		d.Dots = []drawing.Dots{{Points: r.Points}}
	}
	return d, nil
}

// implicitOptions returns the job's settings for meshing an equation or a condition.
func (j *job) implicitOptions() implicit.Options {
	o := implicit.Options{Box: j.spaceExtent().Box(), Samples: j.Samples, Where: j.where, Uncut: j.Uncut}
	for axis, limit := range j.limits() {
		o.Free[axis] = !limit.Set
	}
	return o
}

// surfaceBox returns a box that just holds what an implicit surface's job draws. It is empty if that is nothing.
func (j *job) surfaceBox() geom.Box {
	return implicit.SurfaceBox(j.ctx, j.function, j.implicitOptions())
}

// drawMeshed returns the drawing of a meshed surface or solid. With nothing to frame, its axes span the box that was searched.
func (j *job) drawMeshed(r *implicit.Result) *drawing.Drawing {
	d := &drawing.Drawing{Notes: r.Notes, Extent: j.limits()}
	d.Surfaces = []drawing.Surface{{Mesh: r.Mesh, Lattice: drawing.LatticeXYZ, Samples: j.Samples}}
	if len(r.Mesh.Triangles) == 0 && r.Lines == nil && j.spaceExtent().Box().Union(geom.BoxOf(r.Points...)) == j.spaceExtent().Box() {
		d.Extent = j.spaceExtent()
	}
	return d
}
