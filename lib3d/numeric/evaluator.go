package numeric

import (
	"fmt"
	"math"
	"strings"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// An Evaluator samples a [Func] on one goroutine. All its methods give the same bits for the same
// point. Once the function has panicked it is not called again, and values are NaN.
type Evaluator struct {
	f      *Func
	runner *vm.Runner // nil if f has no kernel
	call   pointFunc
	err    error
}

// Evaluator returns a new evaluator of f.
func (f *Func) Evaluator() *Evaluator {
	f.judge()
	e := &Evaluator{f: f}
	if f.kernel != nil {
		e.runner = f.kernel.Runner()
	} else {
		e.call = f.caller()
	}
	return e
}

// Err returns the [*PanicError] of the first point at which the function panicked, or nil.
func (e *Evaluator) Err() error { return e.err }

// At returns the first output at a point. Inputs that the function lacks are ignored.
func (e *Evaluator) At(a, b, c float64) float64 {
	if e.runner != nil {
		return e.runner.First(a, b, c)
	}
	return e.callAt(a, b, c)[0]
}

// AllAt returns all the outputs at a point.
func (e *Evaluator) AllAt(a, b, c float64) [3]float64 {
	if e.runner != nil {
		return e.runner.At(a, b, c)
	}
	return e.callAt(a, b, c)
}

func (e *Evaluator) callAt(a, b, c float64) (out [3]float64) {
	out = [3]float64{math.NaN(), math.NaN(), math.NaN()}
	if e.err == nil {
		defer e.catch(&[3]float64{a, b, c}, new(error))
		out[0], out[1], out[2] = e.call(a, b, c)
	}
	return out
}

// Batch sets out[k][i] to output k at the point whose inputs are in[0][i], in[1][i] and so on.
func (e *Evaluator) Batch(in, out [][]float64) (err error) {
	if e.runner != nil {
		e.runner.Batch(in, out)
		return nil
	}
	var point [3]float64
	defer e.catch(&point, &err)
	for i := 0; i < len(in[0]) && e.err == nil; i++ {
		for k := range e.f.inputs {
			point[k] = in[k][i]
		}
		e.callInto(out, i, &point)
	}
	return e.err
}

// Grid sets out[k][j*len(as)+i] to output k at (as[i], bs[j], c). It is the fastest way to sample:
// a term in one variable is computed once for each row or column.
func (e *Evaluator) Grid(as, bs []float64, c float64, out [][]float64) (err error) {
	if e.runner != nil {
		e.runner.Grid(as, bs, c, out)
		return nil
	}
	point := [3]float64{2: c}
	defer e.catch(&point, &err)
	for j := 0; j < len(bs) && e.err == nil; j++ {
		for i, a := range as {
			point[0], point[1] = a, bs[j]
			e.callInto(out, j*len(as)+i, &point)
		}
	}
	return e.err
}

func (e *Evaluator) callInto(out [][]float64, i int, point *[3]float64) {
	p, q, r := e.call(point[0], point[1], point[2])
	out[0][i] = p
	if e.f.outputs > 1 {
		out[1][i] = q
	}
	if e.f.outputs > 2 {
		out[2][i] = r
	}
}

// catch is deferred around calls of a Go function.
func (e *Evaluator) catch(point *[3]float64, err *error) {
	if value := recover(); value != nil {
		e.err = &PanicError{Point: e.f.describe(*point), Value: value}
		*err = e.err
	}
}

func (f *Func) describe(point [3]float64) string {
	if len(f.names) == 1 && f.inputs == 2 {
		return fmt.Sprintf("%s = %g", f.names[0], complex(point[0], point[1]))
	}
	parts := make([]string, f.inputs)
	for i := range parts {
		name := "xyz"[i : i+1]
		if i < len(f.names) {
			name = f.names[i]
		}
		parts[i] = fmt.Sprintf("%s = %g", name, point[i])
	}
	return strings.Join(parts, ", ")
}

// A PanicError says that a Go function panicked while it was sampled.
type PanicError struct {
	Point string // such as "x = 1, y = 2"
	Value any    // what it panicked with
}

// Error names the point and the cause.
func (e *PanicError) Error() string {
	return fmt.Sprintf("the function panicked at %s: %v", e.Point, e.Value)
}

// Unwrap returns the panic's value, if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}
