package quad

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A cell is a box in which a function is known to vary by no more than spread.
type cell struct {
	box    numeric.Box
	depth  int
	spread float64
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

// peaksOf returns points on features of a density that are so narrow that every node of a rule might miss them.
// It halves whichever cell the density may vary most in, so that small cells gather round such features.
func peaksOf(r Region, density *numeric.Func) []Point {
	const splits = 700
	bounder := density.Output(0).Bounder()
	if bounder == nil {
		return nil
	}
	var open cells
	var endless, small []cell
	push := func(c cell) {
		switch value := bounder.Values(c.box)[0]; {
		case value.Empty() || c.depth > 50*r.Dimensions:
		case value.Finite():
			c.spread = value.Width()
			heap.Push(&open, c)
		default:
			endless = append(endless, c)
		}
	}
	split := func(c cell) {
		if c.depth >= 6*r.Dimensions {
			small = append(small, c)
		}
		axis := c.depth % r.Dimensions
		side := c.box[axis]
		c.depth++
		c.box[axis] = interval.Of(side.Lo, side.Middle())
		push(c)
		c.box[axis] = interval.Of(side.Middle(), side.Hi)
		push(c)
	}
	var whole cell
	for k := range r.Dimensions {
		whole.box[k] = interval.Of(r.Min[k], r.Max[k])
	}
	push(whole)
	// Lone poles are followed down. Those that fill a curve need no search, since the rule sees them from afar.
	for len(endless) > 0 && len(endless) <= 40 {
		round := endless
		endless = nil
		for _, c := range round {
			split(c)
		}
	}
	for n := 0; n < splits && len(open) > 0 && open[0].spread > 0; n++ {
		split(heap.Pop(&open).(cell))
	}
	return summits(r, small)
}

// summits returns the middles of the cells that have no smaller one beside them.
func summits(r Region, small []cell) (points []Point) {
	most := [...]int{1: 64, 2: 10, 3: 3}[r.Dimensions]
	slices.SortStableFunc(small, func(a, b cell) int { return cmp.Compare(b.depth, a.depth) })
	for i, c := range small {
		beside := func(other cell) bool {
			for k := range r.Dimensions {
				if math.Abs(other.box[k].Middle()-c.box[k].Middle()) > 3*c.box[k].Width() {
					return false
				}
			}
			return true
		}
		if len(points) < most && !slices.ContainsFunc(small[:i], beside) {
			points = append(points, Point{c.box[0].Middle(), c.box[1].Middle(), c.box[2].Middle()})
		}
	}
	return points
}
