package sample

import (
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// firstSteps is the number of steps in a curve's first grid. It is prime, so that no likely wave keeps step with it.
const firstSteps = 1021

// idle is the range of the second variable of a curve, which has none.
var idle = Range{0, math.Pi / 3}

// Curve samples the curve that place makes of f(t).
func Curve(ctx context.Context, f *numeric.Func, place Placement, o Options) (*Curves, error) {
	o.Domain[1] = idle
	s := &source{Options: o, function: f, place: place}
	nodes := o.Samples[0]
	if s.adaptive() {
		nodes = firstSteps + 1
	}
	v, err := newSurvey(ctx, s, nodes, 1)
	if err != nil {
		return nil, err
	}
	if v.empty() {
		return nil, v.whyEmpty()
	}
	if v.reach == (geom.Box{}) {
		v.reach = v.grid.boxOf(v.grid.bounds)
	}
	return v.trace()
}

// Lift returns the pieces of the curve on the graph of f that lies over a path of straight steps.
// It takes the options that Graph took, with the Extent that Graph found as Limits.
func Lift(ctx context.Context, f *numeric.Func, o Options, path []geom.Point) ([][]geom.Vector, error) {
	steps := len(path) - 1
	if steps < 1 {
		return nil, nil
	}
	route := func(t float64) geom.Point {
		k := min(int(t), steps-1)
		if t == float64(k+1) {
			return path[k+1]
		}
		return path[k].Lerp(path[k+1], t-float64(k))
	}
	o.Domain, o.Samples = [3]Range{{0, float64(steps)}, idle}, [3]int{}
	s := &source{Options: o, function: f, route: route, place: func(t, _ float64, z [3]float64) geom.Vector {
		p := route(t)
		return geom.V(p.X, p.Y, z[0])
	}}
	v, err := newSurvey(ctx, s, steps*(1+256/steps)+1, 1) // each corner of the path is a node
	if err != nil || v.empty() {
		return nil, err
	}
	curves, err := v.trace()
	if err != nil {
		return nil, err
	}
	return curves.Pieces, nil
}

// Zeros returns the curves g(x, y) = 0 in the domain x by y. A pole or a jump across zero is not one.
func Zeros(ctx context.Context, g *numeric.Func, x, y Range) ([][]geom.Point, error) {
	s, err := Graph(ctx, g, Options{Domain: [3]Range{x, y}})
	if err != nil {
		return nil, err
	}
	size := s.Mesh.Bounds().Size().Z
	var paths [][]geom.Point
	ev := g.Evaluator()
	for _, line := range Levels(s.Mesh, nil, []float64{0})[0] {
		path := make([]geom.Point, len(line))
		for k, p := range line {
			path[k] = polish(ev, geom.P(p.X, p.Y), x, y, size)
		}
		paths = append(paths, path)
	}
	return paths, ev.Err()
}

// polish moves p, which is near a zero of the function, towards it by Newton's method, but only by small steps that help.
func polish(ev *numeric.Evaluator, p geom.Point, x, y Range, size float64) geom.Point {
	const h = 1e-7
	value := ev.At(p.X, p.Y, 0)
	for k := 0; k < 4 && math.Abs(value) > 1e-12*size; k++ {
		hx, hy := math.Copysign(h, x.at(1, 2)-p.X), math.Copysign(h, y.at(1, 2)-p.Y)
		gradient := geom.P((ev.At(p.X+hx*x.size(), p.Y, 0)-value)/hx, (ev.At(p.X, p.Y+hy*y.size(), 0)-value)/hy)
		step := gradient.Normalize().Scale(-value / gradient.Length())
		if !(step.Length() < 0.5/firstCells) {
			break
		}
		q := geom.P(min(max(p.X+step.X*x.size(), x.Min), x.Max), min(max(p.Y+step.Y*y.size(), y.Min), y.Max))
		next := ev.At(q.X, q.Y, 0)
		if !(math.Abs(next) < math.Abs(value)) {
			break
		}
		p, value = q, next
	}
	return p
}

// A tracer divides the steps of a curve, all that need it in each round, so that the budget is spent evenly.
type tracer struct {
	*survey
	report
}

// A step runs to a point from the one before.
type step struct {
	point
	open bool // it has yet to be looked at
}

func (v *survey) trace() (*Curves, error) {
	for attempt := 0; ; attempt++ {
		t := &tracer{survey: v}
		points := t.divide()
		if attempt < 2 && v.learn(points) {
			v.samples /= 4
			continue
		}
		for _, w := range wallsOf(v.limits) {
			points = t.clip(points, w)
		}
		pieces := t.pieces(points)
		return &Curves{pieces, v.findings(t.report)}, v.failure()
	}
}

// divide returns the curve's points, with undefined ones at its breaks.
func (t *tracer) divide() []point {
	var steps []step
	for node := range t.grid.nu {
		p := t.grid.node(node)
		for _, s := range t.summits {
			if t.adaptive() && s.peak && node > 0 && steps[len(steps)-1].uv.X < s.uv.X && s.uv.X < p.uv.X {
				s.uv.Y = p.uv.Y
				steps = append(steps, step{s.point, true})
			}
		}
		steps = append(steps, step{p, node > 0 && (t.adaptive() || t.aliasing)})
	}
	for _, b := range t.blemishes {
		if !t.adaptive() {
			steps[max(b.node, 1)].open, steps[min(b.node+1, len(steps)-1)].open = true, true
		}
	}
	for round, open := 0, true; open && t.failure() == nil; round++ {
		next := append(make([]step, 0, len(steps)), steps[0])
		open = false
		for k, s := range steps[1:] {
			if !s.open {
				next = append(next, s)
				continue
			}
			next = t.look(next, steps[k].point, s.point, round)
			open = open || next[len(next)-1].open
		}
		steps = next
	}
	points := make([]point, len(steps))
	for k, s := range steps {
		points[k] = s.point
	}
	return points
}

// look appends the steps that stand for the one from a to b.
func (t *tracer) look(steps []step, a, b point, round int) []step {
	const rounds = 12
	m := t.midpoint(a, b)
	stops := t.stops(nil, end{point: a}, m, end{point: b}, 2)
	// A line shows its corners more than a shaded surface does.
	bent := t.adaptive() && !t.plain && (t.bentBetween(a, m, b, stops) || len(stops) == 0 && t.hiddenBy(m) == 0 && t.stray(a, m, b) > flatness/8)
	if bent && t.samples > refineBudget/2 {
		t.exhausted = true
	} else if bent && round < rounds {
		return append(steps, step{m, true}, step{b, true})
	}
	for _, s := range stops {
		steps, t.jumps = append(steps, step{point: s.point}), t.jumps || s.jump
	}
	return append(steps, step{point: b})
}

func (t *tracer) clip(points []point, w wall) []point {
	kept := make([]point, 0, len(points))
	for k, p := range points {
		outside := w.beyond(p.at) > 0
		if k > 0 && p.defined() && points[k-1].defined() && outside != (w.beyond(points[k-1].at) > 0) {
			in, out := p, points[k-1]
			if outside {
				in, out = out, in
			}
			kept = append(kept, t.crossing(w, in, out))
		}
		if outside {
			p = p.undefined()
		}
		kept = append(kept, p)
	}
	return kept
}

// pieces returns the unbroken runs of points that have some length.
func (t *tracer) pieces(points []point) [][]geom.Vector {
	var pieces [][]geom.Vector
	t.bounds = geom.EmptyBox()
	for from, to := 0, 0; from < len(points); from = to + 1 {
		for to = from; to < len(points) && points[to].defined(); {
			to++
		}
		if to == from || t.span(points[from], points[to-1]) < 64*t.grain {
			continue
		}
		piece := make([]geom.Vector, to-from)
		for k, p := range points[from:to] {
			piece[k], t.bounds = t.inData(p.at), t.bounds.Extend(p.at)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
