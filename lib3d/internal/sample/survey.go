package sample

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A survey is what a grid tells of a function: where to look closer, and which range to show.
type survey struct {
	*field
	grid      *grid
	blemishes []blemish
	summits   []summit
	reach     geom.Box  // of the values known to be worth showing
	fenced    []heading // in which there are poles, cut at the view's limits
	undefined int       // nodes
	// aliasing says that the function has detail between the nodes of which they show nothing.
	aliasing bool
	// plain says that samples are joined as they come, and only rims are looked for.
	plain bool
}

func newSurvey(ctx context.Context, s *source, nu, nv int) (*survey, error) {
	g, err := s.grid(ctx, nu, nv)
	if err != nil {
		return nil, err
	}
	v := &survey{field: newField(ctx, s), grid: g}
	v.limits = s.limits()
	v.show(g.boxOf(v.bulk))
	v.findBlemishes()
	v.plain = s.Uncut || v.erratic(g, v.blemishes)
	if v.mendGrid(g, v.blemishes) {
		v.findBlemishes()
	}
	if !g.defined(0) || slices.ContainsFunc(v.blemishes, func(b blemish) bool { return b.size >= math.MaxFloat64 }) {
		for node := range g.nodes() {
			if !g.defined(node) {
				v.undefined++
			}
		}
	}
	v.aliasing = !v.plain && v.aliased(g)
	if v.empty() || !s.adaptive() && len(v.blemishes) == 0 && !v.aliasing && v.limits == unlimited() {
		return v, v.failure()
	}
	v.reach = g.boxOf(g.bounds)
	if !v.plain {
		v.findSummits()
	}
	v.show(v.reach)
	return v, v.failure()
}

// limits returns the box to which the user has asked for the result to be clipped.
func (s *source) limits() geom.Box {
	box := unlimited()
	for _, axis := range axisOf[:s.coordinates()] {
		if r := s.Limits[axis]; r.Set() {
			if axis == 2 && s.LogZ {
				r = Range{math.Log10(max(r.Min, 0)), math.Log10(max(r.Max, math.SmallestNonzeroFloat64))}
			}
			box = geom.Box{Min: box.Min.WithComponent(axis, r.Min), Max: box.Max.WithComponent(axis, r.Max)}
		}
	}
	return box
}

// bulk returns a range for a column that no pole can spoil.
func (v *survey) bulk(column int) Range {
	if r := v.grid.quantiles(column, 96).middle(0.05); r.Set() {
		return r
	}
	if r := v.grid.bounds(column); r.Min <= r.Max {
		return r
	}
	return Range{}
}

// show fits the view to the limits where there are any, and elsewhere to reach.
func (v *survey) show(reach geom.Box) {
	box := geom.Box{Min: v.shown(reach.Min), Max: v.shown(reach.Max)}
	for axis := range 3 {
		if finite(v.limits.Size().Component(axis)) && v.Limits[axis].Set() {
			box.Min, box.Max = box.Min.WithComponent(axis, v.limits.Min.Component(axis)), box.Max.WithComponent(axis, v.limits.Max.Component(axis))
		}
	}
	v.fit(box)
	if v.place != nil { // a side that is nothing beside the others is their rounding error
		most := 1e12 * min(v.unit.X, v.unit.Y, v.unit.Z)
		v.unit = v.unit.Min(geom.V(most, most, most))
	}
}

func (v *survey) findBlemishes() {
	v.blemishes = v.grid.blemishes(func(column int) float64 {
		if v.adaptive() {
			return 0 // the faintest may be the foot of a peak between the nodes
		}
		return leastJump / v.unitOf(column)
	})
}

func (v *survey) empty() bool { return v.undefined == v.grid.nodes() }

// whyEmpty says why no node is defined.
func (v *survey) whyEmpty() error {
	switch g := v.grid; {
	case g.nonPositive > 0:
		return errors.New("the function is nowhere above zero, so a log scale has nothing to show")
	case g.excluded == g.nodes():
		return errors.New("the Where condition holds nowhere in the domain")
	case g.excluded > 0:
		return errors.New("the function is undefined everywhere that the Where condition holds")
	}
	return errUndefined
}

