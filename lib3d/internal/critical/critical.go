// Package critical finds the critical points of a function of one or two variables, and tells their kinds.
//
// Newton's method starts from each node of a grid at which the gradient is least, or the function greatest or least.
// Where the second derivatives do not decide, or do not exist, a small circle of values round the point does.
package critical

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A Kind says how a function behaves round a critical point.
type Kind int

const (
	Neither Kind = iota // a saddle, or in one variable a level inflection
	Maximum
	Minimum
)

// A Point is a critical point. In one variable, its Y is zero.
type Point struct {
	At    geom.Point
	Value float64
	Kind  Kind
}

// Found is the isolated critical points, from left to right.
type Found struct {
	Points []Point
	// Spread says that there are others, which fill a curve or an area.
	Spread bool
	// Crowded says that they lie as close as the grid's nodes, so that some may have been missed.
	Crowded bool
}

// A search works in the unit square, whatever the domain.
type search struct {
	domain                 geom.Rect
	variables              int
	value, slopes, bending *numeric.Evaluator
	relief                 float64 // the usual range of the values
}

// Find searches a domain, whose Y is ignored for a function of one variable.
func Find(ctx context.Context, f *numeric.Func, domain geom.Rect) (Found, error) {
	s := &search{domain: domain, variables: f.Inputs(), value: f.Evaluator(), slopes: f.Gradient().Evaluator()}
	nodes := image.Pt(4001, 1)
	if s.variables == 2 {
		nodes = image.Pt(161, 161)
		s.bending = numeric.Join(f.D(0, 0), f.D(0, 1), f.D(1, 1)).Evaluator()
	} else {
		s.bending = f.D(0, 0).Evaluator()
		s.domain.Min.Y, s.domain.Max.Y = 0, 0
	}
	var found Found
	var places []geom.Point
	known := func(p geom.Point) bool {
		return slices.ContainsFunc(places, func(q geom.Point) bool { return p.Distance(q) < 2e-4/float64(3-s.variables) })
	}
	seeds := s.seeds(nodes)
	const mostSeeds = 6000
	for _, seed := range seeds[:min(len(seeds), mostSeeds)] {
		if ctx.Err() != nil {
			break
		}
		p, level := s.newton(seed.at)
		if seed.sign != 0 && (!level || p.Distance(seed.at) > 2/float64(nodes.X)) {
			p, level = s.climb(seed.at, seed.sign, 1/float64(nodes.X)), false
		} else if !level {
			continue
		}
		if known(p) {
			continue
		}
		kind, isolated, ok := s.classify(p, level)
		if ok && isolated {
			places = append(places, p)
			found.Points = append(found.Points, Point{s.inDomain(p), s.at(p), kind})
		}
		found.Spread = found.Spread || ok && !isolated
	}
	found.Crowded = len(found.Points) > nodes.X*nodes.Y/(8*s.variables*s.variables) || len(seeds) > mostSeeds && !found.Spread
	slices.SortFunc(found.Points, func(a, b Point) int { return cmp.Or(cmp.Compare(a.At.X, b.At.X), cmp.Compare(a.At.Y, b.At.Y)) })
	return found, cmp.Or(ctx.Err(), s.value.Err(), s.slopes.Err(), s.bending.Err())
}

func (s *search) inDomain(p geom.Point) geom.Point {
	size := s.domain.Size()
	return s.domain.Min.Add(geom.P(p.X*size.X, p.Y*size.Y))
}

func (s *search) outputs(f *numeric.Evaluator, p geom.Point) [3]float64 {
	p = s.inDomain(p)
	return f.AllAt(p.X, p.Y, 0)
}

func (s *search) at(p geom.Point) float64 { return s.outputs(s.value, p)[0] }

func (s *search) gradient(p geom.Point) geom.Point {
	out, size := s.outputs(s.slopes, p), s.domain.Size()
	return geom.P(out[0]*size.X, out[1]*size.Y)
}

// bends returns the Hessian's eigenvalues, the larger in size first, and the direction of that one.
func (s *search) bends(p geom.Point) (values [2]float64, way geom.Point) {
	out, size := s.outputs(s.bending, p), s.domain.Size()
	xx, xy, yy := out[0]*size.X*size.X, out[1]*size.X*size.Y, out[2]*size.Y*size.Y
	if s.variables == 1 {
		return [2]float64{xx, xx}, geom.P(1, 0)
	}
	mean, reach := xx/2+yy/2, math.Hypot(xx/2-yy/2, xy)
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	larger, way := mean+reach, geom.P(cos, sin)
	if mean < 0 {
		larger, way = mean-reach, way.Perpendicular()
	}
	return [2]float64{larger, xx/larger*yy - xy/larger*xy}, way
}

