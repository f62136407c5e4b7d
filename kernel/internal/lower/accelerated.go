package lower

import (
	"go/token"
	"iter"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/accelerate"
	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/machine"
	"example.com/lib3d-kernel/kernel/internal/primitive"
	"example.com/lib3d-kernel/kernel/internal/rtype"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func init() { vm.ForwarderCode = *(*uintptr)(unsafe.Pointer(rtype.NewSlot())) }

// accelerated returns f compiled for the numeric engine, or nil. Of a cell's own statements, which
// run once, only the loops are worth it.
func (l *Linker) accelerated(f *ssa.Function) *accelerate.Function {
	if l.program.InterpretOnly || f.Name() == check.Body {
		return nil
	}
	compiled, _ := l.numeric.Function(f)
	return compiled
}

func (l *Linker) acceleratedLoops(f *ssa.Function) []*accelerate.Loop {
	if l.program.InterpretOnly {
		return nil
	}
	defer func(outer token.Pos) { l.pos = outer }(l.pos)
	return l.numeric.Loops(f)
}

// leaveToLoop reports whether a block belongs to one of the loops, and for a header writes the call.
func (w *writer) leaveToLoop(loops []*accelerate.Loop, block *ssa.BasicBlock) bool {
	i := slices.IndexFunc(loops, func(loop *accelerate.Loop) bool { return loop.Contains(block) })
	if i >= 0 && loops[i].Header == block {
		w.callLoop(loops[i])
	}
	return i >= 0
}

func (w *writer) callLoop(loop *accelerate.Loop) {
	w.emit("block%d:", loop.Header.Index)
	w.siteInForce, w.pos = -1, token.NoPos // the loop adds its own line to a trace
	w.site(machine.Call)
	exit := w.use("exit", intShape)
	results := []string{exit}
	for _, value := range loop.Out {
		results = append(results, w.result(value))
	}
	w.emit("%s = %s(%s)", strings.Join(results, ", "), w.symbol(loop.Func), joinNames(w.arguments(loop.In...)))
	for i, edge := range loop.Exits {
		w.emit("if %s == %d {", exit, i)
		w.jump(edge.From, slices.Index(edge.From.Succs, edge.To))
		w.emit("}")
	}
	w.emit("goto block%d", loop.Header.Index) // never reached, but yaegi wants an ending
}

// environment shows the numeric compiler the program that a Linker is making.
type environment struct{ *Linker }

func (e environment) Callee(f *ssa.Function) (value unsafe.Pointer, slot *unsafe.Pointer) {
	if compiled := e.Compiled(f); compiled.IsValid() {
		return rtype.FuncWord(compiled), nil
	}
	return unsafe.Pointer(e.Slot(f)), &e.Slot(f).Target
}

func (e environment) Objection(call *ssa.Call) string {
	if _, marked := e.Unit.AfterCalls[call.Pos()]; marked {
		return "a figure"
	}
	return ""
}

func (e environment) Constant(c *ssa.Const) reflect.Value { return e.constant(c) }
func (environment) Discards(store *ssa.Store) bool        { return isBlankField(store.Addr) }
func (e environment) Latest() primitive.Latest            { return e.program.Latest }

func (e environment) Host(f *ssa.Function, isLoop bool) (vm.Host, func([]ssa.Instruction) int) {
	h := &host{name: e.Name(f), wrapper: isWrapper(f), places: []cell.Place{e.Unit.Place(f.Pos())}}
	if !isLoop {
		h.guards = e.Guards(f)
	}
	if h.wrapper {
		h.wrapped = e.wrapped(f)
	}
	last := f.Pos()
	return h, func(rest []ssa.Instruction) int {
		if pos := position(rest); pos.IsValid() && pos != last {
			e.pos, last, h.places = pos, pos, append(h.places, e.Unit.Place(pos))
		}
		return len(h.places) - 1
	}
}

// wrapped returns the slot that a wrapper calls, or nil if it calls a method of an interface.
func (l *Linker) wrapped(wrapper *ssa.Function) *rtype.Slot {
	for _, instruction := range wrapper.Blocks[0].Instrs {
		if call, ok := instruction.(*ssa.Call); ok && call.Call.StaticCallee() != nil {
			return l.Slot(call.Call.StaticCallee())
		}
	}
	return nil
}

// A host makes a function on the numeric engine behave as one on the machine does.
type host struct {
	name    string
	wrapper bool
	wrapped *rtype.Slot
	guards  []machine.Guard
	places  []cell.Place // the first is the function's own
}

func (h *host) Enter() *bool { return machine.EnterForeign(h.passesRecoverOn()) }
func (*host) Interrupt()     { machine.CurrentTask().Poll() }
func (*host) Fail(err error) { machine.Fail(err) }

// passesRecoverOn reports whether a call leads, through wrappers only, out of the numeric engine.
// The machine hears of no call within the engine.
func (h *host) passesRecoverOn() bool {
	if !h.wrapper || h.wrapped == nil {
		return h.wrapper
	}
	callee := vm.ClosureOf(h.wrapped.Target)
	return callee == nil || callee.Host().(*host).passesRecoverOn()
}

func (h *host) Outdated() error {
	for _, guard := range h.guards {
		if err := guard.Outdated(); err != nil {
			return err
		}
	}
	return nil
}

func (*host) Panic(value any, calls iter.Seq2[vm.Host, int]) {
	p, ok := value.(*machine.Panic)
	if !ok {
		p = &machine.Panic{Value: value}
	}
	for caller, place := range calls {
		if h := caller.(*host); !h.wrapper {
			p.AddCall(h.name, h.places[place])
		}
	}
	panic(p)
}
