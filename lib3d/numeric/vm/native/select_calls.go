package native

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// operands returns the halves of some registers that hold values of the given kinds.
func (s *selector) operands(regs []vm.Reg, kinds []vm.Kind) []operand {
	operands := make([]operand, len(kinds))
	for i, kind := range kinds {
		v := s.number(0) // a return after a panic has no results
		if i < len(regs) {
			v = s.half(regs[i], halfOf(kind))
		}
		operands[i] = s.as(kind, v)
	}
	return operands
}

// receive starts a call from other machine code.
func (s *selector) receive() {
	kinds, _ := s.Signature().Kinds()
	params := make([]vm.Reg, len(kinds))
	for i := range params {
		params[i] = input(i)
	}
	s.add(step{do: doReceive, out: s.operands(params, kinds)})
	for i, kind := range kinds {
		s.move(s.half(params[i], 1-halfOf(kind)), s.number(0))
	}
	for i := range s.Bindings() {
		s.loadCell(input(len(params)+i), place{base: s.closure, offset: int64(vm.Links().Bindings + int32(i)*cellSize)})
	}
}

// call selects a call or a return, and reports whether in was one.
func (s *selector) call(in *vm.Instr) bool {
	switch site := in.Site(); {
	case in.Op == vm.Return || in.Op == vm.ReturnOne:
		_, kinds := s.Signature().Kinds()
		s.add(step{do: doReturn, in: s.operands(site.Args, kinds)})
	case in.Op == vm.Math1:
		s.callFixed(in.P, s.all(vm.Float64, s.word(in.A)), s.all(vm.Float64, s.word(in.D)))
	case in.Op == vm.Math2:
		s.callFixed(in.P, s.all(vm.Float64, s.word(in.A), s.word(in.B)), s.all(vm.Float64, s.word(in.D)))
	case in.Op == vm.Extern && site.Native == vm.NativeOf(strings.Compare):
		s.intrinsic(site.Native, s.operands(site.Args, []vm.Kind{vm.Pointer, vm.Word, vm.Pointer, vm.Word}), s.all(vm.Word, s.word(site.Results[0])))
	case in.Op == vm.Extern && site.Signature == nil:
		s.extern(site, offset(in.K))
	case in.Op == vm.Extern || in.Op == vm.Call || in.Op == vm.CallSlot:
		return s.callSite(in, site)
	default:
		return false
	}
	return true
}

func (s *selector) callSite(in *vm.Instr, site *vm.Site) bool {
	params, results := site.Signature.Kinds()
	st := step{do: doCall, in: s.operands(site.Args, params), out: s.operands(site.Results, results)}
	switch {
	case site.Native == vm.NativeOf(math.Float32bits) || site.Native == vm.NativeOf(math.Float32frombits):
		s.reinterpret(st.out[0], st.in[0], offset(in.K))
		return true
	case site.Fixed && !fitsRegisters(site.Signature, s.roles):
		return false
	case site.Fixed && !site.Deferred:
		if s.callFixed(*site.Slot, st.in, st.out) && in.Op != vm.Extern {
			s.add(step{do: doPoll}) // the callee may have blocked until after an interrupt, or swallowed one
		}
		return true
	case in.A != 0:
		s.settle(pointerHalf, in.A)
		st.in = append(st.in, s.as(vm.Pointer, s.pointer(in.A)))
	}
	s.add(st)
	return true
}

// fitsRegisters reports whether Go passes a signature's values just as machine code does.
func fitsRegisters(signature *vm.Signature, roles *asm.Roles) bool {
	params, results := signature.Kinds()
	return kindsFit(params, roles) && kindsFit(results, roles) && abi.SuitsGate(signature.Type)
}

func kindsFit(kinds []vm.Kind, roles *asm.Roles) bool {
	floats := 0
	for _, kind := range kinds {
		if kind == vm.Float64 {
			floats++
		}
	}
	return floats <= roles.FloatArgs && len(kinds)-floats <= roles.IntArgs && !slices.Contains(kinds, vm.Float32)
}

func (s *selector) extern(site *vm.Site, spare int32) {
	for i, r := range site.Args {
		s.storeCell(r, s.inFrame(spare+int32(i)*cellSize))
	}
	cells := s.address(temporary(), s.inFrame(spare))
	length := s.number(uint64(max(len(site.Args), len(site.Results))))
	s.add(step{do: doCallGo, target: abi.FuncPointer(site.Do), in: s.all(vm.Word, cells, length, length)})
	for i, r := range site.Results {
		s.loadCell(r, s.inFrame(spare+int32(i)*cellSize))
	}
}

// assist leaves an instruction to the vm.
func (s *selector) assist(in *vm.Instr) {
	st := step{do: doAssist}
	for _, h := range bothHalves {
		s.settle(h, in.Operands()...)
		for result, r := range in.Results() {
			if s.written(in, result, h).state == varying {
				st.out = append(st.out, s.whole(s.half(r, h)))
			}
		}
	}
	s.add(st)
}

