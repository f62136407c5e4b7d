package lib3d

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Complex draws a formula in z = x + iy, such as "(z^2 - 1)/(z^2 + 1)": its modulus as height and its phase as hue.
// X and Y set the ranges of the real and imaginary parts, which are [-3, 3]. Zeros reach the floor and poles are cut.
func Complex(formula string) *Figure {
	return complexGraph(formulas(numeric.Complex, []string{"z"}, formula))
}

// ComplexFunc is Complex for a Go function, such as cmplx.Sqrt: its modulus as height and its phase as hue.
// X and Y set the ranges of the real and imaginary parts, which are [-3, 3].
func ComplexFunc(f func(z complex128) complex128) *Figure { return complexGraph(goFunction(f, "z")) }

func complexGraph(fn function) *Figure {
	return newFigure(&recipe{
		name: "complex graph of " + fn.String(), function: fn, reads: readsLimits, where: []string{"x", "y"},
		axisNames: [3]string{"Re z", "Im z", "|f(z)|"}, draw: drawComplex,
	})
}

func drawComplex(j *job) (*drawing, error) {
	o := j.graphOptions()
	s, err := sample.Modulus(j.ctx, j.function, o)
	if err != nil {
		return nil, err
	}
	hues := colormap.Phase()
	s.Mesh.Colors = mappedSlice(s.Phases, func(phase float64) color.NRGBA { return hues.At(phase/(2*math.Pi) + 0.5) })
	d, bounds := found(s.Findings), s.Bounds
	d.extent[0], d.extent[1] = spanOf(o.Domain[0]), spanOf(o.Domain[1])
	if !j.z.set && !j.logZ {
		d.extent[2] = spanOf(rangeOf(0, bounds.Max.Z))
	}
	d.surfaces, d.tint = []surface{{mesh: s.Mesh, bounds: bounds, lattice: latticeXY, faceted: true}}, tintPhase
	return d, nil
}
