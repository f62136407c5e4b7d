package link

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/flow"
)

// noteSharing marks the notebook's variables whose addresses f lets out. Defining one of them again
// must make a new variable, or it would change what the earlier pointers and slices hold.
func (l *Linker) noteSharing(f *ssa.Function) {
	flow.EachInstruction(f, func(instruction ssa.Instruction) {
		for _, operand := range instruction.Operands(nil) {
			if global, ok := (*operand).(*ssa.Global); ok && global.Pkg.Pkg == l.Unit.Package && letsOut(instruction, global) {
				l.Unit.Binding(global.Name()).Shared = true
			}
		}
	})
}

func letsOut(user ssa.Instruction, address ssa.Value) bool {
	switch user := user.(type) {
	case *ssa.UnOp:
		return user.Op != token.MUL
	case *ssa.Store:
		return user.Val == address
	case *ssa.Call:
		return user.Call.Value.Name() != check.Zero
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.MakeInterface:
		derived := user.(ssa.Value)
		return slices.ContainsFunc(*derived.Referrers(), func(next ssa.Instruction) bool { return letsOut(next, derived) })
	}
	return true
}
