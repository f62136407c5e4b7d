package sample

import (
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// firstSteps is the number of steps in a curve's first grid. It is prime, so that no likely wave keeps step with it.
const firstSteps = 1021

// idle is the range of the second variable of a curve, which has none.
var idle = Range{0, math.Pi / 3}

// Curve samples the curve whose x, y and z are the outputs of f(t). With two outputs, z is 0.
func Curve(ctx context.Context, f *numeric.Func, o Options) (*Curves, error) {
	if f.Outputs() == 2 {
		f = numeric.Combine(append(f.Names()[:1], "a", "b"), []*numeric.Func{f}, "a", "b", "0")
	}
	return curveOf(ctx, f, o, 0)
}

// Graph2D samples y = f(x), as a curve in the plane z = 0.
func Graph2D(ctx context.Context, f *numeric.Func, o Options) (*Curves, error) {
	o.Limits[0] = Range{}
	return curveOf(ctx, numeric.Combine([]string{"x", "f"}, []*numeric.Func{f}, "x", "f", "0"), o, 1)
}

func curveOf(ctx context.Context, f *numeric.Func, o Options, onAxes int) (*Curves, error) {
	o.Domain[1] = idle
	s, err := newSource(source{Options: o, function: f, placed: true}, onAxes)
	if err != nil {
		return nil, err
	}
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

// A tracer divides the steps of a curve, all that need it in each round, so that the budget is spent evenly.
type tracer struct {
	*survey
	report
}

// A step runs to a point from the one before.
type step struct {
	point
	open bool // it has yet to be looked at
	tame bool // bounds show that it is smooth, and nearly straight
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
		curves := t.pieces(points)
		t.exhausted = t.exhausted || v.adaptive() && v.spent()
		curves.Findings = v.findings(t.report)
		return curves, v.failure()
	}
}

// divide returns the curve's points, with undefined ones at its breaks.
func (t *tracer) divide() []point {
	steps, tame := make([]step, 0, t.grid.nu+len(t.summits)), make([]bool, t.grid.nu)
	if t.hunts() && t.scouts() && !t.plain {
		t.markTame(tame, 0, t.grid.nu-1)
	}
	for node := range t.grid.nu {
		p := t.grid.node(node)
		for _, s := range t.summits {
			if t.adaptive() && s.peak && node > 0 && steps[len(steps)-1].uv.X < s.uv.X && s.uv.X < p.uv.X {
				s.uv.Y = p.uv.Y
				steps = append(steps, step{point: s.point, open: true})
			}
		}
		steps = append(steps, step{p, node > 0 && (t.adaptive() || t.aliasing || t.scout != nil && !t.continuous), tame[node]})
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
			if s.tame {
				next = t.round(next, steps[k].point, s.point)
			} else {
				next = t.look(next, steps[k].point, s.point, round)
			}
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

// markTame marks the nodes after from, up to to, whose steps are tame. One bound serves a whole gentle stretch.
func (t *tracer) markTame(tame []bool, from, to int) {
	const fewest = 16 // steps that are worth a try
	g := t.grid
	a, b := g.node(from).uv, g.node(to).uv
	s := t.scout.sight(a, b)
	if s.whole {
		t.scout.sharpen(&s, a, b, 2)
	}
	if s.smooth() && t.leeway(&s, geom.P(g.us[1]-g.us[0], 0)) <= flatness/2 {
		for node := from + 1; node <= to; node++ {
			tame[node] = g.defined(node-1) && g.defined(node)
		}
	} else if to-from >= 2*fewest && !s.void {
		t.markTame(tame, from, (from+to)/2)
		t.markTame(tame, (from+to)/2, to)
	}
}

// round appends a tame step. Halved, it is near enough the curve for no corner to show.
func (t *tracer) round(steps []step, a, b point) []step {
	if m := t.midpoint(a, b); m.defined() && t.strays(a, m, b) {
		steps = append(steps, step{point: m})
	}
	return append(steps, step{point: b})
}

// look appends the steps that stand for the one from a to b.
func (t *tracer) look(steps []step, a, b point, round int) []step {
	const rounds = 12
	if !t.adaptive() && t.unbroken(a.uv, b.uv, 0) && a.defined() && b.defined() {
		return append(steps, step{point: b})
	}
	m := t.midpoint(a, b)
	shaped := t.adaptive() && !t.noisy && a.defined() && m.defined() && b.defined()
	wavers := shaped && t.wavers(a, m, b)
	if wavers && round%4 == 0 {
		if band := t.band(a, m, b); band != nil {
			return append(steps, step{point: band[0]}, step{point: band[1]}, step{point: b})
		}
	}
	stops, seen := t.examine(a, m, b)
	bent := t.adaptive() && !t.plain && t.bentBetween(a, m, b, stops) || len(stops) == 0 && wavers && (!t.plain || round < 4)
	if t.hunts() && (!bent || round == rounds) {
		found := len(stops)
		stops = t.complete(stops, a, b, &seen)
		bent = bent || len(stops) > found && !t.plain && t.bentBetween(a, m, b, stops) || len(stops) == 0 && t.unsettled(a, b, &seen)
	}
	if bent && t.samples > refineBudget {
		t.exhausted = true
	} else if bent && round < rounds {
		return append(steps, step{point: m, open: true}, step{point: b, open: true})
	}
	for _, s := range stops {
		steps, t.jumps = append(steps, step{point: s.point}), t.jumps || s.jump
	}
	return append(steps, step{point: b})
}

// wavers reports whether the curve leaves the line from a to b, at the middle or at an odd part of the way.
// A line shows its corners more than a shaded surface does.
func (t *tracer) wavers(a, m, b point) bool {
	if t.strays(a, m, b) {
		return true
	}
	way, _ := scatter(t.samples)
	return t.strays(a, t.between(a, b, 0.15+0.25*way), b)
}

func (t *tracer) strays(a, p, b point) bool {
	return t.hiddenBy(p) == 0 && t.stray(a, p, b) > flatness/8
}

// unsettled reports whether bounds leave room for a loop between a and b. A step that is narrow in all ways but one has room only for a crest.
func (t *tracer) unsettled(a, b point, s *sighting) bool {
	wide := 0
	for column := range t.coordinates() {
		if s.columns[column].Width()*t.scoutUnit(column) > flatness {
			wide++
		}
	}
	if !s.whole || wide < 2 {
		return false
	}
	_, leeway := t.assess(a.uv, b.uv)
	return leeway > flatness
}

func (t *tracer) clip(points []point, w wall) []point {
	if !slices.ContainsFunc(points, func(p point) bool { return w.beyond(p.at) > 0 }) {
		return points
	}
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
func (t *tracer) pieces(points []point) *Curves {
	curves := new(Curves)
	t.bounds = geom.EmptyBox()
	for from, to := 0, 0; from < len(points); from = to + 1 {
		for to = from; to < len(points) && points[to].defined(); {
			to++
		}
		if to == from || t.span(points[from], points[to-1]) < 64*t.grain {
			continue
		}
		piece, parameters := make([]geom.Vector, to-from), make([]float64, to-from)
		for k, p := range points[from:to] {
			piece[k], t.bounds = t.inData(p.at), t.bounds.Extend(p.at)
			parameters[k] = t.variable(0, p.uv.X)
		}
		curves.Pieces, curves.Parameters = append(curves.Pieces, piece), append(curves.Parameters, parameters)
	}
	return curves
}
