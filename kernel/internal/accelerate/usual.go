package accelerate

import (
	"go/types"
	"math"
	"sync"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// The compiler inlines the smallest functions of the library, and a call costs several times what they do.
// So their usual cases are written out here. Any other case, and so any panic, is left to the library.

// A usualCase adds code that gives a call's results, or jumps to otherwise before it has changed anything.
type usualCase func(b *body, call *ssa.Call, args []vm.Reg, otherwise vm.Label) []vm.Reg

var usualCases = map[string]usualCase{
	"unicode.IsDigit": byLatin1(unicode.IsDigit), "unicode.IsLetter": byLatin1(unicode.IsLetter),
	"unicode.IsLower": byLatin1(unicode.IsLower), "unicode.IsUpper": byLatin1(unicode.IsUpper),
	"unicode.IsSpace": byLatin1(unicode.IsSpace), "unicode.IsPunct": byLatin1(unicode.IsPunct),
	"unicode.ToLower": byLatin1(unicode.ToLower), "unicode.ToUpper": byLatin1(unicode.ToUpper),

	"unicode/utf8.DecodeRune": decodeASCII, "unicode/utf8.DecodeRuneInString": decodeASCII,
	"strings.HasPrefix": hasAffix(false), "strings.HasSuffix": hasAffix(true),

	"(encoding/binary.littleEndian).Uint16": getNumber(vm.Uint16, false), "(encoding/binary.littleEndian).PutUint16": putNumber(vm.Uint16, false),
	"(encoding/binary.littleEndian).Uint32": getNumber(vm.Uint32, false), "(encoding/binary.littleEndian).PutUint32": putNumber(vm.Uint32, false),
	"(encoding/binary.littleEndian).Uint64": getNumber(vm.Word, false), "(encoding/binary.littleEndian).PutUint64": putNumber(vm.Word, false),
	"(encoding/binary.bigEndian).Uint16": getNumber(vm.Uint16, true), "(encoding/binary.bigEndian).PutUint16": putNumber(vm.Uint16, true),
	"(encoding/binary.bigEndian).Uint32": getNumber(vm.Uint32, true), "(encoding/binary.bigEndian).PutUint32": putNumber(vm.Uint32, true),
	"(encoding/binary.bigEndian).Uint64": getNumber(vm.Word, true), "(encoding/binary.bigEndian).PutUint64": putNumber(vm.Word, true),

	"(*strings.Builder).WriteByte": writeToBuilder, "(*strings.Builder).WriteRune": writeToBuilder,
}

func (b *body) callUnlessUsual(write usualCase, call *ssa.Call, t target, args []vm.Reg) []vm.Reg {
	otherwise, done := b.NewLabel(), b.NewLabel()
	results := b.copyOf(write(b, call, args, otherwise))
	b.Rarely(otherwise, done, func() { b.move(results, b.callTarget(t, args, b.Wrapper)) })
	b.Place(done)
	return results
}

func (b *body) jumpUnlessBelow(x vm.Reg, limit uint64, to vm.Label) {
	b.jumpUnless(b.op(vm.LessU, x, b.word(limit)), to)
}

// byLatin1 looks the first runes up in a table of what a function gives for them.
func byLatin1[T bool | rune](f func(rune) T) usualCase {
	table := sync.OnceValue(func() *[unicode.MaxLatin1 + 1]T {
		var results [unicode.MaxLatin1 + 1]T
		for r := range results {
			results[r] = f(rune(r))
		}
		return &results
	})
	return func(b *body, call *ssa.Call, args []vm.Reg, otherwise vm.Label) []vm.Reg {
		b.jumpUnlessBelow(args[0], unicode.MaxLatin1+1, otherwise)
		entry := vm.Instr{Op: vm.Index, A: b.pointer(unsafe.Pointer(table())), B: args[0], C: b.word(unicode.MaxLatin1 + 1), K: uint64(unsafe.Sizeof(table()[0]))}
		return b.load(call.Type(), b.Value(entry), true)
	}
}

func decodeASCII(b *body, _ *ssa.Call, text []vm.Reg, otherwise vm.Label) []vm.Reg {
	b.jumpUnless(b.op(vm.Less, b.word(0), text[1]), otherwise)
	first := b.loadAt(vm.Uint8, text[0], 0)
	b.jumpUnlessBelow(first, utf8.RuneSelf, otherwise)
	return []vm.Reg{first, b.word(1)}
}

func hasAffix(atEnd bool) usualCase {
	return func(b *body, call *ssa.Call, args []vm.Reg, _ vm.Label) []vm.Reg {
		start, length, affix := args[0], args[1], args[2:]
		has := b.copyOf([]vm.Reg{b.word(0)})
		b.when(b.op(vm.Not, b.op(vm.Less, length, affix[1]), 0), func() {
			if atEnd {
				start = b.Value(vm.Instr{Op: vm.Advance, A: start, B: b.op(vm.Sub, length, affix[1]), C: affix[1], K: 1})
			}
			known, _ := call.Call.Args[1].(*ssa.Const)
			b.move(has, []vm.Reg{b.equalStrings([]vm.Reg{start, affix[1]}, affix, known)})
		})
		return has
	}
}

var numberSizes = map[vm.Kind]uint64{vm.Uint16: 2, vm.Uint32: 4, vm.Word: 8}

func getNumber(kind vm.Kind, reversed bool) usualCase {
	return func(b *body, _ *ssa.Call, data []vm.Reg, otherwise vm.Label) []vm.Reg {
		b.jumpIf(b.op(vm.Less, data[1], b.word(numberSizes[kind])), otherwise)
		number := b.loadAt(kind, data[0], 0)
		if reversed {
			number = b.reverseBytes(number, numberSizes[kind])
		}
		return []vm.Reg{number}
	}
}

func putNumber(kind vm.Kind, reversed bool) usualCase {
	return func(b *body, _ *ssa.Call, args []vm.Reg, otherwise vm.Label) []vm.Reg {
		data, number := args[:3], args[3]
		b.jumpIf(b.op(vm.Less, data[1], b.word(numberSizes[kind])), otherwise)
		if reversed {
			number = b.reverseBytes(number, numberSizes[kind])
		}
		b.Emit(vm.Instr{Op: kind.Store(), Kind: kind, D: number, A: data[0]})
		return nil
	}
}

// reverseBytes swaps neighbouring bytes, then pairs, then halves.
func (b *body) reverseBytes(number vm.Reg, size uint64) vm.Reg {
	for width := uint64(8); width < 8*size; width *= 2 {
		lower := b.word(math.MaxUint64 / (1<<width + 1) >> (64 - 8*size))
		raised := b.op(vm.Shl, b.op(vm.And, number, lower), b.word(width))
		number = b.op(vm.Or, raised, b.op(vm.And, b.op(vm.ShrU, number, b.word(width)), lower))
	}
	return number
}

// writeToBuilder is WriteByte, and WriteRune for ASCII.
func writeToBuilder(b *body, call *ssa.Call, args []vm.Reg, otherwise vm.Label) []vm.Reg {
	builder, results := args[0], b.zero(types.Universe.Lookup("error").Type())
	if isTuple(call.Type()) {
		b.jumpUnlessBelow(args[1], utf8.RuneSelf, otherwise)
		results = append([]vm.Reg{b.word(1)}, results...)
	}
	b.jumpIf(b.isNil(builder), otherwise)
	b.jumpUnless(b.op(vm.EqPtr, builder, b.loadAt(vm.Pointer, builder, abi.BuilderSelfAt)), otherwise)
	const lengthAt, capacityAt = abi.BuilderTextAt + unsafe.Offsetof(abi.Slice{}.Len), abi.BuilderTextAt + unsafe.Offsetof(abi.Slice{}.Cap)
	length, capacity := b.loadAt(vm.Word, builder, lengthAt), b.loadAt(vm.Word, builder, capacityAt)
	b.jumpUnless(b.op(vm.Less, length, capacity), otherwise)
	end := b.Value(vm.Instr{Op: vm.Index, A: b.loadAt(vm.Pointer, builder, abi.BuilderTextAt), B: length, C: capacity, K: 1})
	b.Emit(vm.Instr{Op: vm.StoreSmall, Kind: vm.Uint8, D: args[1], A: end})
	b.Emit(vm.Instr{Op: vm.StoreWord, D: b.op(vm.Add, length, b.word(1)), A: builder, K: uint64(lengthAt)})
	return results
}
