package vm

import "unsafe"

// This file lets other packages read finished code. They must not change it.

// Code returns f's instructions. The first is a header, which never runs.
func (f *Function) Code() []Instr { return unsafe.Slice(f.header, f.length) }

// Site returns the site of an instruction that has one, or else nil.
func (in *Instr) Site() *Site {
	if in.Op.hasSite() || in.Op == CallSlot || in.Op == ReturnOne {
		return in.site()
	}
	return nil
}

// Target returns the index in [Function.Code] that in leads to, if it is a jump.
func (in *Instr) Target() (index int, isJump bool) {
	return int(in.index) + 1 + int(in.To)/int(unsafe.Sizeof(*in)), in.Op.isJump()
}

// Index returns in's place in [Function.Code].
func (in *Instr) Index() int { return int(in.index) }

// Cold reports whether in was added with [Builder.Rarely].
func (in *Instr) Cold() bool { return in.cold }

// Operands lists the registers that in reads.
func (in *Instr) Operands() (regs []Reg) {
	if in.Op == CallSlot || in.Op == ReturnOne {
		return in.site().Args
	}
	in.eachUse(func(r *Reg) { regs = append(regs, *r) })
	return regs
}

// Results lists the registers that in writes.
func (in *Instr) Results() []Reg {
	switch site := in.Site(); {
	case site != nil:
		return site.Results
	case in.D == 0 || in.Op.isStore():
		return nil
	}
	return unsafe.Slice(&in.D, 1)
}

// Owner returns f's owner.
func (f *Function) Owner() Owner { return f.owner }

// Signature returns f's signature.
func (f *Function) Signature() *Signature { return f.signature }

// Bindings returns how many registers follow the parameters in a call of a closure.
func (f *Function) Bindings() int { return f.bindings }

// FrameSize returns where the spare cells start, in bytes. There are enough for f's results.
func (f *Function) FrameSize() uintptr { return uintptr(reg(f.registers + f.kept)) }

// Reach returns where they end.
func (f *Function) Reach() uintptr { return f.reach }

// Kinds returns the kind of each register of the parameters and of the results.
func (s *Signature) Kinds() (params, results []Kind) { return kindsOf(s.in), kindsOf(s.out) }

func kindsOf(layouts []*Layout) (kinds []Kind) {
	for _, l := range layouts {
		for _, leaf := range l.Leaves {
			kinds = append(kinds, leaf.Kind)
		}
	}
	return kinds
}
