package recipe

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// portraitSide is the number of samples along a phase portrait's longer side: about one for each pixel.
const portraitSide = 640

// PhasePortrait returns the plane in the colours of a complex function's phase, with a ring of shade for each doubling of its modulus.
func PhasePortrait(fn Function) *Recipe {
	hints := flatAngled
	hints.AxisNames = [3]string{"Re z", "Im z"}
	return &Recipe{
		Name: "phase portrait of " + fn.String(), Subject: OfComplex, Function: fn, Reads: ReadsX | ReadsY | ReadsSamples | ReadsScales,
		Hints: hints, draw: drawPortrait,
	}
}

func drawPortrait(j *job) (*drawing.Drawing, error) {
	if j.Scales[0].Log || j.Scales[1].Log {
		return nil, errors.New("LogX and LogY: the axes of a phase portrait are linear")
	}
	columns, rows := j.Samples[0], j.Samples[1]
	if columns == 0 {
		sides := j.planeSides()
		sides = sides.Scale(portraitSide / max(sides.X, sides.Y))
		columns, rows = int(sides.X), int(sides.Y)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, columns, rows))
	blurred, err := j.paintPhases(picture)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(picture.Pix, func(b byte) bool { return b != 0 }) {
		return nil, sample.ErrUndefined
	}
	plan := j.plan()
	plane := sheet(1, func(u, v float64) geom.Vector {
		return geom.V(plan.Min.X+u*plan.Size().X, plan.Min.Y+v*plan.Size().Y, 0)
	})
	plane.Picture = picture
	extent := scale.Limits{spanOf(j.domain(0)), spanOf(j.domain(1))}
	d := &drawing.Drawing{Surfaces: []drawing.Surface{plane}, Extent: extent, Tint: drawing.ByPhase}
	if blurred > columns*rows/100 {
		d.Notes = []string{"where the phase turns faster than a pixel, its colours are mixed (narrow the ranges to see it)"}
	}
	return d, nil
}

// paintPhases colours each pixel by the function at its middle, in bands of rows, on all cores if the function is pure.
// It returns how many pixels were too coarse for that.
func (j *job) paintPhases(picture *image.NRGBA) (int, error) {
	const band = 16
	plan, size := j.plan(), picture.Rect.Size()
	xs, ys := middles(plan.Min.X, plan.Max.X, size.X), middles(plan.Max.Y, plan.Min.Y, size.Y)
	errs := make([]error, (size.Y+band-1)/band)
	hues := colormap.Phase()
	var blurred atomic.Int64
	paint := func(k int) {
		rows := ys[k*band : min((k+1)*band, size.Y)]
		re, im := make([]float64, len(xs)*len(rows)), make([]float64, len(xs)*len(rows))
		e := j.function.Evaluator()
		errs[k] = e.Grid(xs, rows, 0, [][]float64{re, im})
		pixels := picture.Pix[k*band*picture.Stride:]
		for i := range re {
			c := phaseColor(hues, re[i], im[i])
			*(*[4]byte)(pixels[4*i:]) = [4]byte{c.R, c.G, c.B, c.A}
		}
		if errs[k] == nil && j.Samples[0] == 0 {
			m := mixer{e, hues, xs, rows, geom.P(plan.Size().X/float64(size.X), plan.Size().Y/float64(size.Y))}
			blurred.Add(int64(m.mixFastPhases(pixels, re, im)))
			errs[k] = e.Err()
		}
	}
	if j.function.Pure() {
		err := parallel.For(j.ctx, len(errs), paint)
		return int(blurred.Load()), cmp.Or(err, cmp.Or(errs...))
	}
	for k := range errs {
		paint(k)
		if err := cmp.Or(errs[k], j.ctx.Err()); err != nil {
			return 0, err
		}
	}
	return int(blurred.Load()), nil
}

// middles returns the middle of each of count steps between two ends.
func middles(from, to float64, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = from + (to-from)*(float64(i)+0.5)/float64(count)
	}
	return values
}

// phaseColor darkens the hue just past each power of two, so that the rings close in on zeros and poles.
// Where the function is undefined the plane is clear; where it is too large or small for a phase, white or black.
func phaseColor(hues *colormap.Map, re, im float64) color.NRGBA {
	modulus := math.Sqrt(re*re + im*im)
	if !(modulus > 1e-150 && modulus < 1e150) {
		modulus = math.Hypot(re, im)
	}
	switch {
	case math.IsNaN(modulus):
		return color.NRGBA{}
	case math.IsInf(modulus, 1):
		return color.NRGBA{255, 255, 255, 255}
	case modulus == 0:
		return color.NRGBA{A: 255}
	}
	fraction, _ := math.Frexp(modulus)
	hue := hues.At(turns(re/modulus, im/modulus) + 0.5)
	dim := func(level uint8) uint8 { return uint8(float64(level)*(1+fraction)/2 + 0.5) }
	return color.NRGBA{dim(hue.R), dim(hue.G), dim(hue.B), hue.A}
}

// turns returns the angle of a unit vector, in whole turns, to within a fiftieth of the step between two hues.
func turns(x, y float64) float64 {
	// An odd polynomial in the sine of the angle from the nearest diagonal, which is at most an eighth of a turn.
	sine := (math.Abs(y) - math.Abs(x)) * (math.Sqrt2 / 2)
	square := sine * sine
	fromAxis := 0.125 + sine*(1.00087+square*(0.1505+square*0.1385))/(2*math.Pi)
	return math.Copysign(0.25-math.Copysign(0.25-fromAxis, x), y)
}
