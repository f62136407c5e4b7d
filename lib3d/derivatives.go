package lib3d

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// The highest orders of a Taylor polynomial, in one variable and in two.
const (
	maxTaylorOrder   = maxOrder
	maxTaylorOrder2D = 12
)

var (
	isCurve    = isOf(recipe.OfCurve, recipe.OfFlatCurve, recipe.OfFlatPolar, recipe.OfFlatGraph)
	isAnyGraph = isOf(recipe.OfGraph, recipe.OfFlatGraph)
)

const (
	needsCurve = " needs a curve with a parameter, from Curve, Curve2D, Polar2D or Plot2D"
	needsGraph = " needs the graph of a function, from Plot or Plot2D"
)

// TangentLine draws the line that touches the newest curve, and the point where it does: above x on a Plot2D,
// at x and y on an Implicit2D, and elsewhere at a value of the parameter. It is an error if the curve has no tangent there.
func (f *Figure) TangentLine(at ...float64) *Figure {
	const needs = "TangentLine needs a curve, from Plot2D, Curve, Curve2D, Polar2D or Implicit2D; TangentPlane touches a surface"
	suits := func(r *recipe.Recipe) bool { return isCurve(r) || r.Subject == recipe.OfFlatLevel }
	return f.onNewest(suits, needs, func(l *recipe.Layer) (recipe.Part, error) {
		l.Focus(at...)
		switch variables := l.Recipe.Function.Variables; {
		case len(at) != len(variables):
			return recipe.Part{}, fmt.Errorf("%s: give the point's %s", phrase.Call("TangentLine", at...), strings.Join(variables, " and "))
		case l.Recipe.Subject == recipe.OfFlatLevel:
			return recipe.LevelTangent(geom.V(at[0], at[1], 0)), nil
		case l.Recipe.Subject == recipe.OfFlatGraph:
			return recipe.TangentLine(at[0]), nil
		}
		return recipe.CurveTangent(at[0]), nil
	})
}

// Frame draws the newest curve's tangent T, normal N and, in space, binormal B, at a value of its parameter, which for
// a Plot2D is x. They are unit vectors, unless the curve is so large or so small that they must be drawn to its scale.
func (f *Figure) Frame(t float64) *Figure {
	return f.onNewest(isCurve, "Frame"+needsCurve, focused(recipe.Frame(t), t))
}

// Osculating draws the circle that best fits the newest curve at a value of its parameter, and writes its radius under the plot.
// It is an error where the curve is straight.
func (f *Figure) Osculating(t float64) *Figure {
	return f.onNewest(isCurve, "Osculating"+needsCurve, focused(recipe.Osculating(t), t))
}

// TangentPlaneAt draws a patch of the plane that touches the newest surface, of any kind, at a point of it, and the normal there.
// The point may be off the surface by as much as three figures leave. It is an error at a tip or on an edge.
func (f *Figure) TangentPlaneAt(x, y, z float64) *Figure {
	at, err := vectorOf("TangentPlaneAt", []float64{x, y, z})
	if err != nil {
		return f.fail(err)
	}
	isSurface := func(r *recipe.Recipe) bool { return !r.Subject.Accompanies() && !isCurve(r) }
	return f.onNewest(isSurface, "TangentPlaneAt needs a surface; TangentLine touches a curve", focused(recipe.TangentPlaneAt(at), x, y, z))
}

// Taylor draws the newest graph's Taylor polynomial of an order about a point, which is x and y, or on a Plot2D x.
// The order may be 12, or 30 on a Plot2D. A surface turns translucent, unless Opacity has been set.
//
//	lib3d.Plot("exp(x)*cos(y)").Taylor(2, 0, 0)
func (f *Figure) Taylor(order int, about ...float64) *Figure {
	call := phrase.Call("Taylor", slices.Insert(slices.Clone(about), 0, float64(order))...)
	about = slices.Clone(about)
	return f.onNewest(isAnyGraph, "Taylor"+needsGraph, func(l *recipe.Layer) (recipe.Part, error) {
		variables, highest := l.Recipe.Function.Variables, maxTaylorOrder
		if len(variables) == 2 {
			highest = maxTaylorOrder2D
			l.Restyle(0, recipe.Veil)
		}
		switch {
		case len(about) != len(variables):
			return recipe.Part{}, fmt.Errorf("%s: give the order, and then the point's %s", call, strings.Join(variables, " and "))
		case order < 0 || order > highest:
			return recipe.Part{}, fmt.Errorf("%s: the order runs from 0 to %d", call, highest)
		}
		l.Focus(about...)
		return recipe.Taylor(order, about), nil
	})
}

// CriticalPoints marks the newest graph's local maxima in red, its minima in blue, and its saddles, or on a Plot2D
// its level inflections, in orange. A peak with no derivative counts too. Up to 16 are named.
func (f *Figure) CriticalPoints() *Figure {
	return f.onNewest(isAnyGraph, "CriticalPoints"+needsGraph, always(recipe.CriticalPoints()))
}

// Directional cuts the newest graph with the upright plane through (x, y) in the direction (dx, dy), and draws the tangent
// of the curve in it. Its slope, the derivative along the unit vector in that direction, is written under the plot.
func (f *Figure) Directional(x, y, dx, dy float64) *Figure {
	longer := max(math.Abs(dx), math.Abs(dy))
	if !scale.Finite(x, y, dx, dy) || longer == 0 {
		return f.failf("%s: the numbers must be finite, and the direction must not be zero", phrase.Call("Directional", x, y, dx, dy))
	}
	section, tangent := recipe.Directional(geom.P(x, y), geom.P(dx/longer, dy/longer).Normalize())
	return f.onGraph("Directional", section, x, y).onGraph("Directional", tangent)
}
