package vm_test

import (
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/vmtest"
)

func TestBehaviour(t *testing.T) { vmtest.CheckBehaviour(t, nil) }

func TestOptimiserChangesNothing(t *testing.T) {
	runs, panics := 0, 0
	for seed := range uint64(100) {
		plain, optimised := vmtest.Generate(seed, vm.FinishPlainly), vmtest.Generate(seed, (*vm.Builder).Finish)
		for input := range uint64(3) {
			got, want := optimised.Run(input), plain.Run(input)
			if got != want {
				t.Fatalf("seed %d, input %d:\n got %s\nwant %s\n%v", seed, input, got, want, optimised)
			}
			runs++
			panics += strings.Count(got, "panic:")
		}
	}
	if panics == 0 || panics > runs/2 {
		t.Errorf("%d of %d runs panicked, so the programs test too little", panics, runs)
	}
}

func TestEveryOperationHasAName(t *testing.T) {
	for op := range vm.LastOp + 1 {
		if strings.HasPrefix(op.String(), "Op(") {
			t.Errorf("the operation after %v has no name", op-1)
		}
	}
}

// The listing is that of the package's overview.
func TestDisassembly(t *testing.T) {
	f := vmtest.Build[func([]int) int](vmtest.NewOwner("sum"), func(b *vm.Builder, in []vm.Reg) {
		sum := vmtest.Variable(b, vmtest.Int(b, 0))
		vmtest.Repeat(b, in[1], func(i vm.Reg) {
			address := b.Value(vm.Instr{Op: vm.Index, A: in[0], B: i, C: in[1], K: 8})
			vmtest.Set(b, sum, vmtest.Op(b, vm.Add, sum, vmtest.Op(b, vm.LoadWord, address, 0)))
		})
		vmtest.Return(b, sum)
	})
	const want = `1  r4 = Const 0
2  r5 = Const 0
3  JumpLess not r5 r2 -> 8
4  r6 = LoadWordElem r1 r5 r2 8
5  r4 = Add r4 r6
6  r5 = AddK r5 1
7  JumpLess r5 r2 -> 4
8  ReturnOne (r4)
`
	if got := f.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := vmtest.Func[func([]int) int](f)([]int{1, 20, 300}); got != 321 {
		t.Errorf("the sum is %d", got)
	}
}
