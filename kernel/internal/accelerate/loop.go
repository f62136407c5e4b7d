package accelerate

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Loop is a compiled loop, for a function that is not compiled to call in place of its blocks.
type Loop struct {
	// Header is the only way in.
	Header *ssa.BasicBlock
	// In lists the arguments: the header's φ-nodes, as they are on entry, then the values from outside.
	In []ssa.Value
	// Exits lists the ways out, and Out the values of the loop that are used outside it.
	Exits []Edge
	Out   []ssa.Value
	// Func takes In, and returns an index into Exits and then Out. Those of Out that the exit
	// taken does not come after are zero.
	Func reflect.Value

	blocks []bool // by index
}

// An Edge is a jump from one block to another.
type Edge struct{ From, To *ssa.BasicBlock }

// Contains reports whether a block of the loop's function is in the loop.
func (l *Loop) Contains(block *ssa.BasicBlock) bool { return l.blocks[block.Index] }

// Loops compiles the outermost of fn's loops that can be compiled.
func (c *Compiler) Loops(fn *ssa.Function) []*Loop {
	var compiled []*Loop
	for _, l := range naturalLoops(fn) {
		enclosed := slices.ContainsFunc(compiled, func(outer *Loop) bool { return outer.Contains(l.Header) })
		if !enclosed && catchRefusal(func() { c.compileLoop(l) }) == nil {
			compiled = append(compiled, l)
		}
	}
	return compiled
}

// naturalLoops lists each loop before those within it.
func naturalLoops(fn *ssa.Function) (loops []*Loop) {
	for _, header := range fn.DomPreorder() {
		var l *Loop
		for _, from := range header.Preds {
			if header.Dominates(from) {
				if l == nil {
					l = &Loop{Header: header, blocks: make([]bool, len(fn.Blocks))}
					l.blocks[header.Index], loops = true, append(loops, l)
				}
				l.include(from)
			}
		}
	}
	return loops
}

func (l *Loop) include(block *ssa.BasicBlock) {
	if !l.Contains(block) {
		l.blocks[block.Index] = true
		for _, from := range block.Preds {
			l.include(from)
		}
	}
}

// survey fills in In, Exits and Out.
func (l *Loop) survey() {
	for _, phi := range phis(l.Header) {
		l.In = append(l.In, phi)
	}
	for _, block := range l.Header.Parent().Blocks {
		if !l.Contains(block) {
			continue
		}
		for _, instr := range block.Instrs {
			l.surveyInstr(instr)
		}
		for _, to := range block.Succs {
			if !l.Contains(to) {
				l.Exits = append(l.Exits, Edge{block, to})
			}
		}
	}
}

func (l *Loop) surveyInstr(instr ssa.Instruction) {
	_, isPhi := instr.(*ssa.Phi)
	for i, operand := range instr.Operands(nil) {
		arrivesAsPhi := isPhi && !l.Contains(instr.Block().Preds[i])
		if !arrivesAsPhi && l.isOutside(*operand) && !slices.Contains(l.In, *operand) {
			l.In = append(l.In, *operand)
		}
	}
	usedOutside := func(user ssa.Instruction) bool { return !l.Contains(user.Block()) }
	if v, ok := instr.(ssa.Value); ok && slices.ContainsFunc(*v.Referrers(), usedOutside) {
		l.Out = append(l.Out, v)
	}
}

func (l *Loop) isOutside(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Parameter, *ssa.FreeVar:
		return true
	case ssa.Instruction:
		return !l.Contains(v.Block())
	}
	return false
}

func (c *Compiler) compileLoop(l *Loop) {
	l.survey()
	typesOf := func(values []ssa.Value) (list []reflect.Type) {
		for _, v := range values {
			if isTuple(v.Type()) {
				panic(&Refusal{v.Pos(), "a value that cannot be passed"})
			}
			list = append(list, c.layout(v.Type()).Type)
		}
		return list
	}
	signature := signatureOf(typesOf(l.In), append([]reflect.Type{reflect.TypeFor[int]()}, typesOf(l.Out)...))
	b := c.newBody(l.Header.Parent(), l, vm.NewBuilder(signature, 0))
	b.receive(l.In)
	l.Func = vm.FuncValue(signature.Type, b.compile(l.Header).Bind(nil))
}

// leave returns from a loop by one of its exits.
func (b *body) leave(exit Edge) {
	results := []vm.Reg{b.word(uint64(slices.Index(b.loop.Exits, exit)))}
	for _, v := range b.loop.Out {
		if v.(ssa.Instruction).Block().Dominates(exit.From) {
			results = append(results, b.value(v)...)
		} else {
			results = append(results, b.zero(v.Type())...)
		}
	}
	b.Emit((&vm.Site{Args: results}).Instr(vm.Return))
}
