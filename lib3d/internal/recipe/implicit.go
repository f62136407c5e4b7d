package recipe

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/implicit"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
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
	d.Curves = curvesOf(j.beside(r.Mesh.Bounds(), r.Lines), 0)
	if r.Points != nil {
		d.Dots = []drawing.Dots{{Points: r.Points}}
	}
	return d, nil
}

// beside returns lone lines, with those that have no end cut off a little way from a surface, which they would otherwise dwarf.
func (j *job) beside(surface geom.Box, lines [][]geom.Vector) (shown [][]geom.Vector) {
	if surface.Empty() {
		return lines
	}
	near, searched := scale.LimitsOf(surface), j.spaceExtent()
	room := 0.4 * max(surface.Size().X, surface.Size().Y, surface.Size().Z)
	for axis, limit := range j.limits() {
		near[axis] = cmp.Or(limit, scale.Between(near[axis].Lo-room, near[axis].Hi+room))
	}
	atWall := func(p geom.Vector) bool {
		return slices.ContainsFunc([]int{0, 1, 2}, func(axis int) bool {
			own := searched[axis]
			return !j.limits()[axis].Set && min(math.Abs(p.Component(axis)-own.Lo), math.Abs(p.Component(axis)-own.Hi)) < 0.01*(own.Hi-own.Lo)
		})
	}
	for _, line := range lines {
		pieces := sample.ClipLine(sample.Line{Points: line}, near.Box())
		if len(pieces) == 0 || !atWall(line[0]) && !atWall(line[len(line)-1]) {
			pieces = []sample.Line{{Points: line}}
		}
		shown = append(shown, list.Map(pieces, func(piece sample.Line) []geom.Vector { return piece.Points })...)
	}
	return shown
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
