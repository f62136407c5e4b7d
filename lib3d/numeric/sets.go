package numeric

import (
	"example.com/lib3d-kernel/lib3d/numeric/symbolic"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Set is a place, told by margins: functions that hold where they are at most zero. Its border is made of their zeros,
// and its sharp edges are where those meet.
type Set struct {
	Margins []*Func
	Logic   symbolic.Logic
}

// Set returns the place where the condition f holds, by at most so many margins, from 1 to 64.
// Unlike [Func.Inequalities], it takes alternatives, max, min, abs and ranges of theta apart, and squares roots away.
func (f *Func) Set(most int) Set {
	graph, outputs := f.readable()
	if graph == nil {
		return Set{f.Inequalities(), symbolic.Logic{Margins: 1}}
	}
	margins, logic := symbolic.Split(graph, symbolic.Inequalities(graph, symbolic.Truth(graph, outputs[0])), most, false)
	return Set{f.each(graph, margins), logic}
}

// Below is [Func.Set] for the place where f is at most zero. It takes only max, min and abs apart.
func (f *Func) Below(most int) Set {
	graph, outputs := f.readable()
	if graph == nil {
		return Set{[]*Func{f}, symbolic.Logic{Margins: 1}}
	}
	margins, logic := symbolic.Split(graph, outputs[:1], most, true)
	return Set{f.each(graph, margins), logic}
}

// A Factor is a function whose zeros are zeros of a product, wherever Rest is defined and Margin is at most zero.
// Across them the product rises with the factor if Rest is positive. Rest and Margin are nil where they say nothing.
type Factor struct{ Zero, Rest, Margin *Func }

// Factors returns the factors that f is written with, without their powers. An angle becomes a half-plane.
func (f *Func) Factors() []Factor {
	graph, outputs := f.plain()
	if graph == nil {
		return []Factor{{Zero: f}}
	}
	var terms []vm.Reg
	for _, factor := range symbolic.Factors(graph, outputs[0]) {
		terms = append(terms, factor.Zero, factor.Rest, factor.Margin)
	}
	one, always := graph.Const(vm.Float(1)), graph.Const(vm.Float(-1))
	parts := f.each(graph, terms)
	factors := make([]Factor, len(terms)/3)
	for i := range factors {
		factors[i].Zero = parts[3*i]
		if terms[3*i+1] != one {
			factors[i].Rest = parts[3*i+1]
		}
		if terms[3*i+2] != always {
			factors[i].Margin = parts[3*i+2]
		}
	}
	return factors
}

// readable returns a new graph that holds f, in its plain form if it has one. The graph is nil if f is not traced.
func (f *Func) readable() (*vm.Graph, []vm.Reg) {
	if graph, outputs := f.plain(); graph != nil || !allTraced(f) {
		return graph, outputs
	}
	return f.opened()
}

// each returns a function with f's inputs for each term of a graph, which it uses up.
func (f *Func) each(graph *vm.Graph, terms []vm.Reg) []*Func {
	all := traced(f, graph, terms...)
	parts := make([]*Func, len(terms))
	for k := range parts {
		parts[k] = all.Output(k)
	}
	return parts
}
