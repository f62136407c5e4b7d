package native

import (
	"math/bits"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// A place is base + index<<shift + offset. It need have no index.
type place struct {
	base, index *variable
	shift       uint8
	offset      int64
}

func (p place) plus(bytes int64) place {
	p.offset += bytes
	return p
}

// memory selects an instruction on addresses, and reports whether in was one.
func (s *selector) memory(in *vm.Instr) bool {
	switch in.Op {
	case vm.Offset:
		s.address(s.pointer(in.D), s.field(in))
	case vm.Index:
		s.address(s.pointer(in.D), s.checkedElement(in))
	case vm.Advance:
		count := s.choose(temporary(), test{asm.NotEqual, s.word(in.C), s.number(0)}, s.word(in.B), s.number(0))
		s.address(s.pointer(in.D), s.element(s.pointer(in.A), count, in.K))
	case vm.LoadWord:
		s.load(vm.Word, s.word(in.D), s.field(in))
	case vm.LoadPtr:
		s.load(vm.Pointer, s.pointer(in.D), s.field(in))
	case vm.LoadSmall:
		s.load(in.Kind, s.word(in.D), s.field(in))
	case vm.LoadPair:
		s.loadPair(in.D, s.field(in))
	case vm.LoadWordElem:
		s.load(vm.Word, s.word(in.D), s.checkedElement(in))
	case vm.LoadByteElem:
		s.load(vm.Uint8, s.word(in.D), s.checkedElement(in))
	case vm.LoadPairElem:
		s.loadPair(in.D, s.checkedElement(in))
	case vm.StoreWord:
		s.store(vm.Word, s.word(in.D), s.field(in))
	case vm.StorePtr:
		s.store(vm.Pointer, s.pointer(in.D), s.field(in))
	case vm.StoreSmall:
		s.store(in.Kind, s.word(in.D), s.field(in))
	case vm.StoreWordElem:
		s.store(vm.Word, s.word(in.D), s.checkedElement(in))
	case vm.StoreByteElem:
		s.store(vm.Uint8, s.word(in.D), s.checkedElement(in))
	default:
		return false
	}
	return true
}

// field returns A + K, having checked that A is not nil.
func (s *selector) field(in *vm.Instr) place {
	k := int64(in.K)
	switch producer := s.producer(in.A); {
	case producer.Op == vm.Offset:
		return place{base: s.pointer(producer.A), offset: int64(producer.K) + k}
	case producer.Op == vm.Index && producer.K <= 8 && bits.OnesCount64(producer.K) == 1:
		return s.element(s.pointer(producer.A), s.word(producer.B), producer.K).plus(k)
	case !in.NotNil:
		s.guard(test{asm.Equal, s.pointer(in.A), s.number(0)}, 0, 0)
	}
	return place{base: s.pointer(in.A), offset: k}
}

func (s *selector) checkedElement(in *vm.Instr) place {
	s.guard(test{asm.AboveEq, s.word(in.B), s.word(in.C)}, in.B, in.C)
	return s.element(s.pointer(in.A), s.word(in.B), in.K)
}

func (s *selector) element(base, index *variable, size uint64) place {
	if size == 0 || index.isConstant() && index.bits < 1<<30/size {
		return place{base: base, offset: int64(index.bits * size)}
	}
	shift := min(bits.TrailingZeros64(size), 3)
	if size>>shift != 1 {
		index = s.by(asm.Mul, index, size>>shift)
	}
	return place{base: base, index: index, shift: uint8(shift)}
}

// anchored gives constant addresses one base, so that a loop needs one register for them all.
func (s *selector) anchored(p place) place {
	if p.base.state != constant || p.base.bits == 0 {
		return p
	}
	for _, anchor := range s.anchors {
		if distance := p.base.bits - anchor + uint64(p.offset); isSmall(distance) {
			p.base, p.offset = s.number(anchor), int64(distance)
			return p
		}
	}
	s.anchors = append(s.anchors, p.base.bits)
	return p
}

func (s *selector) at(do action, kind vm.Kind, p place) step {
	p = s.anchored(p)
	st := step{do: do, kind: kind, in: s.all(vm.Word, p.base), shift: p.shift, number: offset(p.offset)}
	if p.index != nil {
		st.in, st.indexed = append(st.in, s.as(vm.Word, p.index)), true
	}
	return st
}

// inMemory returns the operand that is loaded or stored.
func (s *selector) inMemory(kind vm.Kind, v *variable) operand {
	if kind == vm.Word {
		return s.whole(v)
	}
	return s.as(kind, v)
}

func (s *selector) address(d *variable, p place) *variable {
	st := s.at(doAddress, vm.Pointer, p)
	st.out = s.all(vm.Pointer, d)
	s.add(st)
	return d
}

func (s *selector) load(kind vm.Kind, d *variable, p place) *variable {
	st := s.at(doLoad, kind, p)
	st.out = []operand{s.inMemory(kind, d)}
	s.add(st)
	return d
}

func (s *selector) store(kind vm.Kind, v *variable, p place) {
	st := s.at(doStore, kind, p)
	st.in = append(st.in, s.inMemory(kind, v))
	s.add(st)
}

func (s *selector) loadPair(d vm.Reg, p place) {
	if p.index == s.word(d) {
		p = place{base: s.address(temporary(), p)}
	}
	s.load(vm.Word, s.word(d), p.plus(wordSize))
	s.load(vm.Pointer, s.pointer(d), p)
}

func (s *selector) inFrame(offset int32) place { return place{base: s.frame, offset: int64(offset)} }

// loadCell and storeCell copy the halves that matter.
func (s *selector) loadCell(d vm.Reg, p place) {
	for _, h := range bothHalves {
		if v := s.half(d, h); !v.isConstant() {
			s.load(h.kind(), v, p.plus(int64(h.offset())))
		}
	}
}

func (s *selector) storeCell(r vm.Reg, p place) {
	for _, h := range bothHalves {
		if v := s.half(r, h); v.state != unwritten {
			s.store(h.kind(), v, p.plus(int64(h.offset())))
		}
	}
}

// settle puts halves of some registers where the vm would have them.
func (s *selector) settle(h half, regs ...vm.Reg) {
	var operands []operand
	for _, r := range regs {
		switch v := s.half(r, h); v.state {
		case varying:
			operands = append(operands, s.whole(v))
		case constant:
			s.store(h.kind(), v, s.inFrame(v.home))
		}
	}
	s.add(step{do: doSettle, in: operands})
}

// chosen returns the home of the register that an index picks from a list.
func (s *selector) chosen(regs []vm.Reg, index vm.Reg) place {
	contiguous := true
	for i, r := range regs {
		contiguous = contiguous && int32(r-regs[0]) == int32(i)*cellSize
	}
	if contiguous {
		return s.element(s.frame, s.word(index), uint64(cellSize)).plus(int64(regs[0]))
	}
	list := s.number(uint64(uintptr(unsafe.Pointer(&regs[0]))))
	home := s.load(vm.Uint32, temporary(), s.element(list, s.word(index), uint64(unsafe.Sizeof(regs[0]))))
	return place{base: s.frame, index: home}
}

func (s *selector) pick(in *vm.Instr) {
	site := in.Site()
	for _, h := range bothHalves {
		if !s.half(site.Results[0], h).isConstant() {
			s.settle(h, site.Args...)
		}
	}
	s.loadCell(site.Results[0], s.chosen(site.Args, in.A))
}

func (s *selector) put(in *vm.Instr) {
	choices := in.Site().Results
	home := s.chosen(choices, in.A)
	var written []operand
	for _, h := range bothHalves {
		var changing []vm.Reg
		for _, r := range choices {
			if v := s.half(r, h); !v.isConstant() && s.half(in.B, h).state != unwritten {
				changing, written = append(changing, r), append(written, s.whole(v))
			}
		}
		if len(changing) > 0 {
			s.settle(h, changing...)
			s.store(h.kind(), s.half(in.B, h), home.plus(int64(h.offset())))
		}
	}
	s.add(step{do: doForget, out: written})
}

// shelved reads the frame's own cell if there is no shelf, and ignores what it finds.
func (s *selector) shelved(in *vm.Instr) {
	machine := s.load(vm.Word, temporary(), place{base: &variable{pinned: s.roles.Stack}, offset: abi.GateFrame})
	distance := s.load(vm.Word, temporary(), place{base: machine, offset: int64(vm.Links().FrameToShelf)})
	cell := place{base: s.frame, index: distance, offset: int64(in.B)}
	kind, memory := s.load(vm.Word, temporary(), cell), s.load(vm.Word, temporary(), cell.plus(wordSize))
	memory = s.choose(temporary(), test{asm.NotEqual, distance, s.number(0)}, memory, s.number(0))
	s.choose(s.pointer(in.D), test{asm.Equal, kind, s.number(in.K)}, memory, s.number(0))
}
