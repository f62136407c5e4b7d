package quad

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A sweep fills a region with lines along its first axis. Its levels are the axes, outwards from those lines.
type sweep struct {
	Region
	first   int // the axis that is now the first
	work    *budget
	levels  []level
	sides   []*numeric.Evaluator
	density *numeric.Evaluator
	ridges  *search // for the peaks on each line, if those of the whole region cannot be listed
	vain    int     // counts the lines on which bounds were too loose to show anything, as are those of sin² + cos² − 1
	blind   bool    // bounds show a ridge that is too thin for any value to have met it
	// along gives the integrand of the outer levels, from the ends of the region on the current line.
	along func(ends []crossing) Estimate

	point Point // the outer levels set their coordinates here
	line  lineScratch
}

// A level is one of the nested integrals.
type level struct {
	*integrator
	lo, hi float64
	step   float64   // between the places that are scanned
	scan   []float64 // ascending
	peaks  []float64 // at which pieces are split
	grain  float64   // to which a change of pattern is located
}

// The shares of a range to which the ends of a region are found.
const (
	fineGrain   = 1e-14
	coarseGrain = 1e-7
)

// scanned is the least number of steps in which a line is searched, by the region's dimensions.
var scanned = [...]int{1: 2039, 2: 127, 3: 23}

// turned returns a region and a density with their axes renumbered, so that the given one comes first.
func turned(r Region, density *numeric.Func, first int) (Region, *numeric.Func) {
	if first == 0 {
		return r, density
	}
	names := []string{"p", "q", "s"}[:r.Dimensions]
	back := numeric.Combine(names, nil, slices.Concat(names[r.Dimensions-first:], names[:r.Dimensions-first])...)
	turn := func(p Point) Point { return r.turn(p, first) }
	out := Region{Dimensions: r.Dimensions, Min: turn(r.Min), Max: turn(r.Max), Witnesses: list.Map(r.Witnesses, turn)}
	out.Sides = list.Map(r.Sides, func(side *numeric.Func) *numeric.Func { return side.Of(back) })
	return out, density.Of(back)
}

func (r Region) turn(p Point, first int) (out Point) {
	for k := range r.Dimensions {
		out[k] = p[(first+k)%r.Dimensions]
	}
	return out
}

// newSweep returns the sweep whose lines run along an axis.
func newSweep(ctx context.Context, r Region, axis int, density *numeric.Func, onBoundary bool) *sweep {
	r, density = turned(r, density, axis)
	s := &sweep{Region: r, first: axis, work: newBudget(ctx, r.Dimensions, density), density: density.Evaluator()}
	for _, side := range r.Sides {
		s.sides = append(s.sides, side.Evaluator())
	}
	if r.Dimensions < 3 {
		s.work.hurryAt, s.work.haste = s.work.left*15/16, 20
	}
	if r.Dimensions == 2 && len(r.Sides) > 0 {
		s.work.haste = coarseAim / fineAim / 4
	}
	peaks, inSides := s.findPeaks(density, onBoundary)
	aim, depth, grain := fineAim, deepestNested, fineGrain
	switch r.Dimensions {
	case 1:
		depth = deepest
	case 3:
		aim, grain = coarseAim, coarseGrain
	}
	for k := range r.Dimensions {
		l := level{lo: r.Min[k], hi: r.Max[k]}
		l.integrator = newIntegrator(s.work, aim/math.Pow(4, float64(r.Dimensions-1-k)), depth)
		l.grain = max(grain*(l.hi-l.lo), 1e-15*max(-l.lo, l.hi))
		if len(r.Sides) > 0 || s.ridges != nil {
			l.span = l.hi - l.lo
		}
		l.peaks = slices.Sorted(slices.Values(slices.Concat(peaks[k], inSides[k])))
		s.planScan(&l, k, inSides[k])
		s.levels = append(s.levels, l)
	}
	return s
}

// planScan chooses the places at which a level looks for the region. None is a round number, on which a side may lie.
func (s *sweep) planScan(l *level, axis int, peaks []float64) {
	steps := max(scanned[s.Dimensions], 6*s.turns(axis))
	l.step = (l.hi - l.lo) / float64(steps)
	edge := max(1e-12*(l.hi-l.lo), l.grain)
	l.scan = []float64{l.lo + edge, l.hi - edge}
	for i := range steps {
		l.scan = append(l.scan, l.lo+(float64(i)+0.4817)*l.step)
	}
	for _, w := range s.Witnesses {
		l.scan = append(l.scan, min(max(w[axis], l.lo+edge), l.hi-edge))
	}
	l.scan = append(l.scan, peaks...)
	slices.Sort(l.scan)
	l.scan = slices.Compact(l.scan)
}

