package recipe

import (
	"errors"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A bend is a curve to second order at one point.
type bend struct {
	at, tangent geom.Vector
	normal      geom.Vector // zero where the curve is straight
	curvature   float64
}

// curveChart returns the chart of the job's curve, whether or not that is filled.
func (j *job) curveChart(plot *drawing.Drawing) chart {
	bare := *j
	bare.Fill = nil
	return bare.placedForm(plot).charts[0]
}

// bendAt returns the bend of the job's curve at a value of its parameter. Order 1 asks only for the tangent.
func (j *job) bendAt(plot *drawing.Drawing, t float64, order int) (b bend, err error) {
	c := j.curveChart(plot)
	if span := c.ranges[0]; !(span.Min <= t && t <= span.Max) {
		return b, fmt.Errorf("%s runs only from %g to %g", j.recipe.Function.Variables[0], span.Min, span.Max)
	}
	var motion [3]geom.Vector
	for k := range order + 1 {
		motion[k], err = vectorDerivative(c.point, t, k)
		if err != nil {
			return b, err
		}
		if !motion[k].Finite() {
			return b, errors.New([...]string{"the curve is undefined there", "the curve has no derivative there", "the curve has no second derivative there"}[k])
		}
	}
	speed, size := motion[1].Length(), plot.Bounds().Size().Length()
	if speed*(c.ranges[0].Max-c.ranges[0].Min) <= 1e-10*size && !plot.Flat || speed <= 1e-12*motion[2].Length() {
		return b, errors.New("the curve's velocity is zero there, so it has no direction")
	}
	b.at, b.tangent = motion[0], motion[1].Normalize()
	inward := motion[2].Sub(b.tangent.Scale(motion[2].Dot(b.tangent)))
	if curvature := inward.Length() / (speed * speed); curvature*size > 1e-9 {
		b.normal, b.curvature = inward.Normalize(), curvature
	}
	return b, nil
}

func vectorDerivative(point *numeric.Func, t float64, order int) (v geom.Vector, err error) {
	for axis := range 3 {
		component, err := Derivative(point.Output(axis), [3]float64{t}, make([]int, order))
		if err != nil {
			return v, err
		}
		v = v.WithComponent(axis, component)
	}
	return v, nil
}

// onCurve returns a part that is drawn from the bend of a curve.
func onCurve(method string, t float64, order int, style drawing.Style, draw func(b bend, plot *drawing.Drawing) (*drawing.Drawing, error)) Part {
	return Part{Style: style, Thin: true, placed: true, draw: func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		b, err := j.bendAt(plot, t, order)
		var d *drawing.Drawing
		if err == nil {
			d, err = draw(b, plot)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", phrase.Call(method, t), err)
		}
		return d, nil
	}}
}

// oneScale is the hint of a part that is to look as it is: a right angle right, and a circle round.
func oneScale(plot *drawing.Drawing) drawing.Hints {
	if plot.Flat {
		return drawing.Hints{Square: drawing.SquareInPlan}
	}
	return drawing.Hints{Square: drawing.SquareInSpace}
}

// Frame returns a curve's unit tangent, normal and, in space, binormal.
func Frame(t float64) Part {
	return onCurve("Frame", t, 2, drawing.Style{Color: &red}, func(b bend, plot *drawing.Drawing) (*drawing.Drawing, error) {
		d := markAt(b.at, "")
		d.Hints = oneScale(plot)
		length := 1.0
		if size := plot.Bounds().Size().Length(); size < 2.5 || size > 12 {
			length = 0.2 * size // unit vectors would dwarf the curve, or be lost on it
		}
		for k, way := range [...]geom.Vector{b.tangent, b.normal, b.tangent.Cross(b.normal)} {
			if way == (geom.Vector{}) || k == 2 && plot.Flat {
				break
			}
			tip := b.at.Add(way.Scale(length))
			d.Arrows = append(d.Arrows, drawing.Arrow{From: b.at, To: tip})
			d.Labels = append(d.Labels, drawing.Label{At: tip, Text: `\mathbf{` + "TNB"[k:k+1] + "}"})
		}
		if b.curvature == 0 {
			d.Notes = []string{fmt.Sprintf("the curvature is zero at %g, so the frame there has only a tangent", t)}
		}
		return d, nil
	})
}

// Osculating returns the circle that fits a curve best at a point, with its radius.
func Osculating(t float64) Part {
	p := onCurve("Osculating", t, 2, drawing.Style{Color: &magenta}, func(b bend, plot *drawing.Drawing) (*drawing.Drawing, error) {
		if b.curvature == 0 {
			return nil, errors.New("the curvature is zero there, so no circle fits the curve; TangentLine draws the line that does")
		}
		const steps = 360
		radius, size := 1/b.curvature, plot.Bounds().Size().Length()
		centre := b.at.Add(b.normal.Scale(radius))
		d := markAt(b.at, "")
		d.Hints = oneScale(plot)
		d.Reading = &drawing.Reading{Name: "radius of curvature", Value: radius}
		// A circle that would dwarf the curve is drawn only where it passes through the axes.
		d.Trimmed = radius > size
		half := min(180, geom.Degrees(2*size/radius))
		circle := make([]geom.Vector, steps+1)
		for k := range circle {
			sin, cos := geom.SinCos(half * (2*float64(k)/steps - 1))
			circle[k] = b.at.Add(b.tangent.Scale(radius * sin)).Add(b.normal.Scale(radius * (1 - cos)))
		}
		d.Curves = []drawing.Curve{{Points: circle, Width: 1.8}, {Points: []geom.Vector{b.at, centre}, Width: 1}}
		return d, nil
	})
	p.Lined = true
	return p
}

// CurveTangent returns the line that touches a curve at a value of its parameter, and the point where it does.
func CurveTangent(t float64) Part {
	return onCurve("TangentLine", t, 1, drawing.Style{Color: &red}, func(b bend, plot *drawing.Drawing) (*drawing.Drawing, error) {
		return tangentThrough(b.at, b.tangent, plot), nil
	})
}

// LevelTangent returns the line that touches a level curve of the plane at a point, and that point.
func LevelTangent(p geom.Vector) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		size, z := plot.Bounds().Size().Length(), newZeroFinder(j.function)
		c := z.touch(p, size)
		call := phrase.Call("TangentLine", p.X, p.Y)
		switch miss := math.Abs(vectorAt(z.value, c.at).X); {
		case z.value.Err() != nil:
			return nil, z.value.Err()
		case !(c.at.Distance(p) <= nearEnough*size && miss <= 1e-6*size*vectorAt(z.gradient, c.at).Length() || miss == 0 && c.at == p):
			return nil, errors.New(call + ": the point is not on the curve")
		case c.normal == geom.Vector{}:
			return nil, errors.New(call + ": the curve has no tangent there, since it has a corner or a crossing")
		}
		return tangentThrough(c.at, c.normal.Cross(geom.V(0, 0, 1)), plot), nil
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, draw: draw}
}

// tangentThrough returns a dot on a line along a unit direction, whose length suits a plot.
func tangentThrough(at, way geom.Vector, plot *drawing.Drawing) *drawing.Drawing {
	reach := way.Scale(0.3 * plot.Bounds().Extend(at).Size().Length())
	d := markAt(at, "")
	d.Curves = []drawing.Curve{{Points: []geom.Vector{at.Sub(reach), at.Add(reach)}, Width: 1.8}}
	return d
}
