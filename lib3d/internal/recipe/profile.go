package recipe

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/sweep"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A profile is the half of a solid of revolution's section that lies on one side of its axis.
type profile struct {
	sweep.Axis
	domain sample.Range
	// band gives, for each x, the least and the greatest y; or distance from the axis, if that is not upright.
	band *numeric.Func
}

func (j *job) profile() (profile, error) {
	p := profile{Axis: j.Axis, domain: j.domain(0)}
	if p.Upright && !j.X.Set {
		p.domain = rangeOf(0, 3)
	}
	names, curves := []string{"x", "f", "g"}, []*numeric.Func{j.function}
	if j.function.Outputs() == 1 {
		curves = append(curves, numeric.Combine(names[:1], nil, "0"))
	}
	at := literal(p.At)
	switch {
	case !p.Upright:
		p.band = numeric.Combine(names, curves, fmt.Sprintf("max(min(f, g) - %[1]s, %[1]s - max(f, g), 0)", at), fmt.Sprintf("max(abs(f - %[1]s), abs(g - %[1]s))", at))
	case p.domain.Min < p.At && p.At < p.domain.Max:
		return p, fmt.Errorf("the region must lie on one side of the line x = %g that it turns about, as with X(%[1]g, %g)", p.At, p.domain.Max)
	default:
		p.band = numeric.Combine(names, curves, "min(f, g)", "max(f, g)")
	}
	return p, nil
}

// beside returns the point of the band at x and at a height, as the axis measures it.
func (p profile) beside(x, height float64) geom.Point {
	if p.Upright {
		return geom.P(height, math.Abs(x-p.At))
	}
	return geom.P(x, height)
}

// inside returns the condition that a point is in the solid.
func (p profile) inside() *numeric.Func {
	at := literal(p.At)
	x, height := "x", "hypot(y - "+at+", z)"
	if p.Upright {
		x, height = at+" + "+literal(math.Copysign(1, p.domain.Min+p.domain.Max-2*p.At))+"*hypot(x - "+at+", z)", "y"
	}
	lo, hi := literal(p.domain.Min), literal(p.domain.Max)
	// Held within the domain, the function has no rim where the solid ends.
	band := p.band.Of(numeric.Combine(SpaceVariables, nil, "clamp("+x+", "+lo+", "+hi+")"))
	return numeric.Combine([]string{"x", "y", "z", "least", "most"}, []*numeric.Func{band}, lo+" <= "+x+" <= "+hi+" && least <= "+height+" <= most")
}

// A section is a piece of a profile, over a range of x.
type section struct {
	sample.Range
	sides [4][]geom.Point // which run anticlockwise, as the axis measures them
}

const poleNote = "the curve is cut off at its poles (narrow X to keep clear of them)"

// sections samples the profile.
func (j *job) sections(p profile) (sections []section, notes []string, err error) {
	curve := numeric.Combine([]string{"x", "least", "most"}, []*numeric.Func{p.band}, "x", "least", "most")
	c, err := sample.Curve(j.ctx, curve, sample.Options{Domain: [3]sample.Range{p.domain}, Uncut: j.Uncut})
	if err != nil {
		return nil, nil, err
	}
	bounds := geom.BoxOf(slices.Concat(c.Pieces...)...)
	// A solid must have some thickness, also in a file of float32, or its two sides would join.
	thinnest := 1e-6 * max(math.Abs(bounds.Min.Y), math.Abs(bounds.Max.Z), math.Abs(p.At))
	for _, piece := range c.Pieces {
		if len(piece) > 1 && slices.ContainsFunc(piece, func(v geom.Vector) bool { return v.Z-v.Y > thinnest }) {
			sections = append(sections, p.section(piece, thinnest))
		}
	}
	if sections == nil {
		return nil, nil, errors.New("Revolve: there is no region between the curves, so no solid")
	}
	for _, note := range c.Notes {
		if strings.HasPrefix(note, "poles") { // its axes are not the figure's
			note = poleNote
		}
		if !strings.HasPrefix(note, "jumps") {
			notes = append(notes, note)
		}
	}
	return sections, notes, nil
}

// section returns the outline of a piece of the band, whose points are x and the two heights.
func (p profile) section(piece []geom.Vector, thinnest float64) section {
	var lower, upper []geom.Point
	for i, v := range piece {
		if isEnd := i == 0 || i == len(piece)-1; v.Z-v.Y <= thinnest && isEnd {
			v.Z = v.Y
		} else {
			v.Z = max(v.Z, v.Y+thinnest)
		}
		lower, upper = append(lower, p.beside(v.X, v.Y)), append(upper, p.beside(v.X, v.Z))
	}
	slices.Reverse(upper)
	last := len(piece) - 1
	s := section{rangeOf(piece[0].X, piece[last].X), [4][]geom.Point{upper, {upper[last], lower[0]}, lower, {lower[last], upper[0]}}}
	if p.Upright && p.domain.Min >= p.At { // measuring from the axis has mirrored it
		for _, side := range s.sides {
			slices.Reverse(side)
		}
	}
	return s
}

func boundsOf(sections []section) geom.Rect {
	return geom.RectOf(slices.Concat(list.Map(sections, func(s section) []geom.Point { return slices.Concat(s.sides[:]...) })...)...)
}

// swept returns a point of the solid as a function of some variables, of which the second is the angle.
// Formulas in the others give x, and the share of the way up the band there.
func (p profile) swept(variables int, x, share string) *numeric.Func {
	band, at := p.band.Of(combine(variables, nil, nil, x)), literal(p.At)
	height := "(least + " + share + "*(most - least))"
	point := []string{x, at + " + " + height + "*cos(second)", height + "*sin(second)"}
	if p.Upright {
		radius := "(" + x + " - " + at + ")"
		point = []string{at + " + " + radius + "*cos(second)", height, radius + "*sin(second)"}
	}
	return combine(variables, []*numeric.Func{band}, []string{"least", "most"}, point...)
}

// face returns the chart of a face. Way is 1 if its first variable runs anticlockwise round the band, and otherwise −1.
func (p profile) face(point *numeric.Func, along sample.Range, way float64) chart {
	if p.Upright && p.domain.Min < p.At {
		way = -way
	}
	return chart{point: point, ranges: []sample.Range{along, rangeOf(0, 2*math.Pi)}, facing: constant(2, way)}
}
