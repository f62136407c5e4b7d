package vm

import (
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A Linkage tells machine code where the machine keeps things, and what it may call.
type Linkage struct {
	// These lead from the machine's innermost frame pointer, which [abi.Enter] is given, to the machine,
	// its current instruction, its deferrer, the end of its stack and the distance to its shelf.
	FrameToMachine, FrameToInstr, FrameToDeferrer, FrameToLimit, FrameToShelf int32
	// A closure has a Function and Bindings. A function has an Admission, or nil, and that has a Stop
	// flag, the Reach of a call and the Code for one.
	Function, Bindings, Admission, Stop, Reach, Code int32
	// A function also has the stop flag that it was last Admitted under, and any Inner shortcut.
	Admitted, Inner int32

	// The helpers are func values that take the machine, an instruction and its frame.

	// Fail panics as the instruction would. It reads the numbers that the message quotes.
	Fail unsafe.Pointer
	// Pause yields to the scheduler and takes any interrupt.
	Pause unsafe.Pointer
	// Step runs an instruction that neither jumps nor calls a closure.
	Step unsafe.Pointer
	// Abandon has spin go on from the instruction, once the code has returned from [abi.Enter].
	Abandon unsafe.Pointer
	// HandBack is Abandon for code that has not guessed wrong, and is kept.
	HandBack unsafe.Pointer
	// Prepare readies a call, which may move the stack, and returns the closure and its code. Or it
	// makes the call, and returns nil.
	Prepare unsafe.Pointer
}

// Links returns the linkage.
func Links() *Linkage {
	var (
		m machine
		f Function
		a admission
	)
	frame := int32(unsafe.Offsetof(m.fp))
	return &Linkage{
		FrameToMachine:  -frame,
		FrameToInstr:    int32(unsafe.Offsetof(m.ip)) - frame,
		FrameToDeferrer: int32(unsafe.Offsetof(m.deferrer)) - frame,
		FrameToLimit:    int32(unsafe.Offsetof(m.limit)) - frame,
		FrameToShelf:    int32(unsafe.Offsetof(m.toShelf)) - frame,

		Function:  int32(unsafe.Offsetof(Closure{}.function)),
		Bindings:  int32(reg(1)),
		Admission: int32(unsafe.Offsetof(f.tiering) + unsafe.Offsetof(f.tiering.admission)),
		Admitted:  int32(unsafe.Offsetof(f.admitted)),
		Inner:     int32(unsafe.Offsetof(f.tiering) + unsafe.Offsetof(f.tiering.innerShortcut)),
		Stop:      int32(unsafe.Offsetof(a.stop)),
		Reach:     int32(unsafe.Offsetof(a.reach)),
		Code:      int32(unsafe.Offsetof(a.code)),

		Fail:     abi.FuncPointer((*machine).helpFail),
		Pause:    abi.FuncPointer((*machine).helpPause),
		Step:     abi.FuncPointer((*machine).helpStep),
		Abandon:  abi.FuncPointer((*machine).helpAbandon),
		HandBack: abi.FuncPointer((*machine).helpHandBack),
		Prepare:  abi.FuncPointer((*machine).helpPrepare),
	}
}

func (m *machine) helpFail(ip *Instr, fp frame) {
	m.ip, m.fp = ip, fp
	panic(ip.failure(fp))
}

// helpPause yields as any function that calls another does, when it checks its stack.
func (m *machine) helpPause(ip *Instr, fp frame) {
	m.ip, m.fp = ip, fp
	m.poll()
	m.sweepEachCycle()
}

func (m *machine) helpStep(ip *Instr, fp frame) {
	m.ip, m.fp = ip, fp
	if ip.Site() == nil && ip.Op != Deferrer && ip.Op != Shelve {
		code := &[2]Instr{*ip, {Op: halt}}
		if next, _, _ := spin(&code[0], fp, m); next.Op == halt {
			return
		}
	}
	m.assist(ip, fp)
}

func (m *machine) helpAbandon(ip *Instr, fp frame) {
	ip.function().abandon()
	m.helpHandBack(ip, fp)
}

func (m *machine) helpHandBack(ip *Instr, fp frame) {
	m.ip, m.fp = ip, fp
	m.takeBack()
}

func (m *machine) helpPrepare(ip *Instr, fp frame) (*Closure, uintptr) {
	m.ip, m.fp = ip, fp
	m.sweepEachCycle()
	site, value := ip.site(), ip.callee(fp)
	c, stopped := ClosureOf(value), *m.stop
	var t *Translation
	if c != nil && !(stopped && site.Deferred) {
		t = c.function.translate()
	}
	if t == nil {
		m.callGo(value, fp, site)
		return nil, 0
	}
	if stopped {
		m.owner.Interrupt()
	}
	f := c.function
	m.admit(f)
	m.fp = m.reserve(fp, uintptr(ip.K)+f.reach)
	if a := f.admission.Load(); a == nil || a.stop != m.stop || a.code != t.Call {
		f.admission.Store(&admission{m.stop, f.reach, t.Call})
	}
	return c, t.Call
}
