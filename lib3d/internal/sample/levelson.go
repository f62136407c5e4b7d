package sample

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A ruling finds the level curves of a function on meshes, which it works on in the unit box.
type ruling struct {
	watch
	toData   geom.Matrix
	value    *numeric.Evaluator
	levels   []float64
	finest   float64 // the length under which an edge that a level comes near is not halved
	straight bool    // edges are not bent
	steps    [][][2]geom.Vector
	lo, hi   float64 // of the values that were met
}

// A peg is a vertex with its normal, if it has one, and the function's value.
type peg struct {
	at, normal geom.Vector
	value      float64
}

// LevelsOn returns, for each of the ascending levels, the curves on some meshes along which g(x, y, z) has it.
// They have the lesser values on their left. Triangles near a level are halved, and bent as their normals say.
func LevelsOn(ctx context.Context, meshes []*mesh.Mesh, g *numeric.Func, levels []float64) ([][][]geom.Vector, error) {
	bounds := geom.EmptyBox()
	for _, m := range meshes {
		bounds = bounds.Union(m.Bounds())
	}
	curves := make([][][]geom.Vector, len(levels))
	if bounds.Empty() || len(levels) == 0 {
		return curves, nil
	}
	// Powers of two leave the positions exact.
	power := func(side float64) float64 { return math.Exp2(math.Round(math.Log2(cmp.Or(side, 1)))) }
	size := bounds.Size()
	sides := geom.V(power(size.X), power(size.Y), power(size.Z))
	r := &ruling{watch: watch{ctx: ctx}, toData: geom.Scale(sides), value: g.Evaluator(), finest: 1.0 / 500}
	if len(levels) > 3 {
		r.finest = 1.0 / 150
	}
	fitted := make([]*mesh.Mesh, len(meshes))
	for i, m := range meshes {
		fitted[i] = m.Transform(geom.Scale(geom.V(1, 1, 1).Div(sides)))
	}
	r.rule(fitted, levels)
	steps, slack := r.steps, 1e-6*(r.hi-r.lo)
	for k, level := range levels {
		// On the very rim there is nothing beyond the level to cross to.
		if inset := min(max(level, r.lo+slack), r.hi-slack); inset != level && math.Abs(inset-level) < 2*slack {
			r.straight = true // a bent rim would weave in and out of the level
			r.rule(fitted, []float64{inset})
			steps[k] = r.steps[0]
		}
		curves[k] = joinEnds(chainSteps(steps[k]), r.finest)
		for _, curve := range curves[k] {
			for i, p := range curve {
				curve[i] = p.Mul(sides)
			}
		}
	}
	return curves, cmp.Or(r.value.Err(), ctx.Err())
}

func (r *ruling) rule(meshes []*mesh.Mesh, levels []float64) {
	r.levels, r.steps = levels, make([][][2]geom.Vector, len(levels))
	r.lo, r.hi = math.Inf(1), math.Inf(-1)
	for _, m := range meshes {
		pegs := make([]peg, len(m.Positions))
		for v, p := range m.Positions {
			pegs[v] = r.peg(p)
			if len(m.Normals) > 0 {
				pegs[v].normal = m.Normals[v]
			}
			if value := pegs[v].value; finite(value) {
				r.lo, r.hi = min(r.lo, value), max(r.hi, value)
			}
		}
		for _, t := range m.Triangles {
			if r.interrupted() {
				return
			}
			r.visit(pegs[t[0]], pegs[t[1]], pegs[t[2]])
		}
	}
}

func (r *ruling) peg(at geom.Vector) peg {
	p := r.toData.Apply(at)
	return peg{at: at, value: r.value.At(p.X, p.Y, p.Z)}
}

// visit halves a triangle's longest edge. Whether an edge is halved depends on it alone, so neighbours agree.
func (r *ruling) visit(a, b, c peg) {
	const coarsest = 1.0 / 24
	ab, bc, ca := a.at.Distance(b.at), b.at.Distance(c.at), c.at.Distance(a.at)
	longest := max(ab, bc, ca)
	lo, hi := min(a.value, b.value, c.value), max(a.value, b.value, c.value)
	first, _ := slices.BinarySearch(r.levels, lo-(hi-lo)/2)
	switch near := first < len(r.levels) && r.levels[first] <= hi+(hi-lo)/2; {
	case !(longest > r.finest):
		r.cross([3]peg{a, b, c}, lo, hi)
	case !near && longest < coarsest:
	case longest == ab:
		m := r.between(a, b)
		r.visit(a, m, c)
		r.visit(m, b, c)
	default:
		r.visit(b, c, a)
	}
}

// between returns the middle of an edge, on the curve that is square to the normals at its ends.
func (r *ruling) between(a, b peg) peg {
	at, chord := a.at.Add(b.at).Scale(0.5), b.at.Sub(a.at)
	if !r.straight && a.normal.Dot(b.normal) > 0.9 {
		at = at.Add(b.normal.Scale(chord.Dot(b.normal)).Sub(a.normal.Scale(chord.Dot(a.normal))).Scale(1.0 / 8))
	}
	m := r.peg(at)
	m.normal = a.normal.Add(b.normal).Normalize()
	return m
}

