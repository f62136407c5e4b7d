package vm

import (
	"math"
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Term says how a graph computes one register, so that a kernel can be read as well as run.
type Term struct {
	// Op is Const for a constant, and Move for an input.
	Op   Op
	Args []Reg // the graph's own, not to be changed
	// Native is the function that a Math1, a Math2 or an Extern applies.
	Native Native
	// Result says which of an Extern's results, or which input, the register holds.
	Result int
}

// A Native tells one compiled function from another by the address of its code. Zero is none.
type Native uintptr

// NativeOf returns the Native of a func value.
func NativeOf(function any) Native { return Native(reflect.ValueOf(function).Pointer()) }

func nativeAt(funcValue unsafe.Pointer) Native { return *(*Native)(funcValue) }

// Term returns the term that r holds.
func (g *Graph) Term(r Reg) Term {
	if g.varies[r.index()] == 0 {
		return Term{Op: Const}
	}
	if r.index() <= g.inputs {
		return Term{Op: Move, Result: r.index() - 1}
	}
	in := &g.code[g.source[r.index()]]
	t := Term{Op: in.Op, Args: g.args[g.source[r.index()]]}
	switch in.Op {
	case Math1, Math2:
		t.Native = nativeAt(in.P)
	case Extern:
		t.Native, t.Result = in.site().Native, r.index()-in.site().Results[0].index()
		if abi.FuncPointer(in.site().Do) == abi.FuncPointer(DivideComplex) {
			t.Native = NativeOf(DivideComplex)
		}
	}
	return t
}

// With returns the term that r holds, which has arguments, with others in their place.
func (g *Graph) With(r Reg, args ...Reg) Reg {
	in := g.code[g.source[r.index()]]
	return g.repeat(in, args)[g.Term(r).Result]
}

// repeat adds an instruction of any graph with new arguments, and returns its results.
func (g *Graph) repeat(in Instr, args []Reg) []Reg {
	if in.Op == Extern {
		return g.Extern(in.site().Do, in.site().Native, len(in.site().Results), args...)
	}
	in.eachUse(func(r *Reg) { *r, args = args[0], args[1:] })
	return []Reg{g.Add(in)}
}

// Inline adds a kernel to the graph, with the given terms for its inputs, and returns its outputs.
func (g *Graph) Inline(k *Kernel, inputs ...Reg) []Reg {
	copies := make([]Reg, len(k.graph.varies))
	copy(copies[1:], inputs[:k.graph.inputs])
	copyOf := func(r Reg) Reg {
		if c, ok := k.graph.Constant(r); ok {
			return g.Const(c)
		}
		return copies[r.index()]
	}
	for _, in := range k.graph.code {
		var args []Reg
		in.eachUse(func(r *Reg) { args = append(args, copyOf(*r)) })
		results := g.repeat(in, args)
		in.eachDef(func(r *Reg) { copies[r.index()], results = results[0], results[1:] })
	}
	outputs := make([]Reg, len(k.outputs))
	for i, r := range k.outputs {
		outputs[i] = copyOf(r)
	}
	return outputs
}

// Operation returns what r's instruction, which is no Extern, makes of the bits of its first two arguments.
func (g *Graph) Operation(r Reg) func(a, b uint64) uint64 {
	in := g.code[g.source[r.index()]]
	return func(a, b uint64) uint64 {
		cells := [4]Cell{1: {W: a}, 2: {W: b}}
		step(in, &cells)
		return cells[0].W
	}
}

// Pow is math.Pow, bit for bit. For a small whole power that function multiplies in this order too,
// but takes five times as long to keep the exponent apart, which in this range changes nothing.
func Pow(x, y float64) float64 {
	n, size := int(y), math.Abs(x)
	if float64(n) != y || n < -16 || n > 16 || !(size > 1e-18 && size < 1e18) {
		return math.Pow(x, y)
	}
	power := 1.0
	for bits := max(n, -n); bits != 0; bits, x = bits>>1, x*x {
		if bits&1 == 1 {
			power *= x
		}
	}
	if n < 0 {
		return 1 / power
	}
	return power
}
