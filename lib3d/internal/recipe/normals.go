package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Normals returns arrows of one length that stand on a surface or a flat curve. Two counts divide
// the parameters of a surface that has some; otherwise as many arrows as their product are evenly spread.
func Normals(counts []int) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		if len(plot.Surfaces) == 0 && (!plot.Flat || len(plot.Curves) == 0 || j.recipe.Subject == OfFlatField) {
			return nil, errors.New("Normals needs a surface, or a curve or a region of a flat plot; Frame shows the normals of a curve in space")
		}
		contacts, spacing, err := j.contacts(plot, counts)
		size := plot.Bounds().Size().Length()
		length := min(max(0.8*spacing, 0.04*size), 0.13*size)
		d := &drawing.Drawing{Hints: drawing.Hints{Square: drawing.SquareInSpace}}
		for _, c := range contacts {
			if c.normal.Finite() && c.normal != (geom.Vector{}) {
				d.Arrows = append(d.Arrows, drawing.Arrow{From: c.at, To: c.at.Add(c.normal.Normalize().Scale(length))})
			}
		}
		return d, err
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, placed: true, draw: draw}
}

// contacts returns points all over a plot with its normals there, and about how far apart they are.
func (j *job) contacts(plot *drawing.Drawing, counts []int) (contacts []contact, spacing float64, err error) {
	f, total := j.placedForm(plot), counts[0]
	if len(counts) == 2 {
		total *= counts[1]
	}
	if len(counts) == 2 && f.dimension == 2 && len(f.charts) == 1 && f.inside == nil {
		contacts, err = j.contactsOnGrid(plot, f.charts[0], counts[0], counts[1])
		return contacts, math.Sqrt(cellsOf(plot).measure() / float64(max(len(contacts), 1))), err
	}
	contacts, spacing = spreadOver(plot, total)
	switch side := f.sense(plot); {
	case f.level != nil:
		z := newZeroFinder(f.level)
		for i, c := range contacts {
			at := z.nearest(c.at)
			contacts[i] = contact{at, vectorAt(z.gradient, at).Scale(side)}
		}
		return contacts, spacing, z.value.Err()
	case j.recipe.Subject == OfFlatGraph && j.Fill == nil:
		side = -1
		fallthrough
	case len(plot.Surfaces) == 0 || !plot.Flat:
		for i := range contacts {
			contacts[i].normal = contacts[i].normal.Scale(side)
		}
	}
	return contacts, spacing, nil
}

// contactsOnGrid returns those at the middles of a chart's cells, where it is drawn.
func (j *job) contactsOnGrid(plot *drawing.Drawing, c chart, columns, rows int) (contacts []contact, err error) {
	if j.recipe.Subject == OfGraph {
		shown := j.shownPlan(j.unmoved(plot))
		c.ranges = append(c.ranges[:0:0], rangeOf(shown.Min.X, shown.Max.X), rangeOf(shown.Min.Y, shown.Max.Y))
	}
	reader, bounds := c.reader(plot), scale.Loosened(j.unmoved(plot).Extent.Box())
	back := geom.Identity()
	if j.move != nil {
		back = j.move.back
	}
	holds, failure := holding(c.region())
	for k := range columns * rows {
		uv := c.within(geom.V((float64(k%columns)+0.5)/float64(columns), (float64(k/columns)+0.5)/float64(rows), 0))
		if !holds(uv) {
			continue
		}
		if at := reader.contactAt(uv); bounds.Contains(back.Apply(at.at)) {
			contacts = append(contacts, at)
		}
	}
	return contacts, cmp.Or(failure(), reader.at.Err())
}

// Veil makes a plot translucent, unless the user has chosen its opacity, so that what is drawn on both its sides shows.
func Veil(s *drawing.Style) {
	if !s.OpacitySet {
		s.Transparency = 0.45
	}
}

// The number of a field's arrows on a surface, and on a curve.
const (
	arrowsOnSurface = 110
	arrowsOnCurve   = 28
)

// FieldOn returns the arrows of a field at points that are evenly spread over a plot. Their lengths are in proportion.
func FieldOn(field Function) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		count := arrowsOnSurface
		if len(plot.Surfaces) == 0 || plot.Flat {
			count = arrowsOnCurve
		}
		contacts, spacing := spreadOver(plot, count)
		if len(contacts) == 0 || j.recipe.Subject == OfFlatField {
			return nil, errors.New("FieldOn needs a surface or a curve; Field fills space with arrows")
		}
		evaluator, d := j.other.Evaluator(), new(drawing.Drawing)
		for _, c := range contacts {
			v := vectorAt(evaluator, c.at)
			if plot.Flat {
				v.Z = 0
			}
			if v.Finite() {
				d.Arrows = append(d.Arrows, drawing.Arrow{From: c.at, To: v, Value: v.Length()})
			}
		}
		if lost := len(contacts) - len(d.Arrows); lost > 0 {
			d.Notes = append(d.Notes, fmt.Sprintf("left out %s where the field is undefined", phrase.Count(lost, "arrow")))
		}
		size := plot.Bounds().Size().Length()
		scaleArrows(d, min(max(1.5*spacing, 0.1*size), 0.16*size))
		return d, evaluator.Err()
	}
	return Part{Style: drawing.Style{Color: &magenta}, Thin: true, placed: true, Function: field, draw: draw}
}

// scaleArrows turns arrows whose To is a vector into ones on a common scale. Those far above the rest are held to the longest length.
func scaleArrows(d *drawing.Drawing, longest float64) {
	d.Arrows = slices.DeleteFunc(d.Arrows, func(a drawing.Arrow) bool { return a.Value == 0 })
	if len(d.Arrows) == 0 {
		d.Notes = append(d.Notes, "the field is zero at every sample")
		return
	}
	sizes := list.Sorted(list.Map(d.Arrows, func(a drawing.Arrow) float64 { return a.Value }))
	limit := sizes[len(sizes)-1]
	if usual := 2 * sizes[len(sizes)*9/10]; limit > 1.5*usual {
		limit = usual
		d.Notes = append(d.Notes, fmt.Sprintf("arrows longer than %.3g are drawn as that long", limit))
	}
	for i, a := range d.Arrows {
		d.Arrows[i].To = a.From.Add(a.To.Scale(longest / max(limit, a.Value)))
	}
}
