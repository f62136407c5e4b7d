package vm

import (
	"runtime"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// Calls between the machine and Go move each value straight between its cell and where Go's calling
// convention has it. On that side the collector does not see the pointers, so the two functions that
// hold them there are nosplit: nothing can stop the goroutine until they call something.

// A passing says where each register of a signature's arguments and results is passed.
type passing struct {
	in, out    []spot
	inPointers []uintptr // the offsets of those of in that are pointers
	stack      uintptr   // how many bytes go on the stack
}

// A spot is a [Leaf] of an [abi.Arguments].
type spot = Leaf

// maxHeld bounds the pointers among the arguments, and among the results.
const maxHeld = 12

type heldPointers [maxHeld]unsafe.Pointer

// newPassing returns nil for a signature with very large values.
func newPassing(s *Signature) *passing {
	in, out, stack := abi.Places(s.Type)
	isBoxed := func(l *Layout) bool { return l.Boxed }
	if stack > unsafe.Sizeof(abi.Arguments{}.Stack) || slices.ContainsFunc(s.in, isBoxed) || slices.ContainsFunc(s.out, isBoxed) {
		return nil
	}
	p := &passing{in: spots(s.in, in), out: spots(s.out, out), stack: stack}
	p.inPointers = pointerOffsets(p.in)
	if len(p.inPointers) > maxHeld || len(pointerOffsets(p.out)) > maxHeld {
		return nil
	}
	return p
}

func spots(layouts []*Layout, places []abi.Place) (all []spot) {
	const word = 8
	for i, place := range places {
		for _, leaf := range layouts[i].Leaves {
			switch {
			case place.OnStack:
				leaf.Offset += place.Stack
			case leaf.Kind == Float64 || leaf.Kind == Float32:
				leaf.Offset = place.Float
				place.Float += word
			default:
				leaf.Offset = place.Int
				place.Int += word
			}
			all = append(all, leaf)
		}
	}
	return all
}

func pointerOffsets(spots []spot) (offsets []uintptr) {
	for _, s := range spots {
		if s.Kind == Pointer {
			offsets = append(offsets, s.Offset)
		}
	}
	return offsets
}

// callWithStack is apart so that other calls do not need its large frame.
//
//go:noinline
func (p *passing) callWithStack(f unsafe.Pointer, fp frame, site *Site) {
	var arguments abi.Arguments
	p.call(f, fp, site, unsafe.Pointer(&arguments))
}

// call calls Go through as much of an [abi.Arguments] as p needs. The frame keeps the arguments alive.
//
//go:nosplit
func (p *passing) call(f unsafe.Pointer, fp frame, site *Site, arguments unsafe.Pointer) {
	for i, s := range p.in {
		s.Kind.pass(unsafe.Add(arguments, s.Offset), fp.cell(site.Args[i]))
	}
	if p.stack == 0 {
		abi.Call(f, (*abi.Registers)(arguments))
	} else {
		abi.CallWithStack(f, (*abi.Arguments)(arguments), p.stack)
	}
	for i, s := range p.out {
		if s.Kind == Pointer { // with no call, even where nothing is inlined
			(*Cell)(unsafe.Add(fp.base, site.Results[i])).P = *(*unsafe.Pointer)(unsafe.Add(arguments, s.Offset))
		}
	}
	for i, s := range p.out {
		if s.Kind != Pointer {
			*fp.u(site.Results[i]) = s.Kind.load(unsafe.Add(arguments, s.Offset))
		}
	}
}

// pass is store for any kind, to where the collector does not look.
func (k Kind) pass(p unsafe.Pointer, c *Cell) {
	w := c.W
	if k == Pointer {
		w = uint64(uintptr(c.P))
	}
	k.store(p, w)
}

// A visit is where Go has put the arguments of a call of a closure, and wants the results.
type visit struct{ registers, stack unsafe.Pointer }

//go:nosplit
func (v visit) at(offset uintptr) unsafe.Pointer {
	if offset < abi.StackAt {
		return unsafe.Add(v.registers, offset)
	}
	return unsafe.Add(v.stack, offset-abi.StackAt)
}

// receive is every function's [abi.Callback.Handle].
//
//go:nosplit
func receive(f unsafe.Pointer, registers *abi.Registers, stack unsafe.Pointer) {
	var held heldPointers
	c, v := (*Closure)(f), visit{unsafe.Pointer(registers), stack}
	for i, offset := range c.function.signature.passing.inPointers {
		held[i] = *(*unsafe.Pointer)(v.at(offset))
	}
	c.answer(v, &held)
	runtime.KeepAlive(&held)
}

// answer runs c for Go, and leaves the pointers among the results in held.
//
//go:nocheckptr
func (c *Closure) answer(v visit, held *heldPointers) {
	p := c.function.signature.passing
	m, cells := c.enter()
	for i, s := range p.in {
		if s.Kind == Pointer {
			cells[i].P = *(*unsafe.Pointer)(v.at(s.Offset))
		} else {
			cells[i].W = s.Kind.load(v.at(s.Offset))
		}
	}
	m.noteVisit(c)
	prepared := len(m.stack)
	m.call(c)
	pointers := held[:0]
	for i, s := range p.out {
		s.Kind.pass(v.at(s.Offset), &m.stack[i])
		if s.Kind == Pointer {
			pointers = pointers[:len(pointers)+1]
			pointers[len(pointers)-1] = m.stack[i].P
		}
	}
	if used := uintptr(reg(len(m.stack))); len(m.stack) > prepared && used <= smallStack {
		c.function.usualStack.Store(used) // so that next time its callees find room at once
	}
	m.release()
}
