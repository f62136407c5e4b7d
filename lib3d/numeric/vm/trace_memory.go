package vm

import "unsafe"

// access runs an instruction on pointers, for real.
func (t *tracer) access(in *Instr, regs symbols) {
	cells := [4]Cell{1: t.concrete(*regs.at(in.A)), t.concrete(*regs.at(in.B)), t.concrete(*regs.at(in.C))}
	if in.Op.isStore() {
		require(t.mayWrite || t.fresh[cells[1].P])
		cells[0], _ = t.Constant(regs.at(in.D).word)
		cells[0].P = regs.at(in.D).pointer
		require(cells[0].P != mixed)
	}
	step(*in, &cells)
	if (in.Op == Offset || in.Op == Index || in.Op == Advance) && t.fresh[cells[1].P] {
		t.fresh[cells[0].P] = true
	}
	word := in.wordAddress(cells[1].P, cells[2].W)
	switch term, isWritten := t.written[word]; {
	case in.Op.isStore() && word != nil:
		t.written[word] = regs.at(in.D).word
	case in.Op.isStore():
		t.concrete(*regs.at(in.D))
	case isWritten:
		*regs.at(in.D) = symbol{word: term}
	case in.Op != Check:
		*regs.at(in.D) = t.symbol(cells[0])
	}
}

// wordAddress returns the address of the whole word that in loads or stores, or nil.
func (in *Instr) wordAddress(base unsafe.Pointer, index uint64) unsafe.Pointer {
	switch in.Op {
	case LoadWord, StoreWord:
		return unsafe.Add(base, in.K)
	case LoadWordElem, StoreWordElem:
		return unsafe.Add(base, index*8)
	}
	return nil
}
