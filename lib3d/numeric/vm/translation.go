package vm

import (
	"sync"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A function that has a translator counts ticks: its calls, and the turns of its loops. When it has
// had enough it is translated to machine code, which takes over at the next tick, in the same frame.
// From there on every callee is translated at its first call, so the machine's stack is frames of
// spin's and then frames of machine code's, until the first of those returns.

// A Translator makes machine code of functions.
type Translator struct {
	Translate func(*Function) (*Translation, error)
	// Patience is how many ticks a function must have had, for each of its instructions and for some
	// more that stand for the fixed cost of a translation.
	Patience int
}

const fixedCost = 100 // in instructions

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
	translator  *Translator
	ticks       atomic.Int64
	translating sync.Once
	translation atomic.Pointer[Translation]
	refusal     atomic.Pointer[error]
	admission   atomic.Pointer[admission]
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

// translate returns f's machine code, or nil if it cannot have any.
func (f *Function) translate() *Translation {
	if f.translator == nil {
		return nil
	}
	f.translating.Do(func() {
		t, err := f.translator.Translate(f)
		if err != nil {
			f.refusal.Store(&err)
			return
		}
		results := firstRegs(f.registers + f.kept + f.signature.results)[f.registers+f.kept:]
		t.leave = (&Site{Args: results}).Instr(Return)
		f.translation.Store(t)
	})
	return f.translation.Load()
}

// ticked notes some ticks, and returns f's machine code if it has any by now.
func (f *Function) ticked(ticks int) *Translation {
	if t := f.translation.Load(); t != nil || f.translator == nil || f.refusal.Load() != nil {
		return t
	}
	if f.ticks.Add(int64(ticks)) < int64(f.translator.Patience*(f.length+fixedCost)) {
		return nil
	}
	return f.translate()
}

// A meter has spin come back after some ticks, which all count for the function that it is then in.
// It starts with few, since a call from Go may be short and the caller of hot code may soon be hot.
type meter struct{ left, given int }

const (
	mostTicks = 64
	lookCost  = 8 // what coming back takes, in ticks
)

// handOver runs the rest of the innermost call as machine code, if there is some.
func (m *machine) handOver(ip *Instr, fp frame) (*Instr, frame) {
	t := ip.function().ticked(m.meter.given + lookCost)
	if t == nil || t.Entries[ip.index] == 0 {
		given := min(4*m.meter.given+1, mostTicks)
		m.meter = meter{given - 1, given}
		return ip, fp
	}
	m.enter(t, t.Entries[ip.index], ip, fp)
	return &t.leave, m.fp
}

func (m *machine) enter(t *Translation, entry uintptr, ip *Instr, fp frame) {
	m.ip, m.fp, m.translatedFrom = ip, fp, m.depth(fp)
	abi.Enter(t.Start, entry, &m.fp.base, m.limit, m.stop)
	m.translatedFrom, m.meter = 0, meter{}
}

// runWhole is run for a call from Go of a function that has machine code, where each nanosecond counts.
func (m *machine) runWhole(f *Function, t *Translation, fp frame) {
	m.enter(t, t.Entries[1], f.header, fp)
	for i := range f.signature.results {
		m.stack[i].set(m.fp.cell(reg(f.registers + f.kept + i)))
	}
}

// depth is the offset of a frame in the stack, from 1.
func (m *machine) depth(fp frame) uintptr {
	return 1 + uintptr(fp.base) - uintptr(frameAt(m.stack).base)
}

// takeBack makes the frames of machine code that has panicked fit for spin to go on in.
func (m *machine) takeBack() {
	from := m.translatedFrom
	m.translatedFrom, m.meter = 0, meter{}
	for ip, fp := m.ip, m.fp; from != 0 && ip.index > 0 && m.depth(fp) >= from; ip, fp = fp.caller() {
		for _, c := range ip.function().translation.Load().Constants {
			if c.IsPointer {
				*fp.p(c.Reg) = c.P
			} else {
				*fp.u(c.Reg) = c.W
			}
		}
	}
}
