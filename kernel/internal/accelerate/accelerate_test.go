package accelerate

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/tools/go/ssa"

	"example.com/lib3d-kernel/kernel/internal/cell"
	"example.com/lib3d-kernel/kernel/internal/check"
	"example.com/lib3d-kernel/kernel/internal/flow"
	"example.com/lib3d-kernel/kernel/internal/link"
	"example.com/lib3d-kernel/lib3d/abi"
)

// Package session tests whole programs against the compiler. These tests look at the compiler itself.

// collector is an interpreter that only notes what it is given.
type collector struct{ functions map[string]*ssa.Function }

func (c collector) Function(f *ssa.Function) link.Maker {
	c.functions[f.Name()] = f
	return func([]reflect.Value) unsafe.Pointer { return nil }
}

// build returns a linker for a cell that declares f, and f.
func build(t testing.TB, source string) (*link.Linker, *ssa.Function) {
	found := collector{map[string]*ssa.Function{}}
	program := link.NewProgram(func(*link.Linker) (link.Interpreter, link.Accelerator) { return found, nil })
	program.InterpretOnly = true
	syntax, problems := cell.Parse(1, source)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	unit, problems := check.New().Check(syntax)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	linker, problems := program.Link(unit, map[string]any{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return linker, found.functions["f"]
}

func TestAFaultIsNoRefusalInTests(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("the fault was hidden")
		}
	}()
	catchRefusal(func() { panic("a fault") })
}

func TestALoopBecomesAFunction(t *testing.T) {
	linker, f := build(t, `func f(n int) int {
		sum := 0
		for i := 1; i <= n; i++ {
			for j := 0; j < i; j++ { sum++ }
		}
		return sum
	}`)
	loop := flow.Loops(f)[0]
	loop.Survey()
	function, refusal := New(linker).Loop(loop)
	if refusal != nil || len(loop.Exits) != 1 {
		t.Fatal(refusal, loop.Exits)
	}
	start := map[string]int{"sum": 0, "i": 1, "n": 100}
	var args []reflect.Value
	for _, v := range loop.In {
		name := v.Name()
		if phi, ok := v.(*ssa.Phi); ok {
			name = phi.Comment
		}
		args = append(args, reflect.ValueOf(start[name]))
	}
	if got := fmt.Sprint(function.Call(args)[1]); got != "5050" {
		t.Errorf("the sum is %s", got)
	}
}

// A function with more variables than the optimiser follows must still be right.
func TestHugeFunction(t *testing.T) {
	const steps = 3000
	source := "func f(n int) int {\n" + strings.Repeat("if n&1 == 0 { n += 3 } else { n++ }\n", steps) + "return n }"
	linker, f := build(t, source)
	maker, refusal := New(linker).Function(f)
	if refusal != nil {
		t.Fatal(refusal)
	}
	if got := abi.FuncAt[func(int) int](maker(nil))(0); got != 2*steps {
		t.Errorf("got %d", got)
	}
}

func BenchmarkCompile(b *testing.B) {
	linker, f := build(b, `func f(xs []float64, k float64) (sum float64) {
		for i, x := range xs {
			if x > k { sum += x * float64(i) } else { sum -= k }
		}
		return sum / float64(len(xs))
	}`)
	for b.Loop() {
		if _, refusal := New(linker).Function(f); refusal != nil {
			b.Fatal(refusal)
		}
	}
}
