package accelerate

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A value too large for registers is a box: a pointer to a copy that never changes. Copying at every
// load would be dear, so a value that is done with before its memory can change just borrows that memory.
// An argument may be borrowed too, and so a function copies a parameter that it might keep.

// isBrief reports whether an instruction has no use for a box once it is over.
func isBrief(user ssa.Instruction) bool {
	switch user := user.(type) {
	case *ssa.Store, *ssa.Field, *ssa.Index, *ssa.BinOp, *ssa.Lookup, *ssa.MapUpdate:
		return true
	case *ssa.Call:
		return builtinName(user) == ""
	}
	return false
}

func (b *body) ownParameters() {
	for _, param := range b.fn.Params {
		if b.layout(param.Type()).Boxed && slices.ContainsFunc(*param.Referrers(), func(user ssa.Instruction) bool { return !isBrief(user) }) {
			b.values[param] = b.load(param.Type(), b.scalar(param), true)
		}
	}
}

// isAlias reports whether a variable only ever holds a boxed parameter, and so can be that box.
func (b *body) isAlias(address ssa.Value) bool {
	variable, ok := address.(*ssa.Alloc)
	if !ok || variable.Heap || b.loop != nil || !b.layout(elementOf(variable.Type())).Boxed || b.defers.results[variable] != nil {
		return false
	}
	store, ok := initialiser(variable).(*ssa.Store)
	if !ok {
		return false
	}
	_, isParameter := store.Val.(*ssa.Parameter)
	return isParameter && isOnlyRead(variable, store)
}

// canBorrow reports whether a load of a box needs no copy.
func (b *body) canBorrow(load *ssa.UnOp) bool {
	if !b.layout(load.Type()).Boxed {
		return false
	}
	users, instrs := *load.Referrers(), load.Block().Instrs
	left, variable := len(users), privateVariable(load.X)
	for _, instr := range instrs[slices.Index(instrs, ssa.Instruction(load))+1:] {
		if left == 0 {
			break
		}
		if slices.Contains(users, instr) {
			if !b.mayLend(instr, load, variable) {
				return false
			}
			left--
		}
		if left > 0 && mayWrite(instr, variable) {
			return false
		}
	}
	return left == 0
}

func (b *body) mayLend(user ssa.Instruction, load *ssa.UnOp, variable *ssa.Alloc) bool {
	switch user.(type) {
	case *ssa.Return: // the variable dies, and leaves its memory to the result
		return load.X == variable && !b.isAlias(variable)
	case *ssa.Call:
		return variable != nil && isBrief(user)
	}
	return isBrief(user)
}

// privateVariable returns the variable that an address is within, if no other function can reach it.
func privateVariable(address ssa.Value) *ssa.Alloc {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return privateVariable(address.X)
	case *ssa.IndexAddr:
		return privateVariable(address.X)
	case *ssa.Alloc:
		if !address.Heap {
			return address
		}
	}
	return nil
}

// mayWrite reports whether an instruction may change a private variable, or any memory if that is nil.
func mayWrite(instr ssa.Instruction, variable *ssa.Alloc) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		return privateVariable(instr.Addr) == variable
	case *ssa.Call, *ssa.RunDefers, *ssa.Go, *ssa.Send, *ssa.Select:
		return variable == nil
	case *ssa.UnOp:
		return variable == nil && instr.Op == token.ARROW
	}
	return false
}
