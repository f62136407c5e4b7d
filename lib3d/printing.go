package lib3d

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/stage"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Solid closes the graph that f shows into a watertight solid for 3D printing: walls drop from its rims
// to a flat base, which lies thickness below its lowest point. A figure that is watertight already stays as it is.
func (f *Figure) Solid(thickness float64) *Figure {
	if !(thickness > 0) || !scale.Finite(thickness) {
		return f.failf("Solid(%g): the base's thickness must be positive and finite; FillTo(0) makes the solid between a graph and z = 0", thickness)
	}
	ctx := host.Context()
	return f.remade("Solid", func(m *mesh.Mesh, g *Figure) (*mesh.Mesh, error) {
		g.space.Sides, g.space.Equal = f.space.Sides, f.space.Equal
		solid, err := m.Close(ctx, m.Bounds().Min.Z-thickness)
		if err != nil && ctx.Err() == nil && m.Watertight() {
			return m, nil
		}
		return solid, err
	})
}

// Fit stretches the surfaces that f shows to fill the box from the origin to (width, depth, height):
// in millimetres, for a 3D printer. A side of 0 keeps its proportion to the first side that is given.
func (f *Figure) Fit(width, depth, height float64) *Figure {
	sides := []float64{width, depth, height}
	if !scale.Finite(sides...) || slices.Min(sides) < 0 || slices.Max(sides) == 0 {
		return f.failf("%s: the sides must be finite and not negative, and one must be positive", phrase.Call("Fit", sides...))
	}
	return f.remade("Fit", func(m *mesh.Mesh, g *Figure) (*mesh.Mesh, error) {
		g.space.Equal, g.look.AxisNames = true, [3]*string{}
		box := m.Bounds()
		var factors [3]float64
		for axis, side := range sides {
			if side > 0 {
				factors[axis] = side / box.Size().Component(axis)
			}
			if !scale.Finite(factors[axis]) {
				return nil, fmt.Errorf("the figure is flat in %c, so it cannot be stretched that way", "xyz"[axis])
			}
		}
		first := cmp.Or(factors[:]...)
		stretch := geom.Scale(geom.V(cmp.Or(factors[0], first), cmp.Or(factors[1], first), cmp.Or(factors[2], first)))
		return m.Transform(stretch.Mul(geom.Translate(box.Min.Scale(-1)))), nil
	})
}

// remade returns a figure with f's look and camera, whose one layer is a mesh made from the surfaces that f shows.
func (f *Figure) remade(method string, remake func(shown *mesh.Mesh, g *Figure) (*mesh.Mesh, error)) *Figure {
	s, err := f.stage(host.Context())
	if f != nil && f.panels != nil {
		err = fmt.Errorf("%s: a Row or Gallery has no one space; use one of its figures", method)
	}
	if err != nil {
		return f.fail(err)
	}
	m, err := f.surfacesShown()
	g := f.clone()
	g.space = stage.Space{Keyed: f.space.Keyed}
	if err == nil {
		m, err = remake(m, g)
	}
	if err != nil {
		return f.failf("%s: %w", method, err)
	}
	solid := recipe.Mesh("solid", m, s.Notes)
	if s.Pieces[0].Shape == drawing.Stretchy {
		solid.Hints.Shape = drawing.Stretchy // a graph keeps the proportions in which it was shown
	}
	made := newFigure(solid)
	made.space, made.look, made.camera = g.space, g.look, g.camera
	return made
}
