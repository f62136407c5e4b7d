package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A scout bounds a source over the box between two places, on one goroutine.
type scout struct {
	*source
	values, keeps, phases *numeric.Bounder
	// work is what is left of the budget, in operations on intervals.
	work int
	// spare is what is left of the work that hunts may do when their own patience has run out.
	spare int
	// missedSpare says that a hunt would have gone on, had any been left.
	missedSpare bool
}

// A sighting is what bounds say of a box.
type sighting struct {
	// void says that the function is nowhere both defined and kept; kept, that it is everywhere.
	void, kept bool
	// whole says that it is kept and continuous throughout.
	whole   bool
	columns [3]interval.Interval
	// jets has the derivatives that were asked for, if it is whole. They are good until the scout is used again.
	jets []numeric.Jet
}

// callCost is what bounding costs beside its operations.
const callCost = 24

func (s *source) scout() *scout {
	if !s.bounded() {
		return nil
	}
	c := &scout{source: s, values: s.shape.Bounder(), spare: spareWork}
	if s.region != nil {
		c.keeps = s.region.Bounder()
	}
	if s.parts != nil {
		c.phases = s.parts.Bounder()
	}
	// A long function gets more operations, but fewer boxes.
	c.work = max(scoutBudget, leastScoutings*(c.values.Cost(0)+callCost))
	return c
}

// spent reports whether the budget is used up. Callers then stop looking, and say so.
func (c *scout) spent() bool { return c.work < 0 }

// box returns the least box of inputs round two places. On a route they must be on one straight step.
func (c *scout) box(a, b geom.Point) numeric.Box {
	if c.route != nil {
		a, b = c.route(a.X), c.route(b.X)
	}
	return numeric.Box{interval.Of(smallest(a.X, b.X), largest(a.X, b.X)), interval.Of(smallest(a.Y, b.Y), largest(a.Y, b.Y))}
}

// sight returns the cheapest bounds between two places.
func (c *scout) sight(a, b geom.Point) (s sighting) {
	box := c.box(a, b)
	s.kept = true
	if c.keeps != nil {
		c.work -= c.keeps.Cost(0)
		holds := c.keeps.Values(box)[0]
		if holds.Hi == 0 {
			return sighting{void: true}
		}
		s.kept = holds.Lo == 1
	}
	c.work -= c.values.Cost(0) + callCost
	s.whole = s.kept
	for column, values := range c.values.Values(box) {
		if values.Empty() || values.Lo > math.MaxFloat64 || values.Hi < -math.MaxFloat64 {
			return sighting{void: true}
		}
		s.columns[column] = values
		s.kept, s.whole = s.kept && !values.MayBeUndefined(), s.whole && values.Continuous()
	}
	if c.phases != nil && s.whole {
		c.work -= c.phases.Cost(0)
		parts := c.phases.Values(box)
		s.whole = !parts[0].MayJump() && !parts[1].MayJump()
	}
	return s
}

// sharpen adds derivatives up to the first or second to a sighting, and tightens its columns by them.
func (c *scout) sharpen(s *sighting, a, b geom.Point, order int) {
	if s.void || !s.columns[0].Continuous() {
		return
	}
	if order == 1 {
		s.jets = c.slopes(a, b)
	} else {
		c.work -= c.values.Cost(2) + c.values.Cost(1) + 2*callCost
		s.jets = c.values.Bends(c.box(a, b))
	}
	for column := range s.jets {
		s.columns[column] = s.jets[column].Value
	}
}

// slopes bounds each column and its slopes between two places, wherever they are defined.
func (c *scout) slopes(a, b geom.Point) []numeric.Jet {
	c.work -= c.values.Cost(1) + 2*callCost
	return c.values.Slopes(c.box(a, b))
}

// isShort reports whether the function is short enough for its fourth derivatives to be worth writing out.
func (c *scout) isShort() bool { return c.values.Cost(0) < 3000 }

// fourths bounds the fourth derivatives of each column by u and by v, between two places.
func (c *scout) fourths(a, b geom.Point) [][3]interval.Interval {
	c.work -= c.values.Cost(numeric.Fourths) + callCost
	return c.values.Fourths(c.box(a, b))
}

