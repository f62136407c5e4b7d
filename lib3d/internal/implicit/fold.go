package implicit

import (
	"math"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A fold is a sheet along which a field turns back: the floor of a valley, or the crest of a ridge. If the field crosses
// zero on its way there, the fold lies between two close sheets. Cutting along it parts them, however close they are,
// with no need of cubes that fit between. A crease, where the gradient jumps, is cut along too, which keeps edges sharp.

// A turn is a point of a fold.
type turn struct {
	at geom.Vector
	// depth is how far past zero the field has gone.
	depth float64
	// touches says that it has just reached zero, as far as a picture could tell.
	touches bool
	// sharp says that the slope jumps there.
	sharp bool
}

// turnBetween returns where the field's slope across a fold changes sign, given its slopes at two points on either side.
// Side is 1 for a valley and −1 for a ridge.
func (p *probe) turnBetween(a, b, across geom.Vector, slopeA, slopeB, side float64) turn {
	share, smooth := root(slopeA, slopeB, exactly, func(t float64) float64 { return p.gradientAt(a.Lerp(b, t)).Dot(across) })
	at := a.Lerp(b, share)
	value := p.at(at)
	aside := across.Scale(0.002 * min(1, 2*a.Distance(b)))
	rise := min(side*(p.at(at.Add(aside))-value), side*(p.at(at.Sub(aside))-value))
	if !smooth { // a cusp rises much within a little way
		rise /= 1e4
	}
	return turn{at, -side * value, math.Abs(value) <= rise, !smooth}
}

// isFold reports whether all that a box holds is a nearly flat fold, which is about as deep all over.
func (p *probe) isFold(box geom.Box, jet *numeric.Jet, gradients *[8]geom.Vector) bool {
	corners, size := box.Corners(), box.Size().X
	var change, diagonal geom.Vector
	for i := range 4 {
		if d := gradients[7-i].Sub(gradients[i]); d.Length() > change.Length() {
			change, diagonal = d, corners[7-i].Sub(corners[i])
		}
	}
	side := math.Copysign(1, change.Dot(diagonal))
	across := direction(change)
	if across == (geom.Vector{}) || !p.bendsOneWay(jet, across) {
		return false
	}
	u := across.Perpendicular().Scale(0.75 * size)
	v, reach := across.Cross(u), across.Scale(2*side*size)
	var turns [5]turn
	for i, offset := range [5]geom.Vector{{}, u, u.Scale(-1), v, v.Scale(-1)} {
		a, b := box.Center().Add(offset).Sub(reach), box.Center().Add(offset).Add(reach)
		slopeA, slopeB := p.gradientAt(a).Dot(across), p.gradientAt(b).Dot(across)
		if !(slopeA < 0 && slopeB > 0) {
			return false
		}
		turns[i] = p.turnBetween(a, b, across, slopeA, slopeB, side)
		share := turns[i].depth / turns[0].depth
		if turns[i].touches != turns[0].touches || !turns[i].touches && !(turns[i].depth > 0 && share > 0.6 && share < 1.6) {
			return false
		}
	}
	bow := func(i int) float64 {
		return math.Abs(turns[i].at.Add(turns[i+1].at).Sub(turns[0].at.Scale(2)).Dot(across))
	}
	return max(bow(1), bow(3)) < 0.17*size
}

const (
	// creaseCosine is that of the least angle at a crease that is cut along.
	creaseCosine = 0.93
	// Within the angle of oppositeCosine, gradients are opposite and a crease is a fold.
	oppositeCosine = 0.95
)

// isCrease reports whether the gradients at a cube's corners point one of two ways, which are not opposite.
func isCrease(gradients *[8]geom.Vector) bool {
	const alike = 0.985
	var found [2]geom.Vector
	ways := found[:0]
	for _, gradient := range gradients {
		way := direction(gradient)
		if slices.ContainsFunc(ways, func(other geom.Vector) bool { return other.Dot(way) > alike }) {
			continue
		}
		if len(ways) == 2 || way == (geom.Vector{}) {
			return false
		}
		ways = append(ways, way)
	}
	return len(ways) == 1 || ways[0].Dot(ways[1]) > -oppositeCosine && ways[0].Dot(ways[1]) < creaseCosine
}

// creaseBetween returns where the gradient jumps between two points at which it has the given directions, if it does.
func (p *probe) creaseBetween(a, b, wayA, wayB geom.Vector) (at geom.Vector, ok bool) {
	for range 16 {
		middle := a.Lerp(b, 0.5)
		if way := direction(p.gradientAt(middle)); way.Dot(wayA) > way.Dot(wayB) {
			a, wayA = middle, way
		} else {
			b, wayB = middle, way
		}
		if wayA.Dot(wayB) > 0.99 {
			return at, false
		}
	}
	return a.Lerp(b, 0.5), true
}

// bendsOneWay reports whether the field can turn only once along a direction. Without bounds on its bends, that is taken on trust.
func (p *probe) bendsOneWay(jet *numeric.Jet, way geom.Vector) bool {
	if p.bounder == nil {
		return true
	}
	way = way.Mul(p.unit)
	var bend interval.Interval
	for i, row := range jet.Bends {
		if jet.Slopes[i].MayJump() {
			return true
		}
		for j, part := range row {
			bend = interval.Add(bend, interval.Mul(interval.Point(way.Component(i)*way.Component(j)), part))
		}
	}
	return bend.Lo >= 0 || bend.Hi <= 0
}

// cutFolds cuts a tetrahedron where its edges cross folds, and then along the fields' zeros.
func (c *cutter) cutFolds(t tetrahedron) {
	turns := [6]int32{none, none, none, none, none, none}
	for k := range members(c.folds) {
		var leanings [4]leaning
		for i, node := range t {
			leanings[i] = c.leaningAt(node, k)
		}
		for i, edge := range tetrahedronEdges {
			a, b := edge[0], edge[1]
			if t[a] > t[b] {
				a, b = b, a
			}
			if turns[i] == none && leanings[a].way.Dot(leanings[b].way) < creaseCosine {
				turns[i] = c.turnOn(t[a], t[b], k, &leanings[a], &leanings[b])
			}
		}
	}
	c.cutAtTurns(t, turns)
}

func (c *cutter) cutAtTurns(t tetrahedron, turns [6]int32) {
	first, firstKey := -1, uint64(0)
	for i, edge := range tetrahedronEdges {
		if key := edgeKey(t[edge[0]], t[edge[1]]); turns[i] != none && key > firstKey {
			first, firstKey = i, key
		}
	}
	if first < 0 {
		c.cut(t)
		return
	}
	for _, corner := range tetrahedronEdges[first] {
		half, left := t, turns
		half[corner] = turns[first]
		for i, edge := range tetrahedronEdges {
			if edge[0] == corner || edge[1] == corner {
				left[i] = none
			}
		}
		c.cutAtTurns(half, left)
	}
}

// turnOn returns the vertex at which field k has a crease between two nodes, or a fold that reaches zero.
func (c *cutter) turnOn(a, b int32, k int, atA, atB *leaning) int32 {
	if c.creases&(1<<k) == 0 && atA.way.Dot(atB.way) >= 0 || !(min(atA.reach, atB.reach) < c.vertices[a].at.Distance(c.vertices[b].at)) {
		return none
	}
	key := edgeKey(a, b) | uint64(k)<<58
	v, known := c.turns.get(key)
	if !known {
		v = c.addTurn(a, b, k, atA.way, atB.way)
		c.turns.put(key, v)
	}
	return v
}

func (c *cutter) addTurn(a, b int32, k int, wayA, wayB geom.Vector) int32 {
	from, to, p, bit := c.vertices[a], c.vertices[b], c.probes[k], mask(1)<<k
	v := vertex{planes: from.planes.shared(to.planes)}
	if (from.blunt|to.blunt)&bit != 0 { // the node is on the fold
		return none
	}
	crosses := (from.below&to.above|from.above&to.below)&bit != 0
	if c.creases&bit != 0 && (crosses || wayA.Dot(wayB) > -oppositeCosine) {
		if at, ok := p.creaseBetween(from.at, to.at, wayA, wayB); ok {
			v.at, v.flags = at, creased
			return c.add(v, c.all())
		}
	}
	if crosses || wayA.Dot(wayB) >= 0 {
		return none
	}
	across, side := direction(wayB.Sub(wayA)), 1.0
	if (from.below|to.below)&bit != 0 {
		side = -1
	}
	t := p.turnBetween(from.at, to.at, across, p.gradientAt(from.at).Dot(across), p.gradientAt(to.at).Dot(across), side)
	switch v.at = t.at; {
	case t.touches:
		v.blunt, v.flags = bit, met|touching
	case t.sharp:
		v.flags = creased
	case !(t.depth > 0):
		return none
	}
	return c.add(v, c.all()&^v.blunt)
}

// A leaning is the direction of a field's gradient at a node, and how far off its zeros seem. The reach is NaN if there is no direction.
type leaning struct {
	way   geom.Vector
	reach float64
}

func (c *cutter) leaningAt(node int32, k int) leaning {
	v := &c.vertices[node]
	if v.leanings == 0 {
		v.leanings = int32(len(c.leanings)) + 1
		for k := range members(c.folds) {
			gradient := c.probes[k].gradientAt(v.at)
			way := direction(gradient)
			c.leanings = append(c.leanings, leaning{way, math.Abs(c.probes[k].at(v.at)) / way.Dot(gradient) * way.Dot(way)})
		}
	}
	return c.leanings[int(v.leanings)-1+bits.OnesCount64(c.folds&(1<<k-1))]
}
