package quad

import (
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/list"
)

// hints are places in narrow parts of the region, for the lines and for the level above them. A part that
// shrinks to nothing, as a ball's sections do, is followed by handing them from one section to the next.
type hints [2][]float64

func (h hints) with(others ...hints) hints {
	for _, other := range others {
		for k, places := range other {
			if len(places) > 0 {
				h[k] = slices.Concat(h[k], places)
			}
		}
	}
	return h
}

func (h hints) any() bool { return len(h[0])+len(h[1]) > 0 }

// A section is what is known of the region on one line or plane.
type section struct {
	// pattern is a hash of how the sides bound it. The integrand is smooth for as long as that stays the same.
	pattern uint64
	empty   bool
	found   hints
}

func (s *section) mix(n uint64) {
	const odd = 0x9e3779b97f4a7c15
	s.pattern = (bits.RotateLeft64(s.pattern+odd, 29) ^ n) * odd
}

// A station is a section at a place on the level above it.
type station struct {
	section
	at      float64
	retried bool
}

// mostStations bounds a survey where rounding makes the pattern flicker, as when two sides coincide.
const mostStations = 3000

// mostPlanes is the number of changes in the first scan of a solid, up to which each is located.
const mostPlanes = 9

func changesIn(stations []station) (n int) {
	for i := 1; i < len(stations); i++ {
		if stations[i].pattern != stations[i-1].pattern {
			n++
		}
	}
	return n
}

// blurred returns a station whose pattern says only whether it is empty.
func (s station) blurred() station {
	s.pattern = 0
	if s.empty {
		s.pattern = 1
	}
	return s
}

// survey returns sections along a level, which are a grain apart wherever their pattern changes.
func (s *sweep) survey(k int, near hints) []station {
	l := &s.levels[k]
	if len(s.sides) == 0 {
		return []station{{at: l.lo}}
	}
	visit := func(at float64, others ...hints) station {
		s.point[k] = at
		return station{section: s.section(k-1, near.with(others...)), at: at}
	}
	var stations []station
	for _, at := range l.withHints(near, k) {
		stations = append(stations, visit(at))
	}
	if k == 2 && changesIn(stations) > mostPlanes {
		// A lumpy solid changes too often to be split at each change, and each is slight. Only its ends are kept.
		plain := visit
		visit = func(at float64, others ...hints) station { return plain(at, others...).blurred() }
		stations = list.Map(stations, station.blurred)
		for _, w := range s.Witnesses {
			l.peaks = append(l.peaks, w[k])
		}
		slices.Sort(l.peaks)
	}
	most := len(stations) + mostStations
	for i := 0; i+1 < len(stations) && len(stations) < most && !s.work.spent(); {
		a, b := stations[i], stations[i+1]
		switch {
		case a.pattern == b.pattern:
			i++
		case b.at-a.at > l.grain:
			stations = slices.Insert(stations, i+1, visit(a.at/2+b.at/2, a.found, b.found))
		// One of the two may have missed a narrow part that the other knows of.
		case a.found.any() && !b.retried:
			stations[i+1] = visit(b.at, a.found, b.found)
			stations[i+1].retried = true
		case b.found.any() && !a.retried:
			stations[i] = visit(a.at, a.found, b.found)
			stations[i].retried = true
			i = max(i-1, 0)
		default:
			i++
		}
	}
	return stations
}

// withHints returns the places to scan on the kth level.
func (l *level) withHints(near hints, k int) []float64 {
	if k >= len(near) || len(near[k]) == 0 {
		return l.scan
	}
	places := slices.Concat(l.scan, near[k])
	slices.Sort(places)
	return slices.Compact(places)
}

// A run is a piece of a level with one pattern, and a section from its middle.
type run struct {
	piece
	section
}

func (l *level) runs(stations []station) []run {
	var runs []run
	lo, first := l.lo, 0
	for i, s := range stations {
		hi := l.hi
		if i+1 < len(stations) {
			if stations[i+1].pattern == s.pattern {
				continue
			}
			hi = s.at/2 + stations[i+1].at/2
		}
		middle := first
		for middle < i && stations[middle].at < lo+(hi-lo)/4 {
			middle++
		}
		runs = append(runs, run{piece{lo, hi}, stations[middle].section})
		lo, first = hi, i+1
	}
	return runs
}

// section looks at the region on the current line, or on the plane of the kth level.
func (s *sweep) section(k int, near hints) section {
	if k == 0 {
		_, found := s.cross(near)
		return found
	}
	l := &s.levels[k]
	whole := section{empty: true}
	var last uint64
	for _, r := range l.runs(s.survey(k, near)) {
		if r.hi-r.lo < 20*l.grain {
			continue // changes that fall together seem to do so in any order
		}
		if r.pattern != last {
			whole.mix(r.pattern)
		}
		last = r.pattern
		whole.empty = whole.empty && r.empty
		if r.hi-r.lo < narrow*l.step {
			whole.found = whole.found.with(r.found, hints{1: {r.lo/2 + r.hi/2}})
		}
	}
	return whole
}

// narrow is the width, in steps of a scan, under which a part may be missed by the next scan.
const narrow = 2.5
