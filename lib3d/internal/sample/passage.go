package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// touching is how small a value must be, beside those a square away, to count as zero.
const touching = 1e-5

// A knot is a corner of an isoline's squares.
type knot struct {
	uv    geom.Point
	value float64 // above the level
	scale float64 // the size of the values round it
	on    bool    // a curve passes through it
	flat  bool    // the function has the level all over some area here, which counts as above it
}

// A side runs from a corner along u, or else along v.
type side struct {
	from   site
	alongV bool
}

// A passage is the point at which a curve crosses a side.
type passage struct {
	side
	uv    geom.Point
	found bool
	// double says that the sign is the same at both ends: the function only touches the level, or two curves pass together.
	double bool
}

func (p passage) place() geom.Vector { return geom.V(p.uv.X, p.uv.Y, 0) }

// beyond returns the other square that has this side.
func (s side) beyond(square site) site {
	switch {
	case square != s.from:
		return s.from
	case s.alongV:
		return site{square.i - 1, square.j}
	}
	return site{square.i, square.j - 1}
}

func (c *isoline) knot(s site) knot {
	k, known := c.knots[s]
	if known {
		return k
	}
	k.uv = c.place(s)
	k.value = c.value(k.uv)
	sizes := make([]float64, 0, len(compass))
	for _, direction := range compass {
		if p, _ := c.near(k.uv, direction.Scale(1/float64(c.steps))); p.defined() {
			sizes = append(sizes, math.Abs(c.above(p)))
		}
	}
	if slices.Sort(sizes); len(sizes) > 0 {
		k.scale = sizes[max(len(sizes)-2, 0)] // the largest may be on a pole
		k.flat = k.value == 0 && sizes[0] == 0
	}
	k.on = math.Abs(k.value) <= touching*k.scale && !k.flat
	c.knots[s] = k
	return k
}

func (c *isoline) cross(s side) passage {
	to := site{s.from.i + 1, s.from.j}
	if s.alongV {
		to = site{s.from.i, s.from.j + 1}
	}
	a, b := c.knot(s.from), c.knot(to)
	if !finite(a.value) {
		a, b = b, a
	}
	if finite(a.value) && !finite(b.value) && !a.on {
		b = c.rim(a, b.uv)
	}
	p := passage{side: s}
	switch {
	case !finite(a.value) || a.on && b.on:
	case a.on:
		p.uv, p.found = a.uv, true
	case b.on:
		p.uv, p.found = b.uv, true
	case a.value < 0 != (b.value < 0):
		p.uv, p.found = c.root(a, b)
	case !a.flat && !b.flat:
		p.uv, p.found = c.dip(a, b, true)
		p.double = true
	}
	return p
}

// rim returns the last knot at which the function is defined on the way from a.
func (c *isoline) rim(a knot, out geom.Point) knot {
	last := a
	for range 44 {
		uv := last.uv.Lerp(out, 0.5)
		if value := c.value(uv); finite(value) {
			last.uv, last.value = uv, value
		} else {
			out = uv
		}
	}
	last.on = math.Abs(last.value) <= touching*a.scale && !a.flat
	return last
}

// root returns the zero between knots whose signs differ, unless what lies between them is a pole or a jump.
func (c *isoline) root(a, b knot) (geom.Point, bool) {
	if a.value >= 0 {
		a, b = b, a
	}
	size := -a.value
	if b.value > 0 {
		size = min(size, b.value)
	}
	measure := func(k knot) float64 {
		if k.value == 0 && b.value == 0 { // the edge of a flat is wanted, not any point on it
			return 1
		}
		return k.value / (size + math.Abs(k.value))
	}
	zero := root(a, b, measure(a), measure(b), 1e-9, func(low, high knot, t float64) (knot, float64) {
		k := knot{uv: low.uv.Lerp(high.uv, t)}
		k.value = c.value(k.uv)
		return k, measure(k)
	})
	return zero.uv, math.Abs(zero.value) < size/16 || c.unbroken(a.uv, b.uv, 0)
}

// dip looks for a zero along the line, or in the box, between two knots on the same side of the level.
func (c *isoline) dip(a, b knot, line bool) (geom.Point, bool) {
	small := touching * min(a.scale, b.scale)
	var low knot
	if c.scout != nil {
		low = c.lowestByBounds(a, b, line, small)
	} else {
		low = c.lowestByValues(a, b, small)
	}
	if math.Abs(low.value) <= small {
		return low.uv, true
	}
	if low.value < 0 == (a.value < 0) {
		return geom.Point{}, false
	}
	if uv, found := c.root(a, low); found || b.value < 0 == (low.value < 0) {
		return uv, found
	}
	return c.root(low, b)
}

// lowestByBounds returns a knot that is within some distance of the level, or past it. Failing that, it returns a.
func (c *isoline) lowestByBounds(a, b knot, line bool, small float64) knot {
	sign := math.Copysign(1, a.value)
	h := &hunt{field: c.field, pursuit: pursuit{line: line}, record: -small, patience: 32}
	h.score = func(p point) float64 { return -sign * c.above(p) }
	h.promise = func(from, to geom.Point) prospect {
		values, _ := c.values(from, to, small)
		most := max(-sign*values.Lo, -sign*values.Hi)
		switch {
		case h.record > -small/1000: // as near as matters
			return hopeless
		case !values.Continuous():
			return prospect{most: most, finest: thinnest}
		}
		return prospect{most: most, finest: c.grain}
	}
	if !h.run(a.uv, b.uv) {
		return a
	}
	return knot{uv: h.best.uv, value: c.above(h.best)}
}

// lowestByValues does the same along a line by closing in on the least of five samples, while they differ by more than it is.
func (c *isoline) lowestByValues(a, b knot, small float64) knot {
	sign := math.Copysign(1, a.value)
	between := func(a, b knot) knot {
		uv := a.uv.Lerp(b.uv, 0.5)
		return knot{uv: uv, value: c.value(uv)}
	}
	low, middle := a, between(a, b)
	for range 44 {
		five := [5]knot{a, between(a, middle), middle, between(middle, b), b}
		least, most := 0, 0.0
		for k, p := range five {
			most = largest(sign*p.value, most)
			if sign*p.value < sign*five[least].value {
				least = k
			}
		}
		low = five[least]
		if sign*low.value <= small/1000 || most < 2*sign*low.value {
			break
		}
		least = min(max(least, 1), 3)
		a, middle, b = five[least-1], five[least], five[least+1]
	}
	return low
}
