package recipe

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/quad"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A form is a plot as mathematics has it, where its drawing only comes near. Numbers and tangents are taken from it.
// The zero form is that of data, which is nothing but its drawing.
type form struct {
	dimension int     // 1 for a curve, 2 for a surface or a flat region, 3 for a solid
	charts    []chart // which cover it, if it has parameters
	volume    []chart // which cover a solid by three parameters, if it has some
	faces     []chart // which cover the boundary of a solid, if that has parameters

	// Within box, it is the zeros of level, or the points where inside holds.
	level, inside *numeric.Func
	box           geom.Box
	// endless says that it is a region that reaches past the box, where no range has cut it.
	endless bool
	// free has the axes along which its condition alone bounds it, so that it can be followed past the box.
	free [3]bool
	// back undoes the move of a form that is taken in place. It is zero for any other.
	back geom.Matrix
}

// A chart places a box of parameters in space.
type chart struct {
	point  *numeric.Func
	ranges []sample.Range
	// facing is a function of the parameters that is negative where the normal is opposite to the usual one:
	// ∂u × ∂v, or for a curve in the plane the one on its right. It is nil if the plot's drawing must tell.
	facing *numeric.Func
	// keeps is the plot's Where, as a function of the parameters, or nil.
	keeps *numeric.Func
}

// combine is numeric.Combine over so many variables, which are called first, second and third.
func combine(variables int, parts []*numeric.Func, names []string, formulas ...string) *numeric.Func {
	return numeric.Combine(slices.Concat([]string{"first", "second", "third"}[:variables], names), parts, formulas...)
}

func constant(variables int, value float64) *numeric.Func {
	return combine(variables, nil, nil, literal(value))
}

// literal returns a number as a factor in a formula.
func literal(x float64) string { return fmt.Sprintf("(%v)", x) }

// affine returns the function that maps a point by m.
func affine(m geom.Matrix) *numeric.Func {
	var rows [3]string
	for i, row := range m {
		rows[i] = literal(row[3])
		for k, name := range SpaceVariables {
			if row[k] != 0 {
				rows[i] += "+" + literal(row[k]) + "*" + name
			}
		}
	}
	return numeric.Combine(SpaceVariables, nil, rows[:]...)
}

// form returns what the job's plot is, given its drawing.
func (j *job) form(plot *drawing.Drawing) form {
	if j.Fill != nil && !plot.Flat {
		return j.filledForm(plot)
	}
	if j.recipe.form != nil {
		return j.recipe.form(j, plot)
	}
	switch parts := []*numeric.Func{j.function}; j.recipe.Subject {
	case OfGraph:
		point := numeric.Combine([]string{"x", "y", "f"}, parts, "x", "y", "f")
		return form{dimension: 2, charts: []chart{j.chart(point, constant(2, 1), j.domain(0), j.domain(1))}}
	case OfComplex:
		point := numeric.Combine([]string{"x", "y", "p", "q"}, parts, "x", "y", "hypot(p, q)")
		return form{dimension: 2, charts: []chart{j.chart(point, constant(2, 1), j.domain(0), j.domain(1))}}
	case OfCurve:
		return form{dimension: 1, charts: []chart{j.chart(j.function, nil, j.curveRange())}}
	case OfFlatCurve:
		return form{dimension: 1, charts: []chart{j.chart(planePoint(j.function), nil, j.curveRange())}}
	case OfFlatGraph:
		return j.flatGraphForm(plot)
	case OfFlatPolar:
		return j.flatPolarForm(plot)
	case OfLevel:
		return form{dimension: 2, level: j.function, box: j.boxRound(plot, 3)}
	case OfFlatLevel:
		return form{dimension: 1, level: j.function, box: j.boxRound(plot, 2)}
	case OfFlatRegion:
		return j.flatRegionForm(plot)
	}
	return form{}
}

func present(functions ...*numeric.Func) []*numeric.Func {
	return slices.DeleteFunc(functions, func(f *numeric.Func) bool { return f == nil })
}

// chart returns a chart of the job's plot, with its Where.
func (j *job) chart(point, facing *numeric.Func, ranges ...sample.Range) chart {
	c := chart{point: point, ranges: ranges, facing: facing, keeps: j.where}
	if j.where != nil && (j.recipe.where == nil || j.where.Inputs() == 3) {
		c.keeps = j.where.Of(point)
	}
	return c
}

// boxRound returns a box that holds a drawing with room to spare, but ends at the ranges at which that was cut.
func (j *job) boxRound(plot *drawing.Drawing, dimensions int) (box geom.Box) {
	bounds := plot.Bounds()
	if bounds.Empty() {
		bounds = j.spaceExtent().Box()
	}
	size := bounds.Size()
	for axis := range dimensions {
		room := 0.1*size.Component(axis) + 0.004*size.Length()
		lo, hi := cmp.Or(j.limits()[axis], plot.Extent[axis]).Or(math.Inf(-1), math.Inf(1))
		box.Min = box.Min.WithComponent(axis, max(lo, bounds.Min.Component(axis)-room))
		box.Max = box.Max.WithComponent(axis, min(hi, bounds.Max.Component(axis)+room))
	}
	if j.recipe.Subject == OfLevel {
		box = box.Intersect(j.spaceExtent().Box().Union(j.surfaceBox()))
	}
	return box
}

// region returns the box of a chart's parameters, and the sides that keep it to where it is defined and drawn.
func (c chart) region(sides ...*numeric.Func) quad.Region {
	r := quad.Region{Dimensions: len(c.ranges)}
	for k, span := range c.ranges {
		r.Min[k], r.Max[k] = span.Min, span.Max
	}
	if c.keeps != nil {
		r.Sides = c.keeps.Inequalities()
	}
	r.Sides = append(r.Sides, combine(r.Dimensions, []*numeric.Func{c.point}, SpaceVariables, "if(x == x && y == y && z == z, -1, 1)"))
	for _, side := range sides {
		r.Sides = append(r.Sides, side.Of(c.point))
	}
	return r
}

// wallsOf returns a side for each end of some limits. They spare what only rounding puts outside.
func wallsOf(limits scale.Limits) (sides []*numeric.Func) {
	for axis, limit := range limits {
		if slack := 1e-14 * max(-limit.Lo, limit.Hi); limit.Set {
			name := SpaceVariables[axis]
			sides = append(sides,
				numeric.Combine(SpaceVariables, nil, literal(limit.Lo-slack)+"-"+name), numeric.Combine(SpaceVariables, nil, name+"-"+literal(limit.Hi+slack)))
		}
	}
	return sides
}

func vectorOf(out [3]float64) geom.Vector { return geom.V(out[0], out[1], out[2]) }

func vectorAt(f *numeric.Evaluator, p geom.Vector) geom.Vector {
	return vectorOf(f.AllAt(p.X, p.Y, p.Z))
}
