package native

import (
	"math/big"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// dropNilChecks removes the guards of pointers that cannot be nil on any way there. It works out,
// for the start of each block, the set of those that may be, with a bit for each register.
func (f *function) dropNilChecks() {
	doubtful := make([]big.Int, len(f.order)+1)
	doubtful[1].Lsh(big.NewInt(1), uint(len(f.halves)/2))
	doubtful[1].Sub(&doubtful[1], big.NewInt(1))
	var now, edge big.Int
	for news := true; news; {
		news = false
		for _, b := range f.order {
			now.Set(&doubtful[b.rank])
			for i := range b.steps {
				b.steps[i].traceNil(&now)
			}
			for to := range b.successors {
				edge.Set(&now)
				if v := b.provenOnWayTo(to); v != nil {
					edge.SetBit(&edge, v.bit(), 0)
				}
				edge.Or(&edge, &doubtful[to.rank])
				news = news || edge.Cmp(&doubtful[to.rank]) != 0
				doubtful[to.rank].Set(&edge)
			}
		}
	}
	for _, b := range f.order {
		now.Set(&doubtful[b.rank])
		b.steps = slices.DeleteFunc(b.steps, func(st step) bool { return st.traceNil(&now) })
	}
}

func (v *variable) bit() int { return int(v.home / cellSize) }

// comparedWithNil returns the pointer that a step tests, or nil.
func (st *step) comparedWithNil() *variable {
	if st.literal && st.number == 0 && st.in[0].isPointer {
		return st.in[0].variable
	}
	return nil
}

// traceNil takes a set of doubtful pointers past st, and reports whether st is a needless guard.
func (st *step) traceNil(doubtful *big.Int) (needless bool) {
	if v := st.comparedWithNil(); v != nil && st.do == doGuard {
		needless = doubtful.Bit(v.bit()) == 0
		doubtful.SetBit(doubtful, v.bit(), 0)
	}
	for _, result := range st.out {
		if !result.isPointer {
			continue
		}
		doubt := uint(1)
		switch {
		case st.do == doAddress && st.source.Op != vm.Advance:
			doubt = 0
		case st.do == doMove && st.in[0].isPointer:
			doubt = doubtful.Bit(st.in[0].bit())
		}
		doubtful.SetBit(doubtful, result.bit(), doubt)
	}
	return needless
}

// provenOnWayTo returns the pointer that b's branch has found not to be nil, if any.
func (b *block) provenOnWayTo(to *block) *variable {
	if b.taken == nil || b.taken == b.next {
		return nil
	}
	branch := &b.steps[len(b.steps)-1]
	if (branch.cond == asm.NotEqual) != (to == b.taken) {
		return nil
	}
	return branch.comparedWithNil()
}
