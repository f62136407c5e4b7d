package vm

import (
	"math"
	"slices"
)

// countReads returns, by register, how many operands read it.
func (b *Builder) countReads() []int {
	reads := make([]int, b.registers)
	for i := range b.code {
		b.code[i].eachUse(func(r *Reg) { reads[r.index()]++ })
	}
	return reads
}

func (b *Builder) dropNops() {
	b.code = slices.DeleteFunc(b.code, func(in Instr) bool { return in.Op == nop })
}

// dropUnused removes the instructions whose results nothing reads.
func (b *Builder) dropUnused() {
	reads := b.countReads()
	for i := len(b.code) - 1; i >= 0; i-- {
		in := &b.code[i]
		needed := !in.isDroppable()
		in.eachDef(func(r *Reg) { needed = needed || reads[r.index()] > 0 })
		if !needed {
			in.eachUse(func(r *Reg) { reads[r.index()]-- })
			in.Op = nop
		}
	}
	b.dropNops()
}

// fuse joins neighbours where the first only feeds the second, since each instruction costs more
// to dispatch than to do.
func (b *Builder) fuse() {
	reads := b.countReads()
	code := b.code[:0]
	for _, in := range b.code {
		for last := len(code) - 1; last >= 0; last-- {
			first := &code[last]
			if first.Op == Move || first.Op.isStore() || reads[first.D.index()] != 1 || !in.absorb(first) {
				break
			}
			code = code[:last]
		}
		b.inlineConstant(&in)
		code = append(code, in)
	}
	b.code = code
}

var fusedJumps = map[Op]Op{Eq: JumpEq, Less: JumpLess, FLess: JumpFLess, FLessEq: JumpFLessEq}

// absorb makes in do the work of first too, if there is an instruction for both.
func (in *Instr) absorb(first *Instr) bool {
	switch feeds := in.A == first.D; {
	case in.Op == FAdd && first.Op == FMul && (feeds || in.B == first.D):
		in.Op, in.A, in.B, in.C = FMulAdd, first.A, first.B, in.A+in.B-first.D
	case !feeds:
		return false
	case in.Op == JumpIf && first.Op == Not:
		in.A, in.Unless = first.A, !in.Unless
	case in.Op == JumpIf && fusedJumps[first.Op] != nop:
		in.Op, in.A, in.B = fusedJumps[first.Op], first.A, first.B
	case first.Op == Offset && (in.Op == Offset || in.Op >= LoadWord && in.Op <= LoadSmall || in.Op >= StoreWord && in.Op <= StoreSmall):
		in.A, in.K, in.NotNil, in.pos = first.A, in.K+first.K, first.NotNil && !in.Op.isStore(), first.pos
	case first.Op == Index && in.K == 0 && in.elementOp(first.K) != nop:
		op, d := in.elementOp(first.K), in.D
		*in = *first
		in.Op, in.D = op, d
	default:
		return false
	}
	return true
}

// elementOp returns the form of a load or store that indexes elements of the given size.
func (in *Instr) elementOp(size uint64) Op {
	switch isByte := size == 1 && in.Kind == Uint8; {
	case in.Op == LoadWord && size == 8:
		return LoadWordElem
	case in.Op == LoadPair:
		return LoadPairElem
	case in.Op == StoreWord && size == 8:
		return StoreWordElem
	case in.Op == LoadSmall && isByte:
		return LoadByteElem
	case in.Op == StoreSmall && isByte:
		return StoreByteElem
	}
	return nop
}

// inlineConstant moves a constant operand into the instruction, so that a call need not load it.
func (b *Builder) inlineConstant(in *Instr) {
	if in.Op != Add && in.Op != Sub && in.Op != JumpEq && in.Op != JumpLess {
		return
	}
	left, leftKnown := b.constants[in.A]
	right, rightKnown := b.constants[in.B]
	switch {
	case in.Op == Add && rightKnown:
		in.Op, in.B, in.K = AddK, 0, right
	case in.Op == Sub && rightKnown:
		in.Op, in.B, in.K = AddK, 0, -right
	case in.Op == JumpEq && rightKnown:
		in.Op, in.B, in.K = JumpEqK, 0, right
	case in.Op == JumpLess && rightKnown:
		in.Op, in.B, in.K = JumpLessK, 0, right
	case in.Op == JumpLess && leftKnown && left != math.MaxInt64:
		in.Op, in.A, in.B, in.K, in.Unless = JumpLessK, in.B, 0, left+1, !in.Unless
	}
}