func (s *sweep) run() (Estimate, error) {
	e := s.integrate(s.Dimensions-1, hints{})
	if s.Dimensions == 3 && e.Error > 4*coarseAim*e.Size && !s.work.spent() {
		// Where the integrand is infinite on the boundary, much of the integral lies within a grain of it.
		for k := range s.levels {
			l := &s.levels[k]
			l.grain = max(l.grain*fineGrain/coarseGrain, 1e-15*max(-l.lo, l.hi))
		}
		e = s.integrate(s.Dimensions-1, hints{})
	}
	if s.work.spent() || s.blind && e.Size == 0 {
		e.Error = math.Inf(1)
	}
	err := cmp.Or(s.work.ctx.Err(), s.density.Err())
	for _, side := range s.sides {
		err = cmp.Or(err, side.Err())
	}
	if e.Where != nil {
		e.Where = new(s.turn(*e.Where, s.Dimensions-s.first))
	}
	return e.settled(), err
}

// integrate takes the integral of a level and those within it, at the coordinates that the outer levels have set.
func (s *sweep) integrate(k int, near hints) Estimate {
	if k == 0 {
		ends, _ := s.cross(near)
		return s.along(ends)
	}
	l := &s.levels[k]
	stations := s.survey(k, near)
	var pieces []piece
	for _, run := range l.runs(stations) {
		if !run.empty {
			pieces = l.appendSplit(pieces, run.piece)
		}
	}
	e := l.over(pieces, l.nested(s.levels[k-1].integrator, func(x float64) Estimate {
		if s.work.spent() {
			return Estimate{}
		}
		i, _ := slices.BinarySearchFunc(stations, x, func(s station, x float64) int { return cmp.Compare(s.at, x) })
		s.point[k] = x
		return s.integrate(k-1, near.with(stations[max(i-1, 0)].found, stations[min(i, len(stations)-1)].found))
	}))
	e.Error += l.nearEnds(l.grain)
	e.Cut = e.Cut || slices.ContainsFunc(stations, func(s station) bool { return s.empty })
	return e
}

// rootGrain is how nearly the ends of the region are found on a line.
func (l *level) rootGrain() float64 { return 1e-16 * (l.hi - l.lo) }

// nearEnds returns how much of the last integral lay within some distance, by which they may be off, of the ends of its pieces.
func (l *level) nearEnds(distance float64) (size float64) {
	for i := range l.panels {
		p := &l.panels[i]
		lo, _ := p.at(p.from)
		hi, _ := p.at(p.to)
		if hi > lo && (p.from == 0 && p.lo != l.lo || p.to == 1 && p.hi != l.hi) {
			size += p.sum.Size * min(1, distance/(hi-lo))
		}
	}
	return size
}

// appendSplit appends the parts of a piece between the level's peaks.
func (l *level) appendSplit(pieces []piece, p piece) []piece {
	for _, peak := range l.peaks {
		// A pole at an end is found a little off it, and a cut there would put it just outside the next piece.
		if min(peak-p.lo, p.hi-peak) > 1e-9*(l.hi-l.lo) {
			pieces = append(pieces, piece{p.lo, peak})
			p.lo = peak
		}
	}
	return append(pieces, p)
}

// inside integrates the density between the region's ends on the current line.
func (s *sweep) inside(ends []crossing) Estimate {
	l := &s.levels[0]
	s.line.pieces = s.line.pieces[:0]
	for pair := range slices.Chunk(ends, 2) {
		p := piece{pair[0].at, pair[1].at}
		if s.ridges != nil {
			l.peaks = s.peaksOn(p)
		}
		s.line.pieces = l.appendSplit(s.line.pieces, p)
	}
	e := l.over(s.line.pieces, s.densities)
	e.Error += l.nearEnds(l.rootGrain())
	e.Cut = slices.ContainsFunc(ends, func(c crossing) bool { return c.side != wall })
	return e
}

func (s *sweep) densities(at []float64, out []Estimate) {
	values := s.sample(s.density, at)
	for i, x := range at {
		if !out[i].set(values[0][i], values[1][i], values[2][i]) {
			out[i].Where = new(s.point)
			out[i].Where[0] = x
		}
	}
}

// atEnds sums the density at the region's ends on the current line.
func (s *sweep) atEnds(ends []crossing, weight func(crossing) float64) Estimate {
	sum, p := Estimate{Cut: true}, s.point
	for _, c := range ends {
		if w := weight(c); w != 0 {
			s.work.spend(scalarCost)
			p[0] = c.at
			value := valueAt(p, s.density.AllAt(p[0], p[1], p[2]))
			sum.Add(&value, w)
		}
	}
	return sum
}
