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

// isCutShort reports whether a flat drawing reaches an end of its extent that the user has not set.
func (j *job) isCutShort(plot *drawing.Drawing) bool {
	for axis, own := range scale.LimitsOf(plot.Bounds()) {
		extent := plot.Extent[axis]
		if axis < 2 && own.Set && extent.Set && !j.limits()[axis].Set && (own.Lo <= extent.Lo || own.Hi >= extent.Hi) {
			return true
		}
	}
	return false
}

// flatRegionForm grows the box, where no range is set, past any part of the region that is too thin to have been drawn.
func (j *job) flatRegionForm(plot *drawing.Drawing) form {
	const mostDoublings = 10
	f := form{dimension: 2, inside: numeric.All(present(j.function, j.where)...), box: j.boxRound(plot, 2), endless: j.isCutShort(plot)}
	for wall, doublings := 0, 0; wall < 4 && !f.endless; wall++ {
		axis, end, way := wall/2, &f.box.Min, -1.0
		if wall%2 == 1 {
			end, way = &f.box.Max, 1
		}
		if j.limits()[axis].Set || !j.reaches(f, axis, end.Component(axis)) {
			continue
		}
		*end = end.WithComponent(axis, end.Component(axis)+way*f.box.Size().Component(axis))
		doublings++
		f.endless, wall = doublings > mostDoublings, -1
	}
	return f
}

// reaches reports whether a flat region has any length on the line across its box at which one coordinate has a value.
func (j *job) reaches(f form, axis int, at float64) bool {
	line := []string{"first", "first"}
	line[axis] = literal(at)
	r := quad.Region{Dimensions: 1, Min: quad.Point{f.box.Min.Component(1 - axis)}, Max: quad.Point{f.box.Max.Component(1 - axis)}}
	r.Sides = f.inside.Of(combine(1, nil, nil, line...)).Inequalities()
	length, _ := quad.Over(j.ctx, r, combine(1, nil, nil, "1", "1", "1")) // a mistake shows again in the integral itself
	return length.Value > 1e-10*(r.Max[0]-r.Min[0])
}

func (j *job) flatGraphForm(plot *drawing.Drawing) form {
	parts, domain := []*numeric.Func{j.function}, j.domain(0)
	curve := j.chart(numeric.Combine([]string{"x", "f"}, parts, "x", "f", "0"), constant(1, -1), domain)
	if j.Fill == nil {
		return form{dimension: 1, charts: []chart{curve}}
	}
	level := literal(*j.Fill)
	area := chart{
		point:  combine(2, parts, []string{"f"}, "first", level+"+second*(f-"+level+")", "0"),
		ranges: []sample.Range{domain, {Max: 1}}, keeps: curve.keeps,
	}
	between := numeric.Combine([]string{"x", "y", "f"}, parts, fmt.Sprintf("%s <= y <= f || f <= y <= %[1]s", level))
	whole := *plot
	whole.Extent[0] = scale.Span{}
	box := j.boxRound(plot, 2)
	box.Min.X, box.Max.X = domain.Min, domain.Max
	return form{dimension: 2, charts: []chart{area}, inside: numeric.All(present(between, curve.keeps)...), box: box, endless: j.isCutShort(&whole)}
}

// mostHalfTurns bounds the formula for the region that a polar curve sweeps.
const mostHalfTurns = 200

// flatPolarForm takes a filled curve for a set of points, so that what it sweeps twice counts once.
func (j *job) flatPolarForm(plot *drawing.Drawing) form {
	angles := rangeOf(j.V.Or(0, 2*math.Pi))
	curve := j.chart(polarPoint(j.function), nil, angles)
	first, last := math.Floor(angles.Min/math.Pi)-1, math.Ceil(angles.Max/math.Pi)+1
	switch {
	case j.Fill == nil:
		return form{dimension: 1, charts: []chart{curve}}
	case last-first > mostHalfTurns:
		return form{}
	}
	radius := j.function
	if curve.keeps != nil {
		radius = combine(1, []*numeric.Func{radius, curve.keeps}, []string{"f", "kept"}, "if(kept == 1, f)")
	}
	// The margin is the least over the half turns, each of which reaches the point by another angle.
	margin, within := constant(2, 1), fmt.Sprintf("%s, %s", literal(angles.Min), literal(angles.Max))
	for k := first; k <= last; k++ {
		angle := "(theta+" + literal(k*math.Pi) + ")"
		reached := radius.Of(numeric.Combine(PlaneVariables, nil, "clamp("+angle+", "+within+")"))
		signed := literal(1-2*math.Abs(math.Mod(k, 2))) + "*r"
		own := fmt.Sprintf("max(min(%[1]s, f) - %[2]s, %[2]s - max(%[1]s, f))", literal(*j.Fill), signed)
		margin = numeric.Combine([]string{"x", "y", "f", "least"}, []*numeric.Func{reached, margin},
			fmt.Sprintf("if(%s == clamp(%[1]s, %s) && f == f, min(least, %s), least)", angle, within, own))
	}
	inside := combine(2, []*numeric.Func{margin}, []string{"margin"}, "margin <= 0")
	return form{dimension: 2, inside: inside, box: j.boxRound(plot, 2), endless: j.isCutShort(plot)}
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

// turning returns twice the area that closed curves enclose anticlockwise, or zero if any is open.
func turning(curves []drawing.Curve) (area float64) {
	for _, c := range curves {
		for _, run := range drawing.Runs(c.Points) {
			if run[0].Distance(run[len(run)-1]) > 1e-7*geom.BoxOf(run...).Size().Length() {
				return 0
			}
			for i := 2; i < len(run); i++ {
				area += run[i-1].Sub(run[0]).Cross(run[i].Sub(run[0])).Z
			}
		}
	}
	return area
}

// sense is −1 if a plot is closed and the normals that its function gives point in, and otherwise 1.
func sense(plot *drawing.Drawing) float64 {
	if plot.Flat && turning(plot.Curves) < 0 || !plot.Flat && plot.InsideOut() {
		return -1
	}
	return 1
}

// sense is that of a level set, whose function's gradient gives its normals.
func (f form) sense(plot *drawing.Drawing) float64 {
	if f.level == nil || !plot.Flat {
		return sense(plot)
	}
	return sense(&drawing.Drawing{Curves: risingToTheRight(plot.Curves, f.level), Hints: plot.Hints})
}

// risingToTheRight returns level curves in the direction in which their function is greater on their right.
func risingToTheRight(curves []drawing.Curve, level *numeric.Func) []drawing.Curve {
	gradient := level.Gradient().Evaluator()
	curves = slices.Clone(curves)
	for k, c := range curves {
		var votes float64
		for i := 1; i < len(c.Points); i += 1 + len(c.Points)/16 {
			if vote := vectorAt(gradient, c.Points[i]).Normalize().Cross(c.Points[i].Sub(c.Points[i-1]).Normalize()).Z; !math.IsNaN(vote) {
				votes += vote
			}
		}
		if votes < 0 {
			curves[k] = reversed(c)
		}
	}
	return curves
}

func reversed(c drawing.Curve) drawing.Curve {
	c.Points = slices.Clone(c.Points)
	slices.Reverse(c.Points)
	return c
}

// directed returns level curves that run anticlockwise if they are closed, and otherwise have the greater values on their right.
func directed(curves []drawing.Curve, level *numeric.Func) []drawing.Curve {
	curves = risingToTheRight(curves, level)
	if turning(curves) >= 0 {
		return curves
	}
	for k, c := range curves {
		curves[k] = reversed(c)
	}
	return curves
}
