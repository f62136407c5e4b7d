package native

import (
	"unsafe"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// The vm moves whole cells, though few hold both a word and a pointer. Here each half is a
// variable of its own, and one that never varies takes neither a register nor a store.

const (
	wordSize = 8
	cellSize = int32(unsafe.Sizeof(vm.Cell{}))
)

// A half is 0 for a cell's word and 1 for its pointer.
type half int32

const wordHalf, pointerHalf half = 0, 1

var bothHalves = [...]half{wordHalf, pointerHalf}

func halfOf(kind vm.Kind) half {
	if kind == vm.Pointer {
		return pointerHalf
	}
	return wordHalf
}

func (h half) kind() vm.Kind { return [...]vm.Kind{vm.Word, vm.Pointer}[h] }
func (h half) offset() int32 { return int32(h) * wordSize }

// Knowledge sums up every write to a half.
type knowledge struct {
	state state
	bits  uint64 // of a constant
}

type state uint8

const (
	varying state = iota
	constant
	unwritten // and so nothing can depend on it
)

// learn takes in one more write, and reports whether that was news.
func (k *knowledge) learn(write knowledge) bool {
	switch {
	case write.state == unwritten, write == *k, k.state == varying:
		return false
	case k.state == unwritten:
		*k = write
	default:
		*k = knowledge{}
	}
	return true
}

func (f *function) half(r vm.Reg, h half) *variable { return &f.halves[int32(r)/wordSize+int32(h)] }

// input returns the register of a parameter or, after those, of a binding.
func input(i int) vm.Reg { return vm.Reg(int32(1+i) * cellSize) }

// splitRegisters makes the halves, and finds which are constant.
func (f *function) splitRegisters() {
	f.halves = make([]variable, f.FrameSize()/wordSize)
	for i := range f.halves {
		f.halves[i] = variable{home: int32(i) * wordSize, isPointer: i%2 == 1, pinned: asm.None, last: asm.None}
		f.halves[i].state = unwritten
	}
	params, _ := f.Signature().Kinds()
	for i, kind := range params {
		f.half(input(i), halfOf(kind)).state = varying
	}
	for i := range f.Bindings() {
		for _, h := range bothHalves {
			f.half(input(len(params)+i), h).state = varying
		}
	}
	for news := true; news; {
		news = false
		for i := 1; i < len(f.code); i++ {
			for result, r := range f.code[i].Results() {
				for _, h := range bothHalves {
					news = f.half(r, h).learn(f.written(&f.code[i], result, h)) || news
				}
			}
		}
	}
}

// written says what an instruction leaves in a half of one of its results.
func (f *function) written(in *vm.Instr, result int, h half) knowledge {
	only := func(written half) knowledge {
		if h != written {
			return knowledge{state: unwritten}
		}
		return knowledge{}
	}
	switch in.Op {
	case vm.Move:
		return f.half(in.A, h).knowledge
	case vm.Put:
		return f.half(in.B, h).knowledge
	case vm.Pick:
		all := knowledge{state: unwritten}
		for _, choice := range in.Site().Args {
			all.learn(f.half(choice, h).knowledge)
		}
		return all
	case vm.Const:
		return constantHalf(in, h)
	case vm.Advance, vm.Offset, vm.Index, vm.LoadPtr, vm.Shelved:
		return only(pointerHalf)
	case vm.Select, vm.AddK, vm.AndNot, vm.Not, vm.Extend, vm.FMax, vm.FMulAdd, vm.Math1, vm.Math2,
		vm.LoadWord, vm.LoadSmall, vm.LoadWordElem, vm.LoadByteElem:
		return only(wordHalf)
	}
	if site := in.Site(); site != nil && site.Signature != nil {
		_, results := site.Signature.Kinds()
		return only(halfOf(results[result]))
	}
	if isArithmetic(in.Op) {
		return only(wordHalf)
	}
	return knowledge{}
}

// constantHalf lets a zero cell be both 0 and nil.
func constantHalf(in *vm.Instr, h half) knowledge {
	switch {
	case h == wordHalf:
		return knowledge{constant, in.K}
	case in.P == nil && in.K != 0:
		return knowledge{state: unwritten}
	}
	return knowledge{constant, uint64(uintptr(in.P))}
}

// constants lists the halves that machine code does not keep in the frame, and the vm would.
func (f *function) constants() (list []vm.Constant) {
	pointers := map[uint64]unsafe.Pointer{}
	for i := range f.code {
		if in := &f.code[i]; in.Op == vm.Const {
			pointers[uint64(uintptr(in.P))] = in.P
		}
	}
	for i := range f.halves {
		if v := &f.halves[i]; v.state == constant {
			cell := vm.Cell{W: v.bits}
			if v.isPointer {
				cell = vm.Cell{P: pointers[v.bits]}
			}
			list = append(list, vm.Constant{Reg: vm.Reg(v.home / cellSize * cellSize), IsPointer: v.isPointer, Cell: cell})
		}
	}
	return list
}
