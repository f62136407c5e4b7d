package vm

import "unsafe"

// A panic is a Go panic only as far as the machine that it arose in. The machine then takes it through
// its own frames, whose owners extend the trace and run the deferred calls. If one recovers, the
// machine returns from that frame and runs on. So no code needs a landing place.

// execute runs f, whose frame is ready.
func (m *machine) execute(f *Function) {
	m.ip, m.meter = nil, meter{left: -f.callWork()}
	m.admit(f)
	thrown := m.try(f, f.header.next(), frameAt(m.stack[f.signature.results:]))
	if thrown != nil {
		m.handle(thrown)
	}
}

// handle runs on after each recovery. It panics again only with try over, which keeps deep unwinding linear.
func (m *machine) handle(thrown any) {
	for thrown != nil {
		for thrown != nil && m.inCall() {
			thrown = m.leave(thrown)
		}
		if thrown != nil {
			m.owner.Rethrow(thrown)
		}
		m.takeBack()
		thrown = m.try(nil, m.ip.next(), m.fp)
	}
}

// try runs from ip, which is the start of f unless that is nil, and returns what it panicked with.
func (m *machine) try(f *Function, ip *Instr, fp frame) (thrown any) {
	returned := false
	defer func() {
		if returned { // recover is dear beside a small function
			return
		}
		thrown = recover()
		if thrown == nil {
			m.exit()
		}
	}()
	if t := f.translated(); t != nil {
		thrown = m.runWhole(f, t, fp)
	} else {
		thrown = m.run(ip, fp)
	}
	returned = true
	return thrown
}

// exit leaves every call while Go ends the goroutine, which no recovery stops.
func (m *machine) exit() {
	var thrown any
	for m.inCall() {
		thrown = m.leave(thrown)
	}
	if thrown != nil {
		panic(thrown)
	}
}

// inCall reports whether m.ip is in a function, and not back at the call from Go.
func (m *machine) inCall() bool { return m.ip != nil && m.ip.index > 0 }

// leave takes a panic out of the innermost frame, and moves m to the instruction that called it.
func (m *machine) leave(thrown any) any {
	f, pos := m.ip.function(), m.ip.pos
	kept := f.keptIn(m.fp)
	var results []Cell
	if f.kept > 0 {
		results = make([]Cell, f.signature.results)
		from := m.cellOf(m.fp)
		m.clearShelf(from, from+f.registers) // a deferred call may hold on to what was kept
	}
	for owner, pos := range f.callsAt(pos) {
		thrown = owner.Leave(thrown, pos, kept, results)
	}
	m.ip, m.fp = m.fp.caller()
	if thrown == nil && results != nil {
		m.ip.site().scatter(m.fp, results)
	}
	return thrown
}

func (f *Function) keptIn(fp frame) []Cell { return unsafe.Slice(fp.cell(reg(f.registers)), f.kept) }

func (f frame) caller() (*Instr, frame) {
	call := (*Instr)(*f.p(0))
	return call, frame{unsafe.Add(f.base, -int(call.K))}
}

// function returns the function that in belongs to.
func (in *Instr) function() *Function {
	header := (*Instr)(unsafe.Add(unsafe.Pointer(in), -int(in.index)*int(unsafe.Sizeof(*in))))
	return (*Function)(header.P)
}

// deferrerFor returns the deferrer of the call from Go, if only wrappers have been called since,
// but for the given number of innermost calls.
func (m *machine) deferrerFor(innermost int) unsafe.Pointer {
	for ip, fp := m.ip, m.fp; m.deferrer != nil && ip.index > 0; ip, fp = fp.caller() {
		for owner := range ip.function().callsAt(ip.pos) {
			if innermost <= 0 && !owner.IsWrapper() {
				return nil
			}
			innermost--
		}
	}
	return m.deferrer
}
