package native

import (
	"math"
	"math/bits"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

var binaryOps = map[vm.Op]asm.Op{
	vm.Add: asm.Add, vm.Sub: asm.Sub, vm.Mul: asm.Mul, vm.And: asm.And, vm.Or: asm.Or, vm.Xor: asm.Xor,
	vm.Shl: asm.Shl, vm.Shr: asm.Shr, vm.ShrU: asm.ShrU, vm.Div: asm.Div, vm.DivU: asm.DivU, vm.Rem: asm.Rem, vm.RemU: asm.RemU,
	vm.FAdd: asm.FAdd, vm.FSub: asm.FSub, vm.FMul: asm.FMul, vm.FDiv: asm.FDiv, vm.FMin: asm.FMin,
}

var unaryOps = map[vm.Op]asm.Op{
	vm.FNeg: asm.FNeg, vm.FAbs: asm.FAbs, vm.FSqrt: asm.FSqrt, vm.Round32: asm.Round32,
	vm.IntToFloat: asm.IntToFloat, vm.IntToFloat32: asm.IntToFloat32, vm.UintToFloat: asm.UintToFloat, vm.UintToFloat32: asm.UintToFloat32,
	vm.FloatToInt: asm.FloatToInt, vm.FloatToInt32: asm.FloatToInt32, vm.FloatToUint: asm.FloatToUint,
}

var extensions = map[uint64]asm.Op{56: asm.SignExtend8, 48: asm.SignExtend16, 32: asm.SignExtend32}

// isArithmetic reports whether op is in one of the tables.
func isArithmetic(op vm.Op) bool {
	_, binary := binaryOps[op]
	_, unary := unaryOps[op]
	_, compares := comparisons[op]
	return binary || unary || compares
}

// arithmetic selects an instruction on numbers, and reports whether in was one. Since D may also be
// an operand, only the last step writes it.
func (s *selector) arithmetic(in *vm.Instr) bool {
	d, a, b := s.word(in.D), s.word(in.A), s.word(in.B)
	binary, isBinary := binaryOps[in.Op]
	unary, isUnary := unaryOps[in.Op]
	extension, extends := extensions[in.K]
	t, compares := s.comparison(in)
	switch op := in.Op; {
	case op == vm.Shl || op == vm.Shr || op == vm.ShrU:
		s.shift(binary, d, a, in.B)
	case op == vm.Div || op == vm.DivU || op == vm.Rem || op == vm.RemU:
		s.divide(binary, d, a, b)
	case op == vm.FDiv && b.isConstant() && hasExactInverse(b.bits):
		s.binary(asm.FMul, d, a, s.number(math.Float64bits(1/math.Float64frombits(b.bits))))
	case isBinary:
		s.binary(binary, d, a, b)
	case isUnary:
		s.unary(unary, d, a)
	case compares:
		s.set(d, t)
	case op == vm.AddK:
		s.binary(asm.Add, d, a, s.number(in.K))
	case op == vm.AndNot:
		s.binary(asm.And, d, a, s.by(asm.Xor, b, math.MaxUint64))
	case op == vm.Extend && extends:
		s.unary(extension, d, a)
	case op == vm.FMax:
		s.unary(asm.FNeg, d, s.of(asm.FMin, s.unary(asm.FNeg, temporary(), a), s.unary(asm.FNeg, temporary(), b)))
	case op == vm.FMulAdd:
		s.binary(asm.FAdd, d, s.of(asm.FMul, a, b), s.word(in.C))
	default:
		return false
	}
	return true
}

// hasExactInverse reports whether a float is a power of two of moderate size.
func hasExactInverse(float uint64) bool {
	fraction, exponent := math.Frexp(math.Float64frombits(float))
	return math.Abs(fraction) == 0.5 && exponent > -1000 && exponent < 1000
}

func kindOf(float bool) vm.Kind {
	if float {
		return vm.Float64
	}
	return vm.Word
}

func (s *selector) unary(op asm.Op, d, a *variable) *variable {
	s.add(step{do: doUnary, op: op, in: s.all(kindOf(op.TakesFloats()), a), out: s.all(kindOf(op.GivesFloat()), d)})
	return d
}

func (s *selector) binary(op asm.Op, d, a, b *variable) *variable {
	if op.TakesNumber() && op.Commutes() && a.isConstant() {
		a, b = b, a
	}
	kind := kindOf(op.TakesFloats())
	switch known := op.TakesNumber() && b.isConstant(); {
	case known && op == asm.And && b.bits == math.MaxUint32:
		s.unary(asm.ZeroExtend32, d, a)
	case known && op == asm.Mul && bits.OnesCount64(b.bits) == 1:
		s.binary(asm.Shl, d, a, s.number(uint64(bits.TrailingZeros64(b.bits))))
	case known && isSmall(b.bits):
		s.add(step{do: doBinary, op: op, in: s.all(kind, a), out: s.all(kind, d), literal: true, number: int32(b.bits)})
	default:
		s.add(step{do: doBinary, op: op, in: s.all(kind, a, b), out: s.all(kind, d)})
	}
	return d
}

// of returns a op b in a temporary.
func (s *selector) of(op asm.Op, a, b *variable) *variable { return s.binary(op, temporary(), a, b) }

// by is of for a constant.
func (s *selector) by(op asm.Op, a *variable, n uint64) *variable { return s.of(op, a, s.number(n)) }

// shift deals with counts from 64 up, of which a processor sees only the low bits.
func (s *selector) shift(op asm.Op, d, a *variable, countAt vm.Reg) {
	count, producer := s.word(countAt), s.producer(countAt)
	isShort := func(v *variable) bool { return v.isConstant() && v.bits < 64 }
	short := test{asm.Below, count, s.number(64)}
	switch {
	case isShort(count) || producer.Op == vm.And && isShort(s.word(producer.B)):
		s.binary(op, d, a, count)
	case count.isConstant() && op == asm.Shr:
		s.binary(op, d, a, s.number(63))
	case count.isConstant():
		s.move(d, s.number(0))
	case op == asm.Shr:
		s.binary(op, d, a, s.choose(temporary(), short, count, s.number(63)))
	default:
		s.choose(d, short, s.of(op, a, count), s.number(0))
	}
}

func (s *selector) divide(op asm.Op, d, a, b *variable) {
	if !b.isConstant() || b.bits == 0 {
		s.guard(test{asm.Equal, b, s.number(0)}, 0, 0)
		s.binary(op, d, a, b)
		return
	}
	if op == asm.RemU && bits.OnesCount64(b.bits) == 1 {
		s.binary(asm.And, d, a, s.number(b.bits-1))
		return
	}
	var quotient *variable
	switch {
	case op == asm.DivU || op == asm.RemU:
		quotient = s.unsignedQuotient(a, b.bits)
	case int64(b.bits) < 0:
		quotient = s.of(asm.Sub, s.number(0), s.signedQuotient(a, -b.bits))
	default:
		quotient = s.signedQuotient(a, b.bits)
	}
	if op == asm.Div || op == asm.DivU {
		s.move(d, quotient)
	} else {
		s.binary(asm.Sub, d, a, s.of(asm.Mul, quotient, b))
	}
}

// The quotients multiply by a reciprocal, after Granlund and Montgomery's "Division by invariant
// integers using multiplication".

func (s *selector) unsignedQuotient(a *variable, divisor uint64) *variable {
	log := uint64(bits.Len64(divisor - 1))
	if bits.OnesCount64(divisor) == 1 {
		return s.by(asm.ShrU, a, log)
	}
	reciprocal, _ := bits.Div64(1<<log-divisor, 0, divisor)
	high := s.by(asm.MulHighU, a, reciprocal+1)
	mean := s.of(asm.Add, high, s.by(asm.ShrU, s.of(asm.Sub, a, high), 1))
	return s.by(asm.ShrU, mean, log-1)
}

func (s *selector) signedQuotient(a *variable, divisor uint64) *variable {
	log := uint64(bits.Len64(divisor - 1))
	switch {
	case divisor == 1:
		return a
	case divisor == 2:
		return s.by(asm.Shr, s.of(asm.Add, s.by(asm.ShrU, a, 63), a), 1)
	case bits.OnesCount64(divisor) == 1:
		towardsZero := s.by(asm.ShrU, s.by(asm.Shr, a, 63), 64-log)
		return s.by(asm.Shr, s.of(asm.Add, towardsZero, a), log)
	}
	reciprocal, _ := bits.Div64(1<<(log-1), 0, divisor)
	floor := s.by(asm.Shr, s.of(asm.Add, s.by(asm.MulHigh, a, reciprocal+1), a), log-1)
	return s.of(asm.Sub, floor, s.by(asm.Shr, a, 63))
}

// zeroIfZero returns something that is 0 just when r is, which for n%2 is cheaper than r.
func (s *selector) zeroIfZero(r vm.Reg) *variable {
	producer := s.producer(r)
	if divisor := s.word(producer.B); producer.Op == vm.Rem && divisor.isConstant() && bits.OnesCount64(divisor.bits) == 1 {
		return s.by(asm.And, s.word(producer.A), divisor.bits-1)
	}
	return s.word(r)
}
