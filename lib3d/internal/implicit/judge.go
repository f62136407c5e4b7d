package implicit

import (
	"math"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A kind says what a cube holds. A cube is of the last kind that any of its fields is.
type kind uint8

const (
	empty    kind = iota
	broken        // a jump, a pole or a rim, with no sign of a zero
	flat          // sheets that its corners tell all about
	edged         // flat sheets that meet along a curve
	curved        // sheets that need smaller cubes
	doubtful      // anything
	kinds
)

type verdict struct {
	folds, creases mask
	kind           kind
	leaps          bool // the surface's own field changes sign without a zero
}

// A judge tells the kinds of cubes on one goroutine.
type judge struct {
	*gauge
	uncut bool
	jets  [mostFields]numeric.Jet
}

// The spread of a field is how far its gradient may be from the middle one, as a part of that. It bounds both the
// curvature of a sheet and the height of a bump that could hide in the cube.
const (
	// flatSpread lets a bump be about a pixel high in a whole cell, and keeps areas within half a per cent.
	flatSpread = 0.5
	// sheetSpread is the most that is sure to leave a single sheet.
	sheetSpread = 1
)

// learn adds what some bounds say of the sign of field k.
func (g *gauge) learn(known signs, k int, value interval.Interval) signs {
	bit := mask(1) << k
	drawn := g.border&bit != 0
	switch {
	case value.Lo > 0 || value.Empty():
		known.above |= bit
	case value.MayBeUndefined() && (g.solid || !drawn): // a surface has a rim for that
	case value.Hi < 0 || value.Hi == 0 && (!drawn || g.solid && !g.fixed): // as where r ≥ 0 touches the axis
		known.below |= bit
	}
	return known
}

func (j *judge) cube(c *cube, size int32) verdict {
	box := geom.Box{Min: j.place(c.first), Max: j.place(c.first.plus(size))}
	unknown := func() mask { return j.all() &^ (c.known.below | c.known.above) }
	for k := range members(unknown()) {
		p := j.probes[k]
		if p.bounder == nil && (size > 2*cellSide || j.fixed && size == cellSide) {
			continue // guesses need close values, and a fixed lattice has none closer
		}
		j.jets[k] = p.over(box, false)
		known := j.learn(c.known, k, j.jets[k].Value)
		if known == c.known && p.gradient != nil && size <= cellSide && !j.fixed && spread(&j.jets[k]) > flatSpread {
			j.jets[k] = p.over(box, true)
			known = j.learn(known, k, j.jets[k].Value)
		}
		c.known = known
		if !j.mayFill(known) {
			return verdict{}
		}
	}
	switch {
	case !j.mayBorder(c.known, j.touchesWall(c.first, size)):
		return verdict{}
	case size > cellSide:
		return verdict{kind: doubtful}
	case j.fixed || unknown() == 0:
		return verdict{kind: flat}
	}
	var v verdict
	bent := false
	for k := range members(unknown()) {
		own := j.field(k, box, size)
		v = verdict{v.folds | own.folds, v.creases | own.creases, max(v.kind, own.kind), v.leaps || own.leaps}
		bent = bent || spread(&j.jets[k]) > 1e-6
	}
	if v.kind == flat && bent && bits.OnesCount64(unknown()) > 1 {
		v.kind = edged
	}
	return v
}

func spread(jet *numeric.Jet) float64 {
	s := &jet.Slopes
	middle := geom.V(s[0].Middle(), s[1].Middle(), s[2].Middle())
	largest := max(math.Abs(middle.X), math.Abs(middle.Y), math.Abs(middle.Z))
	share := (s[0].Width() + s[1].Width() + s[2].Width()) / 2 / largest / middle.Scale(1/largest).Length()
	if !jet.Value.Continuous() || math.IsNaN(share) {
		return math.Inf(1)
	}
	return share
}

// field tells what the zeros of field k are like in a box.
func (j *judge) field(k int, box geom.Box, size int32) verdict {
	p, jet, bit := j.probes[k], &j.jets[k], mask(1)<<k
	share := spread(jet)
	if share <= flatSpread {
		return verdict{kind: flat}
	}
	if p.rim {
		return j.jump(k, box)
	}
	// In a smaller cube a bump is lower, so loose bounds need not be taken for curvature.
	oneSheet := jet.Value.Continuous() && (share <= sheetSpread || rises(jet))
	if oneSheet && (share <= 2*flatSpread*cellSide/float64(size) || size <= 2*pixelSide) && p.looksFlat(box) {
		return verdict{kind: flat}
	}
	var gradients [8]geom.Vector
	for i, corner := range box.Corners() {
		gradients[i] = p.gradientAt(corner)
	}
	v := verdict{kind: flat, folds: bit}
	if p.bounder == nil || slices.ContainsFunc(jet.Slopes[:], func(slope interval.Interval) bool { return !slope.Continuous() }) {
		v.creases = bit
	}
	switch {
	case jet.Value.Continuous() && !oneSheet && p.isFold(box, jet, &gradients):
	case jet.Value.Continuous() && v.creases != 0 && size <= j.creaseSide(p) && isCrease(&gradients):
	case (p.bounder == nil || !jet.Value.Continuous()) && !p.nearsZero(box, &gradients):
		return j.jump(k, box)
	case jet.Value.MayBeUndefined() && size <= cellSide/4: // the cut along the rim does the rest
		return verdict{kind: flat}
	case oneSheet:
		v.kind, v.folds = curved, v.creases
	default:
		v.kind = doubtful
	}
	return v
}

// creaseSide returns the largest cube in which a crease is taken at its corners' word.
func (j *judge) creaseSide(p *probe) int32 {
	if p.bounder == nil {
		return cellSide / 2
	}
	return cellSide / 4
}

// jump judges a box in which field k has no zero, but may change sign.
func (j *judge) jump(k int, box geom.Box) verdict {
	p, corners := j.probes[k], box.Corners()
	first := p.at(corners[0]) <= 0
	leaps := slices.ContainsFunc(corners[1:], func(corner geom.Vector) bool { return p.at(corner) <= 0 != first })
	switch {
	case j.border&(1<<k) != 0 && !j.solid && !j.uncut:
		return verdict{kind: broken, leaps: leaps && !j.jets[k].Value.MayBeUndefined()}
	case !leaps:
		return verdict{kind: broken}
	case !p.looksFlat(box):
		return verdict{kind: curved}
	}
	return verdict{kind: flat}
}

// rises reports whether a field only rises, or only falls, along some axis.
func rises(jet *numeric.Jet) bool {
	return slices.ContainsFunc(jet.Slopes[:], func(slope interval.Interval) bool { return slope.Lo > 0 || slope.Hi < 0 })
}

// cubeLines are the edges and the long diagonals of a cube, by its corners.
var cubeLines = [16][2]int{
	{0, 7}, {1, 6}, {2, 5}, {3, 4}, {0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
}

// nearsZero reports whether a field that may jump has a zero in or near a box, by Newton's step from each corner.
// From beside a pole the step leads away and only halves the value, and from beside a jump it leads far off.
func (p *probe) nearsZero(box geom.Box, gradients *[8]geom.Vector) bool {
	near := geom.Box{Min: box.Min.Sub(box.Size()), Max: box.Max.Add(box.Size())}
	for i, from := range box.Corners() {
		value, gradient := p.at(from), gradients[i]
		to := from.Sub(gradient.Scale(value / gradient.Dot(gradient)))
		if value == 0 || near.Contains(to) && p.at(to)/value < 0.4 {
			return true
		}
	}
	return false
}

// looksFlat reports whether a field changes sign in nearly one plane along the edges and diagonals of a cube.
// A small cube may bend more for its size, since that shows less.
func (p *probe) looksFlat(box geom.Box) bool {
	corners := box.Corners()
	var values [8]float64
	for i, corner := range corners {
		values[i] = p.at(corner)
	}
	var crossings [len(cubeLines)]geom.Vector
	found := crossings[:0]
	for _, line := range cubeLines {
		in, out := line[0], line[1]
		if values[out] <= 0 {
			in, out = out, in
		}
		if values[in] <= 0 && !(values[out] <= 0) {
			share, _ := root(values[in], values[out], 3e-3, func(t float64) float64 { return p.at(corners[in].Lerp(corners[out], t)) })
			found = append(found, corners[in].Lerp(corners[out], share))
		}
	}
	side := box.Size().X
	return offPlane(found) < min(0.07*side+0.03, 0.3*side)
}

// offPlane returns how far some points are from a plane through three of them that lie far apart.
func offPlane(points []geom.Vector) (furthest float64) {
	var side, normal geom.Vector
	for _, p := range points {
		if to := p.Sub(points[0]); to.Length() > side.Length() {
			side = to
		}
	}
	for _, p := range points {
		if across := side.Cross(p.Sub(points[0])); across.Length() > normal.Length() {
			normal = across
		}
	}
	for _, p := range points {
		furthest = max(furthest, math.Abs(normal.Normalize().Dot(p.Sub(points[0]))))
	}
	return furthest
}
