// Package numeric evaluates the functions that lib3d plots: formulas, and Go functions.
//
// [Parse] reads a formula and [Compile] makes a [Func] of some; [FromGo] makes one of a Go
// function. Each goroutine that samples a Func takes an [Evaluator] from it.
//
// Formulas and pure Go functions are traced to one kind of kernel, which is also read in two other ways: a [Bounder]
// gives bounds over a box, and [Func.D] exact derivatives. [Combine], [All] and [Func.Of] make functions of functions.
package numeric

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A Func maps one to three numbers to one to three numbers. A complex number counts as two, and a
// condition gives 1 or 0. A Func never changes.
type Func struct {
	names           []string
	inputs, outputs int
	pure            bool
	kernel          *vm.Kernel
	caller          func() pointFunc // if there is no kernel: gives one goroutine a way to call the function
	judge           func()           // sets pure, kernel and caller, once
	difference      *difference      // if the function is an estimate of a derivative
	written         *Func            // if the function is that one with the limits of its quotients filled in
	programs        [4]lazyProgram   // by the order of the derivatives that they bound
}

type pointFunc func(a, b, c float64) (p, q, r float64)

// Inputs returns how many numbers f takes.
func (f *Func) Inputs() int { return f.inputs }

// Outputs returns how many numbers f gives.
func (f *Func) Outputs() int { return f.outputs }

// Pure reports whether f is known to have no effects, so that several goroutines may sample it.
func (f *Func) Pure() bool {
	f.judge()
	return f.pure
}

// Same reports whether two functions are known to be made of the very same terms and numbers.
func Same(f, g *Func) bool {
	f.judge()
	g.judge()
	return f.kernel != nil && g.kernel != nil && f.kernel.Same(g.kernel)
}

// Uses reports whether f's outputs may depend on one of its inputs.
func (f *Func) Uses(input int) bool { return !allTraced(f) || f.kernel.Uses(input) }

// FromGo returns the Func for a Go function of one to three float64 that returns one to three
// float64 or a bool, or for a func(complex128) complex128. The names of the inputs are for error
// messages.
//
// The Func is for use at once: it may hold the values that the function's variables have when
// it is first used.
func FromGo(function any, names ...string) (*Func, error) {
	v := reflect.ValueOf(function)
	if !v.IsValid() || v.Kind() == reflect.Func && v.IsNil() {
		return nil, errors.New("the function is nil")
	}
	for _, shape := range shapes() {
		if t := reflect.TypeOf(shape.example); v.CanConvert(t) {
			f := &Func{names: names, inputs: shape.inputs, outputs: shape.outputs}
			call := shape.adapt(v.Convert(t).Interface())
			f.caller = func() pointFunc { return call }
			f.judge = sync.OnceFunc(func() { f.speedUp(v) })
			return f, nil
		}
	}
	return nil, fmt.Errorf("a %T cannot be plotted", function)
}

// speedUp finds what the engine can prove of a Go function.
func (f *Func) speedUp(function reflect.Value) {
	word := abi.Resolve(abi.FuncWord(function))
	if closure := vm.ClosureOf(word); closure == nil {
		f.pure, f.kernel = vm.IsPureNative(word), vm.TraceNative(function)
	} else {
		f.caller = func() pointFunc { return closure.Sampler() }
		f.pure = closure.Impurity() == nil
		f.kernel = closure.Trace(f.pure)
		f.pure = f.pure || f.kernel != nil
	}
	if observer := observer.Load(); observer != nil && !f.pure {
		(*observer)(word)
	}
}

var observer atomic.Pointer[func(unsafe.Pointer)]

// ObserveSlow passes observe each Go function that is sampled without proof of purity, as the one word
// that a func value is, until stop is called. It lets a notebook say why a plot was slow.
func ObserveSlow(observe func(function unsafe.Pointer)) (stop func()) {
	outer := observer.Swap(&observe)
	return func() { observer.Store(outer) }
}

// A shape is a signature that FromGo takes.
type shape struct {
	example         any
	inputs, outputs int
	adapt           func(function any) pointFunc
}

func shapeOf[F any](inputs, outputs int, adapt func(F) pointFunc) shape {
	return shape{*new(F), inputs, outputs, func(function any) pointFunc { return adapt(function.(F)) }}
}

type num = float64

func shapes() []shape {
	return []shape{
		shapeOf(2, 1, func(f func(a, b num) num) pointFunc {
			return func(a, b, _ num) (_, _, _ num) { return f(a, b), 0, 0 }
		}),
		shapeOf(1, 1, func(f func(a num) num) pointFunc {
			return func(a, _, _ num) (_, _, _ num) { return f(a), 0, 0 }
		}),
		shapeOf(3, 1, func(f func(a, b, c num) num) pointFunc {
			return func(a, b, c num) (_, _, _ num) { return f(a, b, c), 0, 0 }
		}),
		shapeOf(1, 2, func(f func(a num) (_, _ num)) pointFunc {
			return func(a, _, _ num) (p, q, _ num) { p, q = f(a); return }
		}),
		shapeOf(2, 2, func(f func(a, b num) (_, _ num)) pointFunc {
			return func(a, b, _ num) (p, q, _ num) { p, q = f(a, b); return }
		}),
		shapeOf(3, 2, func(f func(a, b, c num) (_, _ num)) pointFunc {
			return func(a, b, c num) (p, q, _ num) { p, q = f(a, b, c); return }
		}),
		shapeOf(1, 3, func(f func(a num) (_, _, _ num)) pointFunc {
			return func(a, _, _ num) (_, _, _ num) { return f(a) }
		}),
		shapeOf(2, 3, func(f func(a, b num) (_, _, _ num)) pointFunc {
			return func(a, b, _ num) (_, _, _ num) { return f(a, b) }
		}),
		shapeOf(3, 3, func(f func(a, b, c num) (_, _, _ num)) pointFunc { return f }),
		shapeOf(1, 1, func(f func(a num) bool) pointFunc {
			return func(a, _, _ num) (_, _, _ num) { return truth(f(a)), 0, 0 }
		}),
		shapeOf(2, 1, func(f func(a, b num) bool) pointFunc {
			return func(a, b, _ num) (_, _, _ num) { return truth(f(a, b)), 0, 0 }
		}),
		shapeOf(3, 1, func(f func(a, b, c num) bool) pointFunc {
			return func(a, b, c num) (_, _, _ num) { return truth(f(a, b, c)), 0, 0 }
		}),
		shapeOf(2, 2, func(f func(complex128) complex128) pointFunc {
			return func(a, b, _ num) (_, _, _ num) { w := f(complex(a, b)); return real(w), imag(w), 0 }
		}),
	}
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
