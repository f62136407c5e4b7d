package native

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric/vm/native/asm"
)

// Liveness here also says how soon a variable is used, in steps, as in Braun and Hack's "Register
// spilling and live-range splitting". What lies past a call or outside a loop counts as far away.
const (
	pastCall = 1 << 12
	pastLoop = 1 << 16
	farthest = 1 << 28
	never    = math.MaxInt32
)

// maxLive bounds the work on a function that has very many blocks and variables.
const maxLive = 1 << 20

// A use is a live variable, and how far off its next use is.
type use struct {
	*variable
	distance int32
}

// findUses fills in each operand's next use, and drops dead steps.
func (f *function) findUses() {
	f.findLive()
	var s sweeper
	for _, b := range f.order {
		s.sweep(b, true)
	}
}

// findLive fills in each block's live variables.
func (f *function) findLive() {
	for _, b := range f.order {
		b.length, b.live = 0, nil
		for i := range b.steps {
			st := &b.steps[i]
			st.position = b.length
			b.length++
			if st.do.isCall() {
				b.length += pastCall
			}
			for _, operands := range [...][]operand{st.in, st.out} {
				for _, o := range operands {
					o.next = never
				}
			}
		}
	}
	var s sweeper
	for news := true; news; {
		news = false
		total := 0
		for _, b := range slices.Backward(f.order) {
			news = s.sweep(b, false) || news
			total += len(b.live)
		}
		if total > maxLive {
			panic(refusal("it is too large"))
		}
	}
}

// A sweeper goes backwards through blocks. Between them, every variable's next use is never.
type sweeper struct{ touched []*variable }

func (s *sweeper) note(v *variable, position int32) {
	if v.pinned != asm.None {
		return
	}
	if v.next == never {
		s.touched = append(s.touched, v)
	}
	v.next = min(v.next, position, farthest)
}

// sweep reports whether it learnt anything new of the start of b.
func (s *sweeper) sweep(b *block, final bool) bool {
	for to := range b.successors {
		end := b.length
		if to.depth < b.depth {
			end += pastLoop
		}
		for _, u := range to.live {
			s.note(u.variable, end+u.distance)
		}
	}
	for i := len(b.steps) - 1; i >= 0; i-- {
		s.step(&b.steps[i], final)
	}
	count, sum := len(b.live), totalDistance(b.live)
	b.live = b.live[:0]
	for _, v := range s.touched {
		if v.next != never {
			b.live = append(b.live, use{v, v.next})
			v.next = never
		}
	}
	s.touched = s.touched[:0]
	return count != len(b.live) || sum != totalDistance(b.live) // the set only grows, and its distances only shrink
}

func totalDistance(uses []use) (sum int64) {
	for _, u := range uses {
		sum += int64(u.distance)
	}
	return sum
}

func (s *sweeper) step(st *step, final bool) {
	in, isDead := st.in, st.do.isPure() && st.out[0].next == never
	if isDead {
		// The vm may take a frame back after a recovery, and would run the instruction. So even a
		// dead address must not be made of stale parts.
		if st.do != doAddress && st.do != doLoad {
			in = nil
		}
		if final {
			st.do, st.in, st.out = doNothing, in, nil
		}
	}
	for i := len(st.out) - 1; i >= 0; i-- {
		o := &st.out[i]
		o.after, o.next = o.next, never
	}
	for i := range in {
		in[i].after = in[i].next
	}
	position := st.position
	if st.do == doSettle || st.do == doNothing || isDead {
		position += pastCall // which is no reason to have them in registers
	}
	for _, o := range in {
		s.note(o.variable, position)
	}
}
