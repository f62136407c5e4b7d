package asm

import (
	"encoding/binary"
	"math/bits"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// arm encodes for arm64.
type arm struct{ *Buffer }

const (
	// The encoder keeps two registers for numbers and addresses that no instruction has room for.
	armNumber, armAddress Reg = 17, 27
	armLink               Reg = 30
	armZero, armStack     Reg = 31, 31 // the instruction decides which
	armFloat                  = F0 + 31
)

// Roles implements [Encoder]. R18 is the system's, and R29 is left to Go's chain of frames.
func (arm) Roles() *Roles {
	return &Roles{
		Ints: append(span(0, 15), span(19, 23)...), IntArgs: 16,
		Floats: span(F0, F0+27), FloatArgs: 16,
		Closure: 26, Scratch: 16, FloatScratch: armFloat, Frame: 24, Stack: armStack, Goroutine: 28, Barrier: 25,
	}
}

const (
	addNumber, subNumber, setsFlags = 0x91000000, 0xD1000000, 1 << 29
	signedField, unsignedField      = 0x93400000, 0xD3400000
	toSingle, toDouble              = 0x1E624000, 0x1E22C000
)

var armOpcodes = [...]uint32{
	Add: 0x8B000000, Sub: 0xCB000000, Mul: 0x9B007C00, And: 0x8A000000, Or: 0xAA000000, Xor: 0xCA000000,
	Shl: 0x9AC02000, ShrU: 0x9AC02400, Shr: 0x9AC02800, MulHigh: 0x9B407C00, MulHighU: 0x9BC07C00,
	Div: 0x9AC00C00, Rem: 0x9AC00C00, DivU: 0x9AC00800, RemU: 0x9AC00800,
	FAdd: 0x1E602800, FSub: 0x1E603800, FMul: 0x1E600800, FDiv: 0x1E601800, FMin: 0x1E605800,

	SignExtend8: signedField | 7<<10, SignExtend16: signedField | 15<<10, SignExtend32: signedField | 31<<10,
	ZeroExtend32: unsignedField | 31<<10, LeadingZeros: 0xDAC01000, TrailingZeros: 0xDAC00000,
	FNeg: 0x1E614000, FAbs: 0x1E60C000, FSqrt: 0x1E61C000, Floor: 0x1E654000, Ceil: 0x1E64C000, Trunc: 0x1E65C000, Round32: toSingle,
	IntToFloat: 0x9E620000, IntToFloat32: 0x9E220000, UintToFloat: 0x9E630000, UintToFloat32: 0x9E230000,
	FloatToInt: 0x9E780000, FloatToInt32: 0x1E780000, FloatToUint: 0x9E790000,
}

func (e arm) two(op uint32, d, n Reg)      { e.word(op | n.number()<<5 | d.number()) }
func (e arm) three(op uint32, d, n, m Reg) { e.two(op|m.number()<<16, d, n) }

// Move implements [Encoder].
func (e arm) Move(d, from Reg) {
	switch {
	case d == from:
	case d.IsFloat() && from.IsFloat():
		e.two(0x1E604000, d, from)
	case d.IsFloat():
		e.two(0x9E670000, d, from)
	case from.IsFloat():
		e.two(0x9E660000, d, from)
	default:
		e.three(armOpcodes[Or], d, armZero, from)
	}
}

// Const implements [Encoder].
func (e arm) Const(d Reg, value uint64) {
	const zeroing, inverting, keeping = 0xD2800000, 0x92800000, 0xF2800000
	if d.IsFloat() {
		e.Const(armNumber, value)
		e.Move(d, armNumber)
		return
	}
	op, fill := uint32(zeroing), uint16(0)
	if bits.OnesCount64(value) > 32 {
		op, fill = inverting, 0xFFFF
	}
	for i := range uint32(4) {
		part := uint16(value >> (16 * i))
		if part == fill && (i < 3 || op == keeping) {
			continue
		}
		if op == inverting {
			part = ^part
		}
		e.word(op | i<<21 | uint32(part)<<5 | d.number())
		op = keeping
	}
}

func (e arm) register(b Operand) Reg {
	if b.Reg != None {
		return b.Reg
	}
	e.Const(armNumber, uint64(b.Value))
	return armNumber
}

// add writes d = a + n, with any flags in op.
func (e arm) add(op uint32, d, a Reg, n int64) {
	switch {
	case n > 0 && n < 1<<12:
		e.two(op|addNumber|uint32(n)<<10, d, a)
	case n <= 0 && n > -1<<12:
		e.two(op|subNumber|uint32(-n)<<10, d, a)
	default:
		e.Const(armNumber, uint64(-n))
		e.three(op|armOpcodes[Sub], d, a, armNumber)
	}
}

// armSizes holds logarithms.
var armSizes = [...]uint32{
	vm.Word: 3, vm.Float64: 3, vm.Pointer: 3, vm.Int32: 2, vm.Uint32: 2, vm.Float32: 2, vm.Int16: 1, vm.Uint16: 1, vm.Int8: 0, vm.Uint8: 0,
}

// access stores (0), loads (1) or loads with the sign (2).
func (e arm) access(how uint32, kind vm.Kind, r Reg, a Address) {
	const scaled, unscaled, indexed, shifted = 0x39000000, 0x38000000, 0x38206800, 1 << 12
	size := armSizes[kind]
	op := size<<30 | how<<22
	if r.IsFloat() {
		op |= 1 << 26
	}
	if a.Index != None && (a.Offset != 0 || a.Shift != 0 && uint32(a.Shift) != size) {
		e.LoadAddress(armAddress, Address{a.Base, a.Index, a.Shift, 0})
		a = At(armAddress, a.Offset)
	}
	switch offset := uint32(a.Offset); {
	case a.Index != None && a.Shift != 0:
		e.three(op|indexed|shifted, r, a.Base, a.Index)
	case a.Index != None:
		e.three(op|indexed, r, a.Base, a.Index)
	case offset%(1<<size) == 0 && offset>>size < 1<<12:
		e.two(op|scaled|offset>>size<<10, r, a.Base)
	case a.Offset >= -256 && a.Offset < 256:
		e.two(op|unscaled|offset&0x1FF<<12, r, a.Base)
	default:
		e.three(op|indexed, r, a.Base, e.register(Imm(a.Offset)))
	}
}

// Load implements [Encoder].
func (e arm) Load(kind vm.Kind, d Reg, from Address) {
	if kind == vm.Int8 || kind == vm.Int16 || kind == vm.Int32 {
		e.access(2, kind, d, from)
		return
	}
	e.access(1, kind, d, from)
	if kind == vm.Float32 {
		e.two(toDouble, d, d)
	}
}

// Store implements [Encoder].
func (e arm) Store(kind vm.Kind, from Reg, to Address) {
	if kind == vm.Float32 {
		e.two(toSingle, armFloat, from)
		from = armFloat
	}
	e.access(0, kind, from, to)
}

// LoadAddress implements [Encoder].
func (e arm) LoadAddress(d Reg, a Address) {
	if a.Index != None {
		e.three(armOpcodes[Add]|uint32(a.Shift)<<10, d, a.Base, a.Index)
		a.Base = d
	}
	if a.Offset != 0 || a.Base != d {
		e.add(0, d, a.Base, int64(a.Offset))
	}
}

// Binary implements [Encoder].
func (e arm) Binary(op Op, d, a Reg, b Operand) {
	field := func(op, rotation, last uint32) { e.two(op|rotation%64<<16|last<<10, d, a) }
	switch n, isNumber := uint32(b.Value), b.Reg == None; {
	case op == Rem || op == RemU:
		e.three(armOpcodes[op], armNumber, a, b.Reg)
		e.three(0x9B008000|a.number()<<10, d, armNumber, b.Reg) // MSUB
	case isNumber && op == Add:
		e.add(0, d, a, int64(b.Value))
	case isNumber && op == Sub:
		e.add(0, d, a, -int64(b.Value))
	case isNumber && op == Shl:
		field(unsignedField, 64-n, 63-n)
	case isNumber && op == ShrU:
		field(unsignedField, n, 63)
	case isNumber && op == Shr:
		field(signedField, n, 63)
	case isNumber && op == And && b.Value > 0 && n&(n+1) == 0:
		field(unsignedField, 0, uint32(bits.Len32(n))-1)
	default:
		e.three(armOpcodes[op], d, a, e.register(b))
	}
}

// Unary implements [Encoder].
func (e arm) Unary(op Op, d, a Reg) {
	if op == OnesCount {
		e.Move(armFloat, a)
		e.two(0x0E205800, armFloat, armFloat) // CNT, of each byte
		e.two(0x0E31B800, armFloat, armFloat) // ADDV
		e.Move(d, armFloat)
		return
	}
	e.two(armOpcodes[op], d, a)
	switch op {
	case Round32, IntToFloat32, UintToFloat32:
		e.two(toDouble, d, d)
	case FloatToInt32:
		e.Unary(SignExtend32, d, d)
	case TrailingZeros: // the bits have been reversed
		e.Unary(LeadingZeros, d, d)
	}
}

var armConds = [...]uint32{
	Equal: 0, NotEqual: 1, AboveEq: 2, Below: 3, Above: 8, BelowEq: 9, GreaterEq: 10, Less: 11, Greater: 12, LessEq: 13,
	FEqual: 0, FNotEqual: 1, FLess: 4, FNotLess: 5, FLessEq: 9, FNotLessEq: 8,
}

// compare returns the code that holds if t does.
func (e arm) compare(t Test) uint32 {
	switch {
	case t.Cond.IsFloat():
		e.three(0x1E602000, 0, t.A, t.B.Reg)
	case t.B.Reg == None:
		e.add(setsFlags, armZero, t.A, -int64(t.B.Value))
	default:
		e.three(armOpcodes[Sub]|setsFlags, armZero, t.A, t.B.Reg)
	}
	return armConds[t.Cond]
}

// Set implements [Encoder].
func (e arm) Set(d Reg, t Test) { e.three(0x9A800400|(e.compare(t)^1)<<12, d, armZero, armZero) }

// Select implements [Encoder].
func (e arm) Select(d Reg, t Test, then, otherwise Reg) {
	e.three(0x9A800000|e.compare(t)<<12, d, then, otherwise)
}

// Branch implements [Encoder].
func (e arm) Branch(t Test, to *Piece) {
	if t.Cond <= NotEqual && t.B == Imm(0) {
		e.word(0xB4000000 | uint32(t.Cond)<<24 | t.A.number()) // CBZ or CBNZ
	} else {
		e.word(0x54000000 | e.compare(t))
	}
	e.refer(to)
}

// BranchOnMemory implements [Encoder].
func (e arm) BranchOnMemory(c Cond, a Address, b Operand, to *Piece) {
	e.Load(vm.Word, armAddress, a)
	e.Branch(Test{c, armAddress, b}, to)
}

// Call implements [Encoder].
func (e arm) Call(code Reg) { e.two(0xD63F0000, 0, code) }

// CallPiece implements [Encoder].
func (e arm) CallPiece(p *Piece) {
	e.word(0x94000000)
	e.refer(p)
}

// SaveReturn implements [Encoder].
func (e arm) SaveReturn(to Address) { e.Store(vm.Word, armLink, to) }

// Return implements [Encoder].
func (e arm) Return(from Address) {
	e.Load(vm.Word, armLink, from)
	e.Leave()
}

// armChain is for the word below a Go function's stack pointer, where it keeps its caller's frame pointer.
const armChain = 16

// Reserve implements [Encoder].
func (e arm) Reserve(size int32) {
	e.add(0, armStack, armStack, -int64(Reserved+size+armChain))
	e.SaveReturn(At(armStack, 0))
}

// Release implements [Encoder].
func (e arm) Release(size int32) {
	e.Load(vm.Word, armLink, At(armStack, 0))
	e.add(0, armStack, armStack, int64(Reserved+size+armChain))
}

// Leave implements [Encoder].
func (e arm) Leave() { e.two(0xD65F0000, 0, armLink) }

// JumpTo implements [Encoder].
func (e arm) JumpTo(code Reg) { e.two(0xD61F0000, 0, code) }

// Trap implements [Encoder].
func (e arm) Trap() { e.word(0xD4200000) }

func (arm) appendJump(code []byte) []byte { return binary.LittleEndian.AppendUint32(code, 0x14000000) }

func (arm) appendPadding(code []byte, n int) []byte {
	for range n / 4 {
		code = binary.LittleEndian.AppendUint32(code, 0xD503201F)
	}
	return code
}

func (arm) resolve(code []byte, distance int) bool {
	last := code[len(code)-4:]
	op, words := binary.LittleEndian.Uint32(last), distance/4+1
	width, place := 19, 5
	if op&0x7C000000 == 0x14000000 { // B or BL
		width, place = 26, 0
	}
	binary.LittleEndian.PutUint32(last, op|uint32(words)&(1<<width-1)<<place)
	return words >= -1<<(width-1) && words < 1<<(width-1)
}
