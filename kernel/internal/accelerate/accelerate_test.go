package accelerate

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// Package session tests whole programs against the compiler. These tests need only a bare Env, for
// functions of ints and floats that refer to nothing else.
type bareEnv struct{ Env }

func (bareEnv) Shape(t types.Type) reflect.Type {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return map[types.BasicKind]reflect.Type{types.Int: reflect.TypeFor[int](), types.Float64: reflect.TypeFor[float64]()}[t.Kind()]
	case *types.Slice:
		return reflect.SliceOf(bareEnv{}.Shape(t.Elem()))
	}
	return reflect.TypeFor[unsafe.Pointer]()
}

func (e bareEnv) Constant(c *ssa.Const) reflect.Value {
	return reflect.ValueOf(c.Float64()).Convert(e.Shape(c.Type()))
}

func (bareEnv) Discards(*ssa.Store) bool { return false }

func (bareEnv) Host(*ssa.Function, bool) (vm.Host, func([]ssa.Instruction) int) {
	return new(bareHost), func([]ssa.Instruction) int { return 0 }
}

type bareHost struct{ stop bool }

func (h *bareHost) Enter() *bool                             { return &h.stop }
func (*bareHost) Interrupt()                                 {}
func (*bareHost) Outdated() error                            { return nil }
func (*bareHost) Fail(err error)                             { panic(err) }
func (*bareHost) Panic(value any, _ iter.Seq2[vm.Host, int]) { panic(value) }

func build(t testing.TB, function string) *ssa.Function {
	fileSet := token.NewFileSet()
	file, err := parser.ParseFile(fileSet, "", "package p\n"+function, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, _, err := ssautil.BuildPackage(new(types.Config), fileSet, types.NewPackage("p", "p"), []*ast.File{file}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return pkg.Func("f")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for body, want := range map[string]string{
		"defer func() {}()": "defer", "go f(c, m)": "a goroutine", "c <- 1": "a channel",
	} {
		_, refusal := New(bareEnv{}).Function(build(t, "func f(c chan int, m map[int]int) { "+body+" }"))
		if refusal == nil || !strings.Contains(refusal.Error(), want) {
			t.Errorf("%s: got %v, want %s", body, refusal, want)
		}
	}
}

func TestOnlyTheNumericLoopIsTaken(t *testing.T) {
	loops := New(bareEnv{}).Loops(build(t, `func f(c chan int, n int) {
		for {
			sum := 0
			for i := 1; i <= n; i++ {
				for j := 0; j < i; j++ { sum++ }
			}
			c <- sum
		}
	}`))
	if len(loops) != 1 || len(loops[0].Exits) != 1 {
		t.Fatalf("got %d loops", len(loops))
	}
	start := map[string]int{"sum": 0, "i": 1, "n": 100}
	var args []reflect.Value
	for _, v := range loops[0].In {
		name := v.Name()
		if phi, ok := v.(*ssa.Phi); ok {
			name = phi.Comment
		}
		args = append(args, reflect.ValueOf(start[name]))
	}
	if got := fmt.Sprint(loops[0].Func.Call(args)[1]); got != "5050" {
		t.Errorf("the sum is %s", got)
	}
}

// A function with more variables than the optimiser follows must still be right.
func TestHugeFunction(t *testing.T) {
	const steps = 3000
	source := "func f(n int) int {\n" + strings.Repeat("if n&1 == 0 { n += 3 } else { n++ }\n", steps) + "return n }"
	f, refusal := New(bareEnv{}).Function(build(t, source))
	if refusal != nil {
		t.Fatal(refusal)
	}
	if got := vm.FuncValue(reflect.TypeFor[func(int) int](), f.Make(nil)).Interface().(func(int) int)(0); got != 2*steps {
		t.Errorf("got %d", got)
	}
}

func TestPowMatchesMathPow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		x, y := math.Ldexp(random.NormFloat64(), random.IntN(140)-70), float64(random.IntN(41)-20)
		if got, want := pow(x, y), math.Pow(x, y); math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%v^%v is %v, want %v", x, y, got, want)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	f := build(b, `func f(xs []float64, k float64) (sum float64) {
		for i, x := range xs {
			if x > k { sum += x * float64(i) } else { sum -= k }
		}
		return sum / float64(len(xs))
	}`)
	for b.Loop() {
		if _, refusal := New(bareEnv{}).Function(f); refusal != nil {
			b.Fatal(refusal)
		}
	}
}
