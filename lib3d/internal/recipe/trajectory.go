package recipe

import (
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/ode"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Trajectory returns the path of a point that a field carries for a time, with a dot where it starts. Call names it in messages.
func Trajectory(call string, from geom.Vector, time float64) Part {
	draw := func(j *job, _ *drawing.Drawing) (*drawing.Drawing, error) {
		field, _ := j.asFlow()
		evaluator := field.Evaluator()
		keeps, keepErr := j.keeper()
		velocity := func(p geom.Vector) geom.Vector {
			if !keeps(p) {
				return drawing.Break
			}
			return vectorAt(evaluator, p)
		}
		if !velocity(from).Finite() && evaluator.Err() == nil && keepErr() == nil {
			return nil, errors.New(call + ": the field is undefined at the point, or Where leaves that out")
		}
		path := ode.Follow(j.ctx, velocity, from, time)
		if time < 0 {
			slices.Reverse(path.Points) // so that arrowheads point the way of the field
		}
		d := markAt(from, "")
		d.Curves = []drawing.Curve{{Points: path.Points, Width: 1.8}}
		if len(path.Points) > 5000 {
			d.Curves[0].Width = 0.9 // so that its many turns stay apart
		}
		// What runs off to infinity would shrink all else to a point.
		d.Trimmed = path.End == ode.Escaped
		causes := map[ode.End]string{
			ode.Undefined: "where the field ends", ode.Escaped: "where it or the field goes to infinity", ode.Exhausted: "at the limit of a million steps",
		}
		if path.End != ode.Finished {
			d.Notes = []string{fmt.Sprintf("%s stops at time %.4g, %s", call, path.Times[len(path.Times)-1], causes[path.End])}
		}
		if err := evaluator.Err(); err != nil {
			return nil, err
		}
		return d, keepErr()
	}
	return Part{Style: drawing.Style{Color: &red, MarkerSize: 8}, Thin: true, Lined: true, leads: true, draw: draw}
}

// following returns the job with default ranges that hold the parts that lead, if those leave the usual ones.
func (s *sampling) following(j *job) (*job, error) {
	bounds := geom.EmptyBox()
	for i, p := range s.parts {
		if !p.leads {
			continue
		}
		d, err := s.drawing(i)
		if err != nil {
			return nil, err
		}
		if !d.Trimmed {
			bounds = bounds.Union(d.Clipped(j.limits().Box()).Bounds())
		}
	}
	if usual := j.spaceExtent().Box(); bounds.Empty() || usual.Contains(bounds.Min) && usual.Contains(bounds.Max) {
		return j, nil
	}
	fitted := *j
	if j.function.Inputs() == 3 && j.Samples[0] == 0 {
		fitted.Samples = [3]int{4, 4, 3} // more arrows would hide the path
	}
	for axis, span := range [...]*scale.Span{&fitted.X, &fitted.Y, &fitted.Z} {
		own := scale.LimitsOf(bounds)[axis]
		room := 0.06 * (own.Hi - own.Lo)
		if room < 1e-4*bounds.Size().Length() {
			room = 0.2 * bounds.Size().Length()
		}
		if !span.Set && !j.Scales[axis].Log && axis < j.function.Inputs() {
			shown := scale.Axis{Lo: own.Lo - room - 1e-9, Hi: own.Hi + room + 1e-9}.Rounded()
			*span = scale.Between(shown.Lo, shown.Hi)
		}
	}
	return &fitted, nil
}
