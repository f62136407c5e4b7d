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
