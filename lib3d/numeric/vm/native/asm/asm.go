// Package asm encodes instructions for amd64 and arm64, behind one interface.
//
// An [Encoder] is a machine of three-address instructions on 64-bit registers. It chooses nothing:
// each method writes a short, fixed sequence. No condition flags last from one method to the next,
// and any operands may be the same register. Both encoders build on every system.
package asm

import "example.com/lib3d-kernel/lib3d/numeric/vm"

// A Reg is a processor's register. Those for floats start at F0.
type Reg uint8

// The bounds of the registers.
const (
	F0   Reg = 32
	Regs     = 64
	None Reg = Regs
)

// IsFloat reports whether r is a register for floats.
func (r Reg) IsFloat() bool { return r >= F0 }

func (r Reg) number() uint32 { return uint32(r % F0) }

func span(first, last Reg) (regs []Reg) {
	for r := first; r <= last; r++ {
		regs = append(regs, r)
	}
	return regs
}

// Roles says what the registers of a processor are for.
type Roles struct {
	// Ints and Floats are for values. Each starts with those that Go passes arguments in.
	Ints, Floats       []Reg
	IntArgs, FloatArgs int
	// Closure holds the func value during a call, as in Go.
	Closure Reg
	// Scratch, Closure and FloatScratch never hold a value for long. Binary, Unary, Set and Select
	// spoil them all, Const of a float spoils Scratch, and Store of a float32 spoils FloatScratch.
	Scratch, FloatScratch Reg
	// Frame points to the vm's registers.
	Frame Reg
	// Stack and Goroutine are Go's, and Barrier is where its write barrier returns a buffer.
	Stack, Goroutine, Barrier Reg
}

// An Operand is a register or, if that is None, a number.
type Operand struct {
	Reg   Reg
	Value int32
}

// Imm returns the operand for a number.
func Imm(value int32) Operand { return Operand{None, value} }

// In returns the operand for a register.
func In(r Reg) Operand { return Operand{Reg: r} }

// An Address is Base + Index<<Shift + Offset. Shift is at most 3, and Index may be None.
type Address struct {
	Base, Index Reg
	Shift       uint8
	Offset      int32
}

// At returns an address without an index.
func At(base Reg, offset int32) Address { return Address{base, None, 0, offset} }

// A Cond is a comparison. Below and Above are unsigned. With a NaN, only the negative ones hold.
type Cond uint8

// The conditions, each beside its opposite.
const (
	Equal Cond = iota
	NotEqual
	Less
	GreaterEq
	Greater
	LessEq
	Below
	AboveEq
	Above
	BelowEq
	FEqual
	FNotEqual
	FLess
	FNotLess
	FLessEq
	FNotLessEq
)

// Not returns the opposite of c.
func (c Cond) Not() Cond { return c ^ 1 }

// IsFloat reports whether c compares floats.
func (c Cond) IsFloat() bool { return c >= FEqual }

// Swapped returns the condition on integers that holds of b and a when c holds of a and b.
func (c Cond) Swapped() Cond {
	return [...]Cond{Equal, NotEqual, Greater, LessEq, Less, GreaterEq, Above, BelowEq, Below, AboveEq}[c]
}

// A Test compares two values.
type Test struct {
	Cond Cond
	A    Reg
	B    Operand
}

// An Op is arithmetic. It gives what Go gives on the same processor.
type Op uint8

// The operations. A shift's count is under 64, and a divisor is not 0.
const (
	// These are binary, and their second operand may be a number.

	Add Op = iota
	Sub
	Mul
	And
	Or
	Xor
	Shl
	Shr
	ShrU

	// These are binary.

	MulHigh
	MulHighU
	Div
	DivU
	Rem
	RemU
	FAdd
	FSub
	FMul
	FDiv
	FMin

	// These are unary. A float32 is held as a float64.

	SignExtend8
	SignExtend16
	SignExtend32
	ZeroExtend32
	OnesCount
	LeadingZeros
	TrailingZeros
	FNeg
	FAbs
	FSqrt
	Floor
	Ceil
	Trunc
	Round32
	IntToFloat
	IntToFloat32
	UintToFloat
	UintToFloat32
	FloatToInt
	FloatToInt32
	FloatToUint
)

// TakesNumber reports whether op's second operand may be a number.
func (op Op) TakesNumber() bool { return op <= ShrU }

// Commutes reports whether op's operands may change places.
func (op Op) Commutes() bool {
	return op == Add || op == Mul || op == And || op == Or || op == Xor || op == FAdd || op == FMul
}

// TakesFloats reports whether op's operands are floats.
func (op Op) TakesFloats() bool {
	return op >= FAdd && op <= FMin || op >= FNeg && op <= Round32 || op >= FloatToInt
}

// GivesFloat reports whether op's result is a float.
func (op Op) GivesFloat() bool { return op >= FAdd && op <= FMin || op >= FNeg && op <= UintToFloat32 }

// Reserved is how far above the stack pointer the room that [Encoder.Reserve] makes starts.
const Reserved = 16

// An Encoder writes one processor's instructions to a [Buffer].
type Encoder interface {
	Roles() *Roles

	// Move and Const take registers of either kind, and so do Load and Store of a whole word.
	Move(d, from Reg)
	Const(d Reg, bits uint64)
	Load(kind vm.Kind, d Reg, from Address)
	Store(kind vm.Kind, from Reg, to Address)
	LoadAddress(d Reg, a Address)

	Binary(op Op, d, a Reg, b Operand)
	Unary(op Op, d, a Reg)
	// Set makes d 1 or 0.
	Set(d Reg, t Test)
	// Select takes integers only.
	Select(d Reg, t Test, then, otherwise Reg)

	Branch(t Test, to *Piece)
	// BranchOnMemory compares the word at a with b.
	BranchOnMemory(c Cond, a Address, b Operand, to *Piece)
	Call(code Reg)
	CallPiece(*Piece)
	// SaveReturn must start what is called. It leaves the processor's stack as it was before the call.
	SaveReturn(to Address)
	// Return goes back to where SaveReturn said.
	Return(from Address)
	// Reserve makes room on the processor's stack, from [Reserved] up, for code that never yields. The
	// size is a multiple of 16, under 4000. Release undoes it, after which Leave may return.
	Reserve(size int32)
	Release(size int32)
	Leave()
	JumpTo(code Reg)
	// Trap marks what cannot be reached.
	Trap()

	// appendJump appends an instruction that ends in a reference.
	appendJump(code []byte) []byte
	// appendPadding appends n bytes that do nothing.
	appendPadding(code []byte, n int) []byte
	// resolve makes the reference that code ends in lead a distance past that end.
	resolve(code []byte, distance int) (reaches bool)
}

// New returns the encoder for a GOARCH, or nil if there is none.
func New(arch string, b *Buffer) Encoder {
	switch arch {
	case "amd64":
		return x86{b}
	case "arm64":
		return arm{b}
	}
	return nil
}
