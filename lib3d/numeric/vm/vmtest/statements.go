package vmtest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A sort is one of the types that random programs have.
type sort int

const (
	integer sort = iota
	float
	pointer // to a node
	sortCount
)

var sortTypes = [...]reflect.Type{reflect.TypeFor[int64](), reflect.TypeFor[float64](), reflect.TypeFor[*node]()}

// A callee is a function that random code may call.
type callee struct {
	signature                 *vm.Signature
	params, bindings, results []sort
	function, twin            *vm.Function    // the second has only the signature in common
	slot                      *unsafe.Pointer // if there are no bindings
}

type generator struct {
	*rand.Rand
	finish  Finisher
	stop    *bool
	callees []callee
	risk    int // one in so many operands may panic

	// These belong to the function being made.
	b         *vm.Builder
	variables [sortCount][]vm.Reg
	effects   vm.Effects
	results   []sort
	exits     []vm.Label // of the loops around
	pos       int
	calls     int
	calm      bool // the code being made does not call Go
	recovers  bool
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// rarely decides on what may well panic.
func (g *generator) rarely() bool { return g.IntN(g.risk) == 0 || g.recovers && g.IntN(30) == 0 }

// sorts sometimes returns more than a processor has registers for.
func (g *generator) sorts() []sort {
	sorts := make([]sort, g.IntN(pick(g, 1, 3, 3, 6, 50)))
	for i := range sorts {
		sorts[i] = sort(g.IntN(int(sortCount)))
	}
	return sorts
}

func typesOf(sorts []sort) (types []reflect.Type) {
	for _, s := range sorts {
		types = append(types, sortTypes[s])
	}
	return types
}

func (g *generator) function(params, bindings, results []sort, depth int) *vm.Function {
	signature := vm.SignatureOf(reflect.FuncOf(typesOf(params), typesOf(results), false))
	g.b = vm.NewBuilder(signature, len(bindings))
	for _, s := range bindings {
		g.b.Bound(vm.LayoutOf(sortTypes[s]).Leaves[0].Kind)
	}
	g.variables, g.results, g.calls = [sortCount][]vm.Reg{}, results, 0
	for i, s := range slices.Concat(params, bindings) {
		g.variables[s] = append(g.variables[s], Variable(g.b, g.b.Inputs()[i]))
	}
	g.calm, g.effects = depth == 0, vm.Effects{}
	for s := range sortCount {
		for range 1 + g.IntN(pick(g, 1, 1+2*depth, 1+10*depth)) {
			g.variables[s] = append(g.variables[s], Variable(g.b, g.constant(s)))
		}
	}
	g.recovers = depth > 0 && g.IntN(3) == 0
	if g.recovers {
		g.b.NewKept(2)
		g.keep()
	}
	g.block(depth)
	g.recovers = false
	g.leave()
	f := g.finish(g.b, &Owner{Name: fmt.Sprint("f", len(g.callees)), Stop: g.stop}, g.effects)
	return f
}

// addCallee makes a function that later ones may call. A shallow one may be small enough to inline.
func (g *generator) addCallee(depth int) callee {
	c := callee{params: append(g.sorts(), pointer), bindings: pick(g, nil, nil, g.sorts()), results: g.sorts()}
	c.function, c.twin = g.function(c.params, c.bindings, c.results, depth), g.function(c.params, c.bindings, c.results, 0)
	c.signature = c.function.Signature()
	if len(c.bindings) == 0 {
		c.slot = new(c.function.Bind(nil))
	}
	g.callees = append(g.callees, c)
	return c
}

func (g *generator) keep() {
	g.b.Emit(vm.Instr{Op: vm.Keep, K: 0, A: g.value(integer, 0)})
	g.b.Emit(vm.Instr{Op: vm.Keep, K: 1, A: g.value(pointer, 0)})
}

// leave returns, having made many variables matter.
func (g *generator) leave() {
	ints, floats := g.variables[integer], g.variables[float]
	for _, r := range ints[1:] {
		Set(g.b, ints[0], Op(g.b, vm.Add, Op(g.b, vm.Mul, ints[0], Int(g.b, 31)), r))
	}
	for _, r := range floats {
		Set(g.b, ints[0], Op(g.b, vm.Xor, ints[0], g.bitsOf(r)))
	}
	results := g.values(g.results)
	if !g.calm || g.IntN(2) == 0 {
		g.b.Emit(vm.Instr{Op: vm.StoreWord, A: g.variables[pointer][0], D: ints[0]})
	}
	Return(g.b, results...)
}

func (g *generator) values(sorts []sort) (regs []vm.Reg) {
	for _, s := range sorts {
		regs = append(regs, g.value(s, g.IntN(2)))
	}
	return regs
}

func (g *generator) assign(s sort, r vm.Reg) { Set(g.b, pick(g, g.variables[s]...), r) }

func (g *generator) block(depth int) {
	for range 1 + g.IntN(4+depth*2) {
		g.pos++
		g.b.At(g.pos)
		g.statement(depth)
	}
}

func (g *generator) statement(depth int) {
	s := sort(g.IntN(int(sortCount)))
	switch n := g.IntN(22); {
	case n < 2 && depth > 0:
		g.branch(depth - 1)
	case n < 4 && depth > 0:
		g.loop(depth - 1)
	case n == 4 && len(g.exits) > 0:
		g.b.Emit(vm.Instr{Op: vm.JumpIf, A: g.condition(1), To: pick(g, g.exits...)})
	case n == 5 && g.IntN(4) == 0:
		If(g.b, g.condition(1), g.leave)
	case n < 10:
		g.store()
	case n < 12 && len(g.callees) > 0 && g.calls < 4:
		g.call(pick(g, g.callees...))
	case n == 12 && !g.calm:
		g.callGo()
	case n == 13:
		g.rotate(g.variables[s])
	case n == 14:
		g.put(s)
	case n == 17 && !g.calm && g.IntN(4) == 0:
		isDirect := Op(g.b, vm.EqPtr, g.b.Value(vm.Instr{Op: vm.Deferrer}), Int(g.b, 0))
		g.assign(integer, isDirect)
	case n == 18 && len(g.callees) > 0 && !g.calm && g.IntN(3) == 0:
		g.redefine(pick(g, g.callees...))
	case n == 19: // there and back
		d := pick(g, g.variables[s]...)
		g.assign(s, d)
		Set(g.b, d, pick(g, g.variables[s]...))
	case n == 16:
		g.decide()
	case n == 15 && g.recovers:
		g.keep()
	default:
		g.assign(s, g.value(s, 3))
	}
}

func (g *generator) branch(depth int) {
	done := g.b.NewLabel()
	If(g.b, g.condition(2), func() {
		g.block(depth)
		g.b.Emit(vm.Instr{Op: vm.Jump, To: done})
	})
	if g.IntN(2) == 0 {
		g.block(depth)
	}
	g.b.Place(done)
}

// decide is a branch that only sets one integer.
func (g *generator) decide() {
	d, done := pick(g, g.variables[integer]...), g.b.NewLabel()
	arm := func() {
		other := pick(g, g.variables[integer]...)
		if g.IntN(2) == 0 {
			other = Op(g.b, pick(g, vm.Add, vm.Sub, vm.Xor), other, pick(g, g.variables[integer]...))
		}
		Set(g.b, d, other)
	}
	If(g.b, g.condition(0), func() {
		arm()
		g.b.Emit(vm.Instr{Op: vm.Jump, To: done})
	})
	if g.IntN(2) == 0 {
		arm()
	}
	g.b.Place(done)
}

func (g *generator) loop(depth int) {
	exit, calm := g.b.NewLabel(), g.calm
	g.calm = calm || g.IntN(2) == 0
	defer func() { g.calm = calm }()
	g.exits = append(g.exits, exit)
	Repeat(g.b, Int(g.b, g.Int64N(5)), func(i vm.Reg) {
		g.assign(integer, Op(g.b, vm.Add, i, g.value(integer, 0)))
		g.block(depth)
	})
	g.exits = g.exits[:len(g.exits)-1]
	g.b.Place(exit)
}

// rotate makes the cycle of moves that φ-nodes do.
func (g *generator) rotate(variables []vm.Reg) {
	first := Variable(g.b, variables[0])
	last := g.IntN(len(variables))
	for i := range last {
		Set(g.b, variables[i], variables[i+1])
	}
	Set(g.b, variables[last], first)
}

// choices returns some variables, and an index into them.
func (g *generator) choices(s sort) (variables []vm.Reg, index vm.Reg) {
	variables = g.variables[s][:1+g.IntN(len(g.variables[s]))]
	return variables, Op(g.b, vm.RemU, g.value(integer, 0), Int(g.b, int64(len(variables))))
}

func (g *generator) put(s sort) {
	variables, index := g.choices(s)
	put := (&vm.Site{Args: variables, Results: variables}).Instr(vm.Put)
	put.A, put.B = index, g.value(s, 1)
	g.b.Emit(put)
}

func (g *generator) extern(results int, do func([]vm.Cell), args ...vm.Reg) []vm.Reg {
	regs := g.b.NewRegs(results)
	g.b.Emit((&vm.Site{Args: args, Results: regs, Do: do}).Instr(vm.Extern))
	return regs
}

func (g *generator) store() {
	in := vm.Instr{Op: vm.StoreWord}
	switch g.IntN(4) {
	case 0:
		in.D = g.value(float, 2)
		in.A, in.Kind = g.floatPlace()
	case 1:
		in.Op, in.D = vm.StorePtr, g.value(pointer, 2)
		in.A = g.pointerPlace()
	default:
		in.D = g.value(integer, 2)
		in.A, in.Kind = g.integerPlace()
	}
	if in.Kind != vm.Word {
		in.Op = vm.StoreSmall
	}
	g.b.Emit(in)
	if in.Op == vm.StoreWord && g.IntN(2) == 0 { // an address with two uses is not fused
		g.assign(float, g.value(float, 1))
		g.assign(integer, g.bitsOf(g.load(in.A, vm.Word)))
	}
}

func (g *generator) constant(s sort) vm.Reg {
	switch {
	case s == integer:
		return Int(g.b, someInteger(g.Rand))
	case s == float:
		return g.b.Const(vm.Float(someFloat(g.Rand)))
	case g.rarely():
		return Int(g.b, 0)
	case g.calm:
		return Variable(g.b, pick(g, g.variables[pointer]...))
	}
	allocate := func(c []vm.Cell) { c[0].P = unsafe.Pointer(newNode(int64(c[0].W))) }
	return g.extern(1, allocate, Int(g.b, g.Int64()))[0]
}
