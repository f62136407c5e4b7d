package symbolic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/numeric/interval"
	"example.com/lib3d-kernel/lib3d/numeric/vm"
)

// timesLog is u·ln(u). It nears 0 as u does, which the bounds of its two factors cannot show.
func timesLog(u float64) float64 { return u * math.Log(u) }

func boundTimesLog(u span) span {
	log := interval.Monotone(math.Log, 0, infinity, u)
	if log.Empty() {
		return log
	}
	at := func(u float64) float64 {
		if u <= 0 {
			return 0
		}
		return timesLog(u)
	}
	lowest := min(max(1/math.E, u.Lo), u.Hi)
	return interval.Of(at(lowest), max(at(u.Lo), at(u.Hi))).Doubting(interval.Mul(u, log).Doubts)
}

// byTimesLog writes a product that has both u and ln(u) among its factors with [timesLog].
func (g algebra) byTimesLog(y term) (term, bool) {
	if g.Term(y).Op != vm.FMul {
		return 0, false
	}
	product := g.monomialOf(y)
	for _, f := range product.factors {
		log := g.Term(f.base)
		if !applies(log, math.Log) {
			continue
		}
		both := g.monomialOf(log.Args[0])
		both.factors = append(both.factors, factor{f.base, 1})
		if rest, divisible := product.without(both); divisible {
			return g.mul(g.termOf(rest), g.call(timesLog, log.Args[0])), true
		}
	}
	return 0, false
}

// withTimesLogs gives such products the bounds of that form too.
func (c *continuation) withTimesLogs(outputs []term) []term {
	var r *rewriting
	r = c.rewriting(func(y term, t vm.Term) term {
		if t.Args == nil || applies(t, anyShare) {
			return y
		}
		y = c.With(y, r.all(t.Args)...)
		if other, ok := c.byTimesLog(y); ok {
			c.made++
			return c.withBoundsOf(y, other)
		}
		return y
	})
	return r.all(outputs)
}
