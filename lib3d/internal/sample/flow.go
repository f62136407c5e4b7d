package sample

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A flow is a vector field in a box.
type flow struct {
	watch
	box           geom.Box
	value, region *numeric.Evaluator
	longest       float64 // the length, each way and in parts of the domain, at which a streamline is capped
	capped        bool
}

func newFlow(ctx context.Context, f *numeric.Func, o Options) *flow {
	w := &flow{watch: watch{ctx: ctx}, box: boxOfRanges(o.Domain), value: f.Evaluator()}
	if o.Where != nil {
		w.region = o.Where.Evaluator()
	}
	return w
}

func (w *flow) failure() error {
	if w.region != nil && w.region.Err() != nil {
		return w.region.Err()
	}
	return cmp.Or(w.value.Err(), w.ctx.Err())
}

func (w *flow) at(p geom.Vector) (geom.Vector, bool) {
	if w.interrupted() || !w.box.Contains(p) || w.region != nil && !(math.Abs(w.region.At(p.X, p.Y, p.Z)) > 0) {
		return geom.Vector{}, false
	}
	v := w.value.AllAt(p.X, p.Y, p.Z)
	return geom.V(v[0], v[1], v[2]), finite(v[0] + v[1] + v[2])
}

// An Arrow shows a field at its middle. Size is the field's magnitude, held to the same cap as the arrow's length.
type Arrow struct {
	From, To geom.Vector
	Size     float64
}

// Arrows returns an arrow in each cell of a grid on Domain, with lengths in proportion to the field f.
// Unless Uncut is set, those that are far above the rest are held to a cap, which the notes give.
func Arrows(ctx context.Context, f *numeric.Func, o Options) (arrows []Arrow, notes []string, err error) {
	w, counts := newFlow(ctx, f, o), geom.V(float64(o.Samples[0]), float64(o.Samples[1]), float64(o.Samples[2]))
	cell := w.box.Size().Div(counts)
	var sizes, lengths quantiles // lengths are in cells
	for k := range o.Samples[0] * o.Samples[1] * o.Samples[2] {
		if k%bandSize == 0 && w.failure() != nil {
			break
		}
		i, j, layer := k%o.Samples[0], k/o.Samples[0]%o.Samples[1], k/(o.Samples[0]*o.Samples[1])
		p := geom.V(o.Domain[0].at(2*i+1, 2*o.Samples[0]), o.Domain[1].at(2*j+1, 2*o.Samples[1]), o.Domain[2].at(2*layer+1, 2*o.Samples[2]))
		if v, ok := w.at(p); ok {
			arrows, sizes = append(arrows, Arrow{p, v, v.Length()}), append(sizes, v.Length())
		}
	}
	if err := w.failure(); err != nil {
		return nil, nil, err
	}
	if len(arrows) == 0 {
		return nil, nil, ErrUndefined
	}
	slices.Sort(sizes)
	limit := sizes[len(sizes)-1]
	if usual := 2 * sizes.middle(0.1).Max; !o.Uncut && usual > 0 && limit > 1.5*usual {
		limit = roundUp(usual, usual)
		notes = append(notes, fmt.Sprintf("arrows longer than %.6g are drawn as that long (Uncut shows them whole)", limit))
	}
	arrows = slices.DeleteFunc(arrows, func(a Arrow) bool { return a.Size == 0 })
	for k, a := range arrows {
		arrows[k].To, arrows[k].Size = a.To.Scale(min(1, limit/a.Size)), min(a.Size, limit)
		lengths = append(lengths, arrows[k].To.Div(cell).Length())
	}
	if len(arrows) == 0 {
		return nil, []string{"the field is zero at every sample"}, nil
	}
	scale := 0.49 / slices.Max(lengths)
	for k, a := range arrows {
		arrows[k].From, arrows[k].To = a.From.Sub(a.To.Scale(scale)), a.From.Add(a.To.Scale(scale))
	}
	return arrows, notes, nil
}

// Streamlines follows the field f both ways from each seed until it leaves Domain, stops or comes to a cycle.
func Streamlines(ctx context.Context, f *numeric.Func, o Options, seeds []geom.Vector) (*Curves, error) {
	w := newFlow(ctx, f, o)
	w.longest = longestChosen
	var lines [][]geom.Vector
	for k := 0; k < len(seeds) && w.failure() == nil; k++ {
		if line := w.through(seeds[k]); len(line) > 1 {
			lines = append(lines, line)
		}
	}
	return w.curves(lines), w.failure()
}

