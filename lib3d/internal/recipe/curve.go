package recipe

import (
	"math"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
)

// Curve returns the curve in space whose point is a function of t.
func Curve(fn Function) *Recipe {
	return &Recipe{
		Name: "curve " + fn.String(), Subject: OfCurve, Function: fn, Reads: ReadsT | readsLimits,
		Hints: drawing.Hints{Shape: drawing.Formed, Strands: true}, where: fn.Variables, draw: drawCurve,
	}
}

func drawCurve(j *job) (*drawing.Drawing, error) {
	c, err := sample.Curve(j.ctx, j.function, j.options(rangeOf(j.T.Or(0, 2*math.Pi))))
	if err != nil {
		return nil, err
	}
	d := found(c.Findings)
	d.Curves = curvesOf(c.Pieces, 0)
	return d, nil
}
