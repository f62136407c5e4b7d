package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Loop is a natural loop: the blocks that can reach a jump back to a header without passing it.
type Loop struct {
	// Header is the only way in.
	Header *ssa.BasicBlock
	// In lists what the loop starts from: the header's φ-nodes, as they are on entry, then the values from outside.
	In []ssa.Value
	// Exits lists the ways out, and Out the values of the loop that are used outside it.
	Exits []Edge
	Out   []ssa.Value

	blocks []bool // by index
}

// An Edge is a jump from one block to another.
type Edge struct{ From, To *ssa.BasicBlock }

// Contains reports whether a block of the loop's function is in the loop.
func (l *Loop) Contains(block *ssa.BasicBlock) bool { return l.blocks[block.Index] }

// Loops lists each loop before those within it.
func Loops(fn *ssa.Function) (loops []*Loop) {
	for _, header := range fn.DomPreorder() {
		var l *Loop
		for _, from := range header.Preds {
			if header.Dominates(from) {
				if l == nil {
					l = &Loop{Header: header, blocks: make([]bool, len(fn.Blocks))}
					l.blocks[header.Index] = true
					loops = append(loops, l)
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

// Survey fills in In, Exits and Out.
func (l *Loop) Survey() {
	for _, phi := range Phis(l.Header) {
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

// Tangle returns a block that a cycle jumps back to without being a natural loop, or nil if f has none.
func Tangle(f *ssa.Function) *ssa.BasicBlock {
	const entered, left = 1, 2
	state := make([]uint8, len(f.Blocks))
	var visit func(*ssa.BasicBlock) *ssa.BasicBlock
	visit = func(block *ssa.BasicBlock) *ssa.BasicBlock {
		state[block.Index] = entered
		for _, next := range block.Succs {
			if state[next.Index] == entered && !next.Dominates(block) {
				return next
			}
			if state[next.Index] == 0 {
				if found := visit(next); found != nil {
					return found
				}
			}
		}
		state[block.Index] = left
		return nil
	}
	return visit(f.Blocks[0])
}
