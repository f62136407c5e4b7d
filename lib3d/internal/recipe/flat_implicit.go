package recipe

import (
	"cmp"
	"context"
	"errors"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/implicit"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// FlatImplicit returns the curve on which a function of x and y is zero.
func FlatImplicit(fn Function) *Recipe {
	trace := func(j *job) (*drawing.Drawing, error) {
		zeros, err := sample.Zeros(j.ctx, j.function, j.graphOptions())
		if err != nil {
			return nil, err
		}
		d := &drawing.Drawing{Curves: directed(curvesOf(zeros.Pieces, 0), j.function), Notes: zeros.Notes}
		if zeros.Dots != nil {
			d.Dots = []drawing.Dots{{Points: zeros.Dots}}
		}
		return d, nil
	}
	draw := func(j *job) (*drawing.Drawing, error) { return j.enclosing(implicit.SurfaceBox, trace) }
	return &Recipe{
		Name: "curve " + fn.String(), Subject: OfFlatLevel, Function: fn, Reads: ReadsX | ReadsY | ReadsScales,
		Hints: flatShape, draw: draw,
	}
}

// FlatRegion returns the part of the plane where a condition holds, shaded, with its outline.
func FlatRegion(fn Function) *Recipe {
	draw := func(j *job) (*drawing.Drawing, error) { return j.enclosing(implicit.SolidBox, shadeRegion) }
	return &Recipe{
		Name: "region " + fn.String(), Subject: OfFlatRegion, Function: fn, Reads: readsLimits &^ ReadsZ,
		Hints: flatShape, draw: draw,
	}
}

// zeroHeight is the function whose graph is the plane.
func zeroHeight() *numeric.Func { return numeric.Combine(PlaneVariables, nil, "0") }

func shadeRegion(j *job) (*drawing.Drawing, error) {
	o := j.graphOptions()
	o.Limits[2], o.Log[2] = sample.Range{}, false
	o.Where = j.function
	if j.where != nil {
		o.Where = numeric.All(j.function, j.where)
	}
	s, err := sample.Graph(j.ctx, zeroHeight(), o)
	if errors.Is(err, sample.ErrNowhere) {
		return new(drawing.Drawing), nil
	}
	if err != nil {
		return nil, err
	}
	d := found(s.Findings)
	area := &mesh.Mesh{Positions: s.Mesh.Positions, Triangles: s.Mesh.Triangles}
	d.Surfaces = []drawing.Surface{{Mesh: area, Bounds: s.Bounds, Faceted: true, Wash: areaOpacity}}
	d.Curves = curvesOf(sample.Outline(area, j.plan()), 2)
	return d, nil
}

// enclosing draws a set of points of the plane. Along an axis with no range, the domain is fitted to the set
// if that is bounded, and the axis is then left to the stage. Otherwise the axis spans the domain.
func (j *job) enclosing(hold holder, draw func(*job) (*drawing.Drawing, error)) (*drawing.Drawing, error) {
	fitted, bounded := j.fitPlan(hold)
	d, err := draw(fitted)
	if err != nil {
		return nil, err
	}
	for axis, framed := range bounded {
		if !framed {
			d.Extent[axis] = spanOf(fitted.domain(axis))
		}
	}
	if d.Bounds().Empty() {
		d.Notes = append(d.Notes, "no point in these ranges satisfies the formula (X and Y set them)")
	}
	if j.repeatable && (!j.X.Set && !bounded[0] || !j.Y.Set && !bounded[1]) {
		d.Widen = func(ctx context.Context, ranges scale.Limits) (*drawing.Drawing, error) {
			wide := *j
			wide.ctx = ctx
			wide.X, wide.Y = cmp.Or(j.X, ranges[0]), cmp.Or(j.Y, ranges[1])
			return draw(&wide)
		}
	}
	return d, nil
}

// A holder returns a box that just holds the set of points that a function gives.
type holder func(context.Context, *numeric.Func, implicit.Options) geom.Box

// fitPlan returns the job with ranges that hold the set, along each axis on which that is bounded.
func (j *job) fitPlan(hold holder) (fitted *job, bounded [2]bool) {
	fitted = new(*j)
	o := j.implicitOptions()
	o.Free = [3]bool{o.Free[0] && !j.Scales[0].Log, o.Free[1] && !j.Scales[1].Log}
	o.Box.Min.Z, o.Box.Max.Z = 0, 1
	if o.Free == [3]bool{} {
		return fitted, bounded
	}
	held, searched := scale.LimitsOf(hold(j.ctx, j.function, o)), scale.LimitsOf(o.Box)
	for axis, span := range [2]*scale.Span{&fitted.X, &fitted.Y} {
		own, usual := held[axis], searched[axis]
		if !o.Free[axis] || !own.Set {
			continue
		}
		bounded[axis] = own.Lo != usual.Lo && own.Hi != usual.Hi
		*span = own.Union(usual)
		if bounded[axis] {
			room := 0.05*(own.Hi-own.Lo) + 0.01*max(held[1-axis].Hi-held[1-axis].Lo, 1e-6)
			*span = scale.Between(own.Lo-room, own.Hi+room)
		}
	}
	return fitted, bounded
}
