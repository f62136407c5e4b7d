package quad

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric"
)

// wall stands for a side of the box.
const wall = -1

// scalarCost is what one value taken alone counts against the budget, beside one in a batch.
const scalarCost = 3

// A crossing is a place at which a line passes one of the sides.
type crossing struct {
	at      float64
	side    int
	leaving bool
	zero    bool // the side passes through zero, and does not jump or end
}

func (c crossing) sign() float64 {
	if c.leaving {
		return 1
	}
	return -1
}

// lineScratch is the memory that each line reuses.
type lineScratch struct {
	out             [3][]float64
	crossings, ends []crossing
	pieces          []piece
}

// sample returns a function's outputs at places on the current line. They last until the next call.
func (s *sweep) sample(f *numeric.Evaluator, at []float64) *[3][]float64 {
	s.work.spend(len(at))
	for k := range s.line.out {
		s.line.out[k] = slices.Grow(s.line.out[k][:0], len(at))[:len(at)]
	}
	// As a grid of one row, so that terms in the other coordinates are found once.
	if f.Grid(at, s.point[1:2], s.point[2], s.line.out[:]) != nil {
		s.work.left = 0
	}
	return &s.line.out
}

// cross returns the places at which the current line enters and leaves the region, by turns.
func (s *sweep) cross(near hints) (ends []crossing, found section) {
	l := &s.levels[0]
	places, all := l.withHints(near, 0), s.line.crossings[:0]
	failing := 0
	for side, f := range s.sides {
		values, first := s.sample(f, places)[0], len(all)
		all = s.appendCrossings(all, side, places, values)
		own, holds := all[first:], values[0] <= 0
		if !holds && len(own) == 0 {
			return nil, section{pattern: ^uint64(side), empty: true}
		}
		if !holds {
			failing++
		}
		found.mix(uint64(len(own)<<16 + failing))
		for i := 1; i < len(own); i++ {
			if own[i].at-own[i-1].at < narrow*l.step {
				found.found[0] = append(found.found[0], own[i].at/2+own[i-1].at/2)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b crossing) int { return cmp.Compare(a.at, b.at) })
	ends = s.line.ends[:0]
	if failing == 0 {
		ends = append(ends, crossing{at: l.lo, side: wall})
	}
	for _, c := range all {
		before := failing
		failing += int(c.sign())
		if before == 0 || failing == 0 {
			ends = append(ends, c)
			found.mix(uint64(c.side))
		}
	}
	if len(ends)%2 == 1 {
		ends = append(ends, crossing{at: l.hi, side: wall, leaving: true})
	}
	s.line.crossings, s.line.ends = all, ends
	found.empty = len(ends) == 0
	return ends, found
}

// A reading is a side's value at a place on the current line.
type reading struct{ at, value float64 }

func (r reading) holds() bool { return r.value <= 0 }

func (s *sweep) read(side int, at float64) reading {
	s.work.spend(scalarCost)
	return reading{at, s.sides[side].At(at, s.point[1], s.point[2])}
}

func (s *sweep) appendCrossings(all []crossing, side int, places, values []float64) []crossing {
	first := len(all)
	for i := 1; i < len(places); i++ {
		a, b := reading{places[i-1], values[i-1]}, reading{places[i], values[i]}
		if a.holds() != b.holds() {
			all = append(all, s.root(side, a, b))
			continue
		}
		if i+1 == len(places) {
			break
		}
		if c := (reading{places[i+1], values[i+1]}); mayDip(a, b, c) {
			if beyond, ok := s.dip(side, a, b, c); ok {
				all = append(all, s.root(side, a, beyond), s.root(side, beyond, c))
				i++
			}
		}
	}
	slices.SortFunc(all[first:], func(a, b crossing) int { return cmp.Compare(a.at, b.at) })
	return all
}

// mayDip reports whether three readings of one sign turn so near zero that the side may pass it between them.
func mayDip(a, b, c reading) bool {
	low, left, right := math.Abs(b.value), math.Abs(a.value), math.Abs(c.value)
	if !(low < left && low <= right) || c.holds() != b.holds() {
		return false
	}
	steepest := max((left-low)/(b.at-a.at), (right-low)/(c.at-b.at))
	return low < 1.5*steepest*max(b.at-a.at, c.at-b.at)
}

// dip closes in on a turn by golden section, and returns a reading of the other sign if it meets one.
func (s *sweep) dip(side int, a, b, c reading) (reading, bool) {
	const golden = 0.382
	for c.at-a.at > 4*s.levels[0].grain && mayDip(a, b, c) {
		if c.at-b.at > b.at-a.at {
			next := s.read(side, b.at+golden*(c.at-b.at))
			switch {
			case next.holds() != b.holds():
				return next, true
			case math.Abs(next.value) < math.Abs(b.value):
				a, b = b, next
			default:
				c = next
			}
			continue
		}
		next := s.read(side, b.at-golden*(b.at-a.at))
		switch {
		case next.holds() != b.holds():
			return next, true
		case math.Abs(next.value) <= math.Abs(b.value):
			b, c = next, b
		default:
			a = next
		}
	}
	return b, false
}

// root finds where a side changes between two readings, by the Illinois method, and by bisection where that is slow.
// It returns a place at which the side holds.
func (s *sweep) root(side int, a, b reading) crossing {
	c := crossing{side: side, leaving: a.holds()}
	in, out := a, b
	if !c.leaving {
		in, out = b, a
	}
	l := &s.levels[0]
	grain := max(l.rootGrain(), 4e-16*max(math.Abs(a.at), math.Abs(b.at)))
	rise, below, above := out.value-in.value, in.value, out.value
	for round, lastHeld := 0, false; math.Abs(out.at-in.at) > 2*grain; round++ {
		share := below / (below - above)
		if !(share >= 0 && share <= 1) || round >= 10 && round%3 != 0 || in.value == -out.value {
			share = 0.5
		}
		least := grain / math.Abs(out.at-in.at)
		next := s.read(side, in.at+(out.at-in.at)*min(max(share, least), 1-least))
		stalled := round > 0 && next.holds() == lastHeld
		lastHeld = next.holds()
		if lastHeld {
			in, below = next, next.value
		} else {
			out, above = next, next.value
		}
		if stalled && lastHeld {
			above /= 2
		} else if stalled {
			below /= 2
		}
	}
	c.at = in.at
	c.zero = out.value-in.value <= 0.01*rise || math.Abs(b.at-a.at) < 1e-3*l.step && out.value-in.value <= rise
	return c
}

// turns returns the most times that a side turns or changes along some lines, which says how finely to scan.
func (s *sweep) turns(axis int) (most int) {
	const samples = 761
	values := make([]float64, samples)
	for line := range 1 + 6*(s.Dimensions-1) {
		var p Point
		for k := range s.Dimensions {
			_, share := math.Modf(0.5 + float64(line+1)*[...]float64{0.8192, 0.671, 0.5497}[k])
			p[k] = s.Min[k] + share*(s.Max[k]-s.Min[k])
		}
		for _, f := range s.sides {
			for i := range values {
				p[axis] = s.Min[axis] + (s.Max[axis]-s.Min[axis])*(float64(i)+0.5)/samples
				values[i] = f.At(p[0], p[1], p[2])
			}
			most = max(most, countTurns(values))
		}
	}
	return most
}

func countTurns(values []float64) (turns int) {
	last := 0.0
	for i := 1; i < len(values); i++ {
		rise := values[i] - values[i-1]
		if math.IsNaN(values[i]) != math.IsNaN(values[i-1]) {
			turns++
		}
		if math.Abs(rise) > 1e-9*math.Abs(values[i])+1e-13 {
			if rise*last < 0 {
				turns++
			}
			last = rise
		}
	}
	return turns
}