// SpreadStreamlines returns up to count streamlines, each from the place farthest from those before it.
func SpreadStreamlines(ctx context.Context, f *numeric.Func, o Options, count int) (*Curves, error) {
	w, size := newFlow(ctx, f, o), boxOfRanges(o.Domain).Size()
	w.longest = longestSpread
	seeds, room := make([]geom.Vector, 200+2*count), make([]float64, 200+2*count)
	for k := range seeds {
		u, v := scatter(k)
		share := geom.V(u, v, (float64(k)+0.5)/float64(len(seeds))).Scale(0.8).Add(geom.V(0.1, 0.1, 0.1))
		for axis, count := range o.Samples {
			if count == 1 { // the arrows keep to one plane
				share = share.WithComponent(axis, 0.5)
			}
		}
		seeds[k], room[k] = w.box.Min.Add(share.Mul(size)), 4-share.Distance(geom.V(0.6, 0.5, 0.5))
	}
	var lines [][]geom.Vector
	for len(lines) < count && w.failure() == nil && slices.Max(room) > 0 {
		best := slices.Index(room, slices.Max(room))
		line := w.through(seeds[best])
		if room[best] = 0; len(line) < 2 {
			continue
		}
		lines = append(lines, line)
		for k, seed := range seeds {
			for i := 0; i < len(line); i += 8 {
				d := line[i].Sub(seed).Div(size)
				room[k] = smallest(room[k], d.Dot(d))
			}
		}
	}
	return w.curves(lines), w.failure()
}

func (w *flow) curves(lines [][]geom.Vector) *Curves {
	c := &Curves{Pieces: lines}
	if w.capped {
		c.Notes = []string{fmt.Sprintf("a streamline that goes on is capped at %g times the box's width each way (Trajectory follows one for a chosen time)", w.longest)}
	}
	return c
}

func (w *flow) through(seed geom.Vector) []geom.Vector {
	line := w.follow(seed, 1)
	if len(line) > 1 && line[len(line)-1] == seed {
		return line
	}
	back := w.follow(seed, -1)
	slices.Reverse(back)
	return append(back, line[1:]...)
}

// The steps along a streamline, and its greatest length each way, in parts of the domain.
const (
	longestStep   = 1.0 / 128
	shortestStep  = 1e-6
	longestSpread = 8   // of one among many
	longestChosen = 100 // of one through a point of the user's
	stepsToLength = 1000
	mostSteps     = 4000 // of one among evenly spaced ones
)

// follow traces a streamline one way by Runge and Kutta's method. Steps shorten where it turns or ends.
// It stops on coming back to its seed, or to a later point that it marks now and then, as on a limit cycle.
func (w *flow) follow(seed geom.Vector, sign float64) []geom.Vector {
	size, p, line := w.box.Size(), seed, []geom.Vector{seed}
	mark, markedAt := seed, 0.0
	for step, length, tries := longestStep, 0.0, 0.0; step > shortestStep; tries++ {
		if length >= w.longest || tries >= stepsToLength*w.longest {
			// One that has only dwindled round a point of rest is all there.
			w.capped = w.capped || geom.BoxOf(line[len(line)*9/10:]...).Size().Div(size).Length() > longestStep
			break
		}
		next, ok := w.advance(p, sign*step)
		if !ok || !w.box.Contains(next) {
			step /= 2
			continue
		}
		along := next.Sub(p).Div(size)
		passes := func(earlier geom.Vector) bool {
			back := earlier.Sub(p).Div(size)
			t := back.Dot(along) / along.Dot(along)
			return t > 0 && t <= 1 && back.Distance(along.Scale(t)) < 0.03*step
		}
		switch {
		case length > 8*step && passes(seed):
			return append(line, seed)
		case length > markedAt+8*step && passes(mark):
			return append(line, mark)
		case length > 1.5*markedAt+3:
			mark, markedAt = next, length+step
		}
		line = append(line, next)
		p, length, step = next, length+step, min(1.25*step, longestStep)
	}
	return line
}

// advance takes one step, and reports false if the field ends or turns much within it.
func (w *flow) advance(p geom.Vector, step float64) (geom.Vector, bool) {
	size := w.box.Size()
	var first, latest, sum geom.Vector
	for stage, weight := range [4]float64{1, 2, 2, 1} {
		v, ok := w.at(p.Add(latest.Mul(size).Scale(step / weight)))
		if latest = v.Div(size).Normalize(); stage == 0 {
			first = latest
		}
		if !ok || latest.Dot(first) < 0.995 {
			return p, false
		}
		sum = sum.Add(latest.Scale(weight / 6))
	}
	return p.Add(sum.Mul(size).Scale(step)), true
}

func boxOfRanges(r [3]Range) geom.Box {
	return geom.Box{Min: geom.V(r[0].Min, r[1].Min, r[2].Min), Max: geom.V(r[0].Max, r[1].Max, r[2].Max)}
}
