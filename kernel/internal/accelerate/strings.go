package accelerate

import (
	"encoding/binary"
	"go/constant"
	"go/token"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/rt"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

func stringAt(c []vm.Cell) string { return unsafe.String((*byte)(c[0].P), c[1].W) }

func putString(c []vm.Cell, s string) {
	c[0].P, c[1].W = unsafe.Pointer(unsafe.StringData(s)), uint64(len(s))
}

func (b *body) compareStrings(x, y []vm.Reg) vm.Reg {
	site := &vm.Site{Args: slices.Concat(x, y), Results: b.NewRegs(1), Reach: vm.Allocates, Native: vm.NativeOf(strings.Compare)}
	site.Do = func(c []vm.Cell) { c[0].W = uint64(strings.Compare(stringAt(c), stringAt(c[2:]))) }
	b.Emit(site.Instr(vm.Extern))
	return site.Results[0]
}

// concatenate leaves a + b undone if it only starts a + b + c, so that the sum is one allocation.
func (b *body) concatenate(v *ssa.BinOp) []vm.Reg {
	parts, isJoined := b.joined[v.X]
	if !isJoined {
		parts = b.value(v.X)
	}
	parts = slices.Concat(parts, b.value(v.Y))
	n := len(parts) / 2
	if b.isOnlyAKey(v) {
		b.joined[v] = parts
		return nil
	}
	if users := *v.Referrers(); len(users) == 1 && n < mostJoined {
		if next, ok := users[0].(*ssa.BinOp); ok && next.Op == token.ADD && next.X == v && next.Y != v && next.Block() == v.Block() {
			b.joined[v] = parts
			return nil
		}
	}
	if n == 2 {
		return b.help(vm.Allocates, rt.Concatenate, parts...)
	}
	return b.extern(vm.Allocates, 2, parts, func(c []vm.Cell) {
		putString(c, rt.Join(stringsAt(c[:2*n], new([mostJoined]string))))
	})
}

const mostJoined = 8

func stringsAt(c []vm.Cell, room *[mostJoined]string) []string {
	texts := room[:len(c)/2]
	for i := range texts {
		texts[i] = stringAt(c[2*i:])
	}
	return texts
}

// equalStrings compares the lengths first, and the bytes itself if they are few and known.
func (b *body) equalStrings(x, y []vm.Reg, known *ssa.Const) vm.Reg {
	const few = 24
	equal, done := b.copyOf([]vm.Reg{b.word(0)}), b.NewLabel()
	b.jumpUnless(b.op(vm.Eq, x[1], y[1]), done)
	if known != nil && len(constant.StringVal(known.Value)) <= few {
		b.matchBytes(x[0], []byte(constant.StringVal(known.Value)), done)
		b.move(equal, []vm.Reg{b.word(1)})
	} else {
		b.move(equal, []vm.Reg{b.op(vm.Eq, b.compareStrings(x, y), b.word(0))})
	}
	b.Place(done)
	return equal[0]
}

// matchBytes jumps unless some bytes are at an address. It reads as many at a time as it can.
func (b *body) matchBytes(address vm.Reg, want []byte, otherwise vm.Label) {
	kinds := [...]vm.Kind{1: vm.Uint8, 2: vm.Uint16, 4: vm.Uint32, 8: vm.Word}
	for at := 0; at < len(want); {
		var piece [8]byte
		size := min(1<<(bits.Len(uint(len(want)-at))-1), len(piece))
		copy(piece[:size], want[at:])
		b.jumpUnless(b.op(vm.Eq, b.loadAt(kinds[size], address, uintptr(at)), b.word(binary.LittleEndian.Uint64(piece[:]))), otherwise)
		at += size
	}
}

// convertText converts to or from a string.
func (b *body) convertText(x []vm.Reg, from, to reflect.Type) []vm.Reg {
	switch {
	case from == to:
		return x
	case to.Kind() == reflect.Slice && to.Elem().Kind() == reflect.Uint8:
		return b.help(vm.Anything, func(text string) []byte { return []byte(text) }, x...)
	case to.Kind() == reflect.Slice:
		return b.help(vm.Anything, func(text string) []rune { return []rune(text) }, x...)
	case from.Kind() != reflect.Slice:
		return b.help(vm.Anything, runeText, x[0])
	case from.Elem().Kind() == reflect.Uint8:
		return b.helpBorrowing(func(text []byte) string { return string(text) }, x...)
	}
	return b.helpBorrowing(func(text []rune) string { return string(text) }, x...)
}

// runeText is string(rune(n)), which allocates nothing for ASCII.
func runeText(n uint64) string {
	if n < utf8.RuneSelf {
		return unsafe.String((*byte)(unsafe.Pointer(&smallNumbers()[n])), 1)
	}
	return string(rune(min(n, utf8.MaxRune+1)))
}

// isOnlyLookedAt recognises the conversion in m[string(b)] and string(b) == s, which needs no copy.
func isOnlyLookedAt(conversion ssa.Value) bool {
	users, instr := *conversion.Referrers(), conversion.(ssa.Instruction)
	instrs := instr.Block().Instrs
	if len(users) != 1 || users[0] != instrs[slices.Index(instrs, instr)+1] {
		return false
	}
	switch user := users[0].(type) {
	case *ssa.Lookup:
		return true
	case *ssa.BinOp:
		return user.Op != token.ADD
	}
	return false
}

// areOnlyRead recognises the conversion in for range []byte(s), which needs no copy either.
func areOnlyRead(bytes ssa.Value) bool {
	return !slices.ContainsFunc(*bytes.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.IndexAddr:
			return !isOnlyRead(user, nil)
		case *ssa.Call:
			return builtinName(user) != "len"
		}
		return true
	})
}
