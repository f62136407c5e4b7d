package quad

import (
	"cmp"
	"math"
	"slices"
)

// The errors aimed at, as shares of an integral's size. They lie well under what is promised.
const (
	fineAim   = 1e-10
	coarseAim = 2e-5
)

// The most times that a panel is halved: in an integral of its own, and in a nested one.
const (
	deepest       = 160
	deepestNested = 30
)

// A piece is a range on which the integrand is expected to be smooth.
type piece struct{ lo, hi float64 }

// at maps [0, 1] onto the piece with a slope of zero at each end, which makes square roots there smooth.
func (p piece) at(s float64) (x, slope float64) {
	width, rest := p.hi-p.lo, 1-s
	if s < 0.5 {
		return p.lo + width*s*s*(3-2*s), 6 * width * s * rest
	}
	return p.hi - width*rest*rest*(3-2*rest), 6 * width * s * rest
}

// A panel is the part of a piece between two values of s.
type panel struct {
	piece
	from, to float64
	depth    int
	sum      Estimate // with the errors of its values
	doubt    float64  // the error of its own rule
	tried    bool     // it ends a ladder that has no limit
	noisy    bool     // halving it only brought out the rounding in its values
}

// An integrand gives a value at each of some places.
type integrand func(at []float64, out []Estimate)

// nested returns the integrand whose values are integrals that inner takes. Those that count for little are taken roughly.
func (in *integrator) nested(inner *integrator, value func(at float64) Estimate) integrand {
	const usualNodes = 600
	in.outer = true
	return func(at []float64, out []Estimate) {
		for i, x := range at {
			inner.allowed = in.tolerance() / (usualNodes * in.shares[i])
			out[i] = value(x)
			if i < nodes {
				in.size = max(in.size, out[i].Size*in.shares[i])
			}
		}
	}
}

// An integrator takes one integral along a line at a time.
type integrator struct {
	*rule
	work     *budget
	aim      float64
	maxDepth int
	span     float64 // of the range in which the ends of pieces were searched for, if they were
	outer    bool    // its values are integrals
	allowed  float64 // an error that does not matter, however small the integral

	size   float64 // of the integral, as far as it is known
	panels []panel
	// The nodes, then a probe at each end.
	places, slopes, shares [nodes + 2]float64
	values                 [nodes + 2]Estimate
}

func newIntegrator(work *budget, aim float64, maxDepth int) *integrator {
	return &integrator{rule: gauss(), work: work, aim: aim, maxDepth: maxDepth}
}

func (in *integrator) tolerance() float64 {
	const roughest = 0.01 // any rougher, and the foot of a peak could pass for all of it
	aim := in.aim
	if in.work.left < in.work.hurryAt {
		aim *= in.work.haste
	}
	return max(aim*in.size, min(in.allowed, roughest*in.size))
}

// blur returns how far rounding may move a place in a piece. Ends that lie close, as where a line grazes a ball, are the least sure.
func (in *integrator) blur(p piece, at float64) float64 {
	return max(2e-16*math.Abs(at), 2e-16*in.span*max(25, in.span/(p.hi-p.lo)))
}

// over halves the worst panels until the error is small, or until what is left of it cannot be mended.
func (in *integrator) over(pieces []piece, f integrand) Estimate {
	in.panels, in.size = in.panels[:0], 0
	// The widest piece tells how large the integral is, which spares the slivers.
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(b.hi-b.lo, a.hi-a.lo) })
	for _, p := range pieces {
		in.panels = append(in.panels, in.measured(panel{piece: p, to: 1}, f))
	}
	for {
		var sum Estimate
		var open, worst float64
		for i := range in.panels {
			p := &in.panels[i]
			sum.Add(&p.sum, 1)
			if in.mendable(p) {
				open += p.doubt
				worst = max(worst, p.doubt)
			} else {
				sum.Error += p.doubt
			}
		}
		in.size = sum.Size
		if !(open > max(in.tolerance(), 0.1*sum.Error)) || in.work.spent() {
			sum.Error += open
			return sum
		}
		in.halve(0.2*worst, f)
		in.sumLadders(f)
	}
}

