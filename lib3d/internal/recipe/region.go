package recipe

import (
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/implicit"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Region returns the solid in which a condition on x, y and z holds.
func Region(fn Function) *Recipe {
	draw := func(j *job) (*drawing.Drawing, error) { return j.drawRegion(j.function, j.implicitOptions()) }
	form := func(j *job, plot *drawing.Drawing) form {
		f := solidForm(plot, j.boxRound(plot, 3), j.function, j.where)
		f.free = [3]bool{!j.X.Set, !j.Y.Set, !j.Z.Set}
		return f
	}
	return &Recipe{
		Name: "solid " + fn.String(), Subject: OfRegion, Function: fn, Reads: readsLimits &^ ReadsScales,
		Hints: drawing.Hints{Shape: drawing.Formed}, where: fn.Variables, draw: draw, form: form,
	}
}

func (j *job) drawRegion(inside *numeric.Func, o implicit.Options) (*drawing.Drawing, error) {
	r, err := implicit.Solid(j.ctx, inside, o)
	if err != nil {
		return nil, err
	}
	faces := slices.Compact(slices.Sorted(slices.Values(r.Faces)))
	if len(faces) > 1 {
		r.Mesh.Colors = list.Map(r.Faces, func(face int) color.NRGBA { return colormap.Face(slices.Index(faces, face)) })
	}
	d := j.drawMeshed(r)
	d.Edged, d.Endless = true, r.Endless
	return d, nil
}

// solidForm returns that of the solid in a box where some conditions hold, which may be nil.
func solidForm(plot *drawing.Drawing, box geom.Box, conditions ...*numeric.Func) form {
	return form{dimension: 3, inside: numeric.All(present(conditions...)...), box: box, endless: plot.Endless}
}

// sidesOf returns functions that are all at most zero where a condition holds. Those of its set are the smoothest, if it has no alternatives.
func sidesOf(condition *numeric.Func) []*numeric.Func {
	const most = 16
	if set := condition.Set(most); set.Logic.Parts == nil && !set.Logic.Either {
		return set.Margins
	}
	return condition.Inequalities()
}

// solidFace returns a mesh as the nth face of a solid, in the colour that tells it from the others.
func solidFace(m *mesh.Mesh, n int, lattice drawing.Lattice) drawing.Surface {
	return drawing.Surface{Mesh: allIn(m, colormap.Face(n)), Lattice: lattice, Faceted: true}
}

func allIn(m *mesh.Mesh, c color.NRGBA) *mesh.Mesh {
	colored := *m
	colored.Colors = slices.Repeat([]color.NRGBA{c}, len(m.Positions))
	return &colored
}
