package native

import (
	"flag"
	"fmt"
	"math"
	"math/bits"
	"os"
	"reflect"
	"runtime"
	"testing"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm/asmtest"
	"example.com/lib3d-kernel/lib3d/numeric/vm/vmtest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first random program")
	programs  = flag.Uint64("programs", 100, "how many random programs to try")
)

// strictly returns a translator whose failures are the test's.
func strictly(t testing.TB, patience int) *vm.Translator {
	return &vm.Translator{Patience: patience, Shorten: Shorten, Translate: func(f *vm.Function, abandoned int) (*vm.Translation, error) {
		translation, err := Translate(f, abandoned)
		if err != nil {
			t.Errorf("%v\n%v", err, f)
		}
		return translation, err
	}}
}

func with(translators ...*vm.Translator) vmtest.Finisher {
	functions := 0
	return func(b *vm.Builder, owner vm.Owner, effects vm.Effects) *vm.Function {
		b.Translator = translators[functions%len(translators)]
		functions++
		return b.Finish(owner, effects)
	}
}

func TestBehaviour(t *testing.T) { vmtest.CheckBehaviour(t, strictly(t, 0)) }

func compare(t *testing.T, seed uint64, finish vmtest.Finisher, inputs uint64) {
	t.Helper()
	reference, program := vmtest.Generate(seed, with(nil)), vmtest.Generate(seed, finish)
	for input := range inputs {
		if got, want := program.Run(input), reference.Run(input); got != want {
			t.Fatalf("seed %d, input %d:\n got %s\nwant %s\n%v", seed, input, got, want, program)
		}
	}
}

func TestRandomProgramsRunAsOnTheVM(t *testing.T) {
	for seed := range *programs {
		compare(t, *firstSeed+seed, with(strictly(t, 0)), 4)
	}
}

// Functions are taken over in mid-call, and call and are called by others that stay on the vm.
func TestTiersMix(t *testing.T) {
	for seed := range *programs / 5 {
		compare(t, *firstSeed+seed, with(strictly(t, 3), nil, strictly(t, 0), strictly(t, 10)), 40)
	}
}

func TestAllCodeDecodes(t *testing.T) {
	for seed := range *programs / 30 {
		for _, f := range vmtest.Generate(*firstSeed+seed, with(nil)).Functions {
			for _, arch := range []string{"amd64", "arm64"} {
				o, err := compile(f, arch, 0, (*generator).whole)
				if err == nil {
					_, err = asmtest.Decode(arch, o.code)
				}
				if short, refusal := compile(f, arch, 0, (*generator).shortcut); err == nil && refusal == nil {
					_, err = asmtest.Decode(arch, short.code)
				}
				if err != nil {
					t.Fatalf("seed %d for %s: %v", *firstSeed+seed, arch, err)
				}
			}
		}
	}
}

type unary = func(int) int

// triangle returns the function that adds the numbers below n, and its func value.
func triangle(translator *vm.Translator) (*vm.Function, unary) {
	owner := vmtest.NewOwner("triangle")
	owner.Translator = translator
	f := vmtest.Build[unary](owner, func(b *vm.Builder, in []vm.Reg) {
		sum := vmtest.Variable(b, vmtest.Int(b, 0))
		vmtest.Repeat(b, in[0], func(i vm.Reg) { vmtest.Set(b, sum, vmtest.Op(b, vm.Add, sum, i)) })
		vmtest.Return(b, sum)
	})
	return f, vmtest.Func[unary](f)
}

func TestOnlyHotFunctionsAreTranslated(t *testing.T) {
	for name, c := range map[string]struct {
		calls, turns int
		want         bool
	}{"once": {1, 100, false}, "a long loop": {1, 100_000, true}, "many calls": {100_000, 0, true}} {
		f, sum := triangle(WhenHot)
		for range c.calls {
			if got, want := sum(c.turns), c.turns*(c.turns-1)/2; got != want {
				t.Fatalf("%s: got %d, want %d", name, got, want)
			}
		}
		if got, err := f.Translated(); got != c.want || err != nil {
			t.Errorf("%s: translated %v, %v", name, got, err)
		}
	}
}

func TestAFailedTranslationIsNotTriedAgain(t *testing.T) {
	tries := 0
	f, sum := triangle(&vm.Translator{Translate: func(*vm.Function, int) (*vm.Translation, error) {
		tries++
		return nil, os.ErrPermission
	}})
	if got := sum(1000) + sum(1000); got != 999_000 || tries != 1 {
		t.Errorf("got %d after %d tries", got, tries)
	}
	if translated, err := f.Translated(); translated || err != os.ErrPermission {
		t.Errorf("translated %v, %v", translated, err)
	}
}

func TestIntrinsics(t *testing.T) {
	for _, f := range []any{
		math.Floor, math.Ceil, math.Trunc, bits.OnesCount, bits.OnesCount64, bits.OnesCount32, bits.OnesCount16, bits.OnesCount8,
		bits.LeadingZeros, bits.LeadingZeros64, bits.TrailingZeros, bits.TrailingZeros64, bits.TrailingZeros32,
		bits.Len, bits.Len64, bits.Len32, bits.Len16, bits.Len8, bits.RotateLeft, bits.RotateLeft64, bits.RotateLeft32, bits.Mul, bits.Mul64,
	} {
		want := reflect.ValueOf(f)
		signature := vm.SignatureOf(want.Type())
		b := vm.NewBuilder(signature, 0)
		b.Translator = strictly(t, 0)
		vmtest.Return(b, b.CallFixed(signature, abi.FuncWord(want), b.Inputs())...)
		got := abi.Func(want.Type(), b.Finish(vmtest.NewOwner("f"), vm.Effects{}).Bind(nil))
		for i := range len(vmtest.Integers) * len(vmtest.Integers) {
			args := []reflect.Value{reflect.ValueOf(vmtest.Integers[i%len(vmtest.Integers)]), reflect.ValueOf(vmtest.Integers[i/len(vmtest.Integers)])}
			if want.Type().In(0).Kind() == reflect.Float64 {
				args[0] = reflect.ValueOf(vmtest.Floats[i%len(vmtest.Floats)])
			}
			args = args[:want.Type().NumIn()]
			for k := range args {
				args[k] = args[k].Convert(want.Type().In(k))
			}
			if got, want := text(got.Call(args)), text(want.Call(args)); got != want {
				t.Fatalf("%s of %s: got %s, want %s", runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name(), text(args), got, want)
			}
		}
	}
}

func text(values []reflect.Value) (s string) {
	for _, v := range values {
		s += fmt.Sprint(v, " ")
	}
	return s
}
