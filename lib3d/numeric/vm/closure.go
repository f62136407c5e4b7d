package vm

import (
	"math"
	"reflect"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Function is compiled code. Its registers start with its parameters, then its bindings.
type Function struct {
	signature *Signature
	owner     Owner
	admitted  atomic.Pointer[bool] // the stop flag under which the owner last found it up to date
	effects   Effects
	header    *Instr // the code follows it
	length    int    // of the code, with the header
	registers int
	reach     uintptr // the bytes of stack that a call touches
}

// A Closure is a function with its bindings.
type Closure struct {
	function *Function
	bindings []Cell
}

// Bind returns a native func value that runs f with the given bindings, which it keeps.
func (f *Function) Bind(bindings []Cell) unsafe.Pointer {
	return f.signature.adapter.wrap(&Closure{f, bindings})
}

// Owner returns the owner of c's function.
func (c *Closure) Owner() Owner { return c.function.owner }

// anyFunction keeps a program without cells from looking inside func values.
var anyFunction atomic.Bool

// ClosureOf returns the closure behind a func value that [Function.Bind] made, or else nil.
func ClosureOf(funcValue unsafe.Pointer) *Closure {
	if !anyFunction.Load() {
		return nil
	}
	for _, a := range adapters() {
		if c := a.closure(funcValue); c != nil {
			return c
		}
	}
	return nil
}

// enter takes a machine from the pool and readies it for c.
func (c *Closure) enter() (*machine, []Cell) {
	m := machines.Get().(*machine)
	m.prepare(c.function, maxStack)
	return m, m.bind(c)
}

func (m *machine) prepare(f *Function, most uintptr) {
	m.owner, m.most = f.owner, most
	m.reserve(frameAt(m.stack), uintptr(reg(f.signature.results))+f.reach)
}

// bind sets up the frame for a call of c, and returns the cells for the arguments.
func (m *machine) bind(c *Closure) []Cell {
	s := c.function.signature
	cells := m.stack[s.results:]
	cells[0].P = unsafe.Pointer(&s.exit[0])
	for i := range c.bindings {
		cells[1+s.params+i].set(&c.bindings[i])
	}
	return cells[1:]
}

// Sampler returns a way for one goroutine to call c many times, with a machine of its own. The
// parameters and results of c must be as for [Closure.Trace].
func (c *Closure) Sampler() func(x, y, z float64) (p, q, r float64) {
	m, s := &machine{stack: make([]Cell, 0, firstStack)}, c.function.signature
	m.prepare(c.function, max(maxSamplerStack, 2*c.function.reach))
	givesBool := s.givesBool()
	return func(x, y, z float64) (p, q, r float64) {
		args, point := m.bind(c), [3]float64{x, y, z}
		for i := range s.params {
			args[i].W = math.Float64bits(point[i])
		}
		if m.stop == nil { // the first call goes through the owner, to learn the flag
			m.call(c)
		} else {
			m.poll()
			m.report(m.try(c.function))
		}
		if givesBool {
			return float64(m.stack[0].W), 0, 0
		}
		var results [3]float64
		for i := range s.results {
			results[i] = m.stack[i].Float()
		}
		return results[0], results[1], results[2]
	}
}

// call runs c after bind, and leaves the results at the start of the stack.
func (m *machine) call(c *Closure) {
	m.stop = m.owner.Enter()
	failure := m.try(c.function)
	m.report(failure)
}

// report panics again only now, with the deferred call over, which keeps deep unwinding linear.
func (m *machine) report(failure any) {
	if failure != nil {
		m.owner.Panic(failure, m.calls)
	}
}

// callWords is a whole call for up to three word arguments and one word result.
func (c *Closure) callWords(args ...uint64) uint64 {
	m, cells := c.enter()
	for i, w := range args {
		cells[i].W = w
	}
	m.call(c)
	result := m.stack[0].W
	m.release()
	return result
}

func (c *Closure) callFloats(args ...uint64) float64 { return Cell{W: c.callWords(args...)}.Float() }

func (c *Closure) callValues(args []reflect.Value) []reflect.Value {
	m, cells := c.enter()
	spreadAll(c.function.signature.in, args, cells)
	m.call(c)
	results := values(c.function.signature.out, m.stack)
	m.release()
	return results
}

// An adapter turns closures of some signatures into native func values, and back.
//
// A func value points to the address of its code, followed by the variables it has captured. So
// an adapter's values are known by their first word and hold their closure in the second, and no
// table keeps them alive.
type adapter struct {
	wrap               func(*Closure) unsafe.Pointer
	code               uintptr
	madeCode, madeBody uintptr
}

type funcValue struct {
	code    uintptr
	closure *Closure
}

func (a *adapter) closure(f unsafe.Pointer) *Closure {
	f = abi.Resolve(f)
	if f != nil && abi.Code(f) == a.madeCode {
		f = *(*unsafe.Pointer)(unsafe.Add(f, a.madeBody))
	}
	if f == nil || abi.Code(f) != a.code {
		return nil
	}
	return (*funcValue)(f).closure
}
