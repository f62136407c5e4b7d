// Package accelerate is the back end that compiles SSA for the vm, the engine that formulas run on.
//
// It takes whole functions, and loops within other functions, and refuses very few. What is common
// becomes plain instructions, which machine code can do inline; the rest calls package rt, as the
// interpreter does.
//
// Values keep Go's own memory layout and the results are ordinary func values, so compiled and other
// code call each other freely.
package accelerate

import (
	"fmt"
	"go/types"
	"reflect"
	"testing"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Compiler remembers what it has compiled, and so should not outlive a cell. What it makes does
// not refer back to it.
type Compiler struct {
	// Translator makes machine code of the functions that become hot. Without one they stay on the vm.
	Translator *vm.Translator

	linker     *link.Linker
	layouts    map[types.Type]*vm.Layout
	signatures map[*types.Signature]*vm.Signature
	functions  map[*ssa.Function]outcome
	captured   map[*ssa.Function][]capture
}

type outcome struct {
	function *function
	refusal  *link.Refusal
}

// New returns the accelerator for one cell.
func New(l *link.Linker) *Compiler {
	return &Compiler{
		linker: l, layouts: map[types.Type]*vm.Layout{}, signatures: map[*types.Signature]*vm.Signature{},
		functions: map[*ssa.Function]outcome{}, captured: map[*ssa.Function][]capture{},
	}
}

// A function is a compiled function.
type function struct {
	code     *vm.Function
	captures []capture
}

// Function compiles fn and the function literals in it.
func (c *Compiler) Function(fn *ssa.Function) (link.Maker, *link.Refusal) {
	compiled, refusal := c.function(fn)
	if refusal != nil {
		return nil, refusal
	}
	return compiled.make, nil
}

func (c *Compiler) function(fn *ssa.Function) (*function, *link.Refusal) {
	done, ok := c.functions[fn]
	if !ok {
		c.functions[fn] = outcome{refusal: &link.Refusal{What: "recursion"}} // to a callee that would inline it
		done.refusal = catchRefusal(func() { done.function = c.compileFunction(fn) })
		c.functions[fn] = done
	}
	return done.function, done.refusal
}

func (c *Compiler) compileFunction(fn *ssa.Function) *function {
	if len(fn.Blocks) == 0 {
		panic(&link.Refusal{Pos: fn.Pos(), What: "a function without a body"})
	}
	var params []ssa.Value
	for _, param := range fn.Params {
		params = append(params, param)
	}
	bindings := 0
	for _, capture := range c.captures(fn) {
		bindings += len(capture.layout.Leaves)
	}
	b := c.newBody(fn, nil, vm.NewBuilder(c.signature(fn.Signature), bindings))
	b.receiveCaptured(b.receive(params))
	b.ownParameters()
	b.noteBindings()
	b.planDefers()
	code := b.compile(fn.Blocks[0])
	c.noteLiteral(fn, code)
	return &function{code, c.captures(fn)}
}

// catchRefusal takes a fault of this package's for a refusal too, since yaegi can still run the code.
// In a test that would hide the fault.
func catchRefusal(compile func()) (refusal *link.Refusal) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *link.Refusal:
			refusal = value
		default:
			if testing.Testing() {
				panic(value)
			}
			refusal = &link.Refusal{What: fmt.Sprintf("something that the numeric compiler fails on (%v)", value)}
		}
	}()
	compile()
	return nil
}

func (c *Compiler) layout(t types.Type) *vm.Layout {
	layout, ok := c.layouts[t]
	if !ok {
		layout = vm.LayoutOf(c.linker.Shape(t))
		c.layouts[t] = layout
	}
	return layout
}

// signature treats a receiver as the first parameter.
func (c *Compiler) signature(t *types.Signature) *vm.Signature {
	signature, ok := c.signatures[t]
	if !ok {
		var in, out []reflect.Type
		if t.Recv() != nil {
			in = append(in, c.layout(t.Recv().Type()).Type)
		}
		for param := range t.Params().Variables() {
			in = append(in, c.layout(param.Type()).Type)
		}
		for result := range t.Results().Variables() {
			out = append(out, c.layout(result.Type()).Type)
		}
		signature = signatureOf(in, out)
		c.signatures[t] = signature
	}
	return signature
}

func signatureOf(in, out []reflect.Type) *vm.Signature {
	const most = 128 // that reflect takes
	if len(in)+len(out) > most {
		panic(&link.Refusal{What: fmt.Sprintf("more than %d values at once", most)})
	}
	return vm.SignatureOf(reflect.FuncOf(in, out, false))
}
