package asm

import (
	"math"
	"math/bits"
)

// x86Variants holds the bits that tell an operation from the others of its opcode.
var x86Variants = [...]Reg{
	Add: 0, Or: 1, And: 4, Sub: 5, Xor: 6, Shl: 4, ShrU: 5, Shr: 7,
	MulHighU: 4, MulHigh: 5, DivU: 6, RemU: 6, Div: 7, Rem: 7,
}

var x86Opcodes = [...]opcode{
	FAdd: pF2 | 0x0F58, FMul: pF2 | 0x0F59, FSub: pF2 | 0x0F5C, FMin: pF2 | 0x0F5D, FDiv: pF2 | 0x0F5E, FSqrt: pF2 | 0x0F51,
	SignExtend8: wide | 0x0FBE, SignExtend16: wide | 0x0FBF, SignExtend32: wide | 0x63, ZeroExtend32: 0x8B,
	OnesCount: pF3 | wide | 0x0FB8, TrailingZeros: wide | 0x0FBC, LeadingZeros: wide | 0x0FBD,
	FloatToInt: pF2 | wide | 0x0F2C, FloatToInt32: pF2 | 0x0F2C,
}

// arithmetic writes d = d op b.
func (e x86) arithmetic(op Op, d Reg, b Operand) {
	switch {
	case op.TakesFloats():
		e.direct(x86Opcodes[op], d, b.Reg)
	case op == Mul:
		e.direct(wide|0x0FAF, d, b.Reg)
	case op >= Shl:
		e.direct(wide|0xC1, x86Variants[op], d)
		e.bytes(byte(b.Value))
	case b.Reg == None:
		e.withNumber(wide|0x81, b.Value, func(code opcode) { e.direct(code, x86Variants[op], d) })
	default:
		e.direct(wide|opcode(x86Variants[op])<<3|3, d, b.Reg)
	}
}

func (e x86) negate(r Reg) { e.direct(wide|0xF7, 3, r) }

// Binary implements [Encoder].
func (e x86) Binary(op Op, d, a Reg, b Operand) {
	switch {
	case op >= MulHigh && op <= RemU:
		e.double(op, d, a, b.Reg)
	case op >= Shl && op <= ShrU && b.Reg != None:
		e.shift(op, d, a, b.Reg)
	case op == FMin:
		e.minimum(d, a, b.Reg)
	case op == Mul && b.Reg == None:
		e.multiply(d, a, b.Value)
	case op == Add && d != a && d != b.Reg:
		e.indirect(lea, d, Address{Base: a, Index: b.Reg, Offset: b.Value})
	case d != b.Reg || d == a:
		e.Move(d, a)
		e.arithmetic(op, d, b)
	case op.Commutes():
		e.arithmetic(op, d, In(a))
	case op == Sub:
		e.negate(d)
		e.arithmetic(Add, d, In(a))
	default:
		e.Move(x14, b.Reg)
		e.Move(d, a)
		e.arithmetic(op, d, In(x14))
	}
}

func (e x86) multiply(d, a Reg, n int32) {
	if n == 2 || n == 3 || n == 5 || n == 9 {
		e.indirect(lea, d, Address{Base: a, Index: a, Shift: uint8(bits.TrailingZeros32(uint32(n - 1)))})
		return
	}
	e.withNumber(wide|0x69, n, func(op opcode) { e.direct(op, d, a) })
}

// shift borrows RCX, where the count must be.
func (e x86) shift(op Op, d, a, count Reg) {
	e.Move(r12, a)
	e.Move(rdx, rcx)
	e.Move(rcx, count)
	e.direct(wide|0xD3, x86Variants[op], r12)
	e.Move(rcx, rdx)
	e.Move(d, r12)
}

// double borrows RAX for the operations that work on RDX:RAX.
func (e x86) double(op Op, d, a, b Reg) {
	e.Move(r12, rax)
	e.Move(rax, a)
	if b == rax {
		b = r12
	}
	switch op {
	case Div, Rem:
		// The least integer over -1 would trap.
		land := e.skipIf(e.compare(Test{NotEqual, b, Imm(-1)}))
		e.negate(rax)
		e.Const(rdx, 0)
		done := e.skipIf(always)
		land()
		e.bytes(0x48, 0x99) // CQO
		e.direct(wide|0xF7, x86Variants[op], b)
		done()
	case DivU, RemU:
		e.Const(rdx, 0)
		fallthrough
	default:
		e.direct(wide|0xF7, x86Variants[op], b)
	}
	if op == Div || op == DivU {
		e.Move(rdx, rax)
	}
	e.Move(rax, r12)
	e.Move(d, rdx)
}

