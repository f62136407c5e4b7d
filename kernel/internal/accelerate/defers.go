package accelerate

import (
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A defer statement that runs at most once a call is open-coded, as the compiler does it: its operands
// wait in registers, and each return makes the call directly. They are also kept for the owner, who
// makes the call if a panic passes instead. Where a defer can run many times, all of the function's go
// to a list in an [rt.Frame], as the interpreter's do.

// defers is the compiler's state for one function's defer statements.
type defers struct {
	listed  bool
	frame   vm.Reg // if listed
	open    []*openDefer
	results map[*ssa.Alloc]*keptResult
}

type openDefer struct {
	statement *ssa.Defer
	reaches   []bool // by block
	kept      int    // a flag, and then the operands
	pending   vm.Reg // set if the statement has run, unless each return knows that
	call      func() // emits it
}

// planDefers comes before any code, since a panic may pass at any time after it.
func (b *body) planDefers() {
	hasDefers := false
	for _, block := range b.fn.Blocks {
		for _, instr := range block.Instrs {
			switch instr := instr.(type) {
			case *ssa.Defer:
				if isOwn(instr) {
					hasDefers = true
					b.defers.listed = b.defers.listed || reachable(block)[block.Index]
				}
			case *ssa.Call:
				if builtinName(instr) == "ssa:deferstack" {
					hasDefers, b.defers.listed = true, true
				}
			}
		}
	}
	if !hasDefers {
		return
	}
	b.unwinding = &unwinding{frame: -1}
	b.planResults()
	if b.defers.listed {
		b.unwinding.frame = b.NewKept(1)
		b.defers.frame = b.extern(vm.Anything, 1, nil, func(c []vm.Cell) { c[0].P = unsafe.Pointer(new(rt.Frame)) })[0]
		b.keep(b.unwinding.frame, b.defers.frame)
	}
}

// isOwn is false in the body of a range over a function, which defers to the frame of the function around it.
func isOwn(v *ssa.Defer) bool { return v.DeferStack == nil }

// reachable marks the blocks that can run after a block.
func reachable(from *ssa.BasicBlock) []bool {
	seen, queue := make([]bool, len(from.Parent().Blocks)), slices.Clone(from.Succs)
	for ; len(queue) > 0; queue = queue[1:] {
		if block := queue[0]; !seen[block.Index] {
			seen[block.Index] = true
			queue = append(queue, block.Succs...)
		}
	}
	return seen
}

func (b *body) keep(index int, regs ...vm.Reg) {
	for i, r := range regs {
		b.Emit(vm.Instr{Op: vm.Keep, A: r, K: uint64(index + i)})
	}
}

// deferFrame returns the register of the function's list of deferred calls.
func (b *body) deferFrame() vm.Reg {
	if b.loop != nil {
		b.refuse("defer in a loop outside a function")
	}
	return b.defers.frame
}

func (b *body) deferCall(v *ssa.Defer) {
	if isOwn(v) && !b.defers.listed && b.loop == nil {
		b.openCode(v)
		return
	}
	var frame vm.Reg
	if isOwn(v) {
		frame = b.deferFrame()
	} else {
		frame = b.scalar(v.DeferStack)
	}
	b.makeDeferredClosure(v)
	target, operands := b.target(&v.Call)
	b.extern(vm.Anything, 0, append([]vm.Reg{frame}, operands...), func(c []vm.Cell) { (*rt.Frame)(c[0].P).Defer(target.later(c[1:])) })
}

// isOnlyDeferred recognises defer func() {...}(), whose closure need not be made unless a panic passes.
func isOnlyDeferred(v *ssa.MakeClosure) bool {
	if len(*v.Referrers()) != 1 {
		return false
	}
	statement, ok := (*v.Referrers())[0].(*ssa.Defer)
	return ok && statement.Call.Value == v && statement.Block() == v.Block() && !slices.Contains(statement.Call.Args, ssa.Value(v))
}

func (b *body) makeDeferredClosure(v *ssa.Defer) {
	if literal, ok := v.Call.Value.(*ssa.MakeClosure); ok && isOnlyDeferred(literal) {
		b.values[literal] = b.closure(literal.Fn.(*ssa.Function), b.bindings(literal))
	}
}

func (b *body) openCode(v *ssa.Defer) {
	operands, later, call := b.deferredCall(v)
	d := &openDefer{statement: v, reaches: reachable(v.Block()), kept: b.NewKept(1 + len(operands))}
	if slices.ContainsFunc(b.fn.Blocks, d.isUnsureAt) {
		waiting := b.NewZeroed(1 + len(operands))
		b.move(waiting, append([]vm.Reg{b.word(1)}, operands...))
		d.pending, operands = waiting[0], waiting[1:]
	}
	b.keep(d.kept+1, operands...)
	b.keep(d.kept, b.word(1))
	d.call = func() { call(operands) }
	b.defers.open = append(b.defers.open, d)
	b.unwinding.calls = append(b.unwinding.calls, keptCall{d.kept, later})
}

// isUnsureAt reports whether a block returns, and may or may not come after the statement.
func (d *openDefer) isUnsureAt(block *ssa.BasicBlock) bool {
	_, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	return returns && d.reaches[block.Index] && !d.statement.Block().Dominates(block)
}

// deferredCall evaluates a statement's operands. It returns them, and the two ways to make the call from them.
func (b *body) deferredCall(v *ssa.Defer) (operands []vm.Reg, later func([]vm.Cell) func(), call func([]vm.Reg)) {
	if literal, ok := v.Call.Value.(*ssa.MakeClosure); ok && isOnlyDeferred(literal) {
		if inner, refusal := b.function(literal.Fn.(*ssa.Function)); refusal == nil {
			return b.deferredLiteral(literal, inner.code, b.valuesOf(v.Call.Args))
		}
	}
	b.makeDeferredClosure(v)
	target, operands := b.target(&v.Call)
	return operands, target.later, func(operands []vm.Reg) { b.callTarget(target, operands, true) }
}

func (b *body) deferredLiteral(literal *ssa.MakeClosure, code *vm.Function, args []vm.Reg) ([]vm.Reg, func([]vm.Cell) func(), func([]vm.Reg)) {
	fn, n := literal.Fn.(*ssa.Function), len(args)
	signature := b.signature(fn.Signature)
	b.effects.Inner = append(b.effects.Inner, code)
	later := func(c []vm.Cell) func() { return signature.Later(code.Bind(c[n:]), c) }
	call := func(operands []vm.Reg) {
		if !b.InlineDeferred(code, operands) {
			b.callTarget(target{signature: signature}, slices.Concat(b.closure(fn, operands[n:]), operands[:n]), true)
		}
	}
	return slices.Concat(args, b.bindings(literal)), later, call
}

func (b *body) runDefers(block *ssa.BasicBlock) {
	b.runLeftOver()
	for _, d := range slices.Backward(b.defers.open) {
		run := func() {
			b.keep(d.kept, b.word(0))
			d.call()
		}
		if d.statement.Block().Dominates(block) {
			run()
		} else if d.reaches[block.Index] {
			b.when(d.pending, run)
		}
	}
}

// runLeftOver runs the listed calls. SSA does not ask for that if the only defer is in the body of a range over a function.
func (b *body) runLeftOver() {
	if b.defers.listed {
		b.extern(vm.Anything, 0, []vm.Reg{b.defers.frame}, func(c []vm.Cell) { (*rt.Frame)(c[0].P).RunDeferred() })
	}
}

func (b *body) deferrer() vm.Reg {
	if b.loop != nil {
		b.refuse("recover in a loop outside a function")
	}
	return b.Value(vm.Instr{Op: vm.Deferrer})
}

func (b *body) recover() []vm.Reg {
	deferrer, value := b.deferrer(), b.copyOf([]vm.Reg{b.word(0), b.word(0)})
	b.seldom(b.op(vm.Not, b.isNil(deferrer), 0), func() {
		b.move(value, b.extern(vm.Anything, 2, []vm.Reg{deferrer}, func(c []vm.Cell) {
			recovered := abi.Words((*rt.Frame)(c[0].P).Recover())
			c[0].P, c[1].P = recovered.Table, recovered.Data
		}))
	})
	return value
}
