package recipe

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
)

// Complex returns the graph of a complex function's modulus, coloured by its phase.
func Complex(fn Function) *Recipe {
	return &Recipe{
		Name: "complex graph of " + fn.String(), Subject: OfComplex, Function: fn, Reads: readsLimits,
		Hints: drawing.Hints{AxisNames: [3]string{"Re z", "Im z", "|f(z)|"}}, draw: drawComplex,
	}
}

func drawComplex(j *job) (*drawing.Drawing, error) {
	o := j.graphOptions()
	s, err := sample.Modulus(j.ctx, j.function, o)
	if err != nil {
		return nil, err
	}
	hues := colormap.Phase()
	s.Mesh.Colors = list.Map(s.Phases, func(phase float64) color.NRGBA { return hues.At(phase/(2*math.Pi) + 0.5) })
	d := j.drawSampled(s, drawing.LatticeXY)
	d.Tint = drawing.ByPhase
	d.Extent[0], d.Extent[1] = spanOf(o.Domain[0]), spanOf(o.Domain[1])
	if !j.Z.Set && !j.Scales[2].Log {
		d.Extent[2] = spanOf(rangeOf(0, s.Bounds.Max.Z))
	}
	return d, nil
}
