package accelerate

import (
	"go/types"
	"slices"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An iterator in memory is of the kind that interpreted code makes, and may come from there.

func (b *body) startRange(v *ssa.Range) []vm.Reg {
	if !is(v.X.Type(), types.IsString) {
		m := rt.MapOf(b.linker.Type(v.X.Type()))
		return b.extern(vm.Anything, 1, b.value(v.X), func(c []vm.Cell) { c[0].P = unsafe.Pointer(m.Range(c[0].P)) })
	}
	if slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool { return !b.contains(user.Block()) }) {
		return b.extern(vm.Anything, 1, b.value(v.X), func(c []vm.Cell) { c[0].P = unsafe.Pointer(rt.RangeString(stringAt(c))) })
	}
	return slices.Concat(b.value(v.X), b.copyOf([]vm.Reg{b.word(0)}))
}

func (b *body) next(v *ssa.Next) []vm.Reg {
	if !v.IsString {
		return b.nextEntry(v)
	}
	var step []vm.Reg
	if state := b.value(v.Iter); len(state) > 1 {
		step = b.nextRune(state[:2], state[2])
	} else {
		const offsetAt = unsafe.Offsetof(rt.StringIterator{}.Offset)
		offset := b.copyOf([]vm.Reg{b.loadAt(vm.Word, state[0], offsetAt)})[0]
		step = b.nextRune(b.load(types.Typ[types.String], state[0], true), offset)
		b.Emit(vm.Instr{Op: vm.StoreWord, D: offset, A: state[0], K: uint64(offsetAt)})
	}
	if b.width(v.Type().(*types.Tuple).At(1).Type()) == 0 {
		return []vm.Reg{step[0], step[2]}
	}
	return step
}

// nextRune moves offset on, and returns whether there was a rune, where, and which.
func (b *body) nextRune(text []vm.Reg, offset vm.Reg) []vm.Reg {
	at, r, more := b.copyOf([]vm.Reg{offset})[0], b.NewRegs(1), b.NewRegs(1)
	finished, done := b.NewLabel(), b.NewLabel()
	b.jumpUnless(b.op(vm.Less, at, text[1]), finished)
	first := b.Value(vm.Instr{Op: vm.Index, A: text[0], B: at, C: text[1], K: 1})
	b.move(r, []vm.Reg{b.loadAt(vm.Uint8, first, 0)})
	b.move([]vm.Reg{offset}, []vm.Reg{b.op(vm.Add, at, b.word(1))})
	b.seldom(b.op(vm.Less, b.word(utf8.RuneSelf-1), r[0]), func() {
		b.move([]vm.Reg{r[0], offset}, b.help(vm.Allocates, decodeRune, text[0], text[1], at))
	})
	b.move(more, []vm.Reg{b.word(1)}) // a constant, so that the loop's own test is decided here
	b.jump(done)

	b.Place(finished)
	b.move([]vm.Reg{r[0], more[0]}, []vm.Reg{b.word(0), b.word(0)})
	b.Place(done)
	return []vm.Reg{more[0], at, r[0]}
}

func decodeRune(text string, at int) (r rune, next int) {
	r, size := utf8.DecodeRuneInString(text[at:])
	return r, at + size
}

func (b *body) nextEntry(v *ssa.Next) []vm.Reg {
	m, tuple := v.Iter.(*ssa.Range).X.Type().Underlying().(*types.Map), v.Type().(*types.Tuple)
	addresses := b.help(vm.Anything, (*abi.MapIterator).Next, b.scalar(v.Iter))
	step := []vm.Reg{b.op(vm.Not, b.isNil(addresses[0]), 0)}
	for i, t := range []types.Type{m.Key(), m.Elem()} {
		if b.width(tuple.At(1+i).Type()) > 0 {
			part := b.copyOf(slices.Repeat([]vm.Reg{b.word(0)}, b.width(t)))
			b.when(step[0], func() { b.move(part, b.load(t, addresses[i], true)) })
			step = append(step, part...)
		}
	}
	return step
}
