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
	callback   abi.Callback // first, since a func value points to it
	signature  *Signature
	owner      Owner
	admitted   atomic.Pointer[bool] // the stop flag under which the owner last found it up to date
	effects    Effects
	header     *Instr // the code follows it
	length     int    // of the code, with the header
	bindings   int
	registers  int
	kept       int                      // cells after the registers, which only Keep writes
	reach      uintptr                  // the bytes of stack that a call touches
	usualStack atomic.Uintptr           // what calls from Go have needed, if that is little
	unbound    unsafe.Pointer           // the one func value, if there are no bindings
	live       atomic.Pointer[liveness] // once a call has been swept
	inlining
	tiering
}

// A Closure is a function with its bindings, which follow it in memory as cells. A pointer to it is
// a func value that Go can call.
type Closure struct {
	code     uintptr // [abi.CallbackCode]
	function *Function
}

func (c *Closure) bindings() []Cell {
	return unsafe.Slice((*Cell)(unsafe.Pointer(c)), 1+c.function.bindings)[1:]
}

// binding is bindings()[i] without the checks, for spin.
func (c *Closure) binding(i int) *Cell { return (*Cell)(unsafe.Add(unsafe.Pointer(c), reg(1+i))) }

// Bind returns a func value that runs f with a copy of the given bindings.
func (f *Function) Bind(bindings []Cell) unsafe.Pointer {
	if f.unbound != nil {
		return f.unbound
	}
	size := 1 + f.bindings
	if f.callback.Detour != 0 {
		size++
	}
	cells := make([]Cell, size)
	cells[0] = Cell{uint64(abi.CallbackCode), unsafe.Pointer(f)}
	for i := range f.bindings {
		cells[1+i].set(&bindings[i])
	}
	c := (*Closure)(unsafe.Pointer(&cells[0]))
	if f.callback.Detour != 0 {
		cells[size-1].P = abi.FuncWord(reflect.MakeFunc(f.signature.Type, c.answerByReflection))
	}
	return unsafe.Pointer(c)
}

// open readies f to be called from Go.
func (f *Function) open() {
	f.callback.Handle = receive
	if f.signature.Reflects() {
		f.callback.Detour = uintptr(reg(1+f.bindings)) + unsafe.Offsetof(Cell{}.P)
	}
	if f.bindings == 0 {
		f.unbound = f.Bind(nil)
	}
	f.guess.function, f.guess.value = uintptr(unsafe.Pointer(f)), uintptr(f.unbound)
}

// Owner returns the owner of c's function.
func (c *Closure) Owner() Owner { return c.function.owner }

// Function returns the function that c runs.
func (c *Closure) Function() *Function { return c.function }

// ClosureOf returns the closure that a func value is or stands for, or else nil.
func ClosureOf(funcValue unsafe.Pointer) *Closure {
	f := abi.Resolve(funcValue)
	if f == nil || abi.Code(f) != abi.CallbackCode {
		return nil
	}
	return (*Closure)(f)
}

// enter takes a machine from the pool and readies it for c.
func (c *Closure) enter() (*machine, []Cell) {
	m := machines.Get().(*machine)
	m.prepare(c.function, maxStack-stackSaved.Load())
	return m, m.bind(c)
}

func (m *machine) prepare(f *Function, most uintptr) {
	m.owner, m.most = f.owner, most
	size := max(uintptr(reg(f.signature.results))+f.reach, f.usualStack.Load())
	if cells := Reg(size).index(); cells <= cap(m.stack) {
		m.stack = m.stack[:cells]
		m.limit = uintptr(frameAt(m.stack).base) + size
	} else {
		m.reserve(frameAt(m.stack), size)
	}
}

// bind sets up the frame for a call of c, and returns the cells for the arguments.
func (m *machine) bind(c *Closure) []Cell {
	s := c.function.signature
	cells := m.stack[s.results:]
	cells[0].P = unsafe.Pointer(&s.exit[0])
	for i := range c.function.bindings {
		cells[1+s.params+i].set(c.binding(i))
	}
	return cells[1:]
}

// Sampler returns a way for one goroutine to call c many times, with a machine of its own. The
// parameters and results of c must be as for [Closure.Trace].
func (c *Closure) Sampler() func(x, y, z float64) (p, q, r float64) {
	m, s := new(machine), c.function.signature
	m.prepare(c.function, max(maxSamplerStack, 2*c.function.reach))
	givesBool, tracked := s.givesBool(), Tracking.Load()
	return func(x, y, z float64) (p, q, r float64) {
		args, point := m.bind(c), [3]float64{x, y, z}
		for i := range s.params {
			args[i].W = math.Float64bits(point[i])
		}
		if m.stop == nil || tracked { // the first call goes through the owner, to learn the flag
			m.call(c)
		} else {
			m.poll()
			m.execute(c.function)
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
	m.stop, m.deferrer = m.owner.Enter()
	if Tracking.Load() {
		m.executeTracked(c.function)
		return
	}
	m.execute(c.function)
}