// smooth reports whether a sharpened sighting rules out rims, jumps and creases.
func (s *sighting) smooth() bool {
	for column := range s.jets {
		if slopes := &s.jets[column].Slopes; !slopes[0].Continuous() || !slopes[1].Continuous() {
			return false
		}
	}
	return s.whole
}

// unseen reports whether nothing in a sighting shows.
func (f *field) unseen(s *sighting) bool {
	for column, axis := range axisOf[:f.coordinates()] {
		if s.columns[column].Lo > f.limits.Max.Component(axis) || s.columns[column].Hi < f.limits.Min.Component(axis) {
			return true
		}
	}
	return s.void
}

// scoutUnit is unitOf for bounds. They cannot show that a function is constant to its last digits, and no axis would show that it is not.
func (f *field) scoutUnit(column int) float64 {
	unit, centre := f.unitOf(column), math.Abs(f.centre.Component(axisOf[column]))
	if unit*centre > 0.99e10 {
		unit = 1 / centre
	}
	if f.placed && !f.unequal { // nor that a side is the rounding error of the others
		if least := smallest(f.unit.X, smallest(f.unit.Y, f.unit.Z)); unit > 1e9*least {
			return least
		}
	}
	return unit
}

func (f *field) scoutUnits() geom.Vector {
	unit := f.unit
	for column, axis := range axisOf[:f.coordinates()] {
		unit = unit.WithComponent(axis, f.scoutUnit(column))
	}
	return unit
}

// blind reports whether the budget for bounds ran out before they had shown that nothing is missed.
func (f *field) blind() bool { return f.scout != nil && f.adaptive() && f.scout.spent() }

// leeway returns how far the function can look from any triangle or line between three of its points that are within a step of each
// other. The sighting is of a box round them, and has been sharpened to the second order.
func (f *field) leeway(s *sighting, step geom.Point) float64 {
	if !s.whole {
		return math.Inf(1)
	}
	worst := 0.0
	for column := range s.jets {
		jet := &s.jets[column]
		u, v := jet.Slopes[0], jet.Slopes[1]
		most := jet.Value.Width()
		if (u.Doubts|v.Doubts)&interval.Undefined == 0 {
			most = smallest((u.Width()*step.X+v.Width()*step.Y)/4, most)
		}
		uu, uv, vv := jet.Bends[0][0], jet.Bends[0][1], jet.Bends[1][1]
		if u.Continuous() && v.Continuous() && (uu.Doubts|uv.Doubts|vv.Doubts)&interval.Undefined == 0 {
			most = smallest((uu.Magnitude()*step.X*step.X+2*uv.Magnitude()*step.X*step.Y+vv.Magnitude()*step.Y*step.Y)/8, most)
		}
		unit := f.scoutUnit(column)
		most *= unit
		if most > flatness && !f.placed { // on a slope, an error in height looks smaller
			dx, dy := interval.Abs(u).Lo*unit/f.unit.X, interval.Abs(v).Lo*unit/f.unit.Y
			most /= largest(math.Sqrt(1+dx*dx+dy*dy), 1)
		}
		worst = largest(worst, most)
	}
	return worst
}

// assess returns the leeway of the whole box between two places, which is zero if nothing in it shows.
func (f *field) assess(a, b geom.Point) (sighting, float64) {
	s := f.scout.sight(a, b)
	if s.whole && !f.unseen(&s) {
		f.scout.sharpen(&s, a, b, 2)
	}
	if f.unseen(&s) {
		return s, 0
	}
	box := f.scout.box(a, b)
	return s, f.leeway(&s, geom.P(box[0].Width(), box[1].Width()))
}

// unbroken reports whether bounds show that the function is defined and continuous between two places,
// and for some part of the domain round them.
func (f *field) unbroken(a, b geom.Point, room float64) bool {
	return f.scout != nil && f.sightRound(a, b, room).whole
}

func (f *field) sightRound(a, b geom.Point, room float64) sighting {
	box, pad := geom.RectOf(a, b), geom.P(room*f.Domain[0].size(), room*f.Domain[1].size())
	lo, hi := box.Min.Sub(pad), box.Max.Add(pad)
	return f.scout.sight(geom.P(max(lo.X, f.Domain[0].Min), max(lo.Y, f.Domain[1].Min)), geom.P(min(hi.X, f.Domain[0].Max), min(hi.Y, f.Domain[1].Max)))
}
