package vm

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A function that has a translator counts its work, at calls and at the turns of loops. When it has
// done enough it is translated to machine code, which takes over at the next such place, in the same frame.
// From there on every callee is translated at its first call, so the machine's stack is frames of
// spin's and then frames of machine code's, until the first of those returns.
// Machine code may rely on a guess. If that proves wrong, spin takes all its frames back.

// A Translator makes machine code of functions.
type Translator struct {
	// Translate is told how many earlier translations have had to be abandoned.
	Translate func(f *Function, abandoned int) (*Translation, error)
	// Shorten returns the zero Shortcut if f can have none.
	Shorten func(f *Function, abandoned int) Shortcut
	// Slow, unless nil, hears now and then of a hot function that is still at work after Translate failed.
	Slow func(f *Function, why error)
	// Patience is how many instructions a function must have run, for each that it has and for some
	// more that stand for the fixed cost of a translation.
	Patience int
}

const fixedCost = 30 // in instructions

// A Translation is a function's machine code. Its fields are addresses.
type Translation struct {
	// Start is for [abi.Enter], with one of Entries: by instruction, where to take a call over, or 0.
	// The results are left after the frame, at [Function.FrameSize].
	Start   uintptr
	Entries []uintptr
	// Call is for other machine code.
	Call uintptr
	// Constants lists what the code does not bother to keep in the frame.
	Constants []Constant
	// Kept holds the memory that the code needs.
	Kept any

	leave Instr // returns those results
}

// A Constant is half a register that always has one value.
type Constant struct {
	Reg       Reg
	IsPointer bool
	Cell
}

// tiering is the part of a Function that concerns machine code.
type tiering struct {
	translator    *Translator
	work          atomic.Int64
	translation   atomic.Pointer[Translation]
	refusal       atomic.Pointer[error]
	admission     atomic.Pointer[admission]
	shortcut      atomic.Pointer[Shortcut] // once it has been sought
	innerShortcut atomic.Uintptr

	translating sync.Mutex
	abandoned   []*Translation // which other goroutines may still be running
	constants   []Constant     // of any of them
}

// An admission tells machine code all that it needs to call a function, in one load.
type admission struct {
	stop        *bool // under which the function was admitted
	reach, code uintptr
}

// Translated reports whether f has machine code, and why not if that has been tried.
func (f *Function) Translated() (bool, error) {
	if refusal := f.refusal.Load(); refusal != nil {
		return false, *refusal
	}
	return f.translation.Load() != nil, nil
}

// translated returns the machine code of f, which may be nil, if it has some.
func (f *Function) translated() *Translation {
	if f == nil {
		return nil
	}
	return f.translation.Load()
}

// translate returns f's machine code, or nil if it cannot have any.
func (f *Function) translate() *Translation {
	if t := f.translation.Load(); t != nil || f.translator == nil {
		return t
	}
	f.translating.Lock()
	defer f.translating.Unlock()
	if t := f.translation.Load(); t != nil || f.refusal.Load() != nil {
		return t
	}
	t, err := f.translator.Translate(f, len(f.abandoned))
	if err != nil {
		f.refusal.Store(&err)
		return nil
	}
	results := firstRegs(f.registers + f.kept + f.signature.results)[f.registers+f.kept:]
	t.leave = (&Site{Args: results}).Instr(Return)
	if len(f.abandoned) == 0 {
		f.constants = t.Constants
	}
	f.translation.Store(t)
	return t
}

// abandon gives up machine code that has guessed wrong. If f stays hot it is translated again.
func (f *Function) abandon() {
	f.translating.Lock()
	defer f.translating.Unlock()
	if t := f.translation.Swap(nil); t != nil {
		f.abandoned = append(f.abandoned, t)
	}
	f.admission.Store(nil)
	f.setShortcut(nil)
	f.work.Store(0)
}

// worked notes some work, and returns f's machine code if it has any by now.
func (f *Function) worked(work int) *Translation {
	if t := f.translation.Load(); t != nil || f.translator == nil {
		return t
	}
	if why := f.refusal.Load(); why != nil {
		if f.translator.Slow != nil {
			f.translator.Slow(f, *why)
		}
		return nil
	}
	if f.work.Add(int64(work)) < int64(f.translator.Patience*instrWork)*int64(f.length+fixedCost) {
		return nil
	}
	return f.translate()
}

// A meter has spin come back after some work, which all counts for the function that it is then in.
// It starts with little, since a call from Go may be short and the caller of hot code may soon be hot.
// Work is in bytes of instructions, so that a jump back need only add its distance.
type meter struct{ left, given int }

const (
	instrWork = int(unsafe.Sizeof(Instr{}))
	lookWork  = 32 * instrWork // of coming back
	mostWork  = 1024 * instrWork
)

// callWork takes it that a call runs about half the code.
func (f *Function) callWork() int { return (8 + f.length/2) * instrWork }

// handOver runs the rest of the innermost call as machine code, if there is some.
func (m *machine) handOver(ip *Instr, fp frame) (*Instr, frame) {
	t := ip.function().worked(m.meter.given - m.meter.left + lookWork)
	if t == nil || t.Entries[ip.index] == 0 {
		given := min(8*m.meter.given+instrWork, mostWork)
		m.meter = meter{given, given}
		return ip, fp
	}
	if !m.enter(t, t.Entries[ip.index], ip, fp) {
		return m.ip, m.fp
	}
	return &t.leave, m.fp
}

// enter reports whether the call returned. If not, spin must go on from m.ip.
func (m *machine) enter(t *Translation, entry uintptr, ip *Instr, fp frame) (returned bool) {
	m.ip, m.fp, m.translatedFrom = ip, fp, m.depth(fp)
	abi.Enter(t.Start, entry, &m.fp.base, m.limit, m.stop)
	returned = m.translatedFrom != 0
	m.translatedFrom, m.meter = 0, meter{}
	return returned
}

// runWhole is run for a call from Go of a function that has machine code, where each nanosecond counts.
func (m *machine) runWhole(f *Function, t *Translation, fp frame) (thrown any) {
	if !m.enter(t, t.Entries[1], f.header, fp) {
		return m.run(m.ip, m.fp)
	}
	for i := range f.signature.results {
		m.stack[i].set(m.fp.cell(reg(f.registers + f.kept + i)))
	}
	return nil
}

// depth is the offset of a frame in the stack, from 1.
func (m *machine) depth(fp frame) uintptr {
	return 1 + uintptr(fp.base) - uintptr(frameAt(m.stack).base)
}

// takeBack makes the frames of machine code that has panicked, or given up, fit for spin to go on in.
func (m *machine) takeBack() {
	from := m.translatedFrom
	m.translatedFrom, m.meter = 0, meter{}
	for ip, fp := m.ip, m.fp; from != 0 && ip.index > 0 && m.depth(fp) >= from; ip, fp = fp.caller() {
		for _, c := range ip.function().constants {
			if c.IsPointer {
				*fp.p(c.Reg) = c.P
			} else {
				*fp.u(c.Reg) = c.W
			}
		}
	}
}
