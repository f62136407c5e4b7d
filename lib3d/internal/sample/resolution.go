package sample

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
)

// A grid has some power of two times fewestCells along each variable. It has firstCells at least, unless the other variable needs very many.
const (
	fewestCells = firstCells / 8
	fineCounts  = 13 // so many counts are tried; the last only to see that a function is too fine for the others
	mostNodes   = 500_000
	// addedCost is what a vertex that is added alone costs beside a node of a grid.
	addedCost = 16
	soundings = 160
)

// A sounding is how a function behaves along one variable from some place.
type sounding struct {
	// bows has how far it is from straight over one cell, for each count of cells until it is flat.
	bows [fineCounts]float64
	// flat is the count at which it is flat. Need is the count that its smooth part needs, which is less beside a jump or a crease.
	flat, need float64
}

// sound samples along a variable from a place. Its samples are at odd fractions of a cell, so that no wave keeps step with them.
func (v *survey) sound(from point, variable int) (s sounding) {
	way := geom.P(1-float64(variable), float64(variable))
	if v.shares(from.uv).Dot(way) > 0.5 {
		way = way.Scale(-1)
	}
	s.flat, s.need = fewestCells<<fineCounts, fewestCells<<fineCounts
	for k := range s.bows {
		count := float64(int(fewestCells) << k)
		to, _ := v.near(from.uv, way.Scale(0.977/count))
		s.bows[k] = largest(v.bowAt(from, to, 0.382), v.bowAt(from, to, 0.707))
		if k > 0 && largest(s.bows[k-1], s.bows[k]) <= flatness {
			s.flat, s.need = count/2, count*math.Sqrt(s.bows[k]/flatness)
			break
		}
	}
	return s
}

// soundBoth sounds both variables from some shares of the domain.
func (v *survey) soundBoth(shares geom.Point) [2]sounding {
	from, _ := v.near(geom.P(v.Domain[0].Min, v.Domain[1].Min), shares)
	both := [2]sounding{v.sound(from, 0), v.sound(from, 1)}
	const diagonal = 1.35 // it bows by what both variables add, and by their twist
	if min(both[0].need, both[1].need) > firstCells/2 {
		both[0].need *= diagonal
		both[1].need *= diagonal
	}
	for variable, cells := range v.settlingCells(from.uv) {
		both[variable].need = max(both[variable].need, cells)
	}
	return both
}

// bowAt returns about how far the function looks from the line between a and b, going by one sample some way along it.
func (v *survey) bowAt(a, b point, t float64) float64 {
	p := v.between(a, b, t)
	switch {
	case a.defined() != p.defined() || b.defined() != p.defined():
		return 1
	case !p.defined():
		return 0
	}
	from, to := v.shown(a.at), v.shown(b.at)
	bow := v.size(v.shown(p.at).Sub(from.Lerp(to, t)), p.phase.Sub(a.phase.Lerp(b.phase, t))) / (4 * t * (1 - t))
	if v.placed { // a change of pace along the line does not show
		bow = segmentDistance(v.shown(p.at).Sub(from).Mul(v.unit), geom.Vector{}, to.Sub(from).Mul(v.unit)) / (4 * t * (1 - t))
	} else if !v.complex {
		bow /= min(math.Hypot(1, (to.Z-from.Z)*v.unit.Z/v.span(a, b)), 4)
	}
	return min(bow, 1)
}

// A plan is the cells that a grid is to have along each variable.
type plan struct {
	cells [2]int
	// overrun says that much of the surface needs finer cells than any grid has.
	overrun bool
	// tooFine says that the function swings within a cell even so, or within a small part of a pixel.
	tooFine [2]bool
}

// plan chooses the grid that will show the function for the least work. So a wave along one variable is divided only along that.
func (v *survey) plan() plan {
	if v.aliasing { // the nodes may not even show the range
		v.show(v.reach.Union(v.grid.boxOf(func(column int) Range { return v.offGrid(column, 128).middle(0.05) })))
	}
	places := make([][2]sounding, soundings)
	v.shareOut(soundings, soundings/4, func(own *survey) func(int) {
		return func(k int) { places[k] = own.soundBoth(geom.P(scatter(k))) }
	})
	// The few worst are beside a pole or the like, and say nothing of the area round them.
	slices.SortStableFunc(places, func(a, b [2]sounding) int { return cmp.Compare(max(a[0].need, a[1].need), max(b[0].need, b[1].need)) })
	usual := places[:soundings-soundings/32]
	for variable := 0; variable < 2 && v.aliasing; variable++ {
		spreadStairs(usual, variable)
	}
	p := v.cheapestGrid(usual)
	for variable, cells := range p.cells {
		p.tooFine[variable] = (p.overrun || cells >= 4*bandCells) && swingsWithin(places, variable, min(cells, 4*bandCells))
	}
	return p
}

