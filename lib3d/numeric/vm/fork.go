package vm

import (
	"slices"
	"unsafe"
)

// A path is one way through a function while it is traced.
type path struct {
	ip   *Instr
	laps int // the jumps back that it has made
	regs symbols
	// results is set once it has returned.
	results symbols
}

// behind reports whether p may yet come to where q is.
func (p *path) behind(q *path) bool {
	return p.laps < q.laps || p.laps == q.laps && uintptr(unsafe.Pointer(p.ip)) < uintptr(unsafe.Pointer(q.ip))
}

func (p *path) jump(to *Instr) {
	if uintptr(unsafe.Pointer(to)) <= uintptr(unsafe.Pointer(p.ip)) {
		p.laps++
	}
	p.ip = to
}

// mixed is the pointer in a register that two paths have left with different ones. Such a register is usually dead.
var mixed = unsafe.Pointer(new(byte))

// fork follows both ways from a branch, and leaves p where they meet again, with a choice in each register that differs.
// So branches in a row cost no more than their sum. Ways that never meet are followed to their ends.
func (t *tracer) fork(p *path, condition Reg, ifTrue, ifFalse *Instr) {
	t.open++
	require(t.open <= maxTraceForks)
	mayWrite, fresh := t.mayWrite, t.fresh
	t.mayWrite, t.fresh = false, map[unsafe.Pointer]bool{}
	other := &path{ip: p.ip, laps: p.laps, regs: slices.Clone(p.regs)}
	p.jump(ifTrue)
	other.jump(ifFalse)
	for t.joins && p.results == nil && other.results == nil && (p.behind(other) || other.behind(p)) {
		if p.behind(other) {
			t.advance(p)
		} else {
			t.advance(other)
		}
	}
	if t.joins && p.results == nil && other.results == nil {
		t.choose(condition, p.regs, other.regs)
		t.open--
	} else {
		t.choose(condition, t.finish(p), t.finish(other))
	}
	t.mayWrite, t.fresh = mayWrite, fresh
}

// choose sets each of a to itself where a condition holds, and to that of b elsewhere.
func (t *tracer) choose(condition Reg, a, b symbols) {
	for i, other := range b {
		switch {
		case a[i] == other || other == symbol{}:
		case a[i] == symbol{}:
			a[i] = other
		default:
			if a[i].pointer != other.pointer {
				a[i].pointer = mixed
			}
			if a[i].word != other.word {
				a[i].word = t.Add(Instr{Op: Select, A: a[i].word, B: other.word, C: condition})
			}
		}
	}
}
