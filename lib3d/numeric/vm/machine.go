package vm

import (
	"fmt"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Runtime is what running functions need from the program around them.
type Runtime struct {
	// Stop is polled at jumps and calls. While it is set they call Interrupt.
	Stop *atomic.Bool
	// Interrupt panics to end the work, or returns to let it go on.
	Interrupt func()
	// Overflow panics. It is called when one call's recursion needs more than [MaxStack] bytes.
	Overflow func()
	// Panic hears of each panic that leaves the machine, with the innermost calls under way,
	// innermost first. It must panic in turn.
	Panic func(value any, frames []Frame)
}

// A Frame is a call under way.
type Frame struct {
	Source any // as given to [Builder.Finish]
	Pos    int // as given to [Builder.At]
}

const (
	// MaxStack is the most bytes of registers that one call from native code may use.
	MaxStack = 256 << 20

	maxFrames  = 100
	firstStack = 256 // cells
	keptStack  = 1 << 16
)

// A machine runs one call from native code, with all the calls it makes to other closures.
type machine struct {
	runtime *Runtime
	stack   []Cell  // its length is as much as has been used
	limit   uintptr // the address of the end of stack
	ip      *Instr  // the instruction being assisted, for tracebacks
	fp      frame
}

var machines = sync.Pool{New: func() any { return &machine{stack: make([]Cell, 0, firstStack)} }}

// straightLine serves code without jumps, calls or panics.
var straightLine = &Runtime{Stop: new(atomic.Bool)}

// run executes from ip to a halt.
func (m *machine) run(ip *Instr, fp frame) {
	stop := m.runtime.Stop
	for {
		var stopped bool
		ip, fp, stopped = spin(ip, fp, m, stop)
		switch {
		case stopped:
			m.ip, m.fp = ip, fp
			m.runtime.Interrupt()
			continue
		case ip.Op == Math1:
			*fp.f(ip.D) = funcAt[func(float64) float64](ip.P)(*fp.f(ip.A))
		case ip.Op == Math2:
			*fp.f(ip.D) = funcAt[func(x, y float64) float64](ip.P)(*fp.f(ip.A), *fp.f(ip.B))
		case ip.Op == halt:
			return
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
	switch ip.Op {
	case Extern:
		cells := ip.gather(fp)
		ip.site().Do(cells)
		ip.scatter(fp, cells)
	case Call:
		signature, callee := ip.site().Signature, ip.callee(fp)
		if callee == nil {
			panic(errNil)
		}
		if c := signature.closure(callee); c != nil {
			return ip, m.reserve(fp, uintptr(ip.K)+c.function.reach)
		}
		cells := ip.gather(fp)
		signature.CallNative(callee, cells)
		ip.scatter(fp, cells)
	case LoadSmall:
		*fp.u(ip.D) = ip.Kind.load(ip.address(fp))
	case StoreSmall:
		ip.Kind.store(ip.address(fp), *fp.u(ip.D))
	default:
		panic(ip.failure(fp))
	}
	return ip.next(), fp
}

// gather copies a site's arguments to the spare cells after the frame.
func (in *Instr) gather(fp frame) []Cell {
	site := in.site()
	cells := unsafe.Slice(fp.cell(Reg(in.K)), site.width())
	for i, r := range site.Args {
		cells[i].set(fp.cell(r))
	}
	return cells
}

func (in *Instr) scatter(fp frame, cells []Cell) {
	for i, r := range in.site().Results {
		fp.cell(r).set(&cells[i])
	}
}

func (s *Site) width() int { return max(len(s.Args), len(s.Results)) }

func (in *Instr) address(fp frame) unsafe.Pointer {
	if *fp.p(in.A) == nil {
		panic(errNil)
	}
	return unsafe.Add(*fp.p(in.A), in.K)
}

// reserve makes room for size bytes from fp on, and returns where that frame is now.
func (m *machine) reserve(fp frame, size uintptr) frame {
	offset := uintptr(fp.base) - uintptr(frameAt(m.stack).base)
	if offset+size > MaxStack {
		m.runtime.Overflow()
	}
	cells := Reg(offset + size).index()
	if cells > cap(m.stack) {
		m.stack = append(make([]Cell, 0, min(4*cells, Reg(MaxStack).index())), m.stack...)
	}
	m.stack = m.stack[:min(cells+cells/4, cap(m.stack))]
	base := frameAt(m.stack).base
	m.limit = uintptr(base) + uintptr(reg(len(m.stack)))
	return frame{unsafe.Add(base, offset)}
}

// release returns m to the pool, which must not keep the caller's memory alive.
func (m *machine) release() {
	if cap(m.stack) <= keptStack {
		clear(m.stack)
		*m = machine{stack: m.stack[:0]}
		machines.Put(m)
	}
}

// reportPanic is deferred around run.
func (m *machine) reportPanic() {
	if value := recover(); value != nil {
		m.runtime.Panic(value, m.traceback())
	}
}

func (m *machine) traceback() []Frame {
	var frames []Frame
	for ip, fp := m.ip, m.fp; ip != nil && ip.index > 0 && len(frames) < maxFrames; {
		header := (*Instr)(unsafe.Add(unsafe.Pointer(ip), -int(ip.index)*int(unsafe.Sizeof(*ip))))
		frames = append(frames, Frame{(*Function)(header.P).source, int(ip.pos)})
		ip = (*Instr)(*fp.p(0))
		fp.base = unsafe.Add(fp.base, -int(ip.K))
	}
	return frames
}

// A RuntimeError is a panic of the language's own, worded as Go words it.
type RuntimeError string

// Error returns the message.
func (e RuntimeError) Error() string { return "runtime error: " + string(e) }

// RuntimeError makes e a [runtime.Error].
func (e RuntimeError) RuntimeError() {}

const errNil = RuntimeError("invalid memory address or nil pointer dereference")

// Bounds words the failure of a range check, as formats over the value and its limit.
type Bounds struct{ TooLarge, Negative string }

var indexBounds = Bounds{"index out of range [%d] with length %d", "index out of range [%[1]d]"}

// failure returns the panic of an instruction that spin found it could not run.
func (in *Instr) failure(fp frame) RuntimeError {
	switch in.Op {
	case Div, DivU, Rem, RemU:
		return "integer divide by zero"
	case Index, loadWordElem, loadByteElem, storeWordElem, storeByteElem:
		return indexBounds.failure(*fp.u(in.B), *fp.u(in.C), in.Unsigned)
	case Check:
		return (*Bounds)(in.P).failure(*fp.u(in.A), *fp.u(in.B), in.Unsigned)
	}
	return errNil
}

func (b *Bounds) failure(value, limit uint64, unsigned bool) RuntimeError {
	if int64(value) < 0 && !unsigned {
		return RuntimeError(fmt.Sprintf(b.Negative, int64(value), limit))
	}
	return RuntimeError(fmt.Sprintf(b.TooLarge, value, limit))
}
