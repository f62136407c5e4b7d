package asm

import (
	"encoding/binary"
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// x86 encodes for amd64 with SSE4.1 and POPCNT.
type x86 struct{ *Buffer }

const (
	rax Reg = iota
	rcx
	rdx
	rbx
	rsp
	rbp // left to Go's chain of frames
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15

	x13, x14 = F0 + 13, F0 + 14 // Go keeps a zero in the next
)

// Roles implements [Encoder].
func (x86) Roles() *Roles {
	return &Roles{
		Ints: []Reg{rax, rbx, rcx, rdi, rsi, r8, r9, r10, r11, r13}, IntArgs: 9,
		Floats: span(F0, x13-1), FloatArgs: 13,
		Closure: rdx, Scratch: r12, FloatScratch: x14, Frame: r15, Stack: rsp, Goroutine: r14, Barrier: r11,
	}
}

// An opcode is up to three bytes, with a prefix in the fourth and these flags above.
type opcode uint64

const (
	wide    opcode = 1 << 32 // works on 64 bits
	onBytes opcode = 1 << 33 // needs REX, or it would mean AH to BH

	p66, pF2, pF3 opcode = 0x66 << 24, 0xF2 << 24, 0xF3 << 24

	mov, lea, cmp, test = wide | 0x8B, wide | 0x8D, wide | 0x3B, wide | 0x85
	movaps, xorps       = opcode(0x0F28), opcode(0x0F57)
	ucomisd             = p66 | 0x0F2E
	cvtsd2ss, cvtss2sd  = pF2 | 0x0F5A, pF3 | 0x0F5A
)

func (e x86) start(op opcode, reg, index, base uint32) {
	if prefix := byte(op >> 24); prefix != 0 {
		e.bytes(prefix)
	}
	rex := byte(reg>>3<<2 | index>>3<<1 | base>>3)
	if op&wide != 0 {
		rex |= 8
	}
	if rex != 0 || op&onBytes != 0 {
		e.bytes(0x40 | rex)
	}
	for shift := 16; shift > 0; shift -= 8 {
		if op&0xFFFFFF>>shift != 0 {
			e.bytes(byte(op >> shift))
		}
	}
	e.bytes(byte(op))
}

// direct writes an instruction on two registers. Some opcodes take their variant for the first.
func (e x86) direct(op opcode, reg, rm Reg) {
	e.start(op, reg.number(), 0, rm.number())
	e.bytes(0xC0 | byte(reg&7<<3|rm&7))
}

// indirect writes an instruction on a register and memory.
func (e x86) indirect(op opcode, reg Reg, a Address) {
	index := a.Index
	if index == None {
		index = rsp // which means none
	}
	e.start(op, reg.number(), index.number(), a.Base.number())
	mode := byte(0x80)
	switch {
	case a.Offset == 0 && a.Base&7 != rbp:
		mode = 0
	case isByte(a.Offset):
		mode = 0x40
	}
	if a.Index != None || a.Base&7 == rsp {
		e.bytes(mode|byte(reg&7<<3|rsp), a.Shift<<6|byte(index&7<<3|a.Base&7))
	} else {
		e.bytes(mode | byte(reg&7<<3|a.Base&7))
	}
	switch mode {
	case 0x40:
		e.bytes(byte(a.Offset))
	case 0x80:
		e.word(uint32(a.Offset))
	}
}

func isByte(n int32) bool { return n == int32(int8(n)) }

// withNumber has start write an opcode that takes a number, in its short form if that will do.
func (e x86) withNumber(long opcode, n int32, start func(opcode)) {
	if isByte(n) {
		start(long | 2)
		e.bytes(byte(n))
	} else {
		start(long)
		e.word(uint32(n))
	}
}

// Move implements [Encoder].
func (e x86) Move(d, from Reg) {
	switch {
	case d == from:
	case d.IsFloat() && from.IsFloat():
		e.direct(movaps, d, from)
	case d.IsFloat():
		e.direct(p66|wide|0x0F6E, d, from)
	case from.IsFloat():
		e.direct(p66|wide|0x0F7E, from, d)
	default:
		e.direct(mov, d, from)
	}
}

// Const implements [Encoder].
func (e x86) Const(d Reg, bits uint64) {
	switch {
	case d.IsFloat() && bits == 0:
		e.direct(xorps, d, d)
	case d.IsFloat():
		e.Const(r12, bits)
		e.Move(d, r12)
	case bits <= math.MaxUint32:
		e.start(0xB8|opcode(d&7), 0, 0, d.number())
		e.word(uint32(bits))
	case bits == uint64(int32(bits)):
		e.direct(wide|0xC7, 0, d)
		e.word(uint32(bits))
	default:
		e.start(wide|0xB8|opcode(d&7), 0, 0, d.number())
		e.word(uint32(bits))
		e.word(uint32(bits >> 32))
	}
}

var (
	x86Loads = [...]opcode{
		vm.Word: mov, vm.Float64: mov, vm.Pointer: mov,
		vm.Int8: wide | 0x0FBE, vm.Int16: wide | 0x0FBF, vm.Int32: wide | 0x63, vm.Uint8: 0x0FB6, vm.Uint16: 0x0FB7, vm.Uint32: 0x8B,
	}
	x86Stores = [...]opcode{
		vm.Word: wide | 0x89, vm.Float64: wide | 0x89, vm.Pointer: wide | 0x89,
		vm.Int8: onBytes | 0x88, vm.Uint8: onBytes | 0x88, vm.Int16: p66 | 0x89, vm.Uint16: p66 | 0x89, vm.Int32: 0x89, vm.Uint32: 0x89,
	}
)

// Load implements [Encoder].
func (e x86) Load(kind vm.Kind, d Reg, from Address) {
	switch {
	case kind == vm.Float32:
		e.indirect(pF3|0x0F10, d, from)
		e.direct(cvtss2sd, d, d)
	case d.IsFloat():
		e.indirect(pF2|0x0F10, d, from)
	default:
		e.indirect(x86Loads[kind], d, from)
	}
}

// Store implements [Encoder].
func (e x86) Store(kind vm.Kind, from Reg, to Address) {
	switch {
	case kind == vm.Float32:
		e.inPlace(cvtsd2ss, x14, from)
		e.indirect(pF3|0x0F11, x14, to)
	case from.IsFloat():
		e.indirect(pF2|0x0F11, from, to)
	default:
		e.indirect(x86Stores[kind], from, to)
	}
}

// LoadAddress implements [Encoder].
func (e x86) LoadAddress(d Reg, a Address) {
	switch {
	case a.Index == None && a.Offset == 0:
		e.Move(d, a.Base)
	case a.Index == None && d == a.Base:
		e.arithmetic(Add, d, Imm(a.Offset))
	default:
		e.indirect(lea, d, a)
	}
}

// The processor's condition codes.
const (
	ccBelow, ccAboveEq, ccEqual, ccNotEqual, ccBelowEq, ccAbove, ccSign = 2, 3, 4, 5, 6, 7, 8
	ccUnordered, ccOrdered, ccLess, ccGreaterEq, ccLessEq, ccGreater    = 10, 11, 12, 13, 14, 15
	always                                                              = 16
)

var x86Conds = [...]byte{
	Equal: ccEqual, NotEqual: ccNotEqual, Less: ccLess, GreaterEq: ccGreaterEq, Greater: ccGreater, LessEq: ccLessEq,
	Below: ccBelow, AboveEq: ccAboveEq, Above: ccAbove, BelowEq: ccBelowEq,
	FEqual: ccEqual, FNotEqual: ccNotEqual, FLess: ccAbove, FNotLess: ccBelowEq, FLessEq: ccAboveEq, FNotLessEq: ccBelow,
}

// compare returns the code that holds if t does, except that a NaN also looks equal.
func (e x86) compare(t Test) byte {
	switch {
	case t.Cond.IsFloat():
		e.direct(ucomisd, t.B.Reg, t.A) // turned round, since a NaN looks less
	case t.B.Reg != None:
		e.direct(cmp, t.A, t.B.Reg)
	case t.B.Value == 0:
		e.direct(test, t.A, t.A)
	default:
		e.withNumber(wide|0x81, t.B.Value, func(op opcode) { e.direct(op, 7, t.A) })
	}
	return x86Conds[t.Cond]
}

func (e x86) jumpIf(code byte, to *Piece) {
	e.bytes(0x0F, 0x80|code, 0, 0, 0, 0)
	e.refer(to)
}

// skipIf starts a jump over a few bytes, which land ends.
func (e x86) skipIf(code byte) (land func()) {
	if code == always {
		e.bytes(0xEB, 0)
	} else {
		e.bytes(0x70|code, 0)
	}
	from := len(e.Current.code)
	return func() { e.Current.code[from-1] = byte(len(e.Current.code) - from) }
}

// Branch implements [Encoder].
func (e x86) Branch(t Test, to *Piece) {
	code := e.compare(t)
	switch t.Cond {
	case FEqual:
		defer e.skipIf(ccUnordered)()
	case FNotEqual:
		e.jumpIf(ccUnordered, to)
	}
	e.jumpIf(code, to)
}

// BranchOnMemory implements [Encoder].
func (e x86) BranchOnMemory(c Cond, a Address, b Operand, to *Piece) {
	if b.Reg == None {
		e.withNumber(wide|0x81, b.Value, func(op opcode) { e.indirect(op, 7, a) })
	} else {
		e.indirect(wide|0x39, b.Reg, a)
	}
	e.jumpIf(x86Conds[c], to)
}

// Call implements [Encoder].
func (e x86) Call(code Reg) { e.direct(0xFF, 2, code) }

// CallPiece implements [Encoder].
func (e x86) CallPiece(p *Piece) {
	e.bytes(0xE8, 0, 0, 0, 0)
	e.refer(p)
}

// SaveReturn implements [Encoder]. POP finds its address after it has moved the stack, and PUSH before.
func (e x86) SaveReturn(to Address) { e.indirect(0x8F, 0, to) }

// Return implements [Encoder]. The processor predicts a RET far better than a jump.
func (e x86) Return(from Address) {
	e.indirect(0xFF, 6, from)
	e.Leave()
}

// Reserve implements [Encoder].
func (e x86) Reserve(size int32) { e.arithmetic(Sub, rsp, Imm(Reserved+size)) }

// Release implements [Encoder].
func (e x86) Release(size int32) { e.arithmetic(Add, rsp, Imm(Reserved+size)) }

// Leave implements [Encoder].
func (e x86) Leave() { e.bytes(0xC3) }

// JumpTo implements [Encoder].
func (e x86) JumpTo(code Reg) { e.direct(0xFF, 4, code) }

// Trap implements [Encoder].
func (e x86) Trap() { e.bytes(0x0F, 0x0B) }

func (x86) appendJump(code []byte) []byte { return append(code, 0xE9, 0, 0, 0, 0) }

func (x86) appendPadding(code []byte, n int) []byte {
	nops := [...]string{
		1: "\x90", "\x66\x90", "\x0F\x1F\x00", "\x0F\x1F\x40\x00", "\x0F\x1F\x44\x00\x00", "\x66\x0F\x1F\x44\x00\x00",
		"\x0F\x1F\x80\x00\x00\x00\x00", "\x0F\x1F\x84\x00\x00\x00\x00\x00",
	}
	for ; n > 0; n -= 8 {
		code = append(code, nops[min(n, 8)]...)
	}
	return code
}

func (x86) resolve(code []byte, distance int) bool {
	binary.LittleEndian.PutUint32(code[len(code)-4:], uint32(distance))
	return distance == int(int32(distance))
}
