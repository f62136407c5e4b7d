package accelerate

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// quickAccess returns the runtime's special forms for the commonest keys, which the compiler uses too, or nil.
func (b *body) quickAccess(in, key ssa.Value) (lookup, assign any) {
	exact := b.linker.Type(in.Type())
	switch size := exact.Key().Size(); {
	case exact.Elem().Size() > abi.MaxInline:
	case is(key.Type(), types.IsInteger) && size == 8:
		return abi.MapAccess64, abi.MapAssign64
	case is(key.Type(), types.IsInteger) && size == 4:
		return abi.MapAccess32, abi.MapAssign32
	case is(key.Type(), types.IsString):
		return abi.MapAccessString, abi.MapAssignString
	}
	return nil, nil
}

func (b *body) quickOperands(in, key ssa.Value) []vm.Reg {
	return slices.Concat([]vm.Reg{b.descriptor(b.linker.Type(in.Type())), b.scalar(in)}, b.value(key))
}

// isOnlyAKey recognises the sum in m[a+b] and m[a+b]++, which needs no memory unless it becomes a key of m.
func (b *body) isOnlyAKey(sum *ssa.BinOp) bool {
	users := *sum.Referrers()
	if len(users) == 0 {
		return false
	}
	lookup, ok := users[0].(*ssa.Lookup)
	if !ok || lookup.Block() != sum.Block() {
		return false
	}
	quick, _ := b.quickAccess(lookup.X, sum)
	return quick != nil && (len(users) == 1 || len(users) == 2 && users[1] == updateAfter(lookup))
}

// findJoined is find or assigned for a key that is in parts.
func (b *body) findJoined(in ssa.Value, parts []vm.Reg, adds bool) []vm.Reg {
	m, n := rt.MapOf(b.linker.Type(in.Type())), len(parts)
	return b.extern(vm.Anything, 2, slices.Concat(b.value(in), parts), func(c []vm.Cell) {
		element, ok := m.LookupJoined(c[0].P, stringsAt(c[1:1+n], new([mostJoined]string)), adds)
		c[0].P, c[1].W = element, truth(ok).W
	})
}

// find returns the address of an element or of a zero, and which it is.
func (b *body) find(in, key ssa.Value) []vm.Reg {
	if parts, isJoined := b.joined[key]; isJoined {
		return b.findJoined(in, parts, false)
	}
	if lookup, _ := b.quickAccess(in, key); lookup != nil {
		return b.helpBorrowing(lookup, b.quickOperands(in, key)...)
	}
	m := rt.MapOf(b.linker.Type(in.Type()))
	lender, regs := b.lend(key)
	return b.borrowing(2, slices.Concat(b.value(in), regs), func(c []vm.Cell) {
		element, ok := m.Lookup(c[0].P, lender.address(new(room), c[1:]))
		c[0].P, c[1].W = element, truth(ok).W
	})
}

func (b *body) lookup(v *ssa.Lookup) []vm.Reg {
	t := elementOf(v.X.Type())
	if update := updateAfter(v); update != nil {
		b.found[update] = b.assigned(v.X, v.Index)
		return b.load(t, b.found[update], true)
	}
	found := b.find(v.X, v.Index)
	element := b.load(t, found[0], true)
	if v.CommaOk {
		return append(element, found[1])
	}
	return element
}

// updateAfter recognises m[k]++ and m[k] += x, which need to find their element only once.
func updateAfter(v *ssa.Lookup) *ssa.MapUpdate {
	users := *v.Referrers()
	if v.CommaOk || len(users) != 1 || !is(v.Type(), types.IsNumeric) {
		return nil
	}
	sum, ok := users[0].(*ssa.BinOp)
	if !ok || sum.Op != token.ADD && sum.Op != token.SUB {
		return nil
	}
	rest := v.Block().Instrs[slices.Index(v.Block().Instrs, ssa.Instruction(v))+1:]
	if rest[0] != sum {
		return nil
	}
	if update, ok := rest[1].(*ssa.MapUpdate); ok && update.Map == v.X && update.Key == v.Index {
		return update
	}
	return nil
}

func (b *body) assigned(in, key ssa.Value) vm.Reg {
	if parts, isJoined := b.joined[key]; isJoined {
		return b.findJoined(in, parts, true)[0]
	}
	if _, assign := b.quickAccess(in, key); assign != nil {
		return b.help(vm.Anything, assign, b.quickOperands(in, key)...)[0]
	}
	m := rt.MapOf(b.linker.Type(in.Type()))
	lender, regs := b.lend(key)
	return b.extern(vm.Anything, 1, slices.Concat(b.value(in), regs), func(c []vm.Cell) {
		c[0].P = m.Assign(c[0].P, lender.address(new(room), c[1:]))
	})[0]
}

func (b *body) mapUpdate(v *ssa.MapUpdate) {
	element, ok := b.found[v]
	if !ok {
		element = b.assigned(v.Map, v.Key)
	}
	b.store(elementOf(v.Map.Type()), element, b.value(v.Value))
}

func (b *body) mapDelete(in, key ssa.Value) {
	m := rt.MapOf(b.linker.Type(in.Type()))
	lender, regs := b.lend(key)
	b.extern(vm.Anything, 0, slices.Concat(b.value(in), regs), func(c []vm.Cell) { m.Delete(c[0].P, lender.address(new(room), c[1:])) })
}

func (b *body) makeMap(v *ssa.MakeMap) []vm.Reg {
	m, room := rt.MapOf(b.linker.Type(v.Type())), b.word(0)
	if v.Reserve != nil {
		room = b.scalar(v.Reserve)
	}
	return b.help(vm.Allocates, m.Make, room)
}

func (b *body) mapLength(v ssa.Value) []vm.Reg {
	return b.help(vm.Anything, abi.MapLength, b.scalar(v))
}
