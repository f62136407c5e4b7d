package numeric

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/symbolic"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Functions that are made of traced ones are traced too, and so keep their bounds and exact derivatives.

// Names returns the names of f's inputs. A complex number has one for both its parts.
func (f *Func) Names() []string { return slices.Clone(f.names) }

// traced returns the Func for some terms of a graph with the inputs of like.
func traced(like *Func, graph *vm.Graph, outputs ...vm.Reg) *Func {
	return &Func{names: like.names, inputs: like.inputs, outputs: len(outputs), pure: true, kernel: graph.Finish(outputs...), judge: func() {}}
}

// opened returns a new graph that holds f's kernel, and its outputs.
func (f *Func) opened() (*vm.Graph, []vm.Reg) {
	graph := vm.NewGraph(f.inputs)
	return graph, graph.Inline(f.kernel, inputsOf(graph, f.inputs)...)
}

func inputsOf(graph *vm.Graph, count int) []vm.Reg {
	inputs := make([]vm.Reg, count)
	for i := range inputs {
		inputs[i] = graph.Input(i)
	}
	return inputs
}

func allTraced(parts ...*Func) bool {
	return !slices.ContainsFunc(parts, func(f *Func) bool { f.judge(); return f.kernel == nil })
}

// called returns the Func, with the inputs of like, that calls others. Each goroutine gets its own way to call each part.
func called(like *Func, outputs int, parts []*Func, call func(parts []pointFunc) pointFunc) *Func {
	pure := !slices.ContainsFunc(parts, func(f *Func) bool { return !f.Pure() })
	return &Func{names: like.names, inputs: like.inputs, outputs: outputs, pure: pure, judge: func() {}, caller: func() pointFunc {
		calls := make([]pointFunc, len(parts))
		for i, part := range parts {
			calls[i] = part.newCall()
		}
		return call(calls)
	}}
}

// newCall returns a way for one goroutine to call f, which has been judged. It does not catch panics.
func (f *Func) newCall() pointFunc {
	if f.kernel == nil {
		return f.caller()
	}
	runner := f.kernel.Runner()
	return func(a, b, c float64) (_, _, _ float64) {
		out := runner.At(a, b, c)
		return out[0], out[1], out[2]
	}
}

// Of returns f(inner(...)). Outputs of inner that f has no inputs for are ignored, and inputs that are left over are 0.
func (f *Func) Of(inner *Func) *Func {
	if !allTraced(f, inner) {
		return called(inner, f.outputs, []*Func{f, inner}, func(parts []pointFunc) pointFunc {
			return func(a, b, c float64) (_, _, _ float64) { return parts[0](parts[1](a, b, c)) }
		})
	}
	graph, middle := inner.opened()
	zero := graph.Const(vm.Float(0))
	return traced(inner, graph, graph.Inline(f.kernel, append(middle, zero, zero)...)...)
}

// widest returns the first of the functions with the most inputs.
func widest(parts []*Func) *Func {
	return slices.MaxFunc(parts, func(a, b *Func) int { return a.inputs - b.inputs })
}

// Combine returns the function whose outputs are formulas in the variables and in the outputs of some functions of them.
// Names has the variables, then a name for each output of each part; all are in lower case. A mistake in a formula panics.
//
//	Combine([]string{"r", "theta", "f"}, []*Func{f}, "r cos(theta)", "r sin(theta)", "f")
func Combine(names []string, parts []*Func, formulas ...string) *Func {
	parsed := make([]*Formula, len(formulas))
	for i, text := range formulas {
		parsed[i] = must(Parse(Value, text, names...))
	}
	return must(Compile(nil, parsed...)).Given(parts...)
}

