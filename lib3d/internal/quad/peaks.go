package quad

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A cell is a box in which a function is known to depart from a plane by no more than spread.
type cell struct {
	box    numeric.Box
	depth  int
	axis   int // across which it is best halved
	spread float64
}

func (c cell) middle() Point { return Point{c.box[0].Middle(), c.box[1].Middle(), c.box[2].Middle()} }

func (c cell) halves(axis int) [2]cell {
	c.depth++
	halves, side := [2]cell{c, c}, c.box[axis]
	halves[0].box[axis] = interval.Of(side.Lo, side.Middle())
	halves[1].box[axis] = interval.Of(side.Middle(), side.Hi)
	return halves
}

// cells is a heap with the widest spread first.
type cells []cell

func (c cells) Len() int           { return len(c) }
func (c cells) Less(i, j int) bool { return c[i].spread > c[j].spread }
func (c cells) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *cells) Push(x any)        { *c = append(*c, x.(cell)) }
func (c *cells) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

// A search finds features of a function that are so narrow that every node of a rule might miss them.
// It halves whichever cell the function may bend most in, so that small cells gather round such features.
type search struct {
	Region
	values   *numeric.Evaluator
	bounder  *numeric.Bounder // or nil
	sides    []*numeric.Bounder
	guards   []*numeric.Evaluator
	work     *budget
	faintest float64 // the height under which nothing matters
	height   float64 // the largest magnitude that has been met

	// onBoundary says that only what lies on the region's boundary matters.
	onBoundary bool

	open           cells
	endless, small []cell
}

// An effort is the number of cells that a search halves: least always, and up to most while one may hide a tall feature.
type effort struct{ least, most int }

var (
	inRegion = [...]effort{1: {700, 48_000}, 2: {700, 12_000}, 3: {700, 12_000}}
	onLine   = effort{0, 2000}
	inSide   = effort{300, 300}
)

// boundCost is what bounds over one cell count against the budget.
const boundCost = 20

func newSearch(r Region, f *numeric.Func, work *budget) *search {
	s := &search{Region: r, values: f.Evaluator(), bounder: f.Output(0).Bounder(), work: work}
	for _, side := range r.Sides {
		if s.bounder == nil {
			s.guards = append(s.guards, side.Evaluator())
		} else if bounder := side.Bounder(); bounder != nil {
			s.sides = append(s.sides, bounder)
		}
	}
	return s
}

// peaks returns the places along each axis at which the function has a narrow feature.
// If they are not complete, features fill a curve or a surface, and each line must look for its own.
func (s *search) peaks(e effort) (places [3][]float64, complete bool) {
	if s.bounder == nil {
		return s.narrowAmong(s.outliers()), true
	}
	s.open, s.endless, s.small = s.open[:0], nil, s.small[:0]
	s.height = s.faintest
	var whole cell
	for k := range whole.box {
		whole.box[k] = interval.Of(s.Min[k], s.Max[k])
	}
	s.push(whole)
	// Lone poles are followed down.
	for len(s.endless) > 0 && len(s.endless) <= 100 {
		round := s.endless
		s.endless = nil
		for _, c := range round {
			s.split(c)
		}
	}
	complete = len(s.endless) == 0
	for n := 0; len(s.open) > 0 && s.open[0].spread > 0; n++ {
		if n >= e.least && s.open[0].spread < s.height/4 {
			break
		}
		if n >= e.most || n >= e.least && !complete {
			complete = false
			break
		}
		s.split(heap.Pop(&s.open).(cell))
	}
	slices.SortStableFunc(s.small, func(a, b cell) int { return cmp.Compare(b.depth, a.depth) })
	middles := make([]Point, len(s.small))
	for i, c := range s.small {
		middles[i] = c.middle()
	}
	return s.narrowAmong(middles), complete
}

// share returns a cell's length along an axis, as a share of the region's.
func (s *search) share(c cell, axis int) float64 {
	return c.box[axis].Width() / (s.Max[axis] - s.Min[axis])
}

func (s *search) divisible(c cell, axis int) bool {
	side := c.box[axis]
	return s.share(c, axis) > 1e-15 && side.Lo < side.Middle() && side.Middle() < side.Hi
}

// matters reports whether a cell may hold some of what is integrated over.
func (s *search) matters(c cell) bool {
	interior := s.onBoundary && len(s.sides) == len(s.Sides)
	for k := range s.Dimensions {
		interior = interior && c.box[k].Lo > s.Min[k] && c.box[k].Hi < s.Max[k]
	}
	for _, side := range s.sides {
		value := side.Values(c.box)[0]
		if value.Lo > 0 {
			return false
		}
		interior = interior && value.Hi < 0 && !value.MayBeUndefined()
	}
	return !interior
}

func (s *search) push(c cell) {
	s.work.spend(boundCost)
	if !s.matters(c) {
		return
	}
	jet := s.bounder.Slopes(c.box)[0]
	var bends [3]float64
	longest, worst := 0, 0
	for k := range s.Dimensions {
		bends[k] = c.box[k].Width() * jet.Slopes[k].Width()
		if s.share(c, k) > s.share(c, longest) {
			longest = k
		}
		if bends[k] > bends[worst] {
			worst = k
		}
	}
	c.axis, c.spread = worst, bends[0]+bends[1]+bends[2]
	if !jet.Value.Continuous() || !jet.Value.Finite() || !(c.spread < math.Inf(1)) {
		c.axis, c.spread = longest, jet.Value.Width()
	}
	if s.onBoundary {
		c.axis = longest // so that cells close in on where a ridge meets the boundary
	}
	switch {
	case jet.Value.Empty() || !s.divisible(c, c.axis) || s.work.spent():
	case jet.Value.Finite():
		heap.Push(&s.open, c)
	default:
		c.axis = s.acrossPole(c)
		s.endless = append(s.endless, c)
	}
}

// acrossPole returns the longest axis along which half of a cell is free of its pole, or else the cell's own.
func (s *search) acrossPole(c cell) int {
	best, longest := c.axis, 0.0
	for k := range s.Dimensions {
		halves := c.halves(k)
		free := func(half cell) bool { return s.bounder.Values(half.box)[0].Finite() }
		if s.share(c, k) > longest && s.divisible(c, k) && slices.ContainsFunc(halves[:], free) {
			best, longest = k, s.share(c, k)
		}
	}
	return best
}

func (s *search) split(c cell) {
	if s.share(c, c.axis) < 1.5*widestPeak {
		s.small = append(s.small, c)
	}
	if height := s.sizeAt(c.middle()); height > s.height && !math.IsInf(height, 1) {
		s.height = height
	}
	for _, half := range c.halves(c.axis) {
		s.push(half)
	}
}

// sizeAt returns the function's magnitude, or that before any cancellation if its second output gives that.
func (s *search) sizeAt(p Point) float64 {
	s.work.spend(scalarCost)
	out := s.values.AllAt(p[0], p[1], p[2])
	return max(math.Abs(out[0]), out[1])
}

// at returns the function at a point. One with no bounds is not asked outside the region, where it might panic.
func (s *search) at(p Point) float64 {
	s.work.spend(scalarCost)
	if slices.ContainsFunc(s.guards, func(side *numeric.Evaluator) bool { return !(side.At(p[0], p[1], p[2]) <= 0) }) {
		return math.NaN()
	}
	return s.values.At(p[0], p[1], p[2])
}
