package lib3d

import (
	"fmt"
	"slices"
	"strings"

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

// AxesAtOrigin replaces the box by arrows through the origin.
func (f *Figure) AxesAtOrigin() *Figure {
	return f.editSpace(func(s *stage.Space) { s.AtOrigin = true })
}

// LogZ puts z on a logarithmic scale. Whatever has z ≤ 0 is left out, with a note.
func (f *Figure) LogZ() *Figure { return f.logAxis(2) }

// LogX puts x on a logarithmic scale. Whatever has x ≤ 0 is left out, with a note.
// A function then runs over [0.01, 100] unless X says otherwise.
func (f *Figure) LogX() *Figure { return f.logAxis(0) }

// LogY puts y on a logarithmic scale. Whatever has y ≤ 0 is left out, with a note.
func (f *Figure) LogY() *Figure { return f.logAxis(1) }

// TicksOfPi marks axes in fractions and multiples of π. They are named "x", "y" or "z";
// with no name they are those of the variables: x on a flat plot, and otherwise x and y.
func (f *Figure) TicksOfPi(axes ...string) *Figure {
	return f.edit(func(g *Figure) error {
		if len(axes) > 0 {
			return g.markAxes("TicksOfPi", scale.OfPi, axes...)
		}
		if len(g.layers) > 0 && g.layers[0].Recipe.Hints.Flat {
			return g.markAxes("TicksOfPi", scale.OfPi, "x")
		}
		return g.markAxes("TicksOfPi", scale.OfPi, "x", "y")
	})
}

// TicksOfDates marks axes with dates and times in UTC, whose values are seconds since 1970, as Time.Unix gives them.
// They are named "x", "y" or "z", and with no name it is x. A table's columns of dates have such ticks already.
func (f *Figure) TicksOfDates(axes ...string) *Figure {
	if len(axes) == 0 {
		axes = []string{"x"}
	}
	return f.edit(func(g *Figure) error { return g.markAxes("TicksOfDates", scale.Dates, axes...) })
}

func (f *Figure) markAxes(method string, marks scale.Marks, names ...string) error {
	for _, name := range names {
		axis := slices.Index(recipe.SpaceVariables, strings.ToLower(name))
		if axis < 0 {
			return fmt.Errorf(`%s(%q): an axis is "x", "y" or "z"`, method, name)
		}
		f.space.Scales[axis].Marks = marks
	}
	return nil
}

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
