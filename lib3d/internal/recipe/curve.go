package recipe

import (
	"cmp"
	"math"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Curve returns the curve in space whose point is a function of t.
func Curve(fn Function) *Recipe {
	return &Recipe{
		Name: "curve " + fn.String(), Subject: OfCurve, Function: fn, Reads: ReadsT | readsLimits,
		Hints: drawing.Hints{Shape: drawing.Formed, Strands: true}, where: fn.Variables, draw: drawCurve,
	}
}

// parameterRange returns the range of one of the function's variables. With none of its own, one that is
// itself a coordinate, as t is in (t, t², 0), takes that coordinate's, and any other runs from 0 to end.
func (j *job) parameterRange(variable int, own scale.Span, end float64) sample.Range {
	fn := j.recipe.Function
	for axis, formula := range fn.parsed {
		if len(fn.parsed) > 1 && strings.TrimSpace(formula.String()) == fn.Variables[variable] {
			own = cmp.Or(own, j.limits()[axis])
		}
	}
	return rangeOf(own.Or(0, end))
}

func (j *job) curveRange() sample.Range { return j.parameterRange(0, j.T, 2*math.Pi) }

// noteDefaultRange says what t runs over if a curve ends inside ranges that the user has set, as if to say how far it should go.
func (j *job) noteDefaultRange(d *drawing.Drawing) {
	if j.T.Set || j.limits() == (scale.Limits{}) || j.curveRange() != rangeOf(0, 2*math.Pi) || j.where != nil {
		return
	}
	evaluator := j.function.Evaluator()
	start, end := vectorOf(evaluator.AllAt(0, 0, 0)), vectorOf(evaluator.AllAt(2*math.Pi, 0, 0))
	if box := j.limits().Box(); start.Distance(end) > 1e-6*d.Bounds().Size().Length() && box.Contains(start) && !box.Contains(end) {
		d.Notes = append(d.Notes, "the curve starts at t = 0 (T sets the range of t; X, Y and Z only cut it)")
	}
}

// parameterised returns curves whose values are their parameter, until ColorBy makes others of that.
func parameterised(c *sample.Curves) []drawing.Curve {
	curves := curvesOf(c.Pieces, 0)
	for i, parameters := range c.Parameters {
		curves[i].Values = parameters
	}
	return curves
}

func drawCurve(j *job) (*drawing.Drawing, error) {
	c, err := sample.Curve(j.ctx, j.function, j.options(j.curveRange()))
	if err != nil {
		return nil, err
	}
	d := found(c.Findings)
	d.Curves = parameterised(c)
	j.noteDefaultRange(d)
	return d, nil
}
