package recipe

import (
	"math"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var flatShape = drawing.Hints{Flat: true, Shape: drawing.Formed}

// FlatCurve returns the curve in the plane whose point is a function of t.
func FlatCurve(fn Function) *Recipe {
	draw := func(j *job) (*drawing.Drawing, error) {
		d, err := drawFlatCurve(j, planePoint(j.function), spanOf(j.curveRange()))
		if err == nil {
			j.noteDefaultRange(d)
		}
		return d, err
	}
	return &Recipe{
		Name: "curve " + fn.String(), Subject: OfFlatCurve, Function: fn, Reads: ReadsT | readsLimits&^ReadsZ,
		Hints: flatShape, where: fn.Variables, draw: draw,
	}
}

// FlatPolar returns the curve whose distance from the origin is a function of theta.
func FlatPolar(fn Function) *Recipe {
	draw := func(j *job) (*drawing.Drawing, error) {
		points := polarPoint(j.function)
		d, err := drawFlatCurve(j, points, j.V)
		if err != nil || j.Fill == nil {
			return d, err
		}
		return d, j.fillRound(d, points)
	}
	return &Recipe{
		Name: "polar curve r = " + fn.String(), Subject: OfFlatPolar, Function: fn, Reads: ReadsV | readsLimits&^ReadsZ | ReadsFill,
		Hints: flatShape, where: fn.Variables, draw: draw,
	}
}

// planePoint and polarPoint return the function whose outputs are a curve's x, y and z.
func planePoint(f *numeric.Func) *numeric.Func {
	return numeric.Combine([]string{"t", "x", "y"}, []*numeric.Func{f}, "x", "y", "0")
}

func polarPoint(f *numeric.Func) *numeric.Func {
	return numeric.Combine([]string{"theta", "f"}, []*numeric.Func{f}, "f cos(theta)", "f sin(theta)", "0")
}

func drawFlatCurve(j *job, points *numeric.Func, parameter scale.Span) (*drawing.Drawing, error) {
	o := j.options(rangeOf(parameter.Or(0, 2*math.Pi)))
	o.Limits[2], o.Log[2] = sample.Range{}, false
	c, err := sample.Curve(j.ctx, points, o)
	if err != nil {
		return nil, err
	}
	d := found(c.Findings)
	d.Curves = parameterised(c)
	return d, nil
}
