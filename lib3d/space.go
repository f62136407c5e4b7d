package lib3d

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// Equal gives all three axes one scale, so that a sphere looks round. Shapes have it by default.
func (f *Figure) Equal() *Figure {
	return f.editSpace(func(s *stage.Space) { s.Equal, s.Sides = true, geom.Vector{} })
}

// Aspect sets the proportions of the box, whatever the ranges. A graph's default is 1, 1, 0.68.
func (f *Figure) Aspect(x, y, z float64) *Figure {
	if !scale.Finite(x, y, z) || min(x, y, z) <= 0 || min(x, y, z) < 1e-6*max(x, y, z) {
		return f.failf("Aspect(%g, %g, %g): the sides must be positive, and within a million times each other", x, y, z)
	}
	return f.editSpace(func(s *stage.Space) { s.Equal, s.Sides = false, geom.V(x, y, z).Scale(1/max(x, y, z)) })
}

// AxesAtOrigin replaces the box by three arrows through the origin.
func (f *Figure) AxesAtOrigin() *Figure {
	return f.editSpace(func(s *stage.Space) { s.AtOrigin = true })
}

// LogZ puts z on a logarithmic scale. Whatever has z ≤ 0 is left out, with a note.
func (f *Figure) LogZ() *Figure { return f.logAxis(2) }

func (f *Figure) logAxis(axis int) *Figure {
	return f.edit(func(g *Figure) error {
		g.space.Scales[axis].Log = true
		for i := range g.layers {
			g.layers[i].Scales[axis].Log = true
			g.layers[i].Changed(recipe.ReadsScales)
		}
		return nil
	})
}

func (f *Figure) editSpace(change func(*stage.Space)) *Figure {
	return f.edit(func(g *Figure) error {
		change(&g.space)
		return nil
	})
}
