package recipe

import (
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
)

// SetErrors gives each point an error: along x, or else along the plot's upright axis.
func (l *Layer) SetErrors(method string, alongX bool, errors []float64) error {
	if len(errors) != l.Recipe.Count {
		return fmt.Errorf("%s: got %d errors for %d points", method, len(errors), l.Recipe.Count)
	}
	if i := slices.IndexFunc(errors, func(e float64) bool { return e < 0 || math.IsInf(e, 0) }); i >= 0 {
		return fmt.Errorf("%s: error %d is %g, but each is a distance from its point; NaN gives no bar", method, i, errors[i])
	}
	if alongX {
		l.ErrorsX = errors
	} else {
		l.Errors = errors
	}
	return nil
}

// addErrorBars adds a bar through each point that has an error, along x and along the upright axis.
func addErrorBars(d *drawing.Drawing, j *job, points []geom.Vector, upright int) {
	add := func(axis int, errors []float64) {
		var bars []geom.Vector
		for i, e := range errors {
			if reach := (geom.Vector{}).WithComponent(axis, e); points[i].Add(reach).Finite() && e > 0 {
				bars = append(bars, points[i].Sub(reach), points[i].Add(reach), drawing.Break)
			}
		}
		if bars != nil {
			d.Curves = append(d.Curves, drawing.Curve{Points: bars, Width: 1.3, Capped: true})
		}
	}
	add(0, j.ErrorsX)
	add(upright, j.Errors)
}
