package recipe

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Taylor returns the graph of a function's Taylor polynomial about a point of one or two coordinates, and that point.
func Taylor(order int, about []float64) Part {
	var at [3]float64
	copy(at[:], about)
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		polynomial, err := j.taylor(order, at)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", phrase.Call("Taylor", slices.Insert(slices.Clone(about), 0, float64(order))...), err)
		}
		point := vectorOf(at).WithComponent(len(about), polynomial.Evaluator().At(at[0], at[1], 0))
		d := markAt(point, "")
		d.Trimmed = true
		// Far from the point it leaves any axes, and samples there would be wasted.
		heights := scale.LimitsOf(plot.Bounds().Extend(point))[len(about)]
		room := 3*(heights.Hi-heights.Lo) + math.Abs(heights.Hi) + 1e-9
		bare := *j
		bare.where, bare.Scales = nil, scale.Scales{j.Scales[0], j.Scales[1]}
		if plot.Flat {
			bare.Scales[1] = scale.Scale{}
			c, err := bare.traceGraph(polynomial, scale.Between(heights.Lo-room, heights.Hi+room))
			if err != nil {
				return nil, err
			}
			d.Curves = curvesOf(c.Pieces, 2)
			return d, nil
		}
		o := bare.options(j.near(plot, 0, at[0]), j.near(plot, 1, at[1]))
		o.Limits = [3]sample.Range{2: rangeOf(heights.Lo-room, heights.Hi+room)}
		s, err := sample.Graph(j.ctx, polynomial, o)
		if err != nil {
			return nil, err
		}
		d.Surfaces = bare.drawSampled(s, drawing.LatticeXY).Surfaces
		return d, nil
	}
	if len(about) == 1 {
		return Part{Thin: true, Lined: true, fills: true, draw: draw}
	}
	return Part{Style: drawing.Style{Color: &orange, MeshLines: [2]int{10, 10}}, draw: draw}
}

// near returns the part of a graph's range along an axis that lies round a place.
func (j *job) near(plot *drawing.Drawing, axis int, at float64) sample.Range {
	plan := j.shownPlan(plot)
	lo, hi := geom.V(plan.Min.X, plan.Min.Y, 0).Component(axis), geom.V(plan.Max.X, plan.Max.Y, 0).Component(axis)
	return rangeOf(max(lo, at-0.3*(hi-lo)), min(hi, at+0.3*(hi-lo)))
}

// taylor returns the Taylor polynomial of the job's function.
func (j *job) taylor(order int, at [3]float64) (*numeric.Func, error) {
	variables := PlaneVariables[:j.function.Inputs()]
	for axis := range variables {
		if domain := j.domain(axis); !(domain.Min <= at[axis] && at[axis] <= domain.Max) {
			return nil, errors.New("the point is outside the graph's domain, which X and Y set")
		}
	}
	series := j.function.Series(at)
	for axis := range variables {
		if !isSmooth(j.function, at, slices.Repeat([]int{axis}, min(order, mostEstimated))) {
			series = nil
		}
	}
	coefficient := func(inX, inY int) (float64, error) {
		if series != nil {
			return series([3]int{inX, inY}), nil
		}
		value, err := Derivative(j.function, at, slices.Concat(make([]int, inX), slices.Repeat([]int{1}, inY)))
		return value / (math.Gamma(float64(inX+1)) * math.Gamma(float64(inY+1))), err
	}
	var terms []string
	for degree := 0; degree <= order && j.ctx.Err() == nil; degree++ {
		for inY := range 1 + degree*(len(variables)-1) {
			inX := degree - inY
			value, err := coefficient(inX, inY)
			switch {
			case err != nil:
				return nil, err
			case !scale.Finite(value) && degree == 0:
				return nil, errors.New("the function is undefined there")
			case !scale.Finite(value):
				return nil, fmt.Errorf("the function has no derivative of order %d there", degree)
			}
			term := literal(value)
			for axis, power := range []int{inX, inY}[:len(variables)] {
				term += fmt.Sprintf("*(%s-%s)^%d", variables[axis], literal(at[axis]), power)
			}
			terms = append(terms, term)
		}
	}
	if err := j.ctx.Err(); err != nil {
		return nil, err
	}
	return numeric.Combine(variables, nil, strings.Join(terms, "+")), nil
}
