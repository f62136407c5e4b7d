package vm

import (
	"errors"
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// An Owner ties one function to the program around it.
type Owner interface {
	// Enter starts a call from Go. The flag is polled at loops and calls. If the call is a deferred
	// one, deferrer is what the [Deferrer] instruction gives in it.
	Enter() (stop *bool, deferrer unsafe.Pointer)
	// Interrupt is called while the flag is set. It panics to end the work.
	Interrupt()
	// Outdated says why the function must no longer run, or is nil. It is asked once for each flag.
	Outdated() error
	// Fail panics with an outdated function's error, or that of a stack overflow.
	Fail(error)

	// Leave hears that a panic is leaving a call of the function, which had reached a position and
	// had kept some cells. It returns the panic to go on with, or else fills in the call's results
	// and returns nil. While the goroutine is exiting, thrown is nil and so may the result be.
	Leave(thrown any, position int, kept, results []Cell) any
	// Rethrow sends a panic that has left every call on to the Go that called. It does not return.
	Rethrow(thrown any)
	// IsWrapper reports whether the function only passes a call on, and the deferrer with it.
	IsWrapper() bool
	// PassOn hands a wrapper's deferrer to the Go that it is about to call.
	PassOn(deferrer unsafe.Pointer)
	// CleanUp makes a deferred call, which must start although the flag is set.
	CleanUp(call func())
}

const (
	maxStack        = 256 << 20 // bytes, for one call from Go
	maxSamplerStack = 16 << 20  // less, since an endless recursion fills one on every core
	smallStack      = 2 << 10   // bytes
	keptStack       = 1 << 16   // cells
)

// stackSaved is taken off maxStack.
var stackSaved atomic.Uintptr

// LimitStack lowers the size of the stack of one call from Go, for a program that is short of memory.
func LimitStack(bytes uintptr) { stackSaved.Store(maxStack - min(bytes, maxStack)) }

var errOverflow = errors.New("stack overflow: calls are nested too deep; does the recursion ever stop?")

// A machine runs one call from Go, with all the calls it makes to other closures. The
// zero machine can run code without jumps and calls.
type machine struct {
	owner    Owner
	stop     *bool
	deferrer unsafe.Pointer // of the first call
	stack    []Cell         // its length is as much as has been used
	most     uintptr        // the bytes that stack may grow to
	limit    uintptr        // the address of the end of stack
	ip       *Instr         // the instruction being assisted, for tracebacks
	fp       frame

	shelf      *Cell   // nil, or the first of as many as the stack has room for
	toShelf    uintptr // from the stack, or 0
	sawMarking bool    // the collector was at work when the machine last looked
	waits      uint8   // that it has swept for
	visits     uint32  // by Go, ever

	meter          meter
	translatedFrom uintptr // the depth of the first frame of machine code, or 0
}

var machines = sync.Pool{New: func() any { return new(machine) }}

// run executes from ip to a halt, or returns what a Throw has thrown.
func (m *machine) run(ip *Instr, fp frame) (thrown any) {
	for {
		if m.meter.left < 0 {
			ip, fp = m.handOver(ip, fp)
		}
		var stopped bool
		ip, fp, stopped = spin(ip, fp, m)
		switch {
		case m.meter.left < 0:
			continue
		case stopped:
			m.ip, m.fp = ip, fp
			m.owner.Interrupt()
			continue
		case ip.Op == Math1:
			*fp.f(ip.D) = abi.FuncAt[func(float64) float64](ip.P)(*fp.f(ip.A))
		case ip.Op == Math2:
			*fp.f(ip.D) = abi.FuncAt[func(x, y float64) float64](ip.P)(*fp.f(ip.A), *fp.f(ip.B))
		case ip.Op == halt:
			return nil
		case ip.Op == Throw:
			m.ip, m.fp = ip, fp
			return abi.Interface{Table: *fp.p(ip.A), Data: *fp.p(ip.B)}.Any(false)
		default:
			ip, fp = m.assist(ip, fp)
			continue
		}
		ip = ip.next()
	}
}

// assist does what spin leaves undone, and returns where to go on.
func (m *machine) assist(ip *Instr, fp frame) (*Instr, frame) {
	m.ip, m.fp = ip, fp
	m.sweepEachCycle()
	switch ip.Op {
	case Extern:
		site := ip.site()
		spare := unsafe.Slice(fp.cell(Reg(ip.K)), site.width())
		site.gather(fp, spare)
		site.Do(spare)
		site.scatter(fp, spare)
	case Call, CallSlot:
		return m.assistCall(ip, fp)
	case Deferrer:
		*fp.p(ip.D) = m.deferrerFor(1)
	case Shelve:
		m.shelve(ip, fp)
	case Sweep:
		m.sweepAt(ip)
	default:
		panic(ip.failure(fp))
	}
	return ip.next(), fp
}

// assistCall makes a call of Go, or readies one of a closure for spin to try again.
func (m *machine) assistCall(ip *Instr, fp frame) (*Instr, frame) {
	site, value := ip.site(), ip.callee(fp)
	c, stopped := ClosureOf(value), *m.stop
	if c == nil || ip.Op == CallSlot && c.function.bindings > 0 || stopped && site.Deferred {
		m.callGo(value, fp, site)
		return ip.next(), fp
	}
	if stopped {
		m.owner.Interrupt()
	}
	return ip, m.readyCall(ip, fp, c, value)
}

func (m *machine) readyCall(ip *Instr, fp frame, c *Closure, value unsafe.Pointer) frame {
	m.admit(c.function)
	site, reach := ip.site(), uintptr(ip.K)+c.function.reach
	if last := site.last.Load(); ip.Op == CallSlot && (last.value != value || last.stop != m.stop) {
		site.last.Store(&callee{value, m.stop, c.function.header, reach})
	}
	return m.reserve(fp, reach)
}

// callGo makes a call that leaves the machine, from the instruction that m.ip has.
func (m *machine) callGo(f unsafe.Pointer, fp frame, site *Site) {
	if site.Deferred && (*m.stop || m.deferrer != nil) {
		m.callDeferred(f, fp, site)
	} else {
		site.Signature.callNative(f, fp, site)
	}
	m.poll() // the callee may have blocked until after an interrupt, or swallowed one
}

func (m *machine) callDeferred(f unsafe.Pointer, fp frame, site *Site) {
	call := func() { site.Signature.callNative(f, fp, site) }
	switch deferrer := m.deferrerFor(0); {
	case deferrer != nil:
		m.owner.PassOn(deferrer)
		call()
	case *m.stop:
		m.owner.CleanUp(call)
	default:
		call()
	}
}

func (m *machine) poll() {
	if *m.stop {
		m.owner.Interrupt()
	}
}

// admit sees to it that f may run.
func (m *machine) admit(f *Function) {
	if f.admitted.Load() != m.stop {
		if err := f.outdated(); err != nil {
			m.owner.Fail(err)
		}
		f.admitted.Store(m.stop)
	}
}

func (s *Site) gather(fp frame, cells []Cell) {
	for i, r := range s.Args {
		cells[i].set(fp.cell(r))
	}
}

func (s *Site) scatter(fp frame, cells []Cell) {
	for i, r := range s.Results {
		fp.cell(r).set(&cells[i])
	}
}

func (s *Site) width() int { return max(len(s.Args), len(s.Results)) }

// reserve makes room for size bytes from fp on, and returns where that frame is now.
func (m *machine) reserve(fp frame, size uintptr) frame {
	offset := uintptr(fp.base) - uintptr(frameAt(m.stack).base)
	if offset+size > m.most {
		m.owner.Fail(errOverflow)
	}
	cells := Reg(offset + size).index()
	if cells > cap(m.stack) {
		m.stack = append(make([]Cell, 0, min(max(cells, 4*cap(m.stack)), Reg(m.most).index())), m.stack...)
		m.shelf, m.toShelf = nil, 0
	}
	m.stack = m.stack[:max(len(m.stack), min(cells+cells/4, cap(m.stack)))]
	base := frameAt(m.stack).base
	m.limit = uintptr(base) + uintptr(reg(len(m.stack)))
	return frame{unsafe.Add(base, offset)}
}

// release returns m to the pool, which must not keep the caller's memory alive.
func (m *machine) release() {
	if cap(m.stack) <= keptStack {
		clear(m.stack)
		m.clearShelf(0, len(m.stack))
		m.waits = 0
		m.stack, m.owner, m.stop, m.deferrer, m.ip, m.fp, m.translatedFrom = m.stack[:0], nil, nil, nil, nil, frame{}, 0
		machines.Put(m)
	}
}

// failure returns the panic of an instruction that spin found it could not run.
func (in *Instr) failure(fp frame) abi.RuntimeError {
	switch in.Op {
	case Div, DivU, Rem, RemU:
		return abi.ErrDivide
	case Index, LoadWordElem, LoadByteElem, LoadPairElem, StoreWordElem, StoreByteElem:
		return abi.IndexBounds.Failure(*fp.u(in.B), *fp.u(in.C), in.Unsigned)
	case Check:
		return (*abi.Bounds)(in.P).Failure(*fp.u(in.A), *fp.u(in.B), in.Unsigned)
	}
	return abi.ErrNil
}
