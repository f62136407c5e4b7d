package vmtest

import (
	"math"
	"reflect"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// value emits a random expression. Now and then it is one that panics.
func (g *generator) value(s sort, depth int) vm.Reg {
	switch {
	case depth <= 0 && s != pointer && g.IntN(3) == 0, g.rarely():
		return g.constant(s)
	case depth <= 0 || g.IntN(6) == 0:
		return Variable(g.b, pick(g, g.variables[s]...))
	case g.IntN(20) == 0:
		variables, index := g.choices(s)
		in := (&vm.Site{Args: variables, Results: g.b.NewRegs(1)}).Instr(vm.Pick)
		in.A = index
		g.b.Emit(in)
		return in.Site().Results[0]
	case !g.calm && g.IntN(20) == 0:
		return g.extern(1, func(c []vm.Cell) { c[0] = c[1] }, g.value(integer, 0), g.value(s, depth-1))[0]
	case s == integer:
		return g.integer(depth - 1)
	case s == float:
		return g.float(depth - 1)
	case g.IntN(3) == 0:
		return g.constant(pointer)
	}
	return g.b.Value(vm.Instr{Op: vm.LoadPtr, A: g.pointerPlace()})
}

func (g *generator) integer(depth int) vm.Reg {
	b, operand := g.b, func() vm.Reg { return g.value(integer, depth) }
	switch g.IntN(14) {
	case 0:
		return g.condition(depth)
	case 1:
		return b.Value(vm.Instr{Op: vm.Select, A: operand(), B: operand(), C: g.condition(depth)})
	case 2:
		return b.Value(vm.Instr{Op: vm.Extend, A: operand(), K: pick[uint64](g, 32, 48, 56)})
	case 3:
		return Op(b, pick(g, vm.FloatToInt, vm.FloatToInt32, vm.FloatToUint), g.value(float, depth), 0)
	case 4:
		return g.bitsOf(g.value(float, depth))
	case 5:
		return Op(b, pick(g, vm.Div, vm.DivU, vm.Rem, vm.RemU), operand(), g.divisor(depth))
	case 6:
		count := pick(g, operand(), Op(b, vm.And, operand(), Int(b, 63)), Int(b, g.Int64N(70)))
		return Op(b, pick(g, vm.Shl, vm.Shr, vm.ShrU), operand(), count)
	case 7, 8:
		return g.load(g.integerPlace())
	}
	return Op(b, pick(g, vm.Add, vm.Add, vm.Sub, vm.Mul, vm.And, vm.Or, vm.Xor, vm.AndNot), operand(), operand())
}

func (g *generator) divisor(depth int) vm.Reg {
	if n := someInteger(g.Rand); n != 0 && g.IntN(2) == 0 {
		return Int(g.b, n)
	}
	if g.rarely() {
		return Op(g.b, vm.And, g.value(integer, depth), Int(g.b, 1))
	}
	return Op(g.b, vm.Or, g.value(integer, depth), Int(g.b, 1))
}

// bitsOf hides which NaN a float is, since Go leaves that open.
func (g *generator) bitsOf(x vm.Reg) vm.Reg {
	return g.b.Value(vm.Instr{Op: vm.Select, A: x, B: Int(g.b, 1), C: Op(g.b, vm.FEq, x, x)})
}

func (g *generator) float(depth int) vm.Reg {
	b, operand := g.b, func() vm.Reg { return g.value(float, depth) }
	switch n := g.IntN(12); {
	case n == 0:
		return Op(b, pick(g, vm.IntToFloat, vm.IntToFloat32, vm.UintToFloat, vm.UintToFloat32, vm.Move), g.value(integer, depth), 0)
	case n <= 2:
		return Op(b, pick(g, vm.FNeg, vm.FAbs, vm.FSqrt, vm.Round32), operand(), 0)
	case n == 3 && !g.calm:
		return b.Value(vm.Apply1(pick(g, math.Sin, math.Floor, math.Ceil, math.Trunc), operand()))
	case n == 4 && !g.calm:
		return b.Value(vm.Apply2(math.Hypot, operand(), operand()))
	case n == 5:
		return g.load(g.floatPlace())
	}
	return Op(b, pick(g, vm.FAdd, vm.FAdd, vm.FSub, vm.FMul, vm.FMul, vm.FDiv, vm.FMin, vm.FMax), operand(), operand())
}

func (g *generator) condition(depth int) vm.Reg {
	compare := func(s sort, ops ...vm.Op) vm.Reg {
		return Op(g.b, pick(g, ops...), g.value(s, depth), g.value(s, depth))
	}
	switch g.IntN(8) {
	case 0:
		return Op(g.b, vm.Not, g.condition(depth), 0)
	case 1:
		return compare(pointer, vm.EqPtr)
	case 2:
		return Op(g.b, vm.Eq, Op(g.b, pick(g, vm.And, vm.Rem), g.value(integer, depth), Int(g.b, 1+g.Int64N(4))), Int(g.b, 0))
	case 3, 4:
		return compare(float, vm.FEq, vm.FLess, vm.FLessEq)
	}
	return compare(integer, vm.Eq, vm.Less, vm.Less, vm.LessU)
}

func (g *generator) load(address vm.Reg, kind vm.Kind) vm.Reg {
	if kind == vm.Word {
		return g.b.Value(vm.Instr{Op: vm.LoadWord, A: address})
	}
	return g.b.Value(vm.Instr{Op: vm.LoadSmall, Kind: kind, A: address})
}

// field returns the address of a field of some node.
func (g *generator) field(name string) vm.Reg {
	field, _ := reflect.TypeFor[node]().FieldByName(name)
	return g.b.Value(vm.Instr{Op: vm.Offset, A: g.value(pointer, g.IntN(2)), K: uint64(field.Offset)})
}

// element returns the address of an element of the slice at an address, or of a tail of it.
func (g *generator) element(address vm.Reg, size uint64) vm.Reg {
	b := g.b
	data := b.Value(vm.Instr{Op: vm.LoadPair, A: address})
	length := data
	if g.IntN(4) == 0 {
		low := g.index()
		failure, _, _ := abi.SliceBounds(true, false)
		b.Emit(vm.CheckAtMost(low, length, failure))
		length = Op(b, vm.Sub, length, low)
		data = b.Value(vm.Instr{Op: vm.Advance, A: data, B: low, C: length, K: size})
	}
	return b.Value(vm.Instr{Op: vm.Index, A: data, B: g.index(), C: length, K: size, Unsigned: g.IntN(2) == 0})
}

func (g *generator) index() vm.Reg {
	switch {
	case g.rarely():
		return g.value(integer, 0)
	case g.IntN(3) == 0:
		return Int(g.b, g.Int64N(elements/2))
	}
	return Op(g.b, vm.And, g.value(integer, 0), Int(g.b, elements/2-1))
}

func (g *generator) integerPlace() (vm.Reg, vm.Kind) {
	switch g.IntN(7) {
	case 0:
		return g.element(g.field("words"), 8), vm.Word
	case 1:
		return g.element(g.element(g.field("rows"), 24), 8), vm.Word
	case 2:
		return g.element(g.field("bytes"), 1), vm.Uint8
	case 3:
		return g.element(g.field("shorts"), 2), vm.Int16
	}
	kinds := []vm.Kind{vm.Word, vm.Int8, vm.Uint8, vm.Int16, vm.Uint16, vm.Int32, vm.Uint32}
	i := g.IntN(len(kinds))
	return g.field([]string{"word", "i8", "u8", "i16", "u16", "i32", "u32"}[i]), kinds[i]
}

func (g *generator) floatPlace() (vm.Reg, vm.Kind) {
	if g.IntN(2) == 0 {
		return g.field("f32"), vm.Float32
	}
	return g.field("float"), vm.Word
}

func (g *generator) pointerPlace() vm.Reg {
	if g.IntN(2) == 0 {
		return g.field("next")
	}
	return g.element(g.field("links"), 8)
}
