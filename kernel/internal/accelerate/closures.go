package accelerate

import (
	"go/token"
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// SSA captures every variable by its address. One that never changes once a closure has been made is
// captured here by value instead, as the compiler does, and so needs no memory of its own.

// A capture says how a function takes one free variable.
type capture struct {
	layout  *vm.Layout // of the binding
	byValue bool
}

// captures is the same whichever back end makes the closure.
func (c *Compiler) captures(fn *ssa.Function) []capture {
	list, known := c.captured[fn]
	if known {
		return list
	}
	for _, free := range fn.FreeVars {
		list = append(list, c.captureOf(free, c.isSettled(free)))
	}
	c.captured[fn] = list
	return list
}

func (c *Compiler) captureOf(free *ssa.FreeVar, byValue bool) capture {
	if byValue {
		return capture{c.layout(elementOf(free.Type())), true}
	}
	return capture{layout: c.layout(free.Type())}
}

// isSettled reports whether a free variable is small, and is set only where it is declared.
func (c *Compiler) isSettled(free *ssa.FreeVar) bool {
	const most = 4
	fn := free.Parent()
	if fn.Parent() == nil || fn.Referrers() == nil || len(*fn.Referrers()) != 1 { // a method value's receiver is no variable
		return false
	}
	closure, ok := (*fn.Referrers())[0].(*ssa.MakeClosure)
	if !ok {
		return false
	}
	switch variable := closure.Bindings[slices.Index(fn.FreeVars, free)].(type) {
	case *ssa.FreeVar:
		return c.captures(fn.Parent())[slices.Index(fn.Parent().FreeVars, variable)].byValue
	case *ssa.Alloc:
		layout := c.layout(elementOf(variable.Type()))
		return !layout.Boxed && len(layout.Leaves) > 0 && len(layout.Leaves) <= most && isOnlyRead(variable, initialiser(variable))
	}
	return false
}

// initialiser returns the store to a variable that comes in its own block before any other use, or nil.
func initialiser(variable *ssa.Alloc) ssa.Instruction {
	for _, instr := range variable.Block().Instrs {
		if slices.Contains(*variable.Referrers(), instr) {
			if store, ok := instr.(*ssa.Store); ok && store.Val != variable {
				return store
			}
			break
		}
	}
	return nil
}

// isOnlyRead reports whether nothing but one instruction writes through an address, here or in closures.
func isOnlyRead(address ssa.Value, except ssa.Instruction) bool {
	return !slices.ContainsFunc(*address.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.UnOp:
			return user.Op != token.MUL
		case *ssa.FieldAddr, *ssa.IndexAddr:
			return !isOnlyRead(user.(ssa.Value), nil)
		case *ssa.MakeClosure:
			return !isOnlyRead(user.Fn.(*ssa.Function).FreeVars[slices.Index(user.Bindings, address)], nil)
		}
		return user != except
	})
}

// takesValue reports whether a closure captures a variable by value.
func (c *Compiler) takesValue(closure *ssa.MakeClosure, variable ssa.Value) bool {
	i := slices.Index(closure.Bindings, variable)
	return i >= 0 && c.captures(closure.Fn.(*ssa.Function))[i].byValue
}

// receiveCaptured gives the free variables their registers.
func (b *body) receiveCaptured(regs []vm.Reg) {
	for i, capture := range b.captures(b.fn) {
		n := len(capture.layout.Leaves)
		if capture.byValue {
			b.locals[b.fn.FreeVars[i]] = local{choices: [][]vm.Reg{regs[:n:n]}}
		} else {
			b.values[b.fn.FreeVars[i]] = regs[:n:n]
		}
		for _, leaf := range capture.layout.Leaves {
			b.Bound(leaf.Kind)
		}
		regs = regs[n:]
	}
}

func (b *body) bindings(v *ssa.MakeClosure) (regs []vm.Reg) {
	for _, variable := range v.Bindings {
		if b.takesValue(v, variable) {
			regs = append(regs, b.dereference(variable)...)
		} else {
			regs = append(regs, b.value(variable)...)
		}
	}
	return regs
}

func (b *body) closure(fn *ssa.Function, bindings []vm.Reg) []vm.Reg {
	inner, refusal := b.function(fn)
	if refusal != nil {
		return b.interpretedClosure(fn, bindings)
	}
	b.effects.Inner = append(b.effects.Inner, inner.code)
	return []vm.Reg{b.MakeClosure(inner.code, bindings)}
}

func (b *body) interpretedClosure(fn *ssa.Function, bindings []vm.Reg) []vm.Reg {
	b.impure("it makes an interpreted function")
	maker, captures := b.linker.Maker(fn), b.captures(fn)
	return b.extern(vm.Anything, 1, bindings, func(c []vm.Cell) {
		captured, rest := make([]reflect.Value, len(captures)), c
		for i, capture := range captures {
			captured[i] = capture.layout.Value(rest)
			if capture.byValue {
				captured[i] = reflect.ValueOf(captured[i].Addr().UnsafePointer())
			}
			rest = rest[len(capture.layout.Leaves):]
		}
		c[0].P = maker(captured)
	})
}

// make is the [link.Maker] of an accelerated function.
func (f *function) make(captured []reflect.Value) unsafe.Pointer {
	var cells []vm.Cell
	for i, capture := range f.captures {
		start := len(cells)
		cells = append(cells, make([]vm.Cell, len(capture.layout.Leaves))...)
		if capture.byValue {
			capture.layout.Load(captured[i].UnsafePointer(), cells[start:])
		} else {
			capture.layout.Spread(captured[i], cells[start:])
		}
	}
	return f.code.Bind(cells)
}
