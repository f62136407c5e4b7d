package accelerate

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A body compiles the blocks of one function or loop. A value is a list of registers, as its
// [vm.Layout] says; since values never change, parts and copies of them share registers.
type body struct {
	*Compiler
	*vm.Builder
	fn        *ssa.Function
	loop      *flow.Loop // nil for a whole function
	values    map[ssa.Value][]vm.Reg
	locals    map[ssa.Value]local // by address
	labels    []vm.Label          // by block
	effects   vm.Effects
	defers    defers
	unwinding *unwinding                 // nil without defer statements
	joined    map[ssa.Value][]vm.Reg     // the strings of a sum that is only part of a longer one, or only a key
	found     map[ssa.Instruction]vm.Reg // the elements that map updates are to write
	searched  map[*ssa.BasicBlock]bool   // the tests of a switch that has been compiled whole
	pos       token.Pos
	owner     *owner
	probed    map[ssa.Value][]keptValue
	located   token.Pos // of the last of the owner's places
}

func (c *Compiler) newBody(fn *ssa.Function, loop *flow.Loop, builder *vm.Builder) *body {
	builder.Translator = c.Translator
	b := &body{Compiler: c, Builder: builder, fn: fn, loop: loop, pos: fn.Pos()}
	b.values, b.locals = make(map[ssa.Value][]vm.Reg, 32), map[ssa.Value]local{}
	b.joined, b.found = map[ssa.Value][]vm.Reg{}, map[ssa.Instruction]vm.Reg{}
	b.searched = map[*ssa.BasicBlock]bool{}
	for range fn.Blocks {
		b.labels = append(b.labels, b.NewLabel())
	}
	return b
}

func (b *body) refuse(what string) { panic(&link.Refusal{Pos: b.pos, What: what}) }

// receive gives the inputs their registers, and returns those that are left.
func (b *body) receive(inputs []ssa.Value) []vm.Reg {
	regs := b.Inputs()
	for _, v := range inputs {
		n := b.width(v.Type())
		b.values[v] = regs[:n:n]
		regs = regs[n:]
	}
	return regs
}

// width counts a type's registers. A range loop's unused key or element has no type.
func (b *body) width(t types.Type) int {
	if t == types.Typ[types.Invalid] {
		return 0
	}
	return len(b.layout(t).Leaves)
}

func (b *body) contains(block *ssa.BasicBlock) bool { return b.loop == nil || b.loop.Contains(block) }

func (b *body) compile(entry *ssa.BasicBlock) *vm.Function {
	loops := []*flow.Loop{b.loop}
	if b.loop == nil {
		loops = flow.Loops(b.fn)
	}
	b.owner, b.located = b.newOwner(), b.fn.Pos()
	for _, block := range b.order(entry) {
		b.InLoop = slices.ContainsFunc(loops, func(l *flow.Loop) bool { return l.Contains(block) })
		_, panics := block.Instrs[len(block.Instrs)-1].(*ssa.Panic)
		b.SetCold(panics && block != entry)
		b.Place(b.labels[block.Index])
		for i, instr := range block.Instrs {
			if instr.Pos().IsValid() {
				b.pos = instr.Pos()
			}
			b.At(b.locate(block.Instrs[i:]))
			if !b.probe(instr) {
				b.instruction(instr)
				b.noteEffects(instr)
			}
		}
	}
	return b.Finish(b.owner, b.effects)
}

// order lists the blocks so that definitions come before uses, and a loop's body follows its test.
func (b *body) order(entry *ssa.BasicBlock) (blocks []*ssa.BasicBlock) {
	seen := make([]bool, len(b.fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		if !seen[block.Index] && b.contains(block) {
			seen[block.Index] = true
			for _, next := range slices.Backward(block.Succs) {
				visit(next)
			}
			blocks = append(blocks, block)
		}
	}
	visit(entry)
	slices.Reverse(blocks)
	return blocks
}

func (b *body) instruction(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Phi, *ssa.DebugRef:
	case *ssa.Jump:
		if !b.clearRest(instr.Block()) {
			b.follow(instr.Block(), 0)
		}
	case *ssa.If:
		b.branch(instr)
	case *ssa.Return:
		b.runLeftOver()
		b.Emit((&vm.Site{Args: b.valuesOf(instr.Results)}).Instr(vm.Return))
	case *ssa.Panic:
		b.raise(instr)
	case *ssa.Store:
		if !flow.IsBlankField(instr.Addr) {
			b.assign(instr.Addr, instr.Val)
			b.keepResult(instr.Addr)
		}
	case *ssa.MapUpdate:
		b.mapUpdate(instr)
	case *ssa.Defer:
		b.deferCall(instr)
	case *ssa.RunDefers:
		b.runDefers(instr.Block())
	case *ssa.Go:
		b.goCall(instr)
	case *ssa.Send:
		b.send(instr)
	default:
		v := instr.(ssa.Value)
		b.values[v] = b.compute(v)
		if alloc, ok := v.(*ssa.Alloc); ok {
			b.declareResult(alloc)
		}
	}
}

