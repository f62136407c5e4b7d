package recipe

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/quad"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// roundRim integrates a field round the rim of a surface, anticlockwise as seen from its front.
func (m *measuring) roundRim(field *numeric.Func) error {
	switch {
	case m.level != nil:
		return m.roundDrawnRim(field, m.levelRim())
	case m.recipe.Subject == OfGraph && len(m.regionOf(m.charts[0]).Sides) > 0:
		// Where a graph ends of itself, as a hemisphere does, its derivatives are infinite.
		return m.roundDrawnRim(field, m.graphRim())
	case m.charts == nil:
		return m.along(field, false)
	}
	for _, c := range m.charts {
		p := m.facing(m.pullback(c, field, fieldNames...), c)
		e, err := quad.Across(m.ctx, m.regionOf(c), func(axis int) *numeric.Func {
			if axis == 0 {
				return p.density("side*(fx*vx + fy*vy + fz*vz)", fieldSize+"*hypot(vx, vy, vz)", "1")
			}
			return p.density("-side*(fx*ux + fy*uy + fz*uz)", fieldSize+"*hypot(ux, uy, uz)", "1")
		})
		if err != nil {
			return err
		}
		m.add(e, c.point)
	}
	return nil
}

// A rimFinder knows a surface near its rim.
type rimFinder struct {
	// onto returns the point of the surface that stands for one near it, and whether that is drawn.
	onto func(geom.Vector) (geom.Vector, bool)
	// inwards returns the way across the rim into the surface, at the middle of a step along it.
	inwards func(from, to geom.Vector) geom.Vector
	failure func() error
}

// holding returns a test of whether a point is in a region, and a report of any panic in it.
func holding(r quad.Region) (holds func(geom.Vector) bool, failure func() error) {
	sides := list.Map(r.Sides, (*numeric.Func).Evaluator)
	box := geom.Box{Min: vectorOf(r.Min), Max: vectorOf(r.Max)}
	holds = func(p geom.Vector) bool {
		return box.Contains(p) && !slices.ContainsFunc(sides, func(side *numeric.Evaluator) bool { return !(side.At(p.X, p.Y, p.Z) <= 0) })
	}
	return holds, func() error { return cmp.Or(append(list.Map(sides, (*numeric.Evaluator).Err), nil)...) }
}

func (m *measuring) graphRim() rimFinder {
	holds, failure := holding(m.regionOf(m.charts[0]))
	point := m.charts[0].point.Evaluator()
	return rimFinder{
		onto: func(p geom.Vector) (geom.Vector, bool) {
			if !holds(p.WithComponent(2, 0)) {
				return p, false
			}
			return vectorAt(point, p), true
		},
		inwards: func(from, to geom.Vector) geom.Vector { return geom.V(0, 0, 1).Cross(to.Sub(from)) },
		failure: failure,
	}
}

func (m *measuring) levelRim() rimFinder {
	r := m.levelSet()
	r.Sides = r.Sides[1:]
	holds, failure := holding(r)
	level := newZeroFinder(m.level)
	return rimFinder{
		onto: func(p geom.Vector) (geom.Vector, bool) {
			p = level.nearest(p)
			return p, holds(p)
		},
		inwards: func(from, to geom.Vector) geom.Vector {
			return vectorAt(level.gradient, from.Lerp(to, 0.5)).Normalize().Cross(to.Sub(from))
		},
		failure: failure,
	}
}

// cross returns the point of the rim nearest to a point, along a line through it, or false if there is none within reach.
func (r rimFinder) cross(at, inwards geom.Vector) (geom.Vector, bool) {
	_, inside := r.onto(at)
	in, out := 0.0, 0.0
	for reach := 1e-4; ; reach *= 2 {
		if reach > 8 {
			return at, false
		}
		if inside {
			out = -reach
		} else {
			in = reach
		}
		if _, holds := r.onto(at.Add(inwards.Scale(in + out))); holds != inside {
			break
		}
	}
	for range 48 {
		if _, holds := r.onto(at.Add(inwards.Scale((in + out) / 2))); holds {
			in = (in + out) / 2
		} else {
			out = (in + out) / 2
		}
	}
	return r.onto(at.Add(inwards.Scale(in)))
}

// roundDrawnRim starts from the steps of the drawn rim, puts their ends on the true one, and halves them until the
// work along the parabola through each step's ends and middle has settled. That needs no derivative of the surface.
func (m *measuring) roundDrawnRim(field *numeric.Func, rim rimFinder) error {
	const aim, deepest = 1e-7, 14
	m.accuracy = regionAccuracy
	if m.cuts[0].Set || m.cuts[1].Set || m.cuts[2].Set {
		return errors.New("the rim of a surface that is cut after it is moved cannot be followed; cut it with Where")
	}
	evaluator, skin := field.Evaluator(), m.plot.Skin()
	steps, span := rimOf(skin).corners, skin.Bounds().Size().Length()
	ends := map[geom.Vector]geom.Vector{}
	for _, step := range steps {
		ends[step[0]], _ = rim.cross(step[0], rim.inwards(step[0], step[1]))
	}
	// Simpson's rule, for the parabola through three points.
	work := func(p ...geom.Vector) (value, size float64) {
		a, b, c := m.matrix.Apply(p[0]), m.matrix.Apply(p[1]), m.matrix.Apply(p[2])
		chord, bow := c.Sub(a), b.Sub(a.Lerp(c, 0.5)).Scale(4)
		first, middle, last := vectorAt(evaluator, a), vectorAt(evaluator, b), vectorAt(evaluator, c)
		return (first.Dot(chord.Add(bow)) + 4*middle.Dot(chord) + last.Dot(chord.Sub(bow))) / 6, middle.Length() * chord.Length()
	}
	lost := false
	between := func(a, b geom.Vector) geom.Vector {
		p, found := rim.cross(a.Lerp(b, 0.5), rim.inwards(a, b))
		lost = lost || !found && a.Distance(b) > 1e-4*span
		return p
	}
	var follow func(a, b, c geom.Vector, allowed float64, depth int)
	follow = func(a, b, c geom.Vector, allowed float64, depth int) {
		left, right := between(a, b), between(b, c)
		whole, size := work(a, b, c)
		first, _ := work(a, left, b)
		second, _ := work(b, right, c)
		if allowed == 0 {
			allowed = aim * size * max(1, 0.01*span/a.Distance(c))
		}
		if doubt := math.Abs(first + second - whole); doubt > allowed && depth < deepest && m.ctx.Err() == nil && !lost {
			follow(a, left, b, allowed, depth+1)
			follow(b, right, c, allowed, depth+1)
		} else {
			m.sum.Add(&quad.Estimate{Value: first + second, Size: size, Error: doubt}, m.handedness())
		}
	}
	for _, step := range steps {
		if a, c := ends[step[0]], ends[step[1]]; a != c {
			follow(a, between(a, c), c, 0, 0)
		}
	}
	if lost {
		return errors.New("the rim has a tear or a pole, round which it cannot be followed")
	}
	return cmp.Or(evaluator.Err(), rim.failure(), m.ctx.Err())
}
