package vm

import "unsafe"

// The shelf lies beside the stack, cell for cell, and holds memory that calls can use again: see
// reuse.go. A cell of it belongs to the frame that covers the same cell of the stack, so whatever a call
// finds there was left by itself or by one that has returned. Its word says which type the memory has.

// cellOf returns where in the stack a frame starts.
func (m *machine) cellOf(fp frame) int { return Reg(m.depth(fp)).index() }

func (m *machine) shelved(in *Instr, fp frame) unsafe.Pointer {
	if m.toShelf == 0 {
		return nil
	}
	place := (*Cell)(unsafe.Add(unsafe.Pointer(m.shelf), m.depth(fp)-1+uintptr(in.B)))
	if place.W != in.K {
		return nil
	}
	return place.P
}

// shelve does nothing for a very deep recursion, whose stack is large enough as it is.
func (m *machine) shelve(in *Instr, fp frame) {
	at := m.cellOf(fp) + in.B.index()
	if in.A == 0 || cap(m.stack) > keptStack {
		m.clearShelf(at, at+1)
		return
	}
	if m.shelf == nil {
		m.shelf = &make([]Cell, cap(m.stack))[0]
		m.toShelf = uintptr(unsafe.Pointer(m.shelf)) - uintptr(frameAt(m.stack).base)
	}
	unsafe.Slice(m.shelf, cap(m.stack))[at] = Cell{in.K, *fp.p(in.A)}
}

func (m *machine) clearShelf(from, to int) {
	if m.shelf != nil {
		clear(unsafe.Slice(m.shelf, to)[from:])
	}
}
