package numeric

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/symbolic"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// plain returns a new graph that holds the plain form of f, and its outputs. The graph is nil if f has none.
func (f *Func) plain() (*vm.Graph, []vm.Reg) {
	if !allTraced(f) {
		return nil, nil
	}
	graph, outputs := f.opened()
	outputs, ok := symbolic.Plain(graph, outputs)
	if !ok {
		return nil, nil
	}
	return graph, outputs
}

// Analytic reports whether f is known to be a complex function that is analytic wherever it is continuous, and if so,
// whether it may have a branch cut.
func (f *Func) Analytic() (analytic, cut bool) {
	if f.inputs != 2 || f.outputs != 2 || !allTraced(f) {
		return false, false
	}
	graph, parts := f.opened()
	return symbolic.Analytic(graph, parts[0], parts[1])
}

// D returns the partial derivative of each of f's outputs by the given inputs in turn, counted from 0.
// It is exact if f is [Func.Bounded], and is then bounded too. Otherwise it is estimated from values round the point.
//
// It is NaN where f is. On a crease it is the slope of one side, or for abs and hypot the mean of the sides.
func (f *Func) D(inputs ...int) *Func {
	graph, values := f.plain()
	if graph == nil {
		return f.estimated(inputs)
	}
	slopes := values
	for _, input := range inputs {
		slopes = symbolic.Derivatives(graph, slopes, input)
	}
	outputs := make([]vm.Reg, len(slopes))
	for k, slope := range slopes {
		outputs[k] = symbolic.DefinedWith(graph, slope, values[k])
	}
	return traced(f, graph, outputs...)
}

// Gradient returns the function whose outputs are the partial derivatives of f's first output.
func (f *Func) Gradient() *Func {
	parts := make([]*Func, f.inputs)
	for i := range parts {
		parts[i] = f.D(i)
	}
	return Join(parts...)
}

// DerivativeAt returns [Func.D] at one point. Where the exact form is 0/0, as some of cos(r)'s are at the origin, it is estimated.
func (f *Func) DerivativeAt(point [3]float64, inputs ...int) ([3]float64, error) {
	e := f.D(inputs...).Evaluator()
	out := e.AllAt(point[0], point[1], point[2])
	if math.IsNaN(out[0]+out[1]+out[2]) && f.Bounded() {
		for k, estimate := range f.estimated(inputs).Evaluator().AllAt(point[0], point[1], point[2]) {
			if math.IsNaN(out[k]) {
				out[k] = estimate
			}
		}
	}
	return out, e.Err()
}

// Series returns a function that gives the Taylor coefficients of f's first output about a point, or nil if f is not
// [Func.Bounded]. It is for high orders, where [Func.D] grows large. They are NaN on a crease, and where f is 0/0.
func (f *Func) Series(point [3]float64) func(orders [3]int) float64 {
	graph, values := f.plain()
	if graph == nil {
		return nil
	}
	series := symbolic.NewSeries(graph, point[:f.inputs])
	return func(orders [3]int) float64 { return series.Of(values[0], orders) }
}

// A difference is a derivative that is estimated from the values of a function.
type difference struct {
	of     *Func
	orders [3]int
}

// estimated goes back to the first function, since differences of differences lose all their digits.
func (f *Func) estimated(inputs []int) *Func {
	d := difference{of: f}
	if f.difference != nil {
		d = *f.difference
	}
	for _, input := range inputs {
		d.orders[input]++
	}
	d.of.judge()
	estimate := called(f, f.outputs, []*Func{d.of}, func(parts []pointFunc) pointFunc {
		return func(a, b, c float64) (_, _, _ float64) {
			out := d.at(parts[0], [3]float64{a, b, c})
			return out[0], out[1], out[2]
		}
	})
	estimate.difference = &d
	return estimate
}

// at extrapolates central differences to a step of zero, after Richardson. The function's scale is not known, so the step
// shrinks from large until rounding outweighs all else, and the estimate that agrees best with its neighbours is kept.
func (d difference) at(call pointFunc, point [3]float64) [3]float64 {
	const (
		shrink  = 1.7 // no wave keeps step with its powers
		steps   = 48
		columns = 5
	)
	best, doubt := [3]float64{math.NaN(), math.NaN(), math.NaN()}, [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
	if p, q, r := call(point[0], point[1], point[2]); math.IsNaN(p) && (d.of.outputs == 1 || math.IsNaN(q+r)) {
		return best
	}
	var last, row [columns][3]float64
	var rounding [3]float64
	for step, size := 0, 0.37; step < steps; step, size = step+1, size/shrink {
		var noise [3]float64
		row[0], noise = d.central(call, point, size)
		// Near a zero the values shrink with the step, but the rounding of the terms that cancel in them does not.
		for k, gain := 0, math.Pow(shrink, float64(d.orders[0]+d.orders[1]+d.orders[2])); k < 3 && size < 0.003; k++ {
			if rounding[k]*gain > noise[k] {
				noise[k] = rounding[k] * gain
			}
			rounding[k] = noise[k]
		}
		settled := step > 0
		for k := range 3 {
			for column, gain := 1, shrink*shrink; column <= min(step, columns-1); column, gain = column+1, gain*shrink*shrink {
				value := (gain*row[column-1][k] - last[column-1][k]) / (gain - 1)
				row[column][k] = value
				if change := max(math.Abs(value-row[column-1][k]), math.Abs(value-last[column-1][k])) + noise[k]; change < doubt[k] {
					best[k], doubt[k] = value, change
				}
			}
			settled = settled && noise[k] >= doubt[k]
		}
		if settled {
			break
		}
		last = row
	}
	return best
}

// central returns the central difference with steps of some size beside the point's own, and what rounding may add to it.
func (d difference) central(call pointFunc, point [3]float64, size float64) (sum, noise [3]float64) {
	var visit func(input int, at [3]float64, weight float64)
	visit = func(input int, at [3]float64, weight float64) {
		if input == len(at) {
			p, q, r := call(at[0], at[1], at[2])
			for k, value := range [3]float64{p, q, r} {
				sum[k] += weight * value
				noise[k] += 0x1p-51 * math.Abs(weight*value)
			}
			return
		}
		order, step := d.orders[input], size*max(1, math.Abs(point[input]))
		weight /= math.Pow(step, float64(order))
		for i := 0; i <= order; i++ {
			at[input] = point[input] + (float64(order)/2-float64(i))*step
			visit(input+1, at, weight)
			weight *= -float64(order-i) / float64(i+1)
		}
	}
	visit(0, point, 1)
	return sum, noise
}