func (b *body) compute(v ssa.Value) []vm.Reg {
	switch v := v.(type) {
	case *ssa.BinOp:
		return b.binary(v)
	case *ssa.UnOp:
		return b.unary(v)
	case *ssa.Convert:
		return b.convert(v, v.X)
	case *ssa.MultiConvert:
		return b.convert(v, v.X)
	case *ssa.ChangeType:
		if types.IsInterface(v.Type()) {
			return b.changeInterface(v.X, v.Type())
		}
		return b.value(v.X)
	case *ssa.Call:
		return b.call(v)
	case *ssa.Extract:
		return b.extract(v)
	case *ssa.MakeClosure:
		if isOnlyDeferred(v) {
			return nil
		}
		return b.closure(v.Fn.(*ssa.Function), b.bindings(v))
	case *ssa.Alloc:
		return b.alloc(v)
	case *ssa.FieldAddr:
		return b.fieldAddress(v)
	case *ssa.IndexAddr:
		return b.elementAddress(v)
	case *ssa.Field:
		return b.field(v)
	case *ssa.Index:
		return b.element(v)
	case *ssa.MakeSlice:
		return b.makeSlice(v)
	case *ssa.Slice:
		return b.slice(v)
	case *ssa.SliceToArrayPointer:
		return b.sliceToArrayPointer(v)
	case *ssa.MakeMap:
		return b.makeMap(v)
	case *ssa.Lookup:
		return b.lookup(v)
	case *ssa.MakeInterface:
		return b.makeInterface(v)
	case *ssa.ChangeInterface:
		return b.changeInterface(v.X, v.Type())
	case *ssa.TypeAssert:
		return b.assert(v)
	case *ssa.Range:
		return b.startRange(v)
	case *ssa.Next:
		return b.next(v)
	case *ssa.MakeChan:
		return b.makeChannel(v)
	case *ssa.Select:
		return b.selectCase(v)
	}
	panic(fmt.Sprintf("unknown instruction %T", v))
}

// follow takes the edge to a block's successor, setting the φ-nodes there all at once.
func (b *body) follow(from *ssa.BasicBlock, successor int) {
	to := from.Succs[successor]
	if !b.contains(to) {
		b.leave(flow.Edge{From: from, To: to})
		return
	}
	edge := slices.Index(to.Preds, from)
	var targets, sources []vm.Reg
	for _, phi := range flow.Phis(to) {
		targets = append(targets, b.value(phi)...)
		sources = append(sources, b.value(phi.Edges[edge])...)
	}
	b.move(targets, b.copyOf(sources))
	b.jump(b.labels[to.Index])
}

func (b *body) value(v ssa.Value) []vm.Reg {
	switch v := v.(type) {
	case *ssa.Const:
		return b.constant(v)
	case *ssa.Global:
		return []vm.Reg{b.Const(vm.Cell{P: b.linker.Address(v)})}
	case *ssa.Function:
		return b.functionValue(v)
	case *ssa.Phi:
		if _, ok := b.values[v]; !ok {
			b.values[v] = b.NewRegs(b.width(v.Type()))
		}
	}
	return b.values[v]
}

// scalar returns the register of a value that takes one.
func (b *body) scalar(v ssa.Value) vm.Reg { return b.value(v)[0] }

func (b *body) valuesOf(values []ssa.Value) (regs []vm.Reg) {
	for _, v := range values {
		regs = append(regs, b.value(v)...)
	}
	return regs
}

func (b *body) extract(v *ssa.Extract) []vm.Reg {
	regs, tuple := b.value(v.Tuple), v.Tuple.Type().(*types.Tuple)
	for i := range v.Index {
		regs = regs[b.width(tuple.At(i).Type()):]
	}
	return slices.Clip(regs[:b.width(v.Type())])
}

func isTuple(t types.Type) bool {
	_, ok := t.(*types.Tuple)
	return ok
}

// is reports whether t is a basic type with one of the given properties.
func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// elementOf returns the type that a pointer, slice or array type holds.
func elementOf(t types.Type) types.Type {
	return t.Underlying().(interface{ Elem() types.Type }).Elem()
}
