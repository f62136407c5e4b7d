package recipe

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// Derivative returns the partial derivative of a function's first output by some inputs in turn, or NaN if it has none.
// It is exact where the function is one smooth formula. At a crease, a seam or a 0/0 it goes by the definition.
func Derivative(f *numeric.Func, at [3]float64, by []int) (float64, error) {
	if len(by) == 0 {
		evaluator := f.Evaluator()
		return evaluator.At(at[0], at[1], at[2]), evaluator.Err()
	}
	if len(by) > mostEstimated {
		return highDerivative(f, at, by)
	}
	exact, err := f.DerivativeAt(at, by...)
	if err != nil || isSmooth(f, at, by) {
		return exact[0] + 0, err
	}
	// Differences of estimates would lose too many digits, so past the second order the estimate stands.
	if len(by) > 2 && (!f.Bounded() || math.IsNaN(f.D(by...).Evaluator().At(at[0], at[1], at[2]))) {
		second, err := Derivative(f, at, by[:2])
		return exact[0] + 0*second, err
	}
	last, before := by[len(by)-1], by[:len(by)-1]
	here, err := Derivative(f, at, before)
	near := f
	if len(before) > 0 {
		near = f.D(before...)
	}
	evaluator := near.Evaluator()
	quotient := func(step float64) (value, noise float64) {
		p := at
		p[last] += step
		step = p[last] - at[last]
		return (evaluator.At(p[0], p[1], p[2]) - here) / step, 1e-15 * math.Abs(here/step)
	}
	reach := 0.3 * max(1, math.Abs(at[last]))
	right, rightDoubt := limitOf(quotient, reach)
	left, leftDoubt := limitOf(quotient, -reach)
	mean := left/2 + right/2
	switch allowed := 1e-4 * max(1, math.Abs(mean)); {
	case !(math.Abs(left-right)+leftDoubt+rightDoubt <= allowed):
		mean = math.NaN()
	case math.Abs(mean-exact[0]) <= 0.01*allowed:
		mean = exact[0]
	}
	if err != nil {
		return mean, err
	}
	return mean + 0, evaluator.Err()
}

// mostEstimated is the order past which differences leave a derivative too few digits.
const mostEstimated = 4

var errOnlyEstimated = fmt.Errorf("derivatives past order %d are found only where the function is one smooth formula, or a plain calculation in a cell", mostEstimated)

// highDerivative is Derivative by the function's series.
func highDerivative(f *numeric.Func, at [3]float64, by []int) (float64, error) {
	if value, err := Derivative(f, at, by[:2]); err != nil || math.IsNaN(value) {
		return value, err
	}
	if !isSmooth(f, at, by[:mostEstimated]) {
		return 0, errOnlyEstimated
	}
	var orders [3]int
	factorials := 1.0
	for _, input := range by {
		orders[input]++
		factorials *= float64(orders[input])
	}
	return f.Series(at)(orders)*factorials + 0, nil
}

// isSmooth reports whether a function, and each derivative on the way to the one wanted, is sure to be continuous round a point.
func isSmooth(f *numeric.Func, at [3]float64, by []int) bool {
	var box numeric.Box
	for i, x := range at {
		room := 1e-14*math.Abs(x) + 1e-100
		box[i] = interval.Of(x-room, x+room)
	}
	for order := 0; f.Bounded(); order++ {
		if !f.Bounder().Values(box)[0].Continuous() {
			return false
		}
		if order == len(by) {
			return true
		}
		f = f.D(by[order])
	}
	return false
}

// limitOf extrapolates a difference quotient to a step of zero, and returns the estimate that its neighbours bear out best.
func limitOf(quotient func(step float64) (value, noise float64), step float64) (limit, doubt float64) {
	const shrink, columns = 1.7, 6
	limit, doubt = math.NaN(), math.Inf(1)
	var last, row [columns]float64
	for round := range 90 {
		value, noise := quotient(step)
		row[0] = value
		least := math.Inf(1)
		for k, gain := 1, shrink; k <= min(round, columns-1); k, gain = k+1, gain*shrink {
			row[k] = (gain*row[k-1] - last[k-1]) / (gain - 1)
			change := max(math.Abs(row[k]-row[k-1]), math.Abs(row[k]-last[k-1])) + 10*noise
			least = min(least, change)
			if change < doubt {
				limit, doubt = row[k], change
			}
		}
		if noise > doubt || doubt < 1e-7*max(1, math.Abs(limit)) && least > 1000*doubt {
			break
		}
		last, step = row, step/shrink
	}
	return limit, doubt
}