// spreadStairs raises the needs along a variable with many jumps or creases. They need no cells for their shape, but a cell must not hold several.
func spreadStairs(places [][2]sounding, variable int) {
	median := func(of func(sounding) float64) float64 {
		all := list.Map(places, func(place [2]sounding) float64 { return of(place[variable]) })
		slices.Sort(all)
		return all[len(all)/2]
	}
	flat := median(func(s sounding) float64 { return s.flat })
	if flat == fewestCells || median(func(s sounding) float64 { return s.need }) > flat/8 {
		return
	}
	for k := range places {
		places[k][variable].need = max(places[k][variable].need, 2*flat)
	}
}

// cheapestGrid returns the cells for which the nodes and the vertices added later cost least.
// If no grid will do for much of the surface, it returns the one that comes nearest.
func (v *survey) cheapestGrid(places [][2]sounding) plan {
	fewest := fewestCells
	if v.scout == nil { // nothing will find what lies between the lines
		fewest *= 2
	}
	var cheapest, nearest plan
	leastCost, leastShort := math.Inf(1), math.Inf(1)
	for nu := fewest; nu < fewestCells<<(fineCounts-1); nu *= 2 {
		for nv := fewest; nv < fewestCells<<(fineCounts-1) && nu*nv <= mostNodes; nv *= 2 {
			if min(nu, nv) < firstCells && nu*nv < mostCells*mostCells/2 { // colours and textures need cells too
				continue
			}
			nodes := float64(nu * nv)
			short, share := shortfall(places, nu, nv)
			cost := nodes * (1 + addedCost*short)
			if min(nu, nv) < firstCells {
				cost *= 1.5 // long cells follow rims badly
			}
			if cost < leastCost {
				cheapest.cells, leastCost = [2]int{nu, nv}, cost
			}
			if short < leastShort {
				nearest, leastShort = plan{cells: [2]int{nu, nv}, overrun: share > 1.0/6 && nodes*short > refineBudget/8}, short
			}
		}
	}
	if nearest.overrun {
		return nearest
	}
	return cheapest
}

// shortfall returns the vertices that would be added to a grid for each of its nodes, and the share of it that would get any.
func shortfall(places [][2]sounding, nu, nv int) (added, share float64) {
	for _, place := range places {
		if ratio := max(place[0].need/float64(nu), place[1].need/float64(nv)); ratio > 1 {
			added, share = added+ratio*ratio, share+1
		}
	}
	return added / float64(len(places)), share / float64(len(places))
}

// swingsWithin reports whether, on a fair part of the domain, halving cells to some count brings them no nearer to the function.
func swingsWithin(places [][2]sounding, variable, cells int) bool {
	k := max(int(math.Round(math.Log2(float64(cells/fewestCells)))), 1)
	before, after, rough := 0.0, 0.0, 0
	for _, place := range places {
		bows := &place[variable].bows
		before, after = before+bows[k-1], after+bows[k]
		if bows[k] > pixel/4 {
			rough++
		}
	}
	return rough > len(places)/12 && after > 0.65*before
}

// misjudges reports whether the function, at the kth of some places in a cell, is far from what the nodes suggest.
func (f *field) misjudges(g *grid, cell, k int) bool {
	s, t := scatter(k)
	return f.misjudgesAt(g, cell, s, t)
}

// misjudgesAt is the same at some shares of the cell's sides.
func (f *field) misjudgesAt(g *grid, cell int, s, t float64) bool {
	i, j := cell%g.nu, cell/g.nu
	a, b := g.at(i, j), g.at(i+1, min(j+1, g.nv-1))
	low, high := a.at.Lerp(g.at(i+1, j).at, s), g.at(i, min(j+1, g.nv-1)).at.Lerp(b.at, s)
	got := f.at(geom.P(lerp(a.uv.X, b.uv.X, s), lerp(a.uv.Y, b.uv.Y, t)))
	phase := a.phase.Lerp(g.at(i+1, j).phase, s).Lerp(g.at(i, min(j+1, g.nv-1)).phase.Lerp(b.phase, s), t)
	off := f.size(got.at.Sub(low.Lerp(high, t)), got.phase.Sub(phase))
	return off > flatness && off > flatness+8*f.bow(g, i, j) || !got.defined() && finite(low.Z+high.Z)
}

// spotCheck samples off the grid in scattered cells. It returns those that are not what they seem, as where a wave or
// a staircase keeps step with the nodes, and whether they are a large share.
func (f *field) spotCheck(g *grid) (cells []int, many bool) {
	trials := 12
	if f.adaptive() && g.nv > 1 {
		trials = 400
	}
	for k := range trials {
		u, v := scatter(k)
		if cell := int(v*float64(g.nv-1))*g.nu + int(u*float64(g.nu-1)); f.misjudges(g, cell, 7*k+trials) {
			cells = append(cells, cell)
		}
	}
	return cells, len(cells) > 2+trials/12
}
