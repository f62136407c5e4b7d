package vm

import (
	"reflect"
	"sync/atomic"
	"unsafe"
)

// A Function is compiled code. Its registers start with its parameters, then its bindings.
type Function struct {
	signature *Signature
	host      Host
	admitted  atomic.Pointer[bool] // the stop flag under which the host last found it up to date
	effects   Effects
	header    *Instr // the code follows it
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

// Host returns the host of c's function.
func (c *Closure) Host() Host { return c.function.host }

// ClosureOf returns the closure behind a func value that [Function.Bind] made, or else nil.
func ClosureOf(funcValue unsafe.Pointer) *Closure {
	for _, a := range adapters() {
		if c := a.closure(funcValue); c != nil {
			return c
		}
	}
	return nil
}

// enter readies a machine to run c, and returns the cells for the arguments.
func (c *Closure) enter() (*machine, []Cell) {
	f, s := c.function, c.function.signature
	m := machines.Get().(*machine)
	m.host = f.host
	m.reserve(frameAt(m.stack), uintptr(reg(s.results))+f.reach)
	cells := m.stack[s.results:]
	cells[0].P = unsafe.Pointer(&s.exit[0])
	for i := range c.bindings {
		cells[1+s.params+i].set(&c.bindings[i])
	}
	return m, cells[1:]
}

// call runs c after enter, and leaves the results at the start of the stack.
func (m *machine) call(c *Closure) {
	m.stop = m.host.Enter()
	failure := m.try(c.function)
	m.host.Leave()
	if failure != nil {
		// Panicking again only now, with the deferred call over, keeps deep unwinding linear.
		m.host.Panic(failure, m.calls)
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
	wrap func(*Closure) unsafe.Pointer
	code uintptr
}

type funcValue struct {
	code    uintptr
	closure *Closure
}

func (a *adapter) closure(f unsafe.Pointer) *Closure {
	if f = unwrapMadeFunc(Resolve(f)); f == nil || *(*uintptr)(f) != a.code {
		return nil
	}
	return (*funcValue)(f).closure
}

// ForwarderCode is the first word of func values that only call the func value in their second
// word. A program that makes such values sets it at start-up, so that calls can look through them.
var ForwarderCode uintptr

// Resolve returns the func value that f stands for now.
func Resolve(f unsafe.Pointer) unsafe.Pointer {
	if f != nil && *(*uintptr)(f) == ForwarderCode {
		return (*[2]unsafe.Pointer)(f)[1]
	}
	return f
}

// madeFunc tells the values of [reflect.MakeFunc] by their code, and where they keep their body.
var madeFunc = func() (found struct{ code, body uintptr }) {
	body := func([]reflect.Value) []reflect.Value { return nil }
	made := funcPointer(reflect.MakeFunc(reflect.TypeFor[func()](), body).Interface().(func()))
	found.code = *(*uintptr)(made)
	for *(*uintptr)(unsafe.Add(made, found.body)) != uintptr(funcPointer(body)) {
		found.body += unsafe.Sizeof(made)
	}
	return found
}()

func unwrapMadeFunc(f unsafe.Pointer) unsafe.Pointer {
	if f != nil && *(*uintptr)(f) == madeFunc.code {
		return *(*unsafe.Pointer)(unsafe.Add(f, madeFunc.body))
	}
	return f
}

// FuncPointer returns the one word that the func value f is.
func FuncPointer(f reflect.Value) unsafe.Pointer {
	boxed := f.Interface()
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1]
}

// FuncValue undoes [FuncPointer].
func FuncValue(t reflect.Type, f unsafe.Pointer) reflect.Value {
	return reflect.NewAt(t, unsafe.Pointer(&f)).Elem()
}