// A seed is a node near which there may be a critical point. Its sign is 1 at a greatest value, −1 at a least, and otherwise 0.
type seed struct {
	at   geom.Point
	sign float64
}

func (s *search) seeds(nodes image.Point) (seeds []seed) {
	place := func(k int) geom.Point {
		return geom.P(float64(k%nodes.X)/float64(nodes.X-1), float64(k/nodes.X)/float64(max(nodes.Y-1, 1)))
	}
	values, steepness := make([]float64, nodes.X*nodes.Y), make([]float64, nodes.X*nodes.Y)
	for k := range values {
		values[k], steepness[k] = s.at(place(k)), s.gradient(place(k)).Length()
	}
	finite := slices.DeleteFunc(slices.Sorted(slices.Values(values)), func(v float64) bool { return v-v != 0 })
	if len(finite) == 0 {
		return nil
	}
	s.relief = cmp.Or(finite[len(finite)*9/10]-finite[len(finite)/10], finite[len(finite)-1]-finite[0])
	var level []seed
	for k := range values {
		highest, lowest, flattest, steeper, neighbours := true, true, true, false, 0
		for n := range 9 {
			other := image.Pt(k%nodes.X+n%3-1, k/nodes.X+n/3-1)
			if i := other.Y*nodes.X + other.X; i != k && other.In(image.Rectangle{Max: nodes}) {
				neighbours++
				// Of equal values, as on both sides of a peak, the first counts.
				highest = highest && (values[k] > values[i] || values[k] == values[i] && k < i)
				lowest = lowest && (values[k] < values[i] || values[k] == values[i] && k < i)
				flattest = flattest && !(steepness[i] < steepness[k])
				steeper = steeper || steepness[i] > 1.01*steepness[k]
			}
		}
		switch inner := neighbours == 8 || s.variables == 1 && neighbours == 2; {
		case inner && highest:
			seeds = append(seeds, seed{place(k), 1})
		case inner && lowest:
			seeds = append(seeds, seed{place(k), -1})
		case flattest && steepness[k] == 0:
			level = append(level, seed{at: place(k)})
		case flattest && steeper:
			seeds = append(seeds, seed{at: place(k)})
		}
	}
	// Of a level area, a few nodes are enough to tell that it is one.
	for k := 0; k < len(level); k += 1 + len(level)/200 {
		seeds = append(seeds, level[k])
	}
	return seeds
}

// newton returns the zero of the gradient that Newton's method leads to, if that is in the domain.
func (s *search) newton(p geom.Point) (geom.Point, bool) {
	const margin = 1e-9
	near := geom.Rect{Max: geom.P(1, 1)}
	for range 300 {
		gradient := s.gradient(p)
		if gradient == (geom.Point{}) {
			return p, near.Grow(margin).Contains(p)
		}
		values, way := s.bends(p)
		step := way.Scale(gradient.Dot(way) / values[0])
		// Along a level valley both the slope and the bend are rounding.
		if across := way.Perpendicular(); s.variables == 2 && math.Abs(gradient.Dot(across)) > 1e-13*gradient.Length()+1e-300 {
			if extra := gradient.Dot(across) / values[1]; math.Abs(extra) < 1e3 || math.Abs(gradient.Dot(across)) > 1e-12*s.relief {
				step = step.Add(across.Scale(extra))
			}
		}
		length := step.Length()
		if length < 1e-11 {
			// Beside a pole or a cusp the steps are short too, but only because the bend is endless.
			return p.Sub(step), near.Grow(margin).Contains(p.Sub(step)) && gradient.Length() <= 1e-5*s.relief+1e-9*math.Abs(s.at(p))
		}
		p = p.Sub(step.Scale(min(1, 0.02/length)))
		if !near.Grow(0.03).Contains(p) {
			return p, false
		}
	}
	// Rounding keeps the steps from shrinking at a zero of high order.
	return p, near.Contains(p) && s.gradient(p).Length() <= 1e-12*s.relief && math.Abs(s.at(p)) > 1e-200
}
