package native

import (
	"math/big"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm"
	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// dropChecks removes the checks of pointers that cannot be nil on any way there, and of assumptions
// that are still trusted. For the start of each block it works out what is in doubt: a set with a bit
// for each register, and then one for each assumption.
func (f *function) dropChecks() {
	doubtful := make([]big.Int, len(f.order)+1)
	doubtful[1].Lsh(big.NewInt(1), uint(f.assumptionBit(len(f.assumptions))))
	doubtful[1].Sub(&doubtful[1], big.NewInt(1))
	var now, edge big.Int
	for news := true; news; {
		news = false
		for _, b := range f.order {
			now.Set(&doubtful[b.rank])
			for i := range b.steps {
				f.traceDoubt(&b.steps[i], &now)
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
		for i, a := range f.assumptions {
			if now.Bit(f.assumptionBit(i)) == 0 {
				b.trusts = append(b.trusts, a)
			}
		}
		b.steps = slices.DeleteFunc(b.steps, func(st step) bool { return f.traceDoubt(&st, &now) })
	}
}

func (f *function) assumptionBit(i int) int { return len(f.halves)/2 + i }

func (v *variable) bit() int { return int(v.home / cellSize) }

// comparedWithNil returns the pointer that a step tests, or nil.
func (st *step) comparedWithNil() *variable {
	if st.literal && st.number == 0 && st.in[0].isPointer {
		return st.in[0].variable
	}
	return nil
}

// traceDoubt takes a set past st, and reports whether st is a needless check.
func (f *function) traceDoubt(st *step, doubtful *big.Int) (needless bool) {
	settle := func(bit int) {
		needless = doubtful.Bit(bit) == 0
		doubtful.SetBit(doubtful, bit, 0)
	}
	switch v := st.comparedWithNil(); {
	case st.do == doGuard && v != nil:
		settle(v.bit())
	case st.do == doAssume:
		settle(f.assumptionBit(int(st.number)))
	case st.do.isCall():
		for i := range f.assumptions {
			doubtful.SetBit(doubtful, f.assumptionBit(i), 1)
		}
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
