package recipe

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/geom"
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
	picture := image.NewRGBA(image.Rect(0, 0, columns, rows))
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

// paintPhases paints bands of rows, on all cores if the function is pure. It returns how many pixels were too coarse for the phase.
func (j *job) paintPhases(picture *image.RGBA) (int, error) {
	const band = 8 * blockSide
	plan, size := j.plan(), picture.Rect.Size()
	xs, ys := middles(plan.Min.X, plan.Max.X, size.X), middles(plan.Max.Y, plan.Min.Y, size.Y)
	pixel := geom.P(plan.Size().X/float64(size.X), plan.Size().Y/float64(size.Y))
	errs := make([]error, (size.Y+band-1)/band)
	hues, adapts := newHueTable(), j.Samples[0] == 0
	analytic, _ := j.function.Analytic()
	var blurred atomic.Int64
	paint := func(k int) {
		p := painters.Get()
		p.function, p.hues, p.pixel, p.pixels = j.function.Evaluator(), hues, pixel, picture.Pix[k*band*picture.Stride:]
		p.xs, p.ys = xs, ys[k*band:min((k+1)*band, size.Y)]
		p.done = parallel.Resize(p.done, blocksIn(len(p.xs))*blocksIn(len(p.ys)))
		clear(p.done)
		if adapts && analytic {
			errs[k] = p.paintSmooth()
		}
		errs[k] = cmp.Or(errs[k], p.paintEach())
		if errs[k] == nil && adapts {
			blurred.Add(int64(p.mixFastPhases()))
			errs[k] = p.function.Err()
			p.function, p.pixels = nil, nil
			painters.Put(p)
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