// Given returns the function of a formula's first variables, whose others are the outputs of some functions of those.
func (f *Func) Given(parts ...*Func) *Func {
	outer, variables := f, f.inputs
	for _, part := range parts {
		variables -= part.outputs
	}
	like := &Func{names: f.names[:variables], inputs: variables}
	if !allTraced(parts...) {
		return called(like, outer.outputs, parts, func(calls []pointFunc) pointFunc { return combined(outer, variables, parts, calls) })
	}
	graph := vm.NewGraph(variables)
	args := inputsOf(graph, variables)
	for _, part := range parts {
		args = append(args, graph.Inline(part.kernel, args[:variables]...)...)
	}
	return traced(like, graph, graph.Inline(outer.kernel, args...)...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func combined(outer *Func, variables int, parts []*Func, calls []pointFunc) pointFunc {
	runner, args := outer.kernel.Runner(), make([]float64, 0, outer.inputs)
	return func(a, b, c float64) (_, _, _ float64) {
		args = append(args[:0], []float64{a, b, c}[:variables]...)
		for i, call := range calls {
			p, q, r := call(a, b, c)
			args = append(args, []float64{p, q, r}[:parts[i].outputs]...)
		}
		out := runner.AtMany(args)
		return out[0], out[1], out[2]
	}
}

// Output returns the function that gives only one of f's outputs.
func (f *Func) Output(k int) *Func {
	if !allTraced(f) {
		return called(f, 1, []*Func{f}, func(parts []pointFunc) pointFunc {
			return func(a, b, c float64) (_, _, _ float64) {
				p, q, r := parts[0](a, b, c)
				return [3]float64{p, q, r}[k], 0, 0
			}
		})
	}
	graph, outputs := f.opened()
	return traced(f, graph, outputs[k])
}

// Snapped returns f with sin(2π), cos(π/2) and the like exactly zero under a root, as they are over the reals.
// In float64 the first is 2e-16, whose 0.15th power is 0.004. A function that is not traced stays as it is.
func (f *Func) Snapped() *Func {
	if !allTraced(f) {
		return f
	}
	graph, outputs := f.opened()
	outputs, changed := symbolic.Snapped(graph, outputs)
	if !changed {
		return f
	}
	return traced(f, graph, outputs...)
}

// Join returns the function whose outputs are the first outputs of one to three others.
func Join(parts ...*Func) *Func {
	like := widest(parts)
	if !allTraced(parts...) {
		return called(like, len(parts), parts, func(calls []pointFunc) pointFunc {
			return func(a, b, c float64) (_, _, _ float64) {
				var out [3]float64
				for i, call := range calls {
					out[i], _, _ = call(a, b, c)
				}
				return out[0], out[1], out[2]
			}
		})
	}
	graph := vm.NewGraph(like.inputs)
	outputs := make([]vm.Reg, len(parts))
	for i, part := range parts {
		outputs[i] = graph.Inline(part.kernel, inputsOf(graph, like.inputs)...)[0]
	}
	return traced(like, graph, outputs...)
}

// All returns the condition that holds where all the given ones do, or nil if there are none. Those with fewer
// inputs take the first ones. A Go function that is not traced is called only where those before it hold.
func All(conditions ...*Func) *Func {
	switch len(conditions) {
	case 0:
		return nil
	case 1:
		return conditions[0]
	}
	like := widest(conditions)
	if !allTraced(conditions...) {
		return called(like, 1, conditions, func(calls []pointFunc) pointFunc {
			return func(a, b, c float64) (_, _, _ float64) {
				for _, call := range calls {
					if holds, _, _ := call(a, b, c); holds != 1 {
						return 0, 0, 0
					}
				}
				return 1, 0, 0
			}
		})
	}
	graph := vm.NewGraph(like.inputs)
	all := graph.Const(vm.Cell{W: 1})
	for _, condition := range conditions {
		holds := symbolic.Truth(graph, graph.Inline(condition.kernel, inputsOf(graph, like.inputs)...)[0])
		all = graph.Add(vm.Instr{Op: vm.And, A: all, B: holds})
	}
	return traced(like, graph, graph.Add(vm.Instr{Op: vm.IntToFloat, A: all}))
}

// Inequalities returns functions that are all at most zero where the condition f holds: for "x^2 <= z <= 4", x² − z and z − 4.
// Where f fails one of them is positive or NaN, but on the border. Alternatives make one function, the least of theirs.
// A condition that always holds has none, and one that is not traced has one, which is −½ or ½.
func (f *Func) Inequalities() []*Func {
	if !allTraced(f) {
		return []*Func{called(f, 1, []*Func{f}, func(parts []pointFunc) pointFunc {
			return func(a, b, c float64) (_, _, _ float64) {
				holds, _, _ := parts[0](a, b, c)
				return 0.5 - holds, 0, 0
			}
		})}
	}
	var all []*Func
	for k := 0; ; k++ { // finishing a graph uses it up
		graph, outputs := f.opened()
		margins := symbolic.Inequalities(graph, symbolic.Truth(graph, outputs[0]))
		if k == len(margins) {
			return all
		}
		all = append(all, traced(f, graph, margins[k]))
	}
}
