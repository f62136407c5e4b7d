package recipe

import (
	"cmp"
	"context"
	"errors"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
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
		d := &drawing.Drawing{Curves: curvesOf(zeros.Pieces, 0), Notes: zeros.Notes}
		if zeros.Dots != nil {
			d.Dots = []drawing.Dots{{Points: zeros.Dots}}
		}
		return d, nil
	}
	draw := func(j *job) (*drawing.Drawing, error) { return j.enclosing(trace) }
	return &Recipe{
		Name: "curve " + fn.String(), Subject: OfFlatLevel, Function: fn, Reads: ReadsX | ReadsY | ReadsScales,
		Hints: flatShape, draw: draw,
	}
}

// FlatRegion returns the part of the plane where a condition holds, shaded, with its outline.
func FlatRegion(fn Function) *Recipe {
	draw := func(j *job) (*drawing.Drawing, error) { return j.enclosing(shadeRegion) }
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
func (j *job) enclosing(draw func(*job) (*drawing.Drawing, error)) (*drawing.Drawing, error) {
	fitted, bounded, err := j.fitPlan(draw)
	if err != nil {
		return nil, err
	}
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

// fitPlan returns the job with ranges that hold what draw finds, along each axis on which that is bounded:
// it lies clear of the sides, or goes no farther along that axis when the other is followed farther.
func (j *job) fitPlan(draw func(*job) (*drawing.Drawing, error)) (fitted *job, bounded [2]bool, err error) {
	fitted = new(*j)
	spans := [2]*scale.Span{&fitted.X, &fitted.Y}
	free := [2]bool{!j.X.Set && !j.Scales[0].Log, !j.Y.Set && !j.Scales[1].Log}
	if free == [2]bool{} {
		return fitted, bounded, nil
	}
	var before scale.Limits
	for _, reach := range [...]float64{3, 30, 1000} {
		for axis, span := range spans {
			if free[axis] {
				*span = scale.Between(-reach, reach)
			}
		}
		d, err := draw(fitted)
		if err != nil {
			return nil, bounded, err
		}
		own := scale.LimitsOf(d.Bounds())
		inside := func(axis int) bool {
			return own[axis].Set && (!free[axis] || max(-own[axis].Lo, own[axis].Hi) < 0.99*reach)
		}
		fitted.X, fitted.Y = j.X, j.Y
		for axis, span := range spans {
			length := own[axis].Hi - own[axis].Lo
			settled := before[axis].Set && length < 1.1*(before[axis].Hi-before[axis].Lo)
			bounded[axis] = free[axis] && inside(axis) && (inside(1-axis) || settled)
			if room := 0.05*length + reach/50; bounded[axis] {
				*span = scale.Between(own[axis].Lo-room, own[axis].Hi+room)
			}
		}
		if bounded != [2]bool{} {
			break
		}
		before = own
	}
	return fitted, bounded, nil
}