func (v *survey) headings() []heading {
	var headings []heading
	for column := range v.coordinates() {
		headings = append(headings, heading{column, 1}, heading{column, -1})
	}
	return headings
}

func (v *survey) height(node int, h heading) float64 { return h.sign * v.grid.data[h.column][node] }

// crowns reports whether a node is above some neighbour and below none.
func (v *survey) crowns(node int, h heading) bool {
	height, above, below := v.height(node, h), false, false
	v.grid.around(node, func(neighbour int) {
		if other := v.height(neighbour, h); finite(other) {
			above, below = above || height > other, below || height < other
		}
	})
	return above && !below && v.grid.defined(node)
}

func (v *survey) climbFrom(p point, h heading) summit {
	s := v.climb(p, h, 1/float64(max(v.grid.nu, v.grid.nv)))
	if !slices.ContainsFunc(v.summits, func(t summit) bool { return t.heading == h && v.span(s.point, t.point) < 1e-6 }) {
		v.summits = append(v.summits, s)
	}
	if !s.pole {
		v.reach = v.reach.Extend(s.at)
	}
	return s
}

// findSummits climbs from the rough nodes that crown their neighbours: the highest few, and a spread of the rest.
func (v *survey) findSummits() {
	const few = 8
	var poles []heading
	for _, h := range v.headings() {
		var starts []int
		for _, b := range v.blemishes {
			if b.column == h.column && v.crowns(b.node, h) {
				starts = append(starts, b.node)
			}
		}
		slices.SortStableFunc(starts, func(a, b int) int { return cmp.Compare(v.height(b, h), v.height(a, h)) })
		for k := 0; k < len(starts) && v.failure() == nil; k++ {
			if v.climbFrom(v.grid.node(starts[k]), h).pole {
				poles = append(poles, h)
				break
			}
			if k >= few {
				k += len(starts) / (2 * few)
			}
		}
	}
	for _, h := range poles {
		v.fence(h)
	}
}

// fence sets the limit at which the poles of one heading are cut: well beyond the bulk of the values,
// and beyond every finite peak.
func (v *survey) fence(h heading) {
	axis := h.axis()
	if v.Limits[axis].Set() {
		return
	}
	bulk := v.grid.quantiles(h.column, 2048).middle(0.1)
	edge := max(h.sign*bulk.Min, h.sign*bulk.Max)
	height := edge + 1.5*bulk.size()
	peak := v.highestPeak(h, height)
	height = max(height, peak+0.05*(peak-edge))
	at := h.sign * roundUp(height, height-edge+bulk.size())
	if v.LogZ && axis == 2 {
		at = h.sign * math.Ceil(max(height-0.5, edge, peak))
	}
	if h.sign > 0 {
		v.limits.Max, v.reach.Max = v.limits.Max.WithComponent(axis, at), v.reach.Max.WithComponent(axis, at)
	} else {
		v.limits.Min, v.reach.Min = v.limits.Min.WithComponent(axis, at), v.reach.Min.WithComponent(axis, at)
	}
	v.fenced = append(v.fenced, h)
}

// roundUp returns the next number from v on that is round for an axis of some size.
func roundUp(v, size float64) float64 {
	if !(size > 0) {
		return v
	}
	step := math.Pow(10, math.Floor(math.Log10(size/2)))
	if size > 10*step {
		step *= 5
	}
	if step < 1 {
		return math.Ceil(v*math.Round(1/step)) / math.Round(1/step)
	}
	return math.Ceil(v/step) * step
}

