package accelerate

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rtype"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Numeric code prints a line, panics with a message, or keeps a memo. This file has just enough of
// strings, interfaces and maps that doing so does not slow the rest of it.

func stringAt(c []vm.Cell) string { return unsafe.String((*byte)(c[0].P), c[1].W) }

func putString(c []vm.Cell, s string) {
	c[0].P, c[1].W = unsafe.Pointer(unsafe.StringData(s)), uint64(len(s))
}

func (b *body) concatenate(x, y []vm.Reg) []vm.Reg {
	return b.extern(vm.Allocates, 2, slices.Concat(x, y), func(c []vm.Cell) { putString(c, stringAt(c)+stringAt(c[2:])) })
}

func (b *body) compareStrings(x, y []vm.Reg) vm.Reg {
	return b.extern(vm.Allocates, 1, slices.Concat(x, y), func(c []vm.Cell) {
		c[0].W = uint64(strings.Compare(stringAt(c), stringAt(c[2:])))
	})[0]
}

// convertText converts to or from a string.
func (b *body) convertText(v *ssa.Convert) []vm.Reg {
	from, to := b.layout(v.X.Type()), b.layout(v.Type())
	if !is(v.X.Type(), types.IsString) && !is(v.Type(), types.IsString) || !from.Type.ConvertibleTo(to.Type) {
		b.refuse("a conversion to " + v.Type().String())
	}
	return b.extern(vm.Anything, len(to.Leaves), b.value(v.X), func(c []vm.Cell) { to.Spread(from.Value(c).Convert(to.Type), c) })
}

func (b *body) makeInterface(v *ssa.MakeInterface) []vm.Reg {
	from := b.exact(v.X.Type())
	methods := rtype.Table(b.env.Type(v.Type()), from.Type)
	if methods == nil {
		b.refuse("an interface with private methods")
	}
	return b.extern(vm.Allocates, 2, b.value(v.X), func(c []vm.Cell) {
		c[0].P, c[1].P = methods, rtype.Words(from.Value(c).Interface()).Data
	})
}

func (b *body) raise(statement *ssa.Panic) {
	raise := b.env.Raiser(statement)
	b.extern(vm.Anything, 0, b.value(statement.X), func(c []vm.Cell) { raise(rtype.Interface{Table: c[0].P, Data: c[1].P}.Any(false)) })
	b.Emit(new(vm.Site).Instr(vm.Return))
}

// A table is the layouts of a map type.
type table struct{ whole, key, element *vm.Layout }

func (b *body) table(v ssa.Value) table {
	t := v.Type().Underlying().(*types.Map)
	return table{b.exact(v.Type()), b.exact(t.Key()), b.exact(t.Elem())}
}

// isWords reports whether the map hashes and lies in memory as a map[uint64]uint64 does, and so
// needs no reflection.
func (t table) isWords() bool {
	isWord := func(l *vm.Layout) bool { return l.Type.Size() == 8 && l.Type.Kind() <= reflect.Float64 }
	return isWord(t.key) && t.key.Type.Kind() != reflect.Float64 && isWord(t.element)
}

func wordMap(c *vm.Cell) map[uint64]uint64 { return *(*map[uint64]uint64)(unsafe.Pointer(&c.P)) }

func (b *body) makeMap(v *ssa.MakeMap) []vm.Reg {
	t, room := b.env.Type(v.Type()), b.word(0)
	if v.Reserve != nil {
		room = b.scalar(v.Reserve)
	}
	return b.extern(vm.Allocates, 1, []vm.Reg{room}, func(c []vm.Cell) {
		c[0].P = reflect.MakeMapWithSize(t, int(c[0].W)).UnsafePointer()
	})
}

func (b *body) lookup(v *ssa.Lookup) []vm.Reg {
	t := b.table(v.X)
	n := len(t.element.Leaves)
	find := func(c []vm.Cell) {
		found := t.whole.Value(c).MapIndex(t.key.Value(c[1:]))
		if c[n] = truth(found.IsValid()); !found.IsValid() {
			found = reflect.Zero(t.element.Type)
		}
		t.element.Spread(found, c)
	}
	if t.isWords() {
		find = func(c []vm.Cell) {
			found, ok := wordMap(&c[0])[c[1].W]
			c[0].W, c[1].W = found, truth(ok).W
		}
	}
	results := b.extern(vm.Anything, n+1, b.valuesOf([]ssa.Value{v.X, v.Index}), find)
	if v.CommaOk {
		return results
	}
	return results[:n:n]
}

func (b *body) mapUpdate(v *ssa.MapUpdate) {
	t := b.table(v.Map)
	set := func(c []vm.Cell) {
		t.whole.Value(c).SetMapIndex(t.key.Value(c[1:]), t.element.Value(c[1+len(t.key.Leaves):]))
	}
	if t.isWords() {
		set = func(c []vm.Cell) { wordMap(&c[0])[c[1].W] = c[2].W }
	}
	b.extern(vm.Anything, 0, b.valuesOf([]ssa.Value{v.Map, v.Key, v.Value}), set)
}

func (b *body) mapDelete(from, key ssa.Value) {
	t := b.table(from)
	b.extern(vm.Anything, 0, b.valuesOf([]ssa.Value{from, key}), func(c []vm.Cell) {
		t.whole.Value(c).SetMapIndex(t.key.Value(c[1:]), reflect.Value{})
	})
}

func (b *body) mapLength(v ssa.Value) []vm.Reg {
	// All maps keep their length in the same place.
	return b.extern(vm.Anything, 1, b.value(v), func(c []vm.Cell) { c[0].W = uint64(len(wordMap(&c[0]))) })
}
