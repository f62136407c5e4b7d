package quad

import (
	"math"
	"slices"
)

// Towards an end at which the integrand grows as a power, the panels form a ladder whose rungs shrink by one ratio.
// Rounding ends the ladder long before the rest is negligible, as with (x − 1)^(−2/3), so the rest is summed as a series.

// deepestRung is the depth at which a ladder is long enough, even if rounding would let it go on.
const deepestRung = 28

// endsLadder reports whether a panel lies at an end of its piece, and as near to it as values keep their digits.
func (in *integrator) endsLadder(p *panel) bool {
	lo, _ := p.at(p.from)
	hi, _ := p.at(p.to)
	return (p.from == 0) != (p.to == 1) && !p.tried && (p.depth >= deepestRung || hi-lo < 5e6*in.blur(p.piece, max(-lo, hi)))
}

// rungOf returns n for a panel that is between 2⁻ⁿ and twice that from the end at which last lies, or 0 for another piece's.
func (last *panel) rungOf(p *panel) int {
	far := p.to
	if last.to == 1 {
		far = 1 - p.from
	}
	if p.piece != last.piece {
		return 0
	}
	return 1 - int(math.Ceil(math.Log2(far)))
}

// sumLadders replaces the foot of each finished ladder by its limit, if it has one.
func (in *integrator) sumLadders(f integrand) {
	for i := 0; i < len(in.panels); i++ {
		if last := &in.panels[i]; last.depth > 7 && last.doubt > in.tolerance()/4 && in.endsLadder(last) {
			last.tried = true
			if in.sumLadder(*last, f) {
				i = -1
			}
		}
	}
}

func (in *integrator) sumLadder(last panel, f integrand) bool {
	rungs := make([]Estimate, last.depth+2)
	for i := range in.panels {
		p := &in.panels[i]
		rung := &rungs[last.rungOf(p)]
		rung.Add(&p.sum, 1)
	}
	rungs = rungs[:last.depth+1]
	ratio := rungs[last.depth].Value / rungs[last.depth-1].Value
	if !(ratio > 0.3 && ratio < 0.995) || !in.outer && !in.growsOn(&last, ratio, f) {
		return false
	}
	const first = 2
	sums := make([]float64, len(rungs)-first)
	var foot Estimate
	for n := range sums {
		foot.Add(&rungs[first+n], 1)
		sums[n] = foot.Value
	}
	limit, doubt := limitOf(sums)
	rest := math.Abs(limit - foot.Value)
	if !(doubt < 1e-5*(foot.Size+rest)) {
		return false
	}
	for i := range in.panels {
		// Upper rungs that are still rough, as beside a peak, must be mended first.
		if p := &in.panels[i]; last.rungOf(p) >= first && last.rungOf(p) < last.depth/2 {
			doubt += p.doubt
		}
	}
	if doubt > last.doubt {
		return false
	}
	foot.Value, foot.Size, foot.Error = limit, foot.Size+rest, doubt+foot.Error/(1-ratio)
	foot.Measure += last.sum.Measure
	in.panels = slices.DeleteFunc(in.panels, func(p panel) bool { return last.rungOf(&p) >= first })
	in.panels = append(in.panels, panel{sum: foot, noisy: true})
	return true
}

// growsOn reports whether the integrand keeps to the power that a ratio of rungs implies, as near the end as can be told.
func (in *integrator) growsOn(last *panel, ratio float64, f integrand) bool {
	end, way := last.lo, 1.0
	if last.to == 1 {
		end, way = last.hi, -1
	}
	width := last.hi - last.lo
	near, far := 1000*in.blur(last.piece, max(-last.lo, last.hi)), 3*width*(last.to-last.from)*(last.to-last.from)
	if in.blur(last.piece, end) == 0 {
		near = 1e-100 * width
	}
	var values [2]Estimate
	f([]float64{end + way*near, end + way*far}, values[:])
	power := -math.Log2(ratio)/2 - 1
	return math.Abs(values[0].Value/values[1].Value/math.Pow(near/far, power)-1) < 0.05
}

// limitOf extrapolates partial sums by Aitken's rule, up to three times over, and takes the values that agree best.
func limitOf(sums []float64) (limit, doubt float64) {
	doubt = math.Inf(1)
	var deepest float64
	for round := range 3 {
		for n := range len(sums) - 2 {
			a, b := sums[n+1]-sums[n], sums[n+2]-sums[n+1]
			sums[n] = sums[n+2]
			if a != b {
				sums[n] += b * b / (a - b)
			}
		}
		sums = sums[:max(len(sums)-2, 0)]
		if round == 0 {
			deepest = sums[len(sums)-1]
		}
		for n := 2; n < len(sums); n++ {
			// What the deepest rungs say is blurred by rounding, but a change of law there must not be overruled.
			own := 2*(math.Abs(sums[n]-sums[n-1])+math.Abs(sums[n-1]-sums[n-2])) + max(0, math.Abs(sums[n]-deepest)-1e-5*math.Abs(deepest))
			if own < doubt {
				limit, doubt = sums[n], own
			}
		}
	}
	return limit, doubt
}
