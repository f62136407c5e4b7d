package accelerate

import (
	"reflect"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/probe"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A probe leaves variables in their registers. It writes those that have changed to kept cells, where a
// debugger finds them in any call that is under way.

// probes says what one function's kept cells hold.
type probes struct {
	cell  int // has the number of the latest probe, from 1
	sites []keptSite
}

type keptSite struct {
	*probe.Site
	operands []keptValue
}

type keptValue struct {
	layout *vm.Layout
	cell   int
	block  *ssa.BasicBlock // where it is written
}

// probe reports whether an instruction is part of one, and has been dealt with.
func (b *body) probe(instr ssa.Instruction) bool {
	site, operands := b.linker.Probe(instr)
	if site == nil {
		return b.linker.IsProbed(instr)
	}
	if b.owner.probes == nil {
		b.owner.probes, b.probed = &probes{cell: b.NewKept(1)}, map[ssa.Value][]keptValue{}
	}
	kept := keptSite{Site: site}
	for i, operand := range operands {
		_, inRegisters := b.locals[operand]
		site.Locals[i].IsCopy = site.Locals[i].IsCopy || inRegisters
		kept.operands = append(kept.operands, b.keepForProbe(operand, instr.Block()))
	}
	all, statement := b.owner.probes, site.Statement
	all.sites = append(all.sites, kept)
	b.keep(all.cell, b.word(uint64(len(all.sites))))
	b.effects.Variables = append(b.effects.Variables, &statement.Alarm)
	b.seldom(b.loadAt(vm.Uint8, b.pointer(unsafe.Pointer(&statement.IsArmed)), 0), func() {
		b.extern(vm.Anything, 0, nil, func([]vm.Cell) { statement.Reach() })
	})
	return true
}

func (b *body) keepForProbe(v ssa.Value, block *ssa.BasicBlock) keptValue {
	if local, ok := b.locals[v]; ok { // it may have been written since the last probe
		if b.probed[v] == nil {
			layout := b.layout(elementOf(v.Type()))
			b.probed[v] = []keptValue{{layout: layout, cell: b.NewKept(max(1, len(layout.Leaves)))}}
		}
		b.keep(b.probed[v][0].cell, b.read(local)...)
		return b.probed[v][0]
	}
	for _, earlier := range b.probed[v] {
		if earlier.block.Dominates(block) {
			return earlier
		}
	}
	regs := b.value(v)
	kept := keptValue{b.layout(v.Type()), b.NewKept(max(1, len(regs))), block}
	b.keep(kept.cell, regs...)
	b.probed[v] = append(b.probed[v], kept)
	return kept
}

// reader returns nil for a call that has passed no probe.
func (p *probes) reader(kept []vm.Cell) func() *probe.Frame {
	if p == nil || kept[p.cell].W == 0 {
		return nil
	}
	return func() *probe.Frame {
		site := p.sites[kept[p.cell].W-1]
		var operands []reflect.Value
		for _, operand := range site.operands {
			operands = append(operands, operand.layout.Value(kept[operand.cell:]))
		}
		return site.Frame(operands)
	}
}
