// Package flow answers the questions about SSA code that the linker and both back ends ask.
package flow

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// IsNil reports whether a value is the constant nil.
func IsNil(value ssa.Value) bool {
	c, ok := value.(*ssa.Const)
	return ok && c.IsNil()
}

// Pointee returns the type that a pointer points to.
func Pointee(pointer ssa.Value) types.Type {
	return pointer.Type().Underlying().(*types.Pointer).Elem()
}

// IsBlankField reports whether an address is that of a field named _, which a store must leave zero.
func IsBlankField(address ssa.Value) bool {
	field, ok := address.(*ssa.FieldAddr)
	return ok && Pointee(field.X).Underlying().(*types.Struct).Field(field.Field).Name() == "_"
}

// IsWrapper reports whether the SSA builder made f only to pass a call on to a method.
func IsWrapper(f *ssa.Function) bool { return f.Syntax() == nil && f.Object() != nil }

// Position is the first instruction's, or for one that has none that of the next that has.
func Position(instructions []ssa.Instruction) token.Pos {
	for _, instruction := range instructions[:min(len(instructions), 8)] {
		if instruction.Pos().IsValid() {
			return instruction.Pos()
		}
	}
	return token.NoPos
}

// EachInstruction visits the instructions of f and of the function literals within it.
func EachInstruction(f *ssa.Function, visit func(ssa.Instruction)) {
	for _, block := range f.Blocks {
		for _, instruction := range block.Instrs {
			visit(instruction)
		}
	}
	for _, inner := range f.AnonFuncs {
		EachInstruction(inner, visit)
	}
}

// Phis returns the φ-nodes that a block starts with.
func Phis(block *ssa.BasicBlock) (list []*ssa.Phi) {
	for _, instr := range block.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		list = append(list, phi)
	}
	return list
}

// TakesLock reports whether a call is of a mutex's Lock or RLock. No interrupt may come just after one,
// or the defer statement that follows would not run, and later cells would find the mutex locked.
func TakesLock(call *ssa.CallCommon) bool {
	callee, _ := call.Value.(*ssa.Function)
	if callee == nil || callee.Blocks != nil || callee.Name() != "Lock" && callee.Name() != "RLock" {
		return false
	}
	return callee.Object().Pkg().Path() == "sync"
}

// IsMake reports whether a slice expression is what SSA writes for make with a constant capacity.
func IsMake(slice *ssa.Slice) bool {
	array, ok := slice.X.(*ssa.Alloc)
	return ok && array.Comment == "makeslice" && array.Pos() == slice.Pos()
}