func (in *integrator) halve(above float64, f integrand) {
	for i := range len(in.panels) {
		whole := in.panels[i]
		if whole.doubt < above || !in.mendable(&whole) || in.work.spent() {
			continue
		}
		left := whole
		left.depth++
		right := left
		left.to = (left.from + left.to) / 2
		right.from = left.to
		left, right = in.measured(left, f), in.measured(right, f)
		if whole.meetsNoise(left.doubt + right.doubt) {
			in.panels[i].noisy = true
			continue
		}
		in.panels[i] = left
		in.panels = append(in.panels, right)
	}
}

// meetsNoise reports whether a good panel is better than its halves. Near an end at which
// the integrand is infinite, as 1/√(1 − x²) is, its values lose ever more digits.
func (p *panel) meetsNoise(doubtOfHalves float64) bool {
	return (p.from == 0 || p.to == 1) && p.doubt < 1e-6*p.sum.Size && doubtOfHalves > p.doubt && doubtOfHalves < 1000*p.doubt
}

// mendable reports whether halving a panel can help: its nodes must stay apart, and its values be worth more than its rule.
func (in *integrator) mendable(p *panel) bool {
	lo, _ := p.at(p.from)
	hi, _ := p.at(p.to)
	// Near an end, the distance to it has few digits, and so has an integrand that depends on that.
	if gap := min(hi-p.lo, p.hi-lo) / 2; p.doubt*gap < in.blur(p.piece, max(-lo, hi))*p.sum.Size {
		return false
	}
	return !p.noisy && p.depth < in.maxDepth && p.to-p.from > 1e-14*p.to && hi-lo > 1e-13*max(-lo, hi) && p.doubt > p.sum.Error
}

// measured applies the rule to a panel.
func (in *integrator) measured(p panel, f integrand) panel {
	half := (p.to - p.from) / 2
	for i, node := range in.at {
		in.places[i], in.slopes[i] = p.at(p.from + half*(1+node))
		in.shares[i] = in.weights[i] * in.slopes[i] * half
	}
	in.shares[nodes], in.shares[nodes+1] = in.shares[0], in.shares[nodes-1]
	in.places[nodes], in.slopes[nodes] = p.at(max(p.from, half*inset))
	in.places[nodes+1], in.slopes[nodes+1] = p.at(min(p.to, 1-half*inset))
	f(in.places[:], in.values[:])

	p.sum = Estimate{}
	var values, sizes [nodes]float64
	for i := range nodes {
		p.sum.Add(&in.values[i], in.shares[i])
		sizes[i] = in.values[i].Size * in.slopes[i]
		values[i] = in.values[i].Value * in.slopes[i]
	}
	doubt, last := in.doubt(&values)
	// A jump may hide between the last node and the end, and then shows only in the value there.
	unseen := in.surprise(&values, nodes+1, p.to == 1, last)
	slices.Reverse(values[:])
	unseen += in.surprise(&values, nodes, p.from == 0, last)
	p.doubt = half * (doubt + unseen*(1-in.at[nodes-1]))
	if p.doubt < 1e-13*p.sum.Size {
		p.doubt = 0 // rounding
	}
	// Values that are integrals may cancel to something smooth, though their magnitude has no integral.
	if in.outer {
		if wild, _ := in.doubt(&sizes); half*wild > p.sum.Size {
			p.doubt = max(p.doubt, half*wild)
		}
	}
	return p
}

// surprise returns by how much more than is to be expected a probe differs from the polynomial through the nodes.
func (in *integrator) surprise(values *[nodes]float64, probe int, inside bool, expected float64) float64 {
	weights := &in.ends[0]
	if inside {
		weights = &in.ends[1]
	}
	if in.values[probe].lost > 0 {
		return 0
	}
	return max(0, math.Abs(in.values[probe].Value*in.slopes[probe]-dot(weights, values))-5*expected)
}
