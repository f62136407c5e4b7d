// Package accelerate compiles numeric Go, in SSA form, for the engine that formulas run on.
//
// It takes whole functions, and loops within other functions. Values keep Go's own memory layout
// and the results are ordinary func values, so compiled and other code call each other freely.
package accelerate

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/primitive"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An Env says where the things that code refers to are at run time.
type Env interface {
	// Shape returns any type that lies in memory and in registers as t does, and has its kind if
	// t is a basic type, an array, a slice or a struct.
	Shape(t types.Type) reflect.Type
	// Type returns t as native code knows it.
	Type(t types.Type) reflect.Type
	// Address returns the address of a variable.
	Address(*ssa.Global) unsafe.Pointer
	// Callee returns the func value of a function that captures nothing; a method's takes its
	// receiver first. If the function can be redefined, calls read it from slot instead.
	Callee(*ssa.Function) (value unsafe.Pointer, slot *unsafe.Pointer)
	// Objection names what in a call needs more than calling, or is empty.
	Objection(*ssa.Call) string
	// Constant returns the value of a constant, in its shape.
	Constant(*ssa.Const) reflect.Value
	// Discards reports whether a store is to have no effect.
	Discards(*ssa.Store) bool
	// Latest is the [primitive.Latest] of the program. It is used at run time.
	Latest() primitive.Latest
	// Host returns the host for a function, or for one of its loops, and the way to number the
	// position of the first of some instructions for it.
	Host(fn *ssa.Function, isLoop bool) (host vm.Host, locate func(rest []ssa.Instruction) int)
}

// A Refusal says why code was not compiled.
type Refusal struct {
	Pos  token.Pos
	What string // such as "a channel"
}

// Error returns the reason as a clause.
func (r *Refusal) Error() string { return "it uses " + r.What }

// A Compiler remembers what it has compiled, and so should not outlive a cell. What it makes does
// not refer back to it.
type Compiler struct {
	env        Env
	layouts    map[types.Type]*vm.Layout
	signatures map[*types.Signature]*vm.Signature
	functions  map[*ssa.Function]outcome
}

type outcome struct {
	function *Function
	refusal  *Refusal
}

// New returns a compiler.
func New(env Env) *Compiler {
	return &Compiler{env, map[types.Type]*vm.Layout{}, map[*types.Signature]*vm.Signature{}, map[*ssa.Function]outcome{}}
}

// A Function is a compiled function.
type Function struct {
	code     *vm.Function
	bindings []*vm.Layout
}

// Make returns a func value, as the one word it is, given the values of the free variables.
func (f *Function) Make(bindings []reflect.Value) unsafe.Pointer {
	var cells []vm.Cell
	for i, layout := range f.bindings {
		start := len(cells)
		cells = append(cells, make([]vm.Cell, len(layout.Leaves))...)
		layout.Spread(bindings[i], cells[start:])
	}
	return f.code.Bind(cells)
}

// Function compiles fn and the function literals in it.
func (c *Compiler) Function(fn *ssa.Function) (*Function, *Refusal) {
	done, ok := c.functions[fn]
	if !ok {
		done.refusal = catchRefusal(func() { done.function = c.compileFunction(fn) })
		c.functions[fn] = done
	}
	return done.function, done.refusal
}

func (c *Compiler) compileFunction(fn *ssa.Function) *Function {
	if len(fn.Blocks) == 0 {
		panic(&Refusal{fn.Pos(), "a function without a body"})
	}
	f := new(Function)
	var inputs []ssa.Value
	for _, param := range fn.Params {
		inputs = append(inputs, param)
	}
	bindings := 0
	for _, free := range fn.FreeVars {
		inputs, f.bindings = append(inputs, free), append(f.bindings, c.layout(free.Type()))
		bindings += len(c.layout(free.Type()).Leaves)
	}
	b := c.newBody(fn, nil, vm.NewBuilder(c.signature(fn.Signature), bindings))
	b.receive(inputs)
	b.noteBindings()
	f.code = b.compile(fn.Blocks[0])
	return f
}

// catchRefusal takes a fault of this package's for a refusal too, since yaegi can still run the code.
func catchRefusal(compile func()) (refusal *Refusal) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Refusal:
			refusal = value
		default:
			refusal = &Refusal{What: fmt.Sprintf("something that the numeric compiler fails on (%v)", value)}
		}
	}()
	compile()
	return nil
}

func (c *Compiler) layout(t types.Type) *vm.Layout {
	layout, ok := c.layouts[t]
	if !ok {
		layout = vm.LayoutOf(c.env.Shape(t))
		c.layouts[t] = layout
	}
	return layout
}

// exact is layout for where native code looks at the type.
func (c *Compiler) exact(t types.Type) *vm.Layout { return vm.LayoutOf(c.env.Type(t)) }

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
		panic(&Refusal{What: fmt.Sprintf("more than %d values at once", most)})
	}
	return vm.SignatureOf(reflect.FuncOf(in, out, false))
}
