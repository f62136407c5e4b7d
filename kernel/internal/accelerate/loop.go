package accelerate

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Loop compiles a loop as a function.
func (c *Compiler) Loop(l *flow.Loop) (function reflect.Value, refusal *link.Refusal) {
	refusal = catchRefusal(func() { function = c.compileLoop(l) })
	return function, refusal
}

func (c *Compiler) compileLoop(l *flow.Loop) reflect.Value {
	typesOf := func(values []ssa.Value) (list []reflect.Type) {
		for _, v := range values {
			if isTuple(v.Type()) {
				panic(&link.Refusal{Pos: v.Pos(), What: "a value that cannot be passed"})
			}
			list = append(list, c.layout(v.Type()).Type)
		}
		return list
	}
	signature := signatureOf(typesOf(l.In), append([]reflect.Type{reflect.TypeFor[int]()}, typesOf(l.Out)...))
	b := c.newBody(l.Header.Parent(), l, vm.NewBuilder(signature, 0))
	b.receive(l.In)
	return abi.Func(signature.Type, b.compile(l.Header).Bind(nil))
}

// leave returns from a loop by one of its exits.
func (b *body) leave(exit flow.Edge) {
	results := []vm.Reg{b.word(uint64(slices.Index(b.loop.Exits, exit)))}
	for _, v := range b.loop.Out {
		if v.(ssa.Instruction).Block().Dominates(exit.From) {
			results = append(results, b.value(v)...)
		} else {
			results = append(results, b.zero(v.Type())...)
		}
	}
	b.Emit((&vm.Site{Args: results}).Instr(vm.Return))
}