// minimum takes it both ways, since MINSD gives its second operand for a NaN or for two zeros.
func (e x86) minimum(d, a, b Reg) {
	e.Move(x14, a)
	e.direct(x86Opcodes[FMin], x14, b)
	e.Move(x13, x14)
	e.direct(x86Opcodes[FMin], x13, a)
	e.direct(0x0F56, x14, x13) // ORPS
	e.Move(d, x14)
}

// inPlace keeps an instruction that writes part of d from waiting for the rest.
func (e x86) inPlace(op opcode, d, a Reg) {
	e.Move(d, a)
	e.direct(op, d, d)
}

// Unary implements [Encoder].
func (e x86) Unary(op Op, d, a Reg) {
	switch op {
	case FNeg:
		e.mask(6, 63)
		e.Move(d, a)
		e.direct(xorps, d, x14)
	case FAbs:
		e.mask(2, 1)
		e.Move(d, a)
		e.direct(0x0F54, d, x14) // ANDPS
	case FSqrt:
		e.inPlace(x86Opcodes[op], d, a)
	case Floor, Ceil, Trunc:
		e.inPlace(p66|0x0F3A0B, d, a)
		e.bytes(1 + byte(op-Floor))
	case Round32:
		e.inPlace(cvtsd2ss, d, a)
		e.direct(cvtss2sd, d, d)
	case IntToFloat, UintToFloat:
		e.toFloat(pF2, op == UintToFloat, d, a)
	case IntToFloat32, UintToFloat32:
		e.toFloat(pF3, op == UintToFloat32, d, a)
		e.direct(cvtss2sd, d, d)
	case FloatToInt32:
		e.direct(x86Opcodes[op], d, a)
		e.Unary(SignExtend32, d, d)
	case FloatToUint:
		e.toUnsigned(d, a)
	case TrailingZeros:
		e.scan(op, a, 64)
		e.Move(d, rdx)
	case LeadingZeros:
		e.scan(op, a, math.MaxUint64)
		e.Const(d, 63)
		e.arithmetic(Sub, d, In(rdx))
	default:
		e.direct(x86Opcodes[op], d, a)
	}
}

// mask fills X14 with ones, and shifts them left (6) or right (2).
func (e x86) mask(direction Reg, count byte) {
	e.direct(p66|0x0F76, x14, x14)
	e.direct(p66|0x0F73, direction, x14)
	e.bytes(count)
}

// scan leaves the place of a bit in RDX.
func (e x86) scan(op Op, a Reg, ifNone uint64) {
	e.Const(r12, ifNone)
	e.direct(x86Opcodes[op], rdx, a)
	e.moveIf(ccEqual, rdx, r12)
}

// toFloat halves a number that has its top bit set, keeping the last bit for the rounding.
func (e x86) toFloat(precision opcode, unsigned bool, d, a Reg) {
	e.direct(xorps, d, d)
	e.direct(precision|wide|0x0F2A, d, a)
	if unsigned {
		defer e.skipIf(e.compare(Test{GreaterEq, a, Imm(0)}))()
		e.Binary(ShrU, r12, a, Imm(1))
		e.Binary(And, rdx, a, Imm(1))
		e.arithmetic(Or, r12, In(rdx))
		e.direct(precision|wide|0x0F2A, d, r12)
		e.direct(precision|0x0F58, d, d)
	}
}

func (e x86) toUnsigned(d, a Reg) {
	e.Const(x14, math.Float64bits(1<<63))
	e.Unary(FloatToInt, d, a)
	defer e.skipIf(e.compare(Test{FLess, a, In(x14)}))()
	e.Binary(FSub, x13, a, In(x14))
	e.Unary(FloatToInt, d, x13)
	e.Const(r12, 1<<63)
	e.arithmetic(Or, d, In(r12))
}

// Set implements [Encoder].
func (e x86) Set(d Reg, t Test) {
	set := func(code byte, r Reg) {
		e.direct(onBytes|0x0F90|opcode(code), 0, r)
		e.direct(onBytes|0x0FB6, r, r)
	}
	set(e.compare(t), d)
	switch t.Cond {
	case FEqual:
		set(ccOrdered, rdx)
		e.arithmetic(And, d, In(rdx))
	case FNotEqual:
		set(ccUnordered, rdx)
		e.arithmetic(Or, d, In(rdx))
	}
}

func (e x86) moveIf(code byte, d, from Reg) { e.direct(wide|0x0F40|opcode(code), d, from) }

// Select implements [Encoder].
func (e x86) Select(d Reg, t Test, then, otherwise Reg) {
	code := e.compare(t)
	if d == then {
		e.moveIf(code^1, d, otherwise)
		return
	}
	e.Move(d, otherwise)
	e.moveIf(code, d, then)
}
