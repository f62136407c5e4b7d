package vmtest

import (
	"math"
	"math/bits"
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// call goes through a slot if it can, and otherwise makes a closure.
func (g *generator) call(c callee) {
	g.calls++
	site, value := &vm.Site{Signature: c.signature, Args: g.values(c.params), Deferred: g.IntN(8) == 0}, vm.Reg(0)
	switch {
	case len(c.bindings) > 0:
		value = Variable(g.b, g.b.MakeClosure(c.twin, g.values(c.bindings)))
		If(g.b, g.condition(0), func() { // otherwise the builder's hunch is wrong
			Set(g.b, value, g.b.MakeClosure(c.function, g.values(c.bindings)))
		})
	case !g.calm && g.IntN(2) == 0: // Go calls back
		callBack := func(args []reflect.Value) []reflect.Value { return abi.Func(c.signature.Type, *c.slot).Call(args) }
		value = g.b.Const(vm.Cell{P: abi.FuncWord(reflect.MakeFunc(c.signature.Type, callBack))})
	case !g.calm && g.IntN(3) == 0:
		slot := abi.NewSlot()
		slot.Target = c.function.Bind(nil)
		value = g.b.Const(vm.Cell{P: unsafe.Pointer(slot)})
	default:
		site.Slot = c.slot
		g.effects.Variables = append(g.effects.Variables, c.slot)
	}
	for i, r := range g.b.Call(site, value, pick(g, c.function, c.function, c.function, nil)) {
		g.assign(c.results[i], r)
	}
}

// redefine changes what a slot holds, so that the check of an inlined call fails.
func (g *generator) redefine(c callee) {
	if len(c.bindings) == 0 {
		other := pick(g, c.function, c.twin, c.twin).Bind(nil)
		g.extern(0, func([]vm.Cell) { *c.slot = other })
	}
}

// goFunctions are compiled callees, with every way of passing values.
var goFunctions = []any{
	math.IsNaN, math.IsInf, math.Inf, math.Signbit, math.Copysign, bits.Add64,
	math.Floor, math.Max, math.Frexp, bits.OnesCount64, bits.Len64, bits.LeadingZeros64, bits.TrailingZeros64, bits.RotateLeft64, bits.Mul64,
	func(a int64, x float64, n *node) (*node, float64, int64) { return newNode(a), x + n.float, a ^ n.word },
	func(a int64) (int8, uint16, int32, bool) { return int8(a), uint16(a), int32(a), a < 0 },
	func(a int64) (uint8, int16, uint32) { return uint8(a), int16(a), uint32(a) },
	func(x float64) float32 { return float32(x) },
	func(a, b, c, d, e, f, g, h, i int64) int64 { return a - 2*b + 3*c - 4*d + 5*e - 6*f + 7*g - 8*h + 9*i },
	func(a, b, c, d, e, f, g, h, i, j int64, n *node) (int64, *node) { return a ^ j - e, n.next },
	func(a int64) int64 {
		if a%61 == 17 {
			panic("refused")
		}
		return deep(a & 255)
	},
}

// deep makes the goroutine's stack move.
func deep(n int64) int64 {
	var room [32]int64
	if n > 0 {
		room[n%32] = deep(n - 1)
	}
	return room[n%32] + 1
}

func sortOf(t reflect.Type) sort {
	switch t.Kind() {
	case reflect.Float32, reflect.Float64:
		return float
	case reflect.Pointer:
		return pointer
	}
	return integer
}

func (g *generator) callGo() {
	f := reflect.ValueOf(pick(g, goFunctions...))
	var args []vm.Reg
	for param := range f.Type().Ins() {
		args = append(args, g.value(sortOf(param), 1))
	}
	signature, value := vm.SignatureOf(f.Type()), abi.FuncWord(f)
	var results []vm.Reg
	if g.IntN(2) == 0 {
		results = g.b.CallFixed(signature, value, args)
	} else {
		results = g.b.NewRegs(f.Type().NumOut())
		in := (&vm.Site{Signature: signature, Args: args, Results: results, Deferred: g.IntN(4) == 0}).Instr(vm.Call)
		in.A = g.b.Const(vm.Cell{P: value})
		g.b.Emit(in)
	}
	for i, r := range results {
		g.assign(sortOf(f.Type().Out(i)), r)
	}
}
