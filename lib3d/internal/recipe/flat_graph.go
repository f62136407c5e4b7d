package recipe

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// spillFactor is how many times its own range a curve that is cut at poles is kept beyond it, for a figure with wider axes.
const spillFactor = 40

var flat = drawing.Hints{Flat: true}

// FlatGraph returns the graph y = f(x).
func FlatGraph(fn Function) *Recipe {
	return &Recipe{
		Name: "graph of y = " + fn.String(), Subject: OfFlatGraph, Function: fn, Reads: readsLimits&^ReadsZ | ReadsFill,
		Hints: flat, where: fn.Variables, draw: drawFlatGraph,
	}
}

func drawFlatGraph(j *job) (*drawing.Drawing, error) {
	c, err := j.traceGraph(j.function, j.Y)
	if err != nil {
		return nil, err
	}
	d := found(c.Findings)
	d.Curves = curvesOf(c.Pieces, 0)
	j.frameGraph(d)
	shown := j.Y
	if cut := d.Extent[1]; cut.Set && !j.Y.Set {
		shown = j.widened(cut)
		if err := j.spill(d, shown); err != nil {
			return nil, err
		}
	}
	if j.Fill == nil {
		return d, nil
	}
	return d, j.fillUnderGraph(d, shown)
}

// traceGraph samples y = f(x) over the job's domain, evenly along its x axis, and cuts it at limits.
func (j *job) traceGraph(f *numeric.Func, limits scale.Span) (*sample.Curves, error) {
	o := j.options(j.domain(0))
	o.Limits, o.Log[2] = [3]sample.Range{1: rangeOf(limits.Or(0, 0))}, false
	return sample.Graph2D(j.ctx, f, o)
}

// frameGraph has the x axis span the domain, unless the graph is an island in the default one, as a half circle is.
func (j *job) frameGraph(d *drawing.Drawing) {
	domain, bounds := j.domain(0), d.Bounds()
	inset := 0.05 * (domain.Max - domain.Min)
	island := !bounds.Empty() && bounds.Min.X >= domain.Min+inset && bounds.Max.X <= domain.Max-inset
	switch {
	case j.X.Set || !island && !j.Reach.Set:
		d.Extent[0] = spanOf(domain)
	case island && j.where == nil && !j.Scales[0].Log:
		d.Shape = drawing.Angled
		d.Notes = slices.DeleteFunc(d.Notes, saysUndefined)
	}
}

// widened returns a range of y that is many times as long on its axis.
func (j *job) widened(cut scale.Span) scale.Span {
	axis := j.Scales[1]
	lo, hi := axis.ToPlot(cut.Lo), axis.ToPlot(cut.Hi)
	room := spillFactor * (hi - lo)
	if axis.Log {
		room = 6
	}
	return scale.Between(max(axis.ToData(lo-room), -scale.MaxMagnitude), min(axis.ToData(hi+room), scale.MaxMagnitude))
}

// spill carries a graph on beyond the cut of its poles. What lies within the cut stays as finely sampled as it was.
func (j *job) spill(d *drawing.Drawing, wide scale.Span) error {
	c, err := j.traceGraph(j.function, wide)
	if err != nil {
		return err
	}
	cut := d.Extent[1]
	whole := &drawing.Drawing{Curves: curvesOf(c.Pieces, 0)}
	for _, beyond := range [...]scale.Span{scale.Between(wide.Lo, cut.Lo), scale.Between(cut.Hi, wide.Hi)} {
		d.Curves = append(d.Curves, whole.Clipped(scale.Limits{1: beyond}.Box()).Curves...)
	}
	d.Spills = true
	// An end that is no cut, such as the top of a logarithm, keeps clear of the frame.
	axis, reach := j.Scales[1], whole.Bounds()
	lo, hi := axis.ToPlot(cut.Lo), axis.ToPlot(cut.Hi)
	room := 0.045 * (hi - lo)
	if axis.ToPlot(reach.Min.Y) > lo-room {
		d.Extent[1].Lo = axis.ToData(lo - room)
	}
	if axis.ToPlot(reach.Max.Y) < hi+room {
		d.Extent[1].Hi = axis.ToData(hi + room)
	}
	return nil
}

// fillUnderGraph shades between the graph and the job's level. Where the graph has left the limits, the shade reaches them.
func (j *job) fillUnderGraph(d *drawing.Drawing, limits scale.Span) error {
	tops := d.Curves
	if limits.Set {
		held := numeric.Combine([]string{"x", "f"}, []*numeric.Func{j.function}, fmt.Sprintf("clamp(f, %v, %v)", limits.Lo, limits.Hi))
		c, err := j.traceGraph(held, scale.Span{})
		if err != nil {
			return err
		}
		tops = curvesOf(c.Pieces, 0)
	}
	j.fillDown(d, tops)
	return nil
}

// TangentLine returns the line that touches a flat graph above x, and the point where it does.
func TangentLine(x float64) Part {
	draw := func(j *job, _ *drawing.Drawing) (*drawing.Drawing, error) {
		domain, evaluator := j.domain(0), j.function.Evaluator()
		if !(domain.Min <= x && x <= domain.Max) {
			return nil, fmt.Errorf("TangentLine(%g): the point is outside the graph's domain, which X sets", x)
		}
		y := evaluator.At(x, 0, 0)
		_, smooth := j.slope(evaluator, geom.V(x, 0, y))
		slope, err := j.function.DerivativeAt([3]float64{x}, 0)
		switch {
		case evaluator.Err() != nil || err != nil:
			return nil, cmp.Or(evaluator.Err(), err)
		case !scale.Finite(y):
			return nil, fmt.Errorf("TangentLine(%g): the function is undefined there", x)
		case !smooth || !scale.Finite(slope[0]):
			return nil, fmt.Errorf("TangentLine(%g): the function has no derivative there", x)
		}
		d := markAt(geom.V(x, y, 0), "")
		d.Curves = []drawing.Curve{{Points: j.straightLine(geom.P(x, y), slope[0]), Width: 1.8}}
		d.Trimmed = true
		return d, nil
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, draw: draw}
}

// straightLine returns the line through a point across the domain, in enough steps for it to bend on a log axis.
func (j *job) straightLine(through geom.Point, slope float64) []geom.Vector {
	steps := 1.0
	if !j.Scales.Linear() {
		steps = 400
	}
	axis, domain := j.Scales[0], j.domain(0)
	lo, hi := axis.ToPlot(domain.Min), axis.ToPlot(domain.Max)
	var points []geom.Vector
	for k := 0.0; k <= steps; k++ {
		x := axis.ToData(lo + (hi-lo)*k/steps)
		points = append(points, geom.V(x, through.Y+slope*(x-through.X), 0))
	}
	return points
}
