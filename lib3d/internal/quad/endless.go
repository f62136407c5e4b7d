package quad

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Unbounded returns a region that runs on to infinity along some axes, as one in new coordinates that end at ±1.
// Place takes those back to the old ones, and stretch is what a unit of them stands for there.
func (r Region) Unbounded(along [3]bool) (squeezed Region, place, stretch *numeric.Func) {
	names := []string{"p", "q", "s"}
	back, factor := []string{"p", "q", "s"}, "1"
	squeezed = r
	squeezed.Witnesses = append([]Point(nil), r.Witnesses...)
	for k := range r.Dimensions {
		if !along[k] {
			continue
		}
		middle, size := r.Min[k]/2+r.Max[k]/2, r.Max[k]-r.Min[k]
		back[k] = fmt.Sprintf("(%v) + (%v)*%s/((1-%[3]s)*(1+%[3]s))", middle, size, names[k])
		factor += fmt.Sprintf("*(%v)*(1+%s^2)/((1-%[2]s)*(1+%[2]s))^2", size, names[k])
		squeezed.Min[k], squeezed.Max[k] = -1, 1
		for i, w := range r.Witnesses {
			offset := (w[k] - middle) / size
			squeezed.Witnesses[i][k] = 2 * offset / (1 + math.Hypot(1, 2*offset))
		}
	}
	place = numeric.Combine(names, nil, back...)
	squeezed.Sides = list.Map(r.Sides, func(side *numeric.Func) *numeric.Func { return side.Of(place) })
	return squeezed, place, numeric.Combine(names, nil, factor)
}
