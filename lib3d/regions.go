package lib3d

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Region draws the solid in which a condition on x, y and z holds, such as "x^2 + y^2 <= z <= 4". It may use r, theta, rho and phi.
// Along axes with no range, the box grows to hold what is bounded. The solid is watertight, its edges are drawn, and each face has a colour.
func Region(condition string) *Figure {
	return newFigure(recipe.Region(recipe.Formulas(numeric.Condition, recipe.SpaceVariables, condition)))
}

// RegionFunc is Region for a Go function, which reports whether a point is inside.
func RegionFunc(inside func(x, y, z float64) bool) *Figure {
	return newFigure(recipe.Region(recipe.GoFunction(inside, recipe.SpaceVariables...)))
}

// Revolve draws the solid that the region between y = curve and y = 0 sweeps round the x axis. The curve is a formula in x, whose range X sets.
// With a second curve, the region lies between the two. About chooses another axis.
//
//	lib3d.Revolve("x", "x^2").X(0, 1).About("y")
func Revolve(curve string, second ...string) *Figure {
	if len(second) > 1 {
		return failed(errors.New("Revolve: the region lies under one curve, or between two"))
	}
	return newFigure(recipe.Revolution(recipe.Formulas(numeric.Value, []string{"x"}, append([]string{curve}, second...)...)))
}

// RevolveFunc is Revolve for Go functions, which give y for each x.
func RevolveFunc(curve func(x float64) float64, second ...func(x float64) float64) *Figure {
	fn := recipe.GoFunction(curve, "x")
	switch len(second) {
	case 0:
	case 1:
		fn = fn.Beside(second[0])
	default:
		return failed(errors.New("RevolveFunc: the region lies under one curve, or between two"))
	}
	return newFigure(recipe.Revolution(fn))
}

// About sets the axis of the newest Revolve: "x", "y", or a line beside one, such as "y = -1" or "x = 2".
// For "y" and its like, X runs from 0 to 3 unless it is set, and must lie on one side of the line.
func (f *Figure) About(axis string) *Figure {
	line, err := recipe.ParseAxis(axis)
	if err != nil {
		return f.failf("About(%q): %w", axis, err)
	}
	const needs = "About needs a solid of revolution, from Revolve; RotateX and its like turn any layer"
	g := f.editData(recipe.ReadsAxis, needs, func(l *recipe.Layer) error {
		l.Axis = line
		return nil
	})
	if !line.Upright {
		return g
	}
	// The usual view would show only the solid's base.
	return g.adjust(func(g *Figure) {
		g.camera = g.camera.Or(compose.Camera{From: &compose.Angles{Azimuth: 40, Elevation: 22}})
	})
}

// Discs slices the newest Revolve across its axis into discs or washers, each as wide as the solid at its middle.
// The solid itself stays as a faint guide. The legend and RiemannSum give their volume.
func (f *Figure) Discs(count int) *Figure { return f.rings("Discs", count, recipe.Discs) }

// Shells is Discs for cylindrical shells round the axis, each as long as the solid at its middle radius.
func (f *Figure) Shells(count int) *Figure { return f.rings("Shells", count, recipe.Shells) }

func (f *Figure) rings(method string, count int, part func(count int) recipe.Part) *Figure {
	if count < 1 || count > recipe.MostRings {
		return f.failf("%s(%d): the count runs from 1 to %d", method, count, recipe.MostRings)
	}
	needs := method + " needs a solid of revolution, from Revolve; Riemann draws the boxes under a graph"
	g := f.onNewest(isOf(recipe.OfRevolution), needs, always(part(count)))
	return g.restylePlot(func(s *drawing.Style) {
		s.Guide = true
		s.Color = cmp.Or(s.Color, new(colormap.Face(0)))
		if !s.OpacitySet {
			s.Transparency = 0.82
		}
	})
}

// Edges draws the creases and rims of the newest surface, and the outline of its curved faces. DashHidden then dashes those behind it.
func (f *Figure) Edges() *Figure { return f.restyleSurface(func(s *drawing.Style) { s.Edges = true }) }

// Shadow draws what the newest plot covers of a coordinate plane, "xy", "xz" or "yz", as seen squarely.
// If the plot passes through the plane, which would hide the shadow, that falls on the side of the box instead.
func (f *Figure) Shadow(plane string) *Figure {
	letters := []rune(strings.ToLower(plane))
	slices.Sort(letters)
	axis := slices.Index([]string{"yz", "xz", "xy"}, string(letters))
	if axis < 0 {
		return f.failf(`Shadow(%q): the plane is "xy", "xz" or "yz"`, plane)
	}
	inSpace := func(r *recipe.Recipe) bool { return r.Subject != recipe.OfText && !r.Hints.Flat }
	return f.onNewest(inSpace, "Shadow needs a plot in space; FillTo shades what is under a flat curve", always(recipe.Shadow(axis)))
}
