package native

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// A loop is the blocks that lead back to a header.
type loop struct {
	header  *block
	back    *vm.Instr // a jump to it
	written map[*variable]bool
	calls   bool
	assumes []int32
}

// cutBlocks makes the blocks, and returns them by their first instruction.
func (f *function) cutBlocks() []*block {
	starts := make([]*block, len(f.code)+1)
	startAt := func(i int) *block {
		if starts[i] == nil {
			starts[i] = &block{start: i}
		}
		return starts[i]
	}
	startAt(1).resumable = true
	for i := 1; i < len(f.code); i++ {
		target, isJump := f.code[i].Target()
		if isJump {
			startAt(target).resumable = target <= i && !f.code[i].Cold() || startAt(target).resumable
		}
		if isJump || returns(&f.code[i]) {
			startAt(i + 1)
		}
	}
	f.blocks = []*block{{next: starts[1]}}
	for i := 1; i < len(f.code); i++ {
		if starts[i] != nil {
			f.blocks = append(f.blocks, starts[i])
		}
		b, in := f.blocks[len(f.blocks)-1], &f.code[i]
		b.last = in
		switch target, isJump := in.Target(); {
		case in.Op == vm.Jump:
			b.next = starts[target]
		case isJump:
			b.taken, b.next = starts[target], starts[i+1]
		case !returns(in):
			b.next = starts[i+1]
		}
	}
	return starts
}

func returns(in *vm.Instr) bool { return in.Op == vm.Return || in.Op == vm.ReturnOne }

// rankBlocks puts the blocks that can be reached in reverse postorder.
func (f *function) rankBlocks() {
	f.order = nil
	for _, b := range f.blocks {
		b.rank, b.from = 0, nil
	}
	var visit func(*block)
	visit = func(b *block) {
		b.rank = -1
		for _, to := range [...]*block{b.taken, b.next} {
			if to == nil {
				continue
			}
			to.from = append(to.from, b)
			if to.rank == 0 {
				visit(to)
			}
		}
		f.order = append(f.order, b)
	}
	visit(f.blocks[0])
	slices.Reverse(f.order)
	for i, b := range f.order {
		b.rank = i + 1
	}
	f.blocks = slices.DeleteFunc(f.blocks, func(b *block) bool { return b.rank == 0 })
}

// findLoops gives each block its innermost loop. Every cycle has an edge that does not go up in rank, so
// no header is missed. Which other blocks a loop has matters only to speed, and a goto may blur that.
func (f *function) findLoops() {
	for _, b := range f.order {
		b.loop, b.depth = nil, 0
	}
	for _, header := range f.order {
		l := &loop{header: header}
		for _, from := range header.from {
			if from.rank >= header.rank {
				l.back = from.last
				l.include(header)
				l.include(from)
			}
		}
	}
}

// addPolls starts each loop with one.
func (f *function) addPolls() {
	for _, b := range f.order {
		if b.isHeader() {
			b.steps = slices.Insert(b.steps, 0, step{do: doPoll, source: b.loop.back})
		}
	}
}

func (l *loop) include(b *block) {
	if b.loop == l || b.rank < l.header.rank {
		return
	}
	b.loop = l
	b.depth++
	if l.written == nil {
		l.written = map[*variable]bool{}
	}
	for _, st := range b.steps {
		l.calls = l.calls || st.do.isCall()
		if st.do == doAssume && !slices.Contains(l.assumes, st.number) {
			l.assumes = append(l.assumes, st.number)
		}
		for _, result := range st.out {
			l.written[result.variable] = l.written[result.variable] || st.do != doForget
		}
	}
	for _, from := range b.from {
		if b != l.header {
			l.include(from)
		}
	}
}
