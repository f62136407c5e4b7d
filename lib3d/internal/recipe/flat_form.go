package recipe

import (
	"fmt"
	"math"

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
