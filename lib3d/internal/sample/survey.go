package sample

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

// A survey is what a grid tells of a function: where to look closer, and which range to show.
type survey struct {
	*field
	grid      *grid
	blemishes []blemish
	summits   []summit
	reach     geom.Box  // of the values known to be worth showing
	frame     geom.Box  // the view spans at least this
	spanned   float64   // the part of the domain that the view spans
	fenced    []heading // in which there are poles, cut at the view's limits
	undefined int       // nodes
	// first is the survey of the whole domain by plain samples, from which shares of it are told.
	first *survey
	// continuous says that bounds rule out rims, jumps and poles. Calm says that they also settle every cell but a few.
	continuous, calm bool
	unsettled        unsettledCells // if it is calm
	// bowed says that some cell that bounds have settled may still be curved.
	bowed bool
	// fourthErrors has how far each column may be from its cubics, over the blocks that have been charted. It holds in any view.
	fourthErrors *blockErrors
	// helpers are the fields with which other cores do jobs.
	helpers *parallel.Pool[field]
	// curvedOnes are the cells that are curved in some view.
	curvedOnes []int
	curvedIn   view
	// overrun says that most of the surface needs more than the budget has, so that it is not worth starting on.
	overrun bool
	// seeded says that the function is defined somewhere, though at no node.
	seeded bool
	// suspects are cells with detail of which the nodes show nothing. Aliasing says that there are many.
	suspects []int
	aliasing bool
	// plain says that samples are joined as they come, and only rims are looked for.
	plain bool
	// noisy says that the function's detail is random, or rounding error, so that no grid would show it better.
	noisy bool
	// onlyRounding says that the function is zero but for rounding errors, which the grid has been cleared of.
	onlyRounding bool
	// hairlines says that a strip or a slit was found that is too thin for a mesh.
	hairlines bool
	// doubt is a place at which a hunt gave up, since bounds were too loose, as they may be beside 0/0.
	doubt *geom.Point
	// strayPhases gives the cells in which a complex function's phase is not what the nodes suggest.
	strayPhases func() []int
}

func newSurvey(ctx context.Context, s *source, nu, nv int) (*survey, error) {
	g, err := s.grid(ctx, nu, nv)
	if err != nil {
		return nil, err
	}
	return surveyOf(ctx, g)
}

func surveyOf(ctx context.Context, g *grid) (*survey, error) {
	s := g.source
	v := &survey{field: newField(ctx, s), grid: g, spanned: 1, fourthErrors: &blockErrors{all: map[block][3]float64{}}}
	v.helpers = new(parallel.Pool[field])
	v.first, v.limits, v.frame = v, s.limits(), geom.EmptyBox()
	v.strayPhases = sync.OnceValue(v.findStrayPhases)
	if s.route != nil {
		v.frame = s.graphBox
	}
	v.continuous = v.scouts() && v.scout.sight(s.corners()).whole
	v.calm = v.isCalm()
	if v.calm {
		v.searchUnsettled()
		return v, v.failure()
	}
	v.show(g.boxOf(v.bulk))
	v.judgeGrid()
	if !s.adaptive() && len(v.blemishes) == 0 && !v.aliasing && v.limits == unlimited() && (v.continuous || v.scout == nil) {
		return v, v.failure()
	}
	v.reach = g.boxOf(g.bounds)
	if v.empty() && v.scouts() && s.adaptive() {
		v.seed()
	}
	if v.empty() {
		return v, v.failure()
	}
	v.frameIsland()
	if !v.plain {
		v.findSummits()
	}
	if !v.plain && v.scouts() && s.adaptive() {
		v.findExtremes(v.tiles())
	}
	v.show(v.reach)
	return v, v.failure()
}

// judgeGrid finds what the grid's own values tell, and mends them where the function has only a limit.
func (v *survey) judgeGrid() {
	g := v.grid
	v.onlyRounding = !v.Uncut && g.holdsOnlyRounding()
	if v.onlyRounding {
		clear(g.data[0])
	}
	if v.continuous && !v.adaptive() {
		return
	}
	v.findBlemishes()
	if slices.ContainsFunc(v.blemishes, func(b blemish) bool { return b.size*v.unitOf(b.column) > 1 }) {
		v.checkScale()
	}
	v.noisy = v.onlyRounding || v.erratic(g, v.blemishes)
	v.plain = v.Uncut && !v.continuous || v.noisy || v.banded
	if !v.banded && !v.continuous && v.mendGrid(g, v.blemishes) {
		v.findBlemishes()
	}
	if !g.defined(0) || slices.ContainsFunc(v.blemishes, func(b blemish) bool { return b.size >= math.MaxFloat64 }) {
		for node := range g.nodes() {
			if !g.defined(node) {
				v.undefined++
			}
		}
	}
	if !v.noisy && !v.banded && (v.adaptive() || !v.plain && v.scout == nil) {
		v.suspects, v.aliasing = v.spotCheck(g)
	}
}

// frameIsland narrows the view to the defined nodes of a graph if they are a small island, which a figure may frame alone.
func (v *survey) frameIsland() {
	if v.placed || !v.sparse() || v.seeded {
		return
	}
	island := geom.EmptyBox()
	for node := range v.grid.nodes() {
		if v.grid.defined(node) {
			island = island.Extend(v.grid.node(node).at)
		}
	}
	size := v.reach.Size()
	v.spanned = min(max(island.Size().X/size.X, island.Size().Y/size.Y)+2/float64(min(v.grid.nu, v.grid.nv)), 1)
	centre, half := island.Center().WithComponent(2, 0), geom.V(size.X, size.Y, 0).Scale(v.spanned/2)
	v.reach = geom.Box{Min: centre.Sub(half).WithComponent(2, v.reach.Min.Z), Max: centre.Add(half).WithComponent(2, v.reach.Max.Z)}
}

// limits returns the box to which the user has asked for the result to be clipped.
func (s *source) limits() geom.Box {
	box := unlimited()
	for _, axis := range axisOf[:s.coordinates()] {
		if r := s.Limits[axis]; r.Set() {
			if s.Log[axis] {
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
	v.fit(box.Union(v.frame))
	if v.placed && !v.unequal { // a side that is nothing beside the others is their rounding error
		most := 1e12 * min(v.unit.X, v.unit.Y, v.unit.Z)
		v.unit = v.unit.Min(geom.V(most, most, most))
	}
}

// checkScale fits the view anew if it was set by nodes that lie right on poles.
func (v *survey) checkScale() {
	box := v.grid.boxOf(func(column int) Range { return v.offGrid(column, 48).middle(0.05) })
	if size := box.Size().Mul(v.unit); size.Z > 0 && size.Z < 0.25 || min(size.X, size.Y) < 1e-6 {
		v.show(box)
		v.findBlemishes()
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

// doubtAt has a note say that a hunt gave up. No other is then worth more than its own patience.
func (v *survey) doubtAt(uv geom.Point) {
	v.doubt, v.scout.spare = cmp.Or(v.doubt, &uv), 0
}

func (v *survey) empty() bool { return v.undefined == v.grid.nodes() && !v.seeded }

// sparse reports whether the function is defined on only a small part of the domain.
func (v *survey) sparse() bool { return v.undefined >= v.grid.nodes()*15/16 }
