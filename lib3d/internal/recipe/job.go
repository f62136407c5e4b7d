package recipe

import (
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/sweep"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Settings are what the user has said about sampling a layer.
type Settings struct {
	X, Y, Z, U, V, T scale.Span
	Samples          [3]int // along each variable; all zero where sampling adapts
	Scales           scale.Scales
	Uncut            bool
	MaxEdge          float64    // zero unless MaxEdge has set it
	Values           []float64  // nil unless ColorValues has set them
	Errors, ErrorsX  []float64  // nil unless ErrorBars and ErrorBarsX have set them
	Fill             *float64   // the level to which FillTo shades
	Axis             sweep.Axis // about which a solid of revolution turns
	Bins             int        // zero where the histogram chooses
	Density          bool

	focus scale.Limits // round the points at which something is drawn on the plot, where they lie past its default ranges

	// These come from the other layers of its figure.
	Reach scale.Span // of the data along x, which is a flat graph's default domain
	seating
}

// limits returns the ranges that are set along x, y and z.
func (s *Settings) limits() scale.Limits { return scale.Limits{s.X, s.Y, s.Z} }

// domain returns the range of x, y or z as a variable, which has a default.
func (s *Settings) domain(axis int) sample.Range {
	if axis == 0 && s.Reach.Set && (s.Reach.Lo > 0 || !s.Scales[0].Log) {
		return rangeOf(s.X.Or(s.Reach.Lo, s.Reach.Hi))
	}
	if axis < 2 && s.Scales[axis].Log {
		return rangeOf(s.limits()[axis].Or(0.01, 100))
	}
	usual := scale.Between(-3, 3).Union(s.focus[axis])
	return rangeOf(s.limits()[axis].Or(usual.Lo, usual.Hi))
}

// A job is one run of a recipe.
type job struct {
	Settings
	ctx      context.Context
	move     *move // nil unless a part is being drawn in place on a layer that was moved
	recipe   *Recipe
	function *numeric.Func // nil if the recipe has none
	where    *numeric.Func // 1 inside, 0 outside; nil if there is none. With three inputs, they are x, y and z
	shading  shading
	// repeatable says that the recipe may be run again at any time, and that nothing is then left to do to its drawing.
	repeatable bool
	other      *numeric.Func // the function of the part that is being drawn
}

// options returns the job's settings for sampling over a domain.
func (j *job) options(domain ...sample.Range) sample.Options {
	o := sample.Options{Samples: j.Samples, Where: j.where, Uncut: j.Uncut}
	copy(o.Domain[:], domain)
	for i, limit := range j.limits() {
		o.Limits[i], o.Log[i] = rangeOf(limit.Or(0, 0)), j.Scales[i].Log
	}
	return o
}

// graphOptions returns the job's settings for sampling a function of x and y.
func (j *job) graphOptions() sample.Options {
	o := j.options(j.domain(0), j.domain(1))
	o.Limits[0], o.Limits[1] = sample.Range{}, sample.Range{}
	return o
}

// spaceOptions returns the job's settings for sampling a function of x, y and z.
func (j *job) spaceOptions() sample.Options { return j.options(j.domain(0), j.domain(1), j.domain(2)) }

// spaceExtent returns the whole domain of a function of x, y and z.
func (j *job) spaceExtent() scale.Limits {
	return scale.Limits{spanOf(j.domain(0)), spanOf(j.domain(1)), spanOf(j.domain(2))}
}

// plan returns the domain of a function of x and y.
func (j *job) plan() geom.Rect {
	x, y := j.domain(0), j.domain(1)
	return geom.Rect{Min: geom.P(x.Min, y.Min), Max: geom.P(x.Max, y.Max)}
}

// keeper returns a test of whether the plot is drawn at a point, and a report of any panic in it.
func (j *job) keeper() (keeps func(geom.Vector) bool, err func() error) {
	if j.where == nil {
		return geom.Vector.Finite, func() error { return nil }
	}
	evaluator := j.where.Evaluator()
	return func(p geom.Vector) bool { return p.Finite() && math.Abs(evaluator.At(p.X, p.Y, p.Z)) > 0 }, evaluator.Err
}

func rangeOf(lo, hi float64) sample.Range { return sample.Range{Min: lo, Max: hi} }

func spanOf(r sample.Range) scale.Span {
	if !r.Set() {
		return scale.Span{}
	}
	return scale.Between(r.Min, r.Max)
}

// found returns an empty drawing with the extent and notes that sampling found.
func found(findings sample.Findings) *drawing.Drawing {
	d := &drawing.Drawing{Notes: findings.Notes}
	for i, r := range findings.Extent {
		d.Extent[i] = spanOf(r)
	}
	return d
}

// drawSampled returns the drawing of a sampled surface, coloured by its height.
func (j *job) drawSampled(s *sample.Surface, lattice drawing.Lattice) *drawing.Drawing {
	d := found(s.Findings)
	d.Surfaces = []drawing.Surface{{Mesh: s.Mesh, Bounds: s.Bounds, Lattice: lattice, Samples: j.Samples, Faceted: true, Contourer: s.Contourer}}
	d.Surfaces[0].Graph = lattice == drawing.LatticeXY
	d.Curves, d.Tint = curvesOf(s.Needles, 1), drawing.ByHeight
	return d
}

// curvesOf returns a curve of the given width through each run of points.
func curvesOf(runs [][]geom.Vector, width float64) []drawing.Curve {
	return list.Map(runs, func(points []geom.Vector) drawing.Curve { return drawing.Curve{Points: points, Width: width} })
}