// highestPeak returns the height of the highest finite peak, and misses none above floor. Each island of nodes above floor
// belongs to a pole or to a peak, and a climb from its top tells which. A smooth top is a peak on any island.
func (v *survey) highestPeak(h heading, floor float64) float64 {
	rough := map[int]bool{}
	for _, b := range v.blemishes {
		rough[b.node] = true
	}
	highest, seen := math.Inf(-1), map[int]bool{}
	var tops []int
	for node := range v.grid.nodes() {
		if !(v.height(node, h) > floor) || seen[node] || !v.grid.defined(node) {
			continue
		}
		top, island := node, []int{node}
		seen[node] = true
		for k := 0; k < len(island); k++ {
			at := island[k]
			if v.height(at, h) > v.height(top, h) {
				top = at
			}
			if !rough[at] && v.crowns(at, h) {
				tops = append(tops, at)
			}
			v.grid.around(at, func(next int) {
				if v.height(next, h) > floor && v.grid.defined(next) && !seen[next] {
					seen[next], island = true, append(island, next)
				}
			})
		}
		tops = append(tops, top)
	}
	for k := 0; k < len(tops) && v.failure() == nil; k += 1 + len(tops)/32 {
		v.climbFrom(v.grid.node(tops[k]), h)
	}
	for _, s := range v.summits {
		if s.heading == h && !s.pole {
			highest = max(highest, h.height(s.point))
		}
	}
	return highest
}

// learn looks among points that were found later for one far beyond the known range, and takes account of the pole
// or peak that it belongs to. It reports whether the view has changed.
func (v *survey) learn(points []point) (changed bool) {
	for _, h := range v.headings() {
		var far point
		most := 0.25
		for _, p := range points {
			beyond := h.height(p) - max(h.sign*v.reach.Min.Component(h.axis()), h.sign*v.reach.Max.Component(h.axis()))
			if beyond *= v.unitOf(h.column); beyond > most {
				far, most = p, beyond
			}
		}
		if most > 0.25 && !v.plain && !v.Limits[h.axis()].Set() && !slices.Contains(v.fenced, h) {
			if changed = true; v.climbFrom(far, h).pole {
				v.fence(h)
			}
		}
	}
	if changed {
		v.show(v.reach)
	}
	return changed
}

const budgetNote = "sampling stopped at its budget, so the finest detail is missing (narrow the ranges, or set Samples)"

// A report is what was met on the way to a result.
type report struct {
	jumps     bool
	exhausted bool
	bounds    geom.Box // of the result, if the survey has fenced any pole
}

// voids counts the undefined nodes that are not merely on a line or a point.
func (v *survey) voids() (count int) {
	g := v.grid
	for node := 0; node < g.nodes() && v.undefined > 0; node++ {
		if !g.defined(node) && !g.defined(min(node+1, g.nodes()-1)) && !g.defined(min(node+g.nu, g.nodes()-1)) {
			count++
		}
	}
	return count
}

func (v *survey) findings(r report) Findings {
	found := Findings{Extent: v.Limits}
	note := func(format string, args ...any) { found.Notes = append(found.Notes, fmt.Sprintf(format, args...)) }
	cuts := ""
	lo, hi := v.inData(r.bounds.Min), v.inData(r.bounds.Max)
	for _, h := range v.fenced {
		axis, end, limit, relation := h.axis(), r.bounds.Max, v.limits.Max, ">"
		if h.sign < 0 {
			end, limit, relation = r.bounds.Min, v.limits.Min, "<"
		}
		if end.Component(axis) == limit.Component(axis) {
			found.Extent[axis] = Range{lo.Component(axis), hi.Component(axis)}
			cuts += fmt.Sprintf(" or %c %s %.6g", "xyz"[axis], relation, v.inData(limit).Component(axis))
		}
	}
	if cuts != "" {
		note("poles are cut where%s (set the range to see more, or use Uncut)", cuts[len(" or"):])
	}
	if r.jumps {
		note("jumps are left open (Uncut joins them)")
	}
	g := v.grid
	if share := 100 * float64(g.nonPositive) / float64(g.nodes()); share >= 0.5 || g.nonPositive > 0 && cuts == "" {
		note("z ≤ 0 is left out of the log scale")
	}
	if share := 100 * float64(v.voids()-g.excluded-g.nonPositive) / float64(g.nodes()); share >= 1 {
		note("the function is undefined on about %.0f%% of the domain", min(share, 99))
	}
	if r.exhausted {
		note(budgetNote)
	}
	return found
}
