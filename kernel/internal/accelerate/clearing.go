package accelerate

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// clearRest ends the first turn of for i := range s { s[i] = 0 } by doing all the others that would not
// panic, as the compiler does. It reports whether the block is the body of such a loop.
func (b *body) clearRest(block *ssa.BasicBlock) bool {
	element, bound := b.clearedElement(block)
	if element == nil {
		return false
	}
	var length vm.Reg
	if _, isSlice := element.X.Type().Underlying().(*types.Slice); isSlice {
		length = b.value(element.X)[1]
	} else {
		length = b.word(uint64(lengthOf(elementOf(element.X.Type()))))
	}
	index, end := b.value(element.Index), b.smaller(length, b.scalar(bound))
	b.helpBorrowing((*abi.Type).Clear, b.descriptor(b.layout(elementOf(element.Type())).Type), b.scalar(element), b.op(vm.Sub, end, index[0]))
	b.values[element.Index] = []vm.Reg{b.op(vm.Sub, end, b.word(1))}
	b.follow(block, 0)
	b.values[element.Index] = index
	return true
}

// clearedElement returns the address that such a body writes, and what the loop's index stays below.
func (b *body) clearedElement(block *ssa.BasicBlock) (element *ssa.IndexAddr, bound ssa.Value) {
	n, header := len(block.Instrs), block.Succs[0]
	if n < 3 || header.Comment != "rangeindex.loop" || len(header.Instrs) != 4 || len(block.Preds) != 1 || block.Preds[0] != header {
		return nil, nil
	}
	test := header.Instrs[2].(*ssa.BinOp)
	element, _ = block.Instrs[n-3].(*ssa.IndexAddr)
	store, _ := block.Instrs[n-2].(*ssa.Store)
	if element == nil || store == nil || store.Addr != element || element.Index != test.X || !isZero(store.Val) {
		return nil, nil
	}
	if _, inRegisters := b.locals[element]; inRegisters || b.width(store.Val.Type()) == 0 {
		return nil, nil
	}
	holdsPointers := abi.TypeOf(b.layout(store.Val.Type()).Type).HasPointers()
	if slices.ContainsFunc(block.Instrs[:n-3], func(instr ssa.Instruction) bool { return !findsSamePlace(instr, test.X, holdsPointers) }) {
		return nil, nil
	}
	return element, test.Y
}

func isZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && (c.Value == nil || slices.Contains([]string{"0", "false", `""`}, c.Value.ExactString()))
}

// findsSamePlace reports whether an instruction is a step towards the slice that gives the same at every turn.
func findsSamePlace(instr ssa.Instruction, index ssa.Value, clearsPointers bool) bool {
	switch instr := instr.(type) {
	case *ssa.FieldAddr:
		return true
	case *ssa.IndexAddr:
		return instr.Index != index
	case *ssa.UnOp:
		switch instr.Type().Underlying().(type) {
		case *types.Pointer, *types.Slice:
			return instr.Op == token.MUL && !clearsPointers
		}
	}
	return false
}
