package link

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/memory"
)

// hasRoomFor refuses a type of which not even one value would fit in memory now.
func (l *Linker) hasRoomFor(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Array, *types.Struct:
		if err := memory.Reserve(1, int(l.Stored(t).Size())); err != nil {
			l.Refuse(err.Error(), "")
			return false
		}
	}
	return true
}

// valuesFit reports whether there is room for each value that f handles whole, which the back ends
// allocate without asking.
func (l *Linker) valuesFit(f *ssa.Function) bool {
	fit := true
	var operands []*ssa.Value
	flow.EachInstruction(f, func(instruction ssa.Instruction) {
		operands = instruction.Operands(operands[:0])
		if value, ok := instruction.(ssa.Value); ok {
			operands = append(operands, &value)
		}
		for _, operand := range operands {
			if fit && *operand != nil {
				l.Pos = max(instruction.Pos(), f.Pos())
				fit = l.hasRoomFor((*operand).Type())
			}
		}
	})
	return fit
}
