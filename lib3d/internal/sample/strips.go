package sample

import (
	"math"
	"slices"
)

// isStrip reports whether a chain lies along one side of a triangle, so that it is where a strip comes in.
func (m *mesher) isStrip(o outline, chain []int32) bool {
	return !slices.Contains(o.corners[:], chain[0]) && m.apart(chain[0], chain[len(chain)-1]) > thinnest && m.area(chain) < 1e-9*m.area(o.corners[:])
}

// joinStrip returns an outline's chains, with the two ends of a strip as one if it runs straight or the triangle is
// no larger than a pixel. Dividing until the strip held vertices would cost the more the thinner it is.
func (m *mesher) joinStrip(o outline) (chains [][]int32, joined bool) {
	chains = o.chains()
	first := slices.IndexFunc(chains, func(chain []int32) bool { return m.isStrip(o, chain) })
	if first < 0 {
		return chains, false
	}
	width := func(chain []int32) float64 { return m.apart(chain[0], chain[len(chain)-1]) }
	middle := func(chain []int32) point {
		a, b := m.vertex(chain[0]), m.vertex(chain[len(chain)-1])
		return point{a.uv.Lerp(b.uv, 0.5), a.at.Lerp(b.at, 0.5), a.phase}
	}
	start, second := middle(chains[first]), -1
	for k, chain := range chains {
		if k == first || width(chain) <= thinnest || math.Abs(middle(chain).at.Z-start.at.Z)*m.unit.Z > 8*pixel {
			continue
		}
		if second >= 0 { // several strips could pair off in more than one way
			return chains, false
		}
		second = k
	}
	if second < 0 {
		return chains, false
	}
	if stop := middle(chains[second]); math.Sqrt(2*m.area(o.corners[:])) > pixel*m.spanned {
		centre := m.between(start, stop, 0.5)
		if max(width(chains[first]), width(chains[second])) > pixel*m.spanned || !centre.defined() || m.kink(start, centre, stop) > 2*flatness {
			return chains, false
		}
	}
	chains[first] = slices.Concat(chains[first], chains[second])
	return slices.Delete(chains, second, second+1), true
}
