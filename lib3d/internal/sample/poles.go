package sample

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

var allHeadings = []heading{{0, 1}, {0, -1}, {1, 1}, {1, -1}, {2, 1}, {2, -1}}

func (s *source) headings() []heading { return allHeadings[:2*s.coordinates()] }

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

// gridStep is the first step of a climb from a node.
func (v *survey) gridStep() float64 { return 1 / float64(max(v.grid.nu, v.grid.nv)) }

func (v *survey) climbFrom(p point, h heading, step float64) summit {
	s := v.climb(p, h, step)
	if !slices.ContainsFunc(v.summits, func(t summit) bool { return t.heading == h && v.span(s.point, t.point) < 1e-6 }) {
		v.summits = append(v.summits, s)
	}
	if !s.pole && s.defined() {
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
			if b.column == h.column && v.crowns(b.node, h) && !v.isTameRim(b, h) {
				starts = append(starts, b.node)
			}
		}
		slices.SortStableFunc(starts, func(a, b int) int { return cmp.Compare(v.height(b, h), v.height(a, h)) })
		for k := 0; k < len(starts) && v.failure() == nil; k++ {
			if v.climbFrom(v.grid.node(starts[k]), h, v.gridStep()).pole {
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

// isTameRim reports whether a blemish is beside a rim round which bounds rule out a pole. A climb would only crawl along that.
func (v *survey) isTameRim(b blemish, h heading) bool {
	return math.IsInf(b.size, 1) && v.scouts() && v.adaptive() && !v.besidePole(v.grid.node(b.node), h, 3*v.gridStep())
}

// fence sets the limit at which the poles of one heading are cut: well beyond the bulk of the values,
// so far that only a narrow part of the domain is lost, and beyond every finite peak.
func (v *survey) fence(h heading) {
	if v.Limits[h.axis()].Set() {
		return
	}
	values := v.offGrid(h.column, 1024)
	far := func(r Range) float64 { return max(h.sign*r.Min, h.sign*r.Max) }
	bulk, core := values.middle(0.1), values.middle(0.25)
	height := v.broadHeight(h, min(far(bulk)+1.5*bulk.size(), far(core)+25*core.size()))
	// The wall of a steep pole must not dwarf a well beside it, if most of the function is then still shown.
	if floor, depth := v.well(h); !v.Log[h.axis()] && floor+wellsHigh*depth > far(values.middle(1.0/3)) {
		height = min(height, floor+wellsHigh*depth)
	}
	if v.complex && !v.Log[2] { // the axis starts at zero
		height = max(height, 1.5*far(core))
	}
	peak := v.highestPeak(h, height)
	height = max(height, peak+0.05*(peak-far(core)))
	if v.Log[h.axis()] {
		height = math.Ceil(max(height-0.5, far(bulk), peak))
	} else {
		height = roundUp(height, height-far(core)+core.size())
	}
	v.limits, v.reach = h.withFar(v.limits, h.sign*height), h.withFar(v.reach, h.sign*height)
	v.fenced = append(v.fenced, h)
}

// wellsHigh is how many times the depth of a well the range may be.
const wellsHigh = 10

// well returns the height along h of the lowest node, and how far the function rises on both sides of it along a line of the grid.
func (v *survey) well(h heading) (floor, depth float64) {
	g, lowest := v.grid, 0
	for node := range g.nodes() {
		if g.defined(node) && !(v.height(node, h) >= v.height(lowest, h) && g.defined(lowest)) {
			lowest = node
		}
	}
	floor = v.height(lowest, h)
	rise := func(stride, steps int) (most float64) {
		for k := 1; k <= steps; k++ {
			most = largest(v.height(lowest+k*stride, h)-floor, most)
		}
		return most
	}
	i, j := lowest%g.nu, lowest/g.nu
	along, across := min(rise(-1, i), rise(1, g.nu-1-i)), min(rise(-g.nu, j), rise(g.nu, g.nv-1-j))
	if min(along, across) > 0 {
		return floor, min(along, across)
	}
	return floor, max(along, across)
}

// offGrid returns a column's finite values at about so many places. The nodes would not do, since many may lie right on poles.
func (v *survey) offGrid(column, count int) quantiles {
	var values quantiles
	for k := 0; k < 8*count && len(values) < count; k++ {
		s, t := scatter(k)
		if p, _ := v.near(geom.P(v.Domain[0].Min, v.Domain[1].Min), geom.P(s, t)); p.defined() {
			values = append(values, v.columnsOf(p)[column])
		}
	}
	if len(values) < 16 {
		return v.grid.quantiles(column, count)
	}
	slices.Sort(values)
	return values
}

// broadHeight returns the greatest height, not below floor, that the function keeps over a sixth of the domain's width both ways.
func (v *survey) broadHeight(h heading, floor float64) float64 {
	g := v.grid
	for node := range g.nodes() {
		least, others := v.height(node, h), 0
		for k := 0; k < 8 && least > floor; k++ {
			sin, cos := math.Sincos(float64(k) * math.Pi / 4)
			i, j := node%g.nu+int(math.Round(cos*float64(g.nu-1)/12)), node/g.nu+int(math.Round(sin*float64(g.nv-1)/12))
			if i >= 0 && i < g.nu && j >= 0 && j < g.nv && j*g.nu+i != node && g.defined(j*g.nu+i) {
				least, others = min(least, v.height(j*g.nu+i, h)), others+1
			}
		}
		if least > floor && others > 2 && g.nu > 12 {
			floor = least
		}
	}
	return floor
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
		v.climbFrom(v.grid.node(tops[k]), h, v.gridStep())
	}
	if v.scouts() && v.adaptive() {
		v.climbFlanks(h, floor)
	}
	for _, s := range v.summits {
		if s.heading == h && s.sure && !v.besidePole(s.point, h, pixel) {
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
		most, reach, unit := 0.25, h.sign*h.far(v.reach), v.unitOf(h.column)
		for k := range points {
			if beyond := (h.sign*points[k].at.Component(h.axis()) - reach) * unit; beyond > most && points[k].defined() {
				far, most = points[k], beyond
			}
		}
		if v.plain || v.Limits[h.axis()].Set() || slices.Contains(v.fenced, h) {
			continue
		}
		if most > 0.25 {
			v.climbFrom(far, h, v.footing(far, h, h.sign*h.far(v.reach)))
			changed = true
		}
		if slices.ContainsFunc(v.summits, func(s summit) bool { return s.pole && s.heading == h }) {
			v.fence(h)
			changed = true
		}
	}
	if changed {
		v.show(v.reach)
	}
	return changed
}
