package native

import (
	"testing"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/vmtest"
)

func BenchmarkCalls(b *testing.B) {
	owner := vmtest.NewOwner("f")
	owner.Translator = WhenHot
	next := vmtest.Build[unary](owner, func(b *vm.Builder, in []vm.Reg) {
		vmtest.Return(b, vmtest.Op(b, vm.Add, in[0], vmtest.Int(b, 1)))
	})
	compiled := abi.FuncPointer(func(n int) int { return n + 1 })
	for name, call := range map[string]func(b *vm.Builder, n vm.Reg) vm.Reg{
		"of Go": func(b *vm.Builder, n vm.Reg) vm.Reg {
			return b.CallFixed(vmtest.Signature[unary](), compiled, []vm.Reg{n})[0]
		},
		"of machine code": func(b *vm.Builder, n vm.Reg) vm.Reg {
			return vmtest.Call[unary](b, new(next.Bind(nil)), n)
		},
	} {
		repeat := vmtest.Func[unary](vmtest.Build[unary](owner, func(b *vm.Builder, in []vm.Reg) {
			vmtest.Repeat(b, in[0], func(i vm.Reg) { call(b, i) })
			vmtest.Return(b, in[0])
		}))
		b.Run(name, func(b *testing.B) { repeat(b.N) })
	}
	b.Run("by a shortcut", func(b *testing.B) {
		defer owner.Adopt()()
		for i, f := 0, vmtest.Func[unary](next); i < b.N; i++ {
			f(i)
		}
	})
	for name, f := range map[string]unary{"from Go": vmtest.Func[unary](next), "within Go": abi.FuncAt[unary](compiled)} {
		b.Run(name, func(b *testing.B) {
			for i := range b.N {
				f(i)
			}
		})
	}
}

func BenchmarkTranslate(b *testing.B) {
	var functions []*vm.Function
	instructions := 0
	for seed := range uint64(10) {
		for _, f := range vmtest.Generate(seed, with(nil)).Functions {
			functions = append(functions, f)
			instructions += len(f.Code())
		}
	}
	for b.Loop() {
		for _, f := range functions {
			if _, err := Translate(f, 0); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*instructions), "ns/instruction")
}

func BenchmarkTranslateSmall(b *testing.B) {
	f, _ := triangle(nil)
	for b.Loop() {
		if _, err := Translate(f, 0); err != nil {
			b.Fatal(err)
		}
	}
}