// callFixed selects a call of a Go function, and reports whether it had to be a call.
func (s *selector) callFixed(f unsafe.Pointer, in, out []operand) bool {
	if s.intrinsic(vm.Native(abi.Code(f)), in, out) {
		return false
	}
	s.add(step{do: doCallGo, target: f, in: in, out: out})
	return true
}

// intrinsic does in line some of the functions that the compiler does.
func (s *selector) intrinsic(f vm.Native, in, out []operand) bool {
	is := func(functions ...any) bool {
		return slices.ContainsFunc(functions, func(g any) bool { return vm.NativeOf(g) == f })
	}
	if len(out) > 0 && is(math.NaN) {
		s.move(out[0].variable, s.number(math.Float64bits(math.NaN())))
		return true
	}
	if len(in) == 0 || len(out) == 0 {
		return false
	}
	switch d, a := out[0].variable, in[0].variable; {
	case is(strings.Compare):
		s.add(step{do: doCompare, in: in, out: out})
	case is(math.Floor):
		s.unary(asm.Floor, d, a)
	case is(math.Ceil):
		s.unary(asm.Ceil, d, a)
	case is(math.Trunc):
		s.unary(asm.Trunc, d, a)
	case is(math.IsNaN):
		s.set(d, test{asm.FEqual.Not(), a, a})
	case is(math.IsInf) && in[1].isConstant():
		s.set(d, test{asm.FEqual, s.signed(a, int64(in[1].bits)), s.number(math.Float64bits(math.Inf(1)))})
	case is(math.Inf):
		s.choose(d, test{asm.Less, a, s.number(0)}, s.number(math.Float64bits(math.Inf(-1))), s.number(math.Float64bits(math.Inf(1))))
	case is(math.Signbit):
		s.binary(asm.ShrU, d, a, s.number(63))
	case is(math.Copysign):
		s.binary(asm.Or, d, s.by(asm.And, a, math.MaxInt64), s.by(asm.And, in[1].variable, 1<<63))
	case is(bits.Add, bits.Add64):
		b := in[1].variable
		sum := s.of(asm.Add, s.of(asm.Add, a, b), in[2].variable)
		carries := s.of(asm.Or, s.of(asm.And, a, b), s.of(asm.And, s.of(asm.Or, a, b), s.by(asm.Xor, sum, math.MaxUint64)))
		s.move(d, sum)
		s.binary(asm.ShrU, out[1].variable, carries, s.number(63))
	case is(bits.OnesCount, bits.OnesCount64, bits.OnesCount32, bits.OnesCount16, bits.OnesCount8):
		s.unary(asm.OnesCount, d, a)
	case is(bits.LeadingZeros, bits.LeadingZeros64):
		s.unary(asm.LeadingZeros, d, a)
	case is(bits.TrailingZeros, bits.TrailingZeros64):
		s.unary(asm.TrailingZeros, d, a)
	case is(bits.TrailingZeros32):
		s.unary(asm.TrailingZeros, d, s.by(asm.Or, a, 1<<32))
	case is(bits.Len, bits.Len64, bits.Len32, bits.Len16, bits.Len8):
		s.binary(asm.Sub, d, s.number(64), s.unary(asm.LeadingZeros, temporary(), a))
	case is(bits.RotateLeft, bits.RotateLeft64):
		s.move(d, s.rotated(a, in[1].variable, 64))
	case is(bits.RotateLeft32):
		s.unary(asm.ZeroExtend32, d, s.rotated(a, in[1].variable, 32))
	case is(bits.Mul, bits.Mul64):
		high, low := s.of(asm.MulHighU, a, in[1].variable), s.of(asm.Mul, a, in[1].variable)
		s.move(d, high)
		s.move(out[1].variable, low)
	default:
		return false
	}
	return true
}

func (s *selector) rotated(a, count *variable, width uint64) *variable {
	left, right := s.number(count.bits%width), s.number(-count.bits%width)
	if !count.isConstant() {
		left, right = s.by(asm.And, count, width-1), s.by(asm.And, s.of(asm.Sub, s.number(0), count), width-1)
	}
	return s.of(asm.Or, s.of(asm.Shl, a, left), s.of(asm.ShrU, a, right))
}

// signed returns x if sign is positive, -x if it is negative, and otherwise the size of x.
func (s *selector) signed(x *variable, sign int64) *variable {
	switch {
	case sign > 0:
		return x
	case sign < 0:
		return s.unary(asm.FNeg, temporary(), x)
	}
	return s.unary(asm.FAbs, temporary(), x)
}

// reinterpret gives d the bits that a has in memory, by way of a spare cell.
func (s *selector) reinterpret(d, a operand, spare int32) {
	s.store(a.kind, a.variable, s.inFrame(spare))
	s.load(d.kind, d.variable, s.inFrame(spare))
}