// cross adds a step for each level that passes through a small triangle, unless the function only jumps past it.
func (r *ruling) cross(corners [3]peg, lo, hi float64) {
	first, _ := slices.BinarySearch(r.levels, lo)
	for k := first; k < len(r.levels) && r.levels[k] <= hi && finite(hi-lo); k++ {
		var step [2]geom.Vector
		level := r.levels[k]
		for i, low := range corners {
			high, end := corners[(i+1)%3], 0
			if low.value >= level {
				low, high, end = high, low, 1
			}
			if low.value < level && high.value >= level {
				step[end] = high.at.Lerp(low.at, (high.value-level)/(high.value-low.value))
			}
		}
		if step[0] != step[1] && !r.jumps(corners, level, hi-lo, step[0].Lerp(step[1], 0.5)) {
			r.steps[k] = append(r.steps[k], step)
		}
	}
}

// jumps reports whether the function passes a level in a triangle by a jump or a pole. Guess is where it would if it were linear.
func (r *ruling) jumps(corners [3]peg, level, spread float64, guess geom.Vector) bool {
	if math.Abs(r.peg(guess).value-level) < 0.02*spread {
		return false
	}
	byValue := func(a, b peg) int { return cmp.Compare(a.value, b.value) }
	low, high := slices.MinFunc(corners[:], byValue), slices.MaxFunc(corners[:], byValue)
	for range 16 {
		if m := r.peg(low.at.Lerp(high.at, 0.5)); m.value < level {
			low = m
		} else {
			high = m
		}
	}
	return !(high.value-low.value < 0.1*spread)
}

// chainSteps joins steps end to start: first from the loose ends, then round the loops.
func chainSteps(steps [][2]geom.Vector) (curves [][]geom.Vector) {
	onward, entered := map[geom.Vector][]geom.Vector{}, map[geom.Vector]bool{}
	for _, s := range steps {
		onward[s[0]], entered[s[1]] = append(onward[s[0]], s[1]), true
	}
	for _, loops := range [...]bool{false, true} {
		for _, s := range steps {
			if len(onward[s[0]]) == 0 || entered[s[0]] && !loops {
				continue
			}
			curve := []geom.Vector{s[0]}
			for at := s[0]; len(onward[at]) > 0; at = curve[len(curve)-1] {
				curve = append(curve, onward[at][0])
				onward[at] = onward[at][1:]
			}
			curves = append(curves, curve)
		}
	}
	return curves
}

// joinEnds closes the cracks that seams and creases leave between curves, unless there are very many of those.
func joinEnds(curves [][]geom.Vector, reach float64) [][]geom.Vector {
	const most = 1000
	for i := 0; i < len(curves) && len(curves) <= most; i++ {
		for start := curves[i][0]; curves[i][len(curves[i])-1] != start; {
			end, nearest := curves[i][len(curves[i])-1], i
			for k, c := range curves {
				if c[0] != c[len(c)-1] && c[0].Distance(end) < curves[nearest][0].Distance(end) {
					nearest = k
				}
			}
			if curves[nearest][0].Distance(end) > reach {
				break
			}
			if nearest == i {
				curves[i] = append(curves[i], start)
				break
			}
			curves[i] = append(curves[i], curves[nearest]...)
			curves = slices.Delete(curves, nearest, nearest+1)
			if nearest < i {
				i--
			}
		}
	}
	return curves
}

// CrossingsOn returns the points of some polylines at which g(x, y, z) passes one of the levels.
func CrossingsOn(lines [][]geom.Vector, g *numeric.Func, levels []float64) (points []geom.Vector, err error) {
	r := &ruling{toData: geom.Identity(), value: g.Evaluator()}
	for _, line := range lines {
		steps := max(1, 1000/max(len(line), 1)) // a long straight step may cross more than once
		last := peg{value: math.NaN()}
		for k := 0; k <= (len(line)-1)*steps; k++ {
			at := line[k/steps]
			if k%steps > 0 {
				at = at.Lerp(line[k/steps+1], float64(k%steps)/float64(steps))
			}
			next := r.peg(at)
			for _, level := range levels {
				if p, ok := r.crossing(last, next, level); ok && !slices.Contains(points, p) {
					points = append(points, p)
				}
			}
			last = next
		}
	}
	return points, r.value.Err()
}

// crossing returns the point after a, up to b, at which the function has a level.
func (r *ruling) crossing(a, b peg, level float64) (geom.Vector, bool) {
	spread := math.Abs(a.value - b.value)
	if b.value == level || !((a.value-level)*(b.value-level) < 0) {
		return b.at, b.value == level && b.at.Finite()
	}
	for range 40 {
		if m := r.peg(a.at.Lerp(b.at, 0.5)); m.value < level == (a.value < level) {
			a = m
		} else {
			b = m
		}
	}
	return b.at, math.Abs(a.value-b.value) < 0.01*spread
}
