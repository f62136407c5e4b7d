package accelerate

import (
	"go/token"
	"go/types"
	"slices"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An access is the code that finds a map's element. Its cells have the map and then the key.
type access struct {
	key            []vm.Reg
	lookup, assign func(c []vm.Cell)
}

// access uses the runtime's special forms for the commonest keys, as the compiler does.
func (b *body) access(in, key ssa.Value) access {
	exact := b.linker.Type(in.Type())
	m, t := rt.MapOf(exact), abi.TypeOf(exact)
	switch inline, size := exact.Elem().Size() <= abi.MaxInline, exact.Key().Size(); {
	case inline && is(key.Type(), types.IsInteger) && size == 8:
		return access{b.value(key),
			func(c []vm.Cell) { putFound(c)(abi.MapAccess64(t, c[0].P, c[1].W)) },
			func(c []vm.Cell) { c[0].P = abi.MapAssign64(t, c[0].P, c[1].W) }}
	case inline && is(key.Type(), types.IsInteger) && size == 4:
		return access{b.value(key),
			func(c []vm.Cell) { putFound(c)(abi.MapAccess32(t, c[0].P, uint32(c[1].W))) },
			func(c []vm.Cell) { c[0].P = abi.MapAssign32(t, c[0].P, uint32(c[1].W)) }}
	case inline && is(key.Type(), types.IsString):
		return access{b.value(key),
			func(c []vm.Cell) { putFound(c)(abi.MapAccessString(t, c[0].P, stringAt(c[1:]))) },
			func(c []vm.Cell) { c[0].P = abi.MapAssignString(t, c[0].P, stringAt(c[1:])) }}
	}
	lender, regs := b.lend(key)
	return access{regs,
		func(c []vm.Cell) { putFound(c)(m.Lookup(c[0].P, lender.address(new(room), c[1:]))) },
		func(c []vm.Cell) { c[0].P = m.Assign(c[0].P, lender.address(new(room), c[1:])) }}
}

func putFound(c []vm.Cell) func(unsafe.Pointer, bool) {
	return func(element unsafe.Pointer, ok bool) { c[0].P, c[1].W = element, truth(ok).W }
}

func (b *body) lookup(v *ssa.Lookup) []vm.Reg {
	t := elementOf(v.X.Type())
	if update := updateAfter(v); update != nil {
		b.found[update] = b.assigned(v.X, v.Index)
		return b.load(t, b.found[update], true)
	}
	access := b.access(v.X, v.Index)
	found := b.borrowing(2, slices.Concat(b.value(v.X), access.key), access.lookup)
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
	access := b.access(in, key)
	return b.extern(vm.Anything, 1, slices.Concat(b.value(in), access.key), access.assign)[0]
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
	return b.extern(vm.Allocates, 1, []vm.Reg{room}, func(c []vm.Cell) { c[0].P = m.Make(int(c[0].W)) })
}

func (b *body) mapLength(v ssa.Value) []vm.Reg {
	return b.extern(vm.Anything, 1, b.value(v), func(c []vm.Cell) { c[0].W = uint64(abi.MapLength(c[0].P)) })
}
