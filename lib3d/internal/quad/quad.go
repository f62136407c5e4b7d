// Package quad integrates functions over regions of one, two or three dimensions that are given by inequalities,
// over their boundaries, and over level sets. Every result comes with an estimate of its error.
//
// An integral is taken as nested integrals along lines. On the innermost line the ends of the region are found by
// root finding. The outer integrals are split wherever the pattern of those ends changes, so that each piece is
// smooth but for square roots at its ends, which a change of variable removes. Adaptive Gauss rules do the rest.
package quad

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A Point has a coordinate for each of a region's dimensions.
type Point = [3]float64

// A Region is the part of a box in which no side is positive or NaN.
type Region struct {
	Dimensions int
	Min, Max   Point
	Sides      []*numeric.Func
	// Witnesses lie in parts of the region that are so small that a search might miss them.
	Witnesses []Point
}

// An Estimate is an integral, and what is known of its worth.
type Estimate struct {
	Value float64
	// Size is the integral of the integrand's magnitude, beside which Error is to be judged.
	Size, Error float64
	// Measure is the length, area or volume that was integrated over, if the density gives it.
	Measure float64
	// Cut says that a side bounds the region.
	Cut bool
	// Where is a point at which the integrand is NaN or infinite, if it is so on more than a negligible part.
	Where *Point

	lost, span float64 // the parts of the coordinates' own measure on which the integrand is not finite, and is taken
}

// Add adds a multiple of another estimate.
func (e *Estimate) Add(other *Estimate, weight float64) {
	size := math.Abs(weight)
	e.Value += weight * other.Value
	e.Size += size * other.Size
	e.Error += size * other.Error
	e.Measure += size * other.Measure
	e.lost += size * other.lost
	e.span += size * other.span
	e.Cut = e.Cut || other.Cut
	if e.Where == nil {
		e.Where = other.Where
	}
}

// settled forgets places that are undefined only by rounding, or at single points.
func (e Estimate) settled() Estimate {
	if e.lost <= 1e-9*e.span {
		e.Where = nil
	}
	return e
}

// Over integrates a density over a region. Its outputs are the integrand, its magnitude before any
// cancellation, and the element of measure.
func Over(ctx context.Context, r Region, density *numeric.Func) (Estimate, error) {
	s := newSweep(ctx, r, r.Dimensions-1, density, false)
	s.along = s.inside
	return s.run()
}

// Across integrates over the boundary of a region: density(k) is summed where lines along axis k leave the region,
// less where they enter it. If it is the kth component of a field, that gives the outward flux.
func Across(ctx context.Context, r Region, density func(axis int) *numeric.Func) (Estimate, error) {
	return eachWay(ctx, r, density, func(c crossing) float64 { return c.sign() })
}

// OnLevel integrates over the zeros of a region's first side, as far as the other sides allow: density(k) is summed
// where lines along axis k meet them. If signed, it counts against the sum where that side falls along the line.
func OnLevel(ctx context.Context, r Region, signed bool, density func(axis int) *numeric.Func) (Estimate, error) {
	return eachWay(ctx, r, density, func(c crossing) float64 {
		switch {
		case c.side != 0 || !c.zero:
			return 0
		case signed:
			return c.sign()
		}
		return 1
	})
}

func eachWay(ctx context.Context, r Region, density func(axis int) *numeric.Func, weight func(crossing) float64) (Estimate, error) {
	parts, errs := make([]Estimate, r.Dimensions), make([]error, r.Dimensions)
	densities, pure := make([]*numeric.Func, r.Dimensions), true
	for axis := range densities {
		densities[axis] = density(axis)
	}
	for _, f := range slices.Concat(densities, r.Sides) {
		pure = pure && f.Pure()
	}
	take := func(axis int) {
		s := newSweep(ctx, r, axis, densities[axis], true)
		s.along = func(ends []crossing) Estimate { return s.atEnds(ends, weight) }
		parts[axis], errs[axis] = s.run()
	}
	if pure {
		errs = append(errs, parallel.For(ctx, r.Dimensions, take))
	}
	var sum Estimate
	for axis := range parts {
		if !pure && cmp.Or(errs...) == nil && !math.IsInf(sum.Error, 1) {
			take(axis)
		}
		sum.Add(&parts[axis], 1)
	}
	return sum, cmp.Or(errs...)
}

// OverCells sums the integrals over many unit intervals or unit squares, of a density that is told which it is in.
func OverCells(ctx context.Context, count, dimensions int, density func(cell int, u, v float64) [3]float64) (Estimate, error) {
	work := &budget{ctx: ctx, left: usualBudget}
	inner, outer := newIntegrator(work, fineAim/8, deepest), newIntegrator(work, fineAim, deepest)
	unit := []piece{{0, 1}}
	var sum Estimate
	for cell := range count {
		line := func(v float64) Estimate {
			return inner.over(unit, func(us []float64, out []Estimate) {
				work.spend(len(us))
				for i, u := range us {
					out[i] = valueAt(Point{u, v, float64(cell)}, density(cell, u, v))
				}
			})
		}
		var e Estimate
		if dimensions == 1 {
			e = line(0)
		} else {
			e = outer.over(unit, outer.nested(inner, line))
		}
		sum.Add(&e, 1)
		if work.spent() {
			sum.Error = math.Inf(1)
			break
		}
	}
	return sum.settled(), ctx.Err()
}

// valueAt returns a density's outputs as an estimate of no error.
func valueAt(p Point, out [3]float64) (e Estimate) {
	if !e.set(out[0], out[1], out[2]) {
		e.Where = new(p)
	}
	return e
}

// set makes e one value of a density, and reports whether that is finite.
func (e *Estimate) set(value, size, measure float64) bool {
	*e = Estimate{}
	e.span = 1
	if sum := value + size + measure; sum-sum != 0 {
		e.lost = 1
		return false
	}
	e.Value, e.Size, e.Measure = value, size, measure
	return true
}

// usualBudget is the number of values of a short formula after which an integral is given up. It takes a few seconds.
const usualBudget = 80_000_000

// A budget counts the values that are taken, and watches for an interrupt.
type budget struct {
	ctx         context.Context
	left, since int
	// Once no more than hurryAt is left, the error aimed at is haste times as large, which is still within the promise.
	hurryAt int
	haste   float64
}

func newBudget(ctx context.Context, dimensions int, density *numeric.Func) *budget {
	const shortFormula = 60 // operations
	b := &budget{ctx: ctx, left: usualBudget / 8}
	if bounder := density.Bounder(); bounder != nil {
		b.left = max(b.left, usualBudget*shortFormula/max(bounder.Cost(0), shortFormula))
	}
	if dimensions == 1 {
		b.left /= 16 // whose panels must all be kept
	}
	return b
}

func (b *budget) spend(values int) {
	b.left -= values
	b.since += values
	if b.since < 4096 {
		return
	}
	b.since = 0
	if b.ctx.Err() != nil {
		b.left = 0
	}
}

func (b *budget) spent() bool { return b.left <= 0 }
