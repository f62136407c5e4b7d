package accelerate

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A local is the address of a variable that lives in registers, or of a part of one. SSA leaves
// every struct and array in memory, which here would be an allocation at each call.
type local struct {
	choices [][]vm.Reg // the places that it may be
	index   vm.Reg     // says which, once an array has been indexed by a variable
}

func (b *body) alloc(v *ssa.Alloc) []vm.Reg {
	t := elementOf(v.Type())
	if b.isAlias(v) {
		return nil
	}
	if b.layout(t).Boxed || b.width(t) == 0 || !b.staysLocal(v) {
		return b.allocate(t)
	}
	b.locals[v] = local{choices: [][]vm.Reg{b.copyOf(b.zero(t))}}
	return nil
}

// staysLocal reports whether an address is only ever used to read or write.
func (b *body) staysLocal(address ssa.Value) bool {
	return !slices.ContainsFunc(*address.Referrers(), func(user ssa.Instruction) bool {
		if !b.contains(user.Block()) {
			return true
		}
		switch user := user.(type) {
		case *ssa.DebugRef:
			return false
		case *ssa.UnOp:
			return user.Op != token.MUL
		case *ssa.Store:
			return user.Val == address
		case *ssa.FieldAddr:
			return !b.staysLocal(user)
		case *ssa.IndexAddr:
			return b.width(elementOf(address.Type())) == 0 || !b.staysLocal(user)
		case *ssa.MakeClosure:
			return !b.takesValue(user, address)
		case *ssa.Slice:
			return !isUnpacked(user)
		}
		return true
	})
}

func (b *body) localPart(whole types.Type, l local, index int) local {
	part := local{index: l.index}
	for _, regs := range l.choices {
		part.choices = append(part.choices, b.part(whole, regs, index))
	}
	return part
}

func (b *body) localElement(array types.Type, l local, index ssa.Value) local {
	if i, known := knownIndex(index, array); known {
		return b.localPart(array, l, i)
	}
	length := b.word(uint64(lengthOf(array)))
	b.index(length, length, index, 0) // only for its check
	if lengthOf(array) == 0 {         // so it has failed
		return local{choices: [][]vm.Reg{b.copyOf(b.zero(elementOf(array)))}}
	}
	element := local{index: b.scalar(index)}
	if l.index != 0 {
		element.index = b.op(vm.Add, b.op(vm.Mul, l.index, length), element.index)
	}
	for _, regs := range l.choices {
		for i := range lengthOf(array) {
			element.choices = append(element.choices, b.part(array, regs, i))
		}
	}
	return element
}

// across lists one leaf's register in each of the choices.
func (l local) across(leaf int) (regs []vm.Reg) {
	for _, choice := range l.choices {
		regs = append(regs, choice[leaf])
	}
	return regs
}

func (b *body) read(l local) []vm.Reg {
	if l.index == 0 {
		return b.copyOf(l.choices[0])
	}
	regs := b.NewRegs(len(l.choices[0]))
	for leaf := range regs {
		pick := (&vm.Site{Args: l.across(leaf), Results: regs[leaf : leaf+1]}).Instr(vm.Pick)
		pick.A = l.index
		b.Emit(pick)
	}
	return regs
}

func (b *body) write(l local, regs []vm.Reg) {
	if l.index == 0 {
		b.move(l.choices[0], regs)
		return
	}
	for leaf, r := range regs {
		put := (&vm.Site{Args: l.across(leaf), Results: l.across(leaf)}).Instr(vm.Put)
		put.A, put.B = l.index, r
		b.Emit(put)
	}
}
