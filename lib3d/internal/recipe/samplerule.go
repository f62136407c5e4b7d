package recipe

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A sampleRule says which value of a cell is the height of its box.
type sampleRule struct {
	share   geom.Point // of the way across the cell
	extreme float64    // 1 for its maximum and −1 for its minimum, in place of that
}

var (
	middleRule = sampleRule{share: geom.P(0.5, 0.5)}
	upperRule  = sampleRule{middleRule.share, 1}
	lowerRule  = sampleRule{middleRule.share, -1}
)

// sampleRules has the rules for each number of variables.
var sampleRules = map[int]map[string]sampleRule{
	1: {"middle": middleRule, "upper": upperRule, "lower": lowerRule, "left": {}, "right": {share: geom.P(1, 0)}},
	2: {
		"middle": middleRule, "upper": upperRule, "lower": lowerRule,
		"lower left": {}, "lower right": {share: geom.P(1, 0)}, "upper left": {share: geom.P(0, 1)}, "upper right": {share: geom.P(1, 1)},
	},
}

func sampleRuleNamed(name string, variables int) (sampleRule, error) {
	spelt := strings.NewReplacer("-", " ", "_", " ", "midpoint", "middle", "top", "upper", "bottom", "lower").Replace(strings.ToLower(name))
	rule, ok := sampleRules[variables][spelt]
	if ok {
		return rule, nil
	}
	ends := `"left" or "right"`
	if variables == 2 {
		ends = `a corner: "lower left", "lower right", "upper left" or "upper right"`
	}
	return rule, fmt.Errorf(`SampleAt(%q): choose "middle", "upper" for each cell's maximum, "lower" for its minimum, or %s`, name, ends)
}

// A cellSampler takes the values of a graph on a partition's cells.
type cellSampler struct {
	*partition
	variables    int
	value, where *numeric.Evaluator
	bounder      *numeric.Bounder
	inSpace      bool // the condition is on the point, and not on the variables
}

func (j *job) newCellSampler(p *partition) *cellSampler {
	s := &cellSampler{partition: p, variables: j.function.Inputs(), value: j.function.Evaluator(), bounder: j.function.Bounder()}
	if j.where != nil {
		s.where, s.inSpace = j.where.Evaluator(), j.where.Inputs() == 3
	}
	return s
}

func (s *cellSampler) failure() error {
	if s.where == nil {
		return s.value.Err()
	}
	return cmp.Or(s.value.Err(), s.where.Err())
}

// at returns the height at a point, which is NaN where the graph is not drawn, and false if Where is the cause.
func (s *cellSampler) at(p geom.Point) (height float64, kept bool) {
	if s.where != nil && !s.inSpace && s.where.At(p.X, p.Y, 0) != 1 {
		return math.NaN(), false
	}
	height = s.value.At(p.X, p.Y, 0)
	if point := s.place(p, 0).WithComponent(s.variables, height); s.inSpace && point.Finite() && vectorAt(s.where, point).X != 1 {
		return math.NaN(), false
	}
	return height, true
}

// extreme returns the maximum of a cell if sign is 1, and its minimum if that is −1, or NaN if none of it is drawn.
// Where only a part is, the rest counts as zero, so that the integral lies between the two sums.
func (s *cellSampler) extreme(cell geom.Rect, sign float64) float64 {
	best, where, partial := math.Inf(-1), cell.Center(), false
	try := func(p geom.Point) {
		p = geom.P(min(max(p.X, cell.Min.X), cell.Max.X), min(max(p.Y, cell.Min.Y), cell.Max.Y))
		height, _ := s.at(p)
		partial = partial || math.IsNaN(height)
		if sign*height > best {
			best, where = sign*height, p
		}
	}
	size, steps := cell.Size(), max(2, int(math.Pow(40_000/float64(len(s.heights)), 1/float64(s.variables))))
	steps = min(steps, 64)
	for k := range (steps + 1) * (1 + steps*(s.variables-1)) {
		across, up := float64(k%(steps+1))/float64(steps), float64(k/(steps+1))/float64(steps)
		try(geom.P(cell.Min.X*(1-across)+cell.Max.X*across, cell.Min.Y*(1-up)+cell.Max.Y*up))
	}
	spread := math.Abs(best - sign*s.value.At(cell.Center().X, cell.Center().Y, 0))
	settled := s.search(cell, sign, &best, try)
	// The search finds the right hill, and these steps its top. At a pole they keep on gaining.
	var early float64
	for step, moves := 1/float64(steps), 0; step > 1e-13 && moves < 200 && !settled; moves++ {
		from := where
		for k := range 3 * (2*s.variables - 1) {
			try(from.Add(geom.P(float64(k%3-1)*size.X, float64((k/3+1)%3-1)*size.Y).Scale(step)))
		}
		if where == from {
			step /= 2
		}
		if step > 1e-8 {
			early = best
		}
	}
	switch {
	case math.IsInf(best, -1):
		return math.NaN()
	case !settled && best-early > 0.05*math.Abs(early) && best-early > 0.01*spread && best-early > 1e-6:
		return sign * math.Inf(1)
	case partial && s.leavesOut(cell):
		best = max(best, 0)
	}
	return sign * best
}

// leavesOut reports whether more of a cell is not drawn than a point or an edge.
func (s *cellSampler) leavesOut(cell geom.Rect) bool {
	const steps, inset = 8, 1e-7
	for k := range (steps + 1) * (steps + 1) {
		across, up := inset+(1-3*inset)*float64(k%(steps+1))/steps, inset+(1-4*inset)*float64(k/(steps+1))/steps
		if height, _ := s.at(cell.Min.Add(geom.P(across*cell.Size().X, up*cell.Size().Y))); math.IsNaN(height) {
			return true
		}
	}
	return false
}

// search tries the middles of the parts of a cell in which bounds leave room for more than the best value. It reports whether none is left.
func (s *cellSampler) search(cell geom.Rect, sign float64, best *float64, try func(geom.Point)) bool {
	if s.bounder == nil {
		return false
	}
	open := []geom.Rect{cell}
	for tries := 0; len(open) > 0 && tries < 20+100_000/len(s.heights) && tries < 2000; tries++ {
		part := open[0]
		open = open[1:]
		value := s.bounder.Slopes(numeric.Box{interval.Of(part.Min.X, part.Max.X), interval.Of(part.Min.Y, part.Max.Y)})[0].Value
		if value.Empty() || max(sign*value.Lo, sign*value.Hi) <= *best+1e-13*math.Abs(*best) {
			continue
		}
		middle := part.Center()
		try(middle)
		first, second := part, part
		if part.Size().Y*cell.Size().X > part.Size().X*cell.Size().Y {
			first.Max.Y, second.Min.Y = middle.Y, middle.Y
		} else {
			first.Max.X, second.Min.X = middle.X, middle.X
		}
		open = append(open, first, second)
	}
	return len(open) == 0
}
