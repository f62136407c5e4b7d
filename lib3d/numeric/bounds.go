package numeric

import (
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
	"example.com/lib3d-kernel/lib3d/numeric/symbolic"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Box has a range for each input of a function. Those that the function lacks are ignored.
type Box = [3]interval.Interval

// A Jet bounds one output of a function over a box, with its first and second derivatives.
// A derivative means nothing unless the one before it is continuous. Where a slope may jump, there may be a crease.
type Jet struct {
	Value  interval.Interval
	Slopes [3]interval.Interval
	Bends  [3][3]interval.Interval
}

// A lazyProgram bounds a function and its derivatives up to some order.
type lazyProgram struct {
	once    sync.Once
	program *symbolic.Program
}

// Fourths stands for an order in [Bounder.Cost], and means the derivatives that [Bounder.Fourths] bounds.
const Fourths = 3

// program returns the program whose outputs are the values, then the slopes by each input, then the bends by each pair.
func (f *Func) program(order int) *symbolic.Program {
	lazy := &f.programs[order]
	lazy.once.Do(func() {
		graph, values := f.shapes()
		if graph == nil {
			return
		}
		if order == Fourths {
			lazy.program = fourthsProgram(graph, values, f.inputs)
			return
		}
		var slopes, bends []vm.Reg
		for i := 0; i < f.inputs && order > 0; i++ {
			slope := symbolic.Derivatives(graph, values, i)
			slopes = append(slopes, slope...)
			for j := 0; j <= i && order > 1; j++ {
				bends = append(bends, symbolic.Derivatives(graph, slope, j)...)
			}
		}
		lazy.program = symbolic.Bounds(graph, slices.Concat(values, slopes, bends))
	})
	return lazy.program
}

// shapes returns the form of f that is best for bounds, in a new graph. That is nil if f has none.
func (f *Func) shapes() (*vm.Graph, []vm.Reg) {
	if f.written == nil {
		return f.plain()
	}
	graph, outputs := f.written.opened()
	shapes, _ := symbolic.ContinuedBounds(graph, outputs)
	return graph, shapes
}

// Continued returns f with the limit in the place of each quotient that is 0/0 along a line, as (x² − y²)/(x − y) is, where
// algebra can show that it has one. Near there it keeps its digits and has tight bounds; a function made of it keeps only the digits.
func (f *Func) Continued() *Func {
	if !allTraced(f) {
		return f
	}
	graph, outputs := f.opened()
	values, changed := symbolic.Continued(graph, outputs)
	if !changed {
		return f
	}
	continued := traced(f, graph, values...)
	continued.written = f
	return continued
}

// Prepare does beforehand what the first bounds of some orders, as in [Bounder.Cost], would have to wait for.
func (f *Func) Prepare(orders ...int) {
	for _, order := range orders {
		f.program(order)
	}
}

// fourthsProgram has the values, and then by each input in turn the first four derivatives.
func fourthsProgram(graph *vm.Graph, values []vm.Reg, inputs int) *symbolic.Program {
	all := slices.Clone(values)
	for i := range inputs {
		terms := values
		for range 4 {
			terms = symbolic.Derivatives(graph, terms, i)
			all = append(all, terms...)
		}
	}
	return symbolic.Bounds(graph, all)
}

// Bounded reports whether f has bounds and exact derivatives. A formula has, unless a Bessel function's order varies,
// and so has a Go function that is traced and calls only the usual functions of math and math/cmplx.
func (f *Func) Bounded() bool { return f.program(0) != nil }

// A Bounder bounds a [Func] on one goroutine. Bounds hold the function's values to within rounding, and close in on
// them as a box shrinks. What its methods return has an entry for each output, and is good until the next call.
type Bounder struct {
	f       *Func
	runners [4]*symbolic.Runner
	points  *vm.Runner
	jets    []Jet
	fourths [][3]interval.Interval
}

// Bounder returns a new bounder of f, or nil if f is not bounded.
func (f *Func) Bounder() *Bounder {
	if !f.Bounded() {
		return nil
	}
	return &Bounder{f: f, points: f.kernel.Runner(), jets: make([]Jet, f.outputs), fourths: make([][3]interval.Interval, f.outputs)}
}

func (b *Bounder) runner(order int) *symbolic.Runner {
	if b.runners[order] == nil {
		b.runners[order] = b.f.program(order).Runner()
	}
	return b.runners[order]
}

// Cost returns how many operations it takes to bound derivatives up to an order, from 0 to 2.
func (b *Bounder) Cost(order int) int { return b.f.program(order).Size() }

// Values returns the cheapest bounds. They are too wide by a multiple of the box's size.
// A condition's are [1, 1] where it is sure to hold, and [0, 0] where it is sure to fail.
func (b *Bounder) Values(box Box) []interval.Interval { return b.runner(0).Over(&box) }

// Slopes bounds the values and slopes. The slopes tighten the values, to within a multiple of the square of the
// box's size, and exactly where the function never turns.
func (b *Bounder) Slopes(box Box) []Jet {
	b.fill(b.runner(1).Over(&box))
	b.tightenValues(&box)
	return b.jets
}

// Bends bounds the values, slopes and second derivatives, each tightened by the next.
func (b *Bounder) Bends(box Box) []Jet {
	b.fill(b.runner(2).Over(&box))
	var centre Box
	for i, side := range box {
		centre[i] = interval.Point(side.Middle())
	}
	atCentre := b.runner(1).Over(&centre)[b.f.outputs:]
	for i := range b.f.inputs {
		for k := range b.jets {
			jet, slope := &b.jets[k], atCentre[i*b.f.outputs+k]
			if !jet.Value.Continuous() || !jet.Slopes[i].Continuous() || !slope.Continuous() || !b.bounded(&jet.Bends[i]) {
				continue
			}
			reach := 0.0
			for j, side := range box[:b.f.inputs] {
				reach += jet.Bends[i][j].Magnitude() * side.Width() / 2
			}
			jet.Slopes[i] = jet.Slopes[i].Within(slope.Lo-reach, slope.Hi+reach)
		}
	}
	b.tightenValues(&box)
	return b.jets
}

// Fourths bounds the fourth derivative by each input alone, which limits how far the function is from cubics through
// a grid of its values. It has the doubts of the derivatives before it.
func (b *Bounder) Fourths(box Box) [][3]interval.Interval {
	bounds, outputs := b.runner(Fourths).Over(&box), b.f.outputs
	for k := range b.fourths {
		for i := range b.f.inputs {
			fourth := bounds[k+outputs*4*(i+1)].Doubting(bounds[k].Doubts)
			for order := 1; order < 4; order++ {
				fourth = fourth.Doubting(bounds[k+outputs*(4*i+order)].Doubts)
			}
			b.fourths[k][i] = fourth
		}
	}
	return b.fourths
}

// Overflows reports whether some term of the function is too large for a float64 at a point.
func (b *Bounder) Overflows(x, y, z float64) bool { return b.runner(0).Overflows([3]float64{x, y, z}) }

func (b *Bounder) fill(bounds []interval.Interval) {
	outputs, inputs := b.f.outputs, b.f.inputs
	for k := range b.jets {
		jet, next := &b.jets[k], k+outputs*(1+inputs)
		jet.Value = bounds[k]
		for i := range inputs {
			jet.Slopes[i] = bounds[k+outputs*(1+i)]
			for j := 0; j <= i && next < len(bounds); j, next = j+1, next+outputs {
				jet.Bends[i][j], jet.Bends[j][i] = bounds[next], bounds[next]
			}
		}
	}
}

// bounded reports whether slopes limit how a continuous function changes. They may jump.
func (b *Bounder) bounded(slopes *[3]interval.Interval) bool {
	for _, slope := range slopes[:b.f.inputs] {
		if slope.MayBeUndefined() || !slope.Finite() {
			return false
		}
	}
	return true
}

// tightenValues uses the mean value theorem about the points that give the best bound each way, which are Baumann's.
func (b *Bounder) tightenValues(box *Box) {
	for k := range b.jets {
		jet := &b.jets[k]
		if !jet.Value.Continuous() || !b.bounded(&jet.Slopes) {
			continue
		}
		var low, high [3]float64
		reach := 0.0
		for i, side := range box[:b.f.inputs] {
			switch slope := jet.Slopes[i]; {
			case slope.Lo >= 0:
				low[i], high[i] = side.Lo, side.Hi
			case slope.Hi <= 0:
				low[i], high[i] = side.Hi, side.Lo
			default:
				way := side.Width() * (slope.Hi / slope.Width())
				low[i], high[i] = side.Hi-way, side.Lo+way
				reach -= slope.Lo * way
			}
		}
		least, most := b.points.At(low[0], low[1], low[2])[k], b.points.At(high[0], high[1], high[2])[k]
		jet.Value = jet.Value.Within(min(least, most)-reach, max(least, most)+reach)
	}
}
