// Package ode follows a vector field through time, by Dormand and Prince's adaptive method of order five.
package ode

import (
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

const (
	// tolerance is the error allowed in one step, as a share of the path's size.
	tolerance = 1e-11
	// MostSteps bounds the work, which a stiff field or a very long time would make endless.
	MostSteps = 1_000_000
	// bend is the angle, in radians, after which the path gets another point.
	bend = 0.04
)

// An End says why a path stops.
type End int

const (
	Finished  End = iota
	Undefined     // the field has no value ahead
	Escaped       // the solution goes to infinity, or the field does
	Exhausted     // it took MostSteps
)

// A Path is a solution, with points close enough for straight lines to join them.
type Path struct {
	Points []geom.Vector
	Times  []float64
	End    End
}

// The tableau. Its last row gives the step, so that a step's last slope is the next one's first.
var (
	stages = [6][]float64{
		{1.0 / 5},
		{3.0 / 40, 9.0 / 40},
		{44.0 / 45, -56.0 / 15, 32.0 / 9},
		{19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
		{9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
		{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
	}
	errorWeights = []float64{71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}
)

func blend(slopes *[7]geom.Vector, weights []float64) (sum geom.Vector) {
	for i, weight := range weights {
		sum = sum.Add(slopes[i].Scale(weight))
	}
	return sum
}

// Follow solves p′ = field(p) from a point, for a time that may be negative. It stops early once ctx has ended.
func Follow(ctx context.Context, field func(geom.Vector) geom.Vector, from geom.Vector, time float64) Path {
	path := Path{Points: []geom.Vector{from}, Times: []float64{0}}
	p, t, step := from, 0.0, time*1e-6
	slopes := [7]geom.Vector{field(from)}
	heading := slopes[0].Normalize()
	for count := 0; t != time; count++ {
		if count == MostSteps || count%256 == 0 && ctx.Err() != nil {
			return path.ended(Exhausted, p, t)
		}
		// No step is so long that a path at rest, or a straight one, could jump over what lies ahead.
		step = math.Copysign(min(math.Abs(step), math.Abs(time)/200), time)
		nextTime := t + step
		if math.Abs(nextTime) >= math.Abs(time) {
			nextTime, step = time, time-t
		}
		var next geom.Vector
		for i, weights := range stages {
			next = p.Add(blend(&slopes, weights).Scale(step))
			slopes[i+1] = field(next)
		}
		excess := excessOf(blend(&slopes, errorWeights).Scale(step), p, next, from)
		if excess <= 1 {
			p, t, slopes[0] = next, nextTime, slopes[6]
			if way := slopes[0].Normalize(); way.Distance(heading) > bend/2 || math.Abs(t-path.Times[len(path.Times)-1]) > math.Abs(time)/500 {
				path.Points, path.Times, heading = append(path.Points, p), append(path.Times, t), way
			}
		}
		switch {
		case p.Length() > 1e100:
			return path.ended(Escaped, p, t)
		case excess <= 1 || math.Abs(step) > 1e-14*max(math.Abs(t), 1e-20*math.Abs(time)):
		case math.IsNaN(excess):
			return path.ended(Undefined, p, t)
		default:
			return path.ended(Escaped, p, t)
		}
		if math.IsNaN(excess) {
			step /= 4
		} else {
			step *= min(max(0.9*math.Pow(excess, -0.2), 0.2), 4)
		}
	}
	return path.ended(Finished, p, t)
}

// excessOf returns a step's error as a multiple of what is allowed. Each coordinate is judged by its own size,
// so that a small population beside a large one is right too, but not by less than the others' rounding.
func excessOf(mistake, p, next, from geom.Vector) (excess float64) {
	least := 1e-6*max(p.Length(), next.Length(), 1e-6*from.Length()) + 1e-290
	for axis := range 3 {
		size := max(math.Abs(p.Component(axis)), math.Abs(next.Component(axis)), least)
		excess = max(excess, math.Abs(mistake.Component(axis))/(tolerance*size))
	}
	return excess
}

func (p Path) ended(end End, at geom.Vector, time float64) Path {
	if p.Times[len(p.Times)-1] != time {
		p.Points, p.Times = append(p.Points, at), append(p.Times, time)
	}
	p.End = end
	return p
}
