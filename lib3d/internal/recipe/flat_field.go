package recipe

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// flatArrows is about how many arrows a field in the plane has by default.
const flatArrows = 330

// faint is the colour of a field's arrows behind its streamlines.
var faint = color.NRGBA{0x7d, 0x87, 0x93, 0xd0}

var flatAngled = drawing.Hints{Flat: true, Shape: drawing.Angled}

// FlatField returns the arrows of a vector field in the plane.
func FlatField(fn Function) *Recipe {
	return &Recipe{
		Name: "vector field " + fn.String(), Subject: OfFlatField, Function: fn, Reads: ReadsX | ReadsY | ReadsSamples | ReadsWhere,
		Hints: flatAngled, draw: drawFlatField,
	}
}

// SlopeField returns the short strokes whose slope is a function of x and y.
func SlopeField(fn Function) *Recipe {
	return &Recipe{
		Name: "slope field y′ = " + fn.String(), Subject: OfFlatField, Function: fn, Reads: ReadsX | ReadsY | ReadsSamples | ReadsWhere,
		Hints: flatAngled, draw: drawSlopes,
	}
}

// planeField returns the job's field with a third component of zero. That of a slope s is (1, s).
func (j *job) planeField() *numeric.Func {
	parts := []*numeric.Func{j.function}
	if j.function.Outputs() == 1 {
		return numeric.Combine([]string{"x", "y", "s"}, parts, "1", "s", "0")
	}
	return numeric.Combine([]string{"x", "y", "p", "q"}, parts, "p", "q", "0")
}

// planeSides returns about the proportions that a field's frame will have.
func (j *job) planeSides() geom.Point {
	size := j.plan().Size()
	if max(size.X, size.Y) > drawing.MostAngled*min(size.X, size.Y) {
		return geom.P(4, 3)
	}
	return size.Scale(1 / size.X)
}

// planeOptions returns the job's settings for a field in the plane z = 0, with cells that look square.
func (j *job) planeOptions() (sample.Options, error) {
	_, o := j.asFlow()
	if o.Samples[0] == 0 {
		sides := j.planeSides()
		across := math.Sqrt(flatArrows * sides.X / sides.Y)
		o.Samples = [3]int{int(math.Round(across)), int(math.Round(flatArrows / across))}
	}
	o.Samples[2] = 1
	return o, checkArrows(o.Samples)
}

func (j *job) planeArrows() (*drawing.Drawing, sample.Options, error) {
	o, err := j.planeOptions()
	if err != nil {
		return nil, o, err
	}
	arrows, notes, err := sample.Arrows(j.ctx, j.planeField(), o)
	d := &drawing.Drawing{Notes: notes, Extent: scale.Limits{spanOf(o.Domain[0]), spanOf(o.Domain[1])}}
	d.Arrows = list.Map(arrows, func(a sample.Arrow) drawing.Arrow { return drawing.Arrow{From: a.From, To: a.To, Value: a.Size} })
	return d, o, err
}

func drawFlatField(j *job) (*drawing.Drawing, error) {
	d, _, err := j.planeArrows()
	if err != nil {
		return nil, err
	}
	d.Tint, d.ValueName = drawing.ByValue, "|F|"
	return d, nil
}

// drawSlopes gives every stroke the same length on the picture, and no head, since a slope has no sense.
func drawSlopes(j *job) (*drawing.Drawing, error) {
	d, o, err := j.planeArrows()
	if err != nil {
		return nil, err
	}
	size := j.plan().Size()
	cell := geom.V(size.X/float64(o.Samples[0]), size.Y/float64(o.Samples[1]), 1)
	var strokes []geom.Vector
	for _, a := range d.Arrows {
		middle := a.From.Lerp(a.To, 0.5)
		half := a.To.Sub(a.From).Div(cell).Normalize().Mul(cell).Scale(0.33)
		strokes = append(strokes, middle.Sub(half), middle.Add(half), drawing.Break)
	}
	return &drawing.Drawing{Extent: d.Extent, Curves: []drawing.Curve{{Points: strokes, Width: 1.3}}}, nil
}

// FlatStreamlines returns up to count evenly spaced curves that follow a field in the plane.
func FlatStreamlines(count int) Part {
	draw := func(j *job, _ *drawing.Drawing) (*drawing.Drawing, error) {
		o, err := j.planeOptions()
		if err != nil {
			return nil, err
		}
		lines, err := sample.SpacedStreamlines(j.ctx, j.planeField(), o, j.planeSides(), count)
		return &drawing.Drawing{Curves: curvesOf(lines, streamlineWidth)}, err
	}
	return Part{Style: drawing.Style{Color: new(colormap.FlatSeries(0)), Oriented: true}, Thin: true, Lined: true, fills: true, draw: draw}
}

// FadeArrows has a plot's arrows stand back behind the lines that follow them, unless the user has coloured them.
func FadeArrows(s *drawing.Style) {
	if s.Color == nil && s.Colormap == nil {
		s.Color = &faint
	}
}
