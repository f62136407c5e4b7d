package recipe

import (
	"cmp"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
)

// Directional returns two parts: the upright plane through a point of a graph along a unit direction, with the curve that
// it cuts; and that curve's tangent, whose slope is the directional derivative.
func Directional(at, way geom.Point) (section, tangent Part) {
	drawSection := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		point, _, err := j.slopeAlong(at, way)
		if err != nil {
			return nil, err
		}
		plan := j.shownPlan(plot).Extend(at)
		reach := way.Scale(plan.Size().Length())
		from, to, _ := plan.ClipSegment(at.Sub(reach), at.Add(reach))
		d, err := j.lift(plot, []geom.Point{from, to})
		if err != nil {
			return nil, err
		}
		bounds := plot.Bounds()
		room := 0.07 * cmp.Or(bounds.Size().Z, 1)
		d.Surfaces = []drawing.Surface{sheet(1, func(u, v float64) geom.Vector {
			p := from.Lerp(to, u)
			return geom.V(p.X, p.Y, bounds.Min.Z-room+v*(bounds.Size().Z+2*room))
		})}
		d.Dots = markAt(point, "").Dots
		d.Trimmed, d.Featured = true, true
		return d, nil
	}
	drawTangent := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		point, slope, err := j.slopeAlong(at, way)
		along := geom.V(way.X, way.Y, slope)
		along = along.Scale(0.3 / lengthInBox(along, plot))
		d := markAt(point, "")
		d.Arrows = []drawing.Arrow{{From: point.Sub(along), To: point.Add(along)}}
		d.Reading = &drawing.Reading{Name: "directional derivative", Value: slope}
		return d, err
	}
	section = Part{Style: drawing.Style{Color: &magenta, Transparency: 0.8, Unlit: true, Rim: true}, draw: drawSection}
	return section, Part{Style: drawing.Style{Color: &charcoal, DashHidden: true}, Thin: true, draw: drawTangent}
}

// slopeAlong returns a point of the graph and its derivative in a direction, which may exist where there is no gradient.
func (j *job) slopeAlong(at, way geom.Point) (point geom.Vector, slope float64, err error) {
	point, err = j.pointInDomain("Directional", at.X, at.Y)
	if err != nil {
		return point, 0, err
	}
	line := combine(1, nil, nil, literal(at.X)+"+first*"+literal(way.X), literal(at.Y)+"+first*"+literal(way.Y))
	slope, err = Derivative(j.function.Of(line), [3]float64{}, []int{0})
	if err == nil && (math.IsNaN(slope) || math.IsInf(slope, 0)) {
		err = fmt.Errorf("Directional(%g, %g, …): the function has no derivative there in that direction", at.X, at.Y)
	}
	return point, slope, err
}
