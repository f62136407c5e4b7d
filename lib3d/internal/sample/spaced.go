package sample

import (
	"context"
	"image"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// SpacedStreamlines returns up to count streamlines of a field in the plane z = 0, evenly spaced on a picture whose
// sides have the given proportions. Each runs with the field. It is the method of Jobard and Lefer: a line starts one
// spacing beside another, and ends when it comes within half a spacing of any.
func SpacedStreamlines(ctx context.Context, f *numeric.Func, o Options, sides geom.Point, count int) ([][]geom.Vector, error) {
	w := newFlow(ctx, f, o)
	sides = sides.Scale(1 / math.Sqrt(sides.X*sides.Y))
	// How many lines a spacing gives depends on the field, so a few are tried.
	var best [][]geom.Vector
	spacing := 0.9 * math.Pow(float64(count), -0.85)
	for try := 0; (try < 6 || best == nil && try < 12) && w.failure() == nil; try++ {
		s := &spacer{flow: w, sides: sides, spacing: spacing, cells: map[image.Point][]footprint{}}
		lines := s.fill(2 * count)
		if len(lines) <= count && len(lines) > len(best) {
			best = lines
		}
		if len(lines) == 0 || len(best) >= count*85/100 && best != nil {
			break
		}
		spacing *= math.Pow(float64(len(lines))/(0.93*float64(count)), 0.7)
	}
	return best, w.failure()
}

// A spacer lays streamlines at one spacing. Lengths are those of a picture of area 1.
type spacer struct {
	*flow
	sides   geom.Point
	spacing float64
	cells   map[image.Point][]footprint // each a spacing wide
	lines   [][]geom.Vector
}

// A footprint is a point of a line, so far along it from its seed.
type footprint struct {
	at    geom.Point
	line  int
	along float64
}

func (s *spacer) onPicture(p geom.Vector) geom.Point {
	share := p.Sub(s.box.Min).Div(s.box.Size())
	return geom.P(share.X*s.sides.X, share.Y*s.sides.Y)
}

func (s *spacer) inField(p geom.Point) geom.Vector {
	size := s.box.Size()
	return geom.V(s.box.Min.X+p.X/s.sides.X*size.X, s.box.Min.Y+p.Y/s.sides.Y*size.Y, 0)
}

func (s *spacer) cellOf(p geom.Point) image.Point {
	return image.Pt(int(math.Floor(p.X/s.spacing)), int(math.Floor(p.Y/s.spacing)))
}

// near reports whether a footprint that counts lies within reach of p.
func (s *spacer) near(p geom.Point, reach float64, counts func(footprint) bool) bool {
	cell := s.cellOf(p)
	for k := range 9 {
		for _, step := range s.cells[cell.Add(image.Pt(k%3-1, k/3-1))] {
			if offset := step.at.Sub(p); offset.Dot(offset) < reach*reach && counts(step) {
				return true
			}
		}
	}
	return false
}

// fill seeds beside each line in turn, and then anywhere that is still bare, until there are more than most.
func (s *spacer) fill(most int) [][]geom.Vector {
	const tries = 400
	next := 0
	for k := 0; k < tries && len(s.lines) <= most && s.failure() == nil; k++ {
		u, v := scatter(k)
		if k == 0 {
			u, v = 0.5+0.6*s.spacing/s.sides.X, 0.5 // the middle itself is often a zero of the field
		}
		s.start(geom.P(u*s.sides.X, v*s.sides.Y))
		for ; next < len(s.lines) && len(s.lines) <= most; next++ {
			s.seedBeside(s.lines[next])
		}
	}
	return s.lines
}

func (s *spacer) seedBeside(line []geom.Vector) {
	for i := 1; i < len(line); i += 2 {
		at := s.onPicture(line[i])
		across := at.Sub(s.onPicture(line[i-1])).Normalize().Perpendicular().Scale(s.spacing)
		s.start(at.Add(across))
		s.start(at.Sub(across))
	}
}

// start lays the line through a point, if there is room there and the line is more than a stub.
func (s *spacer) start(at geom.Point) {
	seed := s.inField(at)
	if _, ok := s.at(seed); !ok || s.near(at, 0.98*s.spacing, func(footprint) bool { return true }) {
		return
	}
	line, length, closed := s.run(seed, 1)
	if !closed {
		back, backLength, _ := s.run(seed, -1)
		slices.Reverse(back)
		line = append(back, line[1:]...)
		length += backLength
	}
	if length > min(1.5*s.spacing, 0.25) {
		s.lines = append(s.lines, line)
		return
	}
	for _, p := range line {
		cell := s.cellOf(s.onPicture(p))
		s.cells[cell] = slices.DeleteFunc(s.cells[cell], func(step footprint) bool { return step.line == len(s.lines) })
	}
}

// run follows the field one way from a seed, and leaves footprints.
func (s *spacer) run(seed geom.Vector, sign float64) (line []geom.Vector, length float64, closed bool) {
	stride := min(longestStep, s.spacing/5)
	home, id := s.onPicture(seed), len(s.lines)
	line = []geom.Vector{seed}
	for p, step := seed, stride; step > shortestStep && len(line) < 20*mostSteps; {
		next, ok := s.advance(p, sign*step)
		if !ok || !s.box.Contains(next) {
			step /= 2
			continue
		}
		from, to := s.onPicture(p), s.onPicture(next)
		length += from.Distance(to)
		if length > 4*stride && distanceToSegment(home, from, to) < 0.02*s.spacing && length > 6*from.Distance(home) {
			return append(line, seed), length, true
		}
		// A line's own last steps are always near, and its first must not stop it just short of closing.
		blocks := func(other footprint) bool {
			return other.line != id || math.Abs(sign*length-other.along) > 2*s.spacing && math.Abs(other.along) > s.spacing
		}
		if s.near(to, 0.5*s.spacing, blocks) || step < stride/4 && s.stalls(line) {
			break
		}
		s.cells[s.cellOf(to)] = append(s.cells[s.cellOf(to)], footprint{to, id, sign * length})
		line = append(line, next)
		p, step = next, min(1.25*step, stride)
	}
	return line, length, false
}

// stalls reports whether a line's latest steps have stayed in one spot, as they do on the way into a sink.
func (s *spacer) stalls(line []geom.Vector) bool {
	const steps = 60
	n := len(line)
	return n > steps && s.onPicture(line[n-1]).Distance(s.onPicture(line[n-steps])) < 1e-3
}

func distanceToSegment(p, a, b geom.Point) float64 {
	along := b.Sub(a)
	t := p.Sub(a).Dot(along) / along.Dot(along)
	return p.Distance(a.Lerp(b, max(0, min(1, t))))
}
