package vm

import (
	"iter"
	"reflect"
	"sync"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Signature says how a func type's values are called, from the machine and from Go.
type Signature struct {
	Type            reflect.Type
	in, out         []*Layout
	params, results int      // in registers
	exit            [2]Instr // the caller that a call from Go returns to
	inPlace         Site     // for a call whose operands are a frame's first cells
	passing         *passing // nil if only reflection can pass the values
}

// signatures lives as long as reflect's own table of func types.
var signatures sync.Map

// SignatureOf returns the signature of the func type t, which must not be variadic.
func SignatureOf(t reflect.Type) *Signature {
	if known, ok := signatures.Load(t); ok {
		return known.(*Signature)
	}
	s := &Signature{Type: t}
	s.in, s.params = layoutsOf(t.Ins())
	s.out, s.results = layoutsOf(t.Outs())
	s.inPlace.Args, s.inPlace.Results = firstRegs(s.params), firstRegs(s.results)
	s.exit = [2]Instr{{Op: Call, K: uint64(reg(s.results)), P: unsafe.Pointer(&s.inPlace)}, {Op: halt}}
	s.passing = newPassing(s)
	signatures.Store(t, s)
	return s
}

func layoutsOf(types iter.Seq[reflect.Type]) (layouts []*Layout, registers int) {
	for t := range types {
		layout := LayoutOf(t)
		layouts = append(layouts, layout)
		registers += len(layout.Leaves)
	}
	return layouts, registers
}

// Results returns the layouts of the results.
func (s *Signature) Results() []*Layout { return s.out }

func (s *Signature) givesBool() bool { return s.Type.Out(0).Kind() == reflect.Bool }

// Reflects reports whether a call between the machine and Go needs reflection, which is slow.
func (s *Signature) Reflects() bool { return s.passing == nil }

// Later returns a function that calls the func value f with a copy of args, and drops the results. It works once.
func (s *Signature) Later(f unsafe.Pointer, args []Cell) func() {
	cells := make([]Cell, max(s.params, s.results))
	copy(cells, args[:s.params])
	return func() {
		c := ClosureOf(f)
		if c == nil {
			s.callNative(f, frameAt(cells), &s.inPlace)
			return
		}
		m, params := c.enter()
		copy(params, cells[:s.params])
		clear(cells)
		m.call(c)
		m.release()
	}
}

// callNative calls the func value f at a site.
func (s *Signature) callNative(f unsafe.Pointer, fp frame, site *Site) {
	switch p := s.passing; {
	case f == nil:
		panic(abi.ErrNil)
	case p == nil:
		s.callByReflection(f, fp, site)
	case p.stack == 0:
		var registers abi.Registers
		p.call(f, fp, site, unsafe.Pointer(&registers))
	default:
		p.callWithStack(f, fp, site)
	}
}

func (s *Signature) callByReflection(f unsafe.Pointer, fp frame, site *Site) {
	cells := make([]Cell, site.width())
	site.gather(fp, cells)
	spreadAll(s.out, abi.Func(s.Type, f).Call(values(s.in, cells)), cells)
	site.scatter(fp, cells)
}

func (c *Closure) answerByReflection(args []reflect.Value) []reflect.Value {
	m, cells := c.enter()
	spreadAll(c.function.signature.in, args, cells)
	m.call(c)
	results := values(c.function.signature.out, m.stack)
	m.release()
	return results
}

func values(layouts []*Layout, cells []Cell) []reflect.Value {
	all := make([]reflect.Value, len(layouts))
	for i, l := range layouts {
		all[i], cells = l.Value(cells), cells[len(l.Leaves):]
	}
	return all
}

func spreadAll(layouts []*Layout, all []reflect.Value, cells []Cell) {
	for i, l := range layouts {
		l.Spread(all[i], cells)
		cells = cells[len(l.Leaves):]
	}
}
