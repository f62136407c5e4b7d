package recipe

import (
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/quad"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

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
	f.free = [3]bool{!j.X.Set, !j.Y.Set}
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

// sweptBy returns the condition that a point is reached at any of some angles, or nil if they are too many turns.
// For one of a point's angles and the sign of its radius there, reach gives a function f and a margin in terms of that.
func sweptBy(variables []string, angles sample.Range, reach func(angle, sign string) (f *numeric.Func, margin string)) *numeric.Func {
	first, last := math.Floor(angles.Min/math.Pi)-1, math.Ceil(angles.Max/math.Pi)+1
	if last-first > mostHalfTurns {
		return nil
	}
	least := constant(len(variables), 1)
	for k := first; k <= last; k++ {
		angle := "(theta+" + literal(k*math.Pi) + ")"
		held := fmt.Sprintf("clamp(%s, %s, %s)", angle, literal(angles.Min), literal(angles.Max))
		f, margin := reach(held, literal(1-2*math.Abs(math.Mod(k, 2))))
		least = numeric.Combine(slices.Concat(variables, []string{"f", "least"}), []*numeric.Func{f, least},
			fmt.Sprintf("if(%s == %s && f == f, min(least, %s), least)", angle, held, margin))
	}
	return combine(len(variables), []*numeric.Func{least}, []string{"margin"}, "margin <= 0")
}

// flatPolarForm takes a filled curve for a set of points, so that what it sweeps twice counts once.
func (j *job) flatPolarForm(plot *drawing.Drawing) form {
	angles := rangeOf(j.V.Or(0, 2*math.Pi))
	curve := j.chart(polarPoint(j.function), nil, angles)
	if j.Fill == nil {
		return form{dimension: 1, charts: []chart{curve}}
	}
	radius := j.function
	if curve.keeps != nil {
		radius = combine(1, []*numeric.Func{radius, curve.keeps}, []string{"f", "kept"}, "if(kept == 1, f)")
	}
	inside := sweptBy(PlaneVariables, angles, func(angle, sign string) (*numeric.Func, string) {
		margin := fmt.Sprintf("max(min(%[1]s, f) - %[2]s*r, %[2]s*r - max(%[1]s, f))", literal(*j.Fill), sign)
		if *j.Fill == 0 {
			margin = "r - " + sign + "*f" // which, unlike the other, leads into the gaps between petals
		}
		return radius.Of(numeric.Combine(PlaneVariables, nil, angle)), margin
	})
	if inside == nil {
		return form{}
	}
	return form{dimension: 2, inside: inside, box: j.boxRound(plot, 2), endless: j.isCutShort(plot)}
}
