package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// simplexSearch is Nelder and Mead's method. It uses only the order of values, and stretches along narrow valleys.
func (f *field) simplexSearch(start point, h heading, step float64) point {
	type corner struct {
		point
		height float64
	}
	at := func(uv, offset geom.Point) corner {
		u, v := f.Domain[0], f.Domain[1] // a step out of the domain slides along its border
		p := f.at(geom.P(min(max(uv.X+offset.X*u.size(), u.Min), u.Max), min(max(uv.Y+offset.Y*v.size(), v.Min), v.Max)))
		return corner{p, h.height(p)}
	}
	inward := func(v float64, r Range) float64 { return math.Copysign(step, r.Min+r.size()/2-v) }
	du, dv := inward(start.uv.X, f.Domain[0]), inward(start.uv.Y, f.Domain[1])
	best, second, worst := corner{start, h.height(start)}, at(start.uv, geom.P(0.61*du, 0.13*dv)), at(start.uv, geom.P(0.17*du, 0.59*dv))
	floor, precision := best.height, 1e-8
	if !f.adaptive() { // the height of a finite peak will not be used
		precision = 1e-3
	}
	for range 250 {
		if second.height < worst.height {
			second, worst = worst, second
		}
		if best.height < second.height {
			if best, second = second, best; second.height < worst.height {
				second, worst = worst, second
			}
		}
		if finite(worst.height) {
			floor = min(floor, worst.height)
		}
		if best.height-worst.height <= precision*(best.height-floor) || f.span(best.point, worst.point)+f.span(best.point, second.point) < f.grain {
			break
		}
		centre := best.uv.Lerp(second.uv, 0.5)
		away := f.offset(worst.uv, centre)
		next := at(centre, away)
		if next.height > best.height {
			if further := at(centre, away.Scale(2)); further.height > next.height {
				next = further
			}
		} else if next.height <= second.height {
			side := -0.5
			if next.height > worst.height {
				worst, side = next, 0.5
			}
			if next = at(centre, away.Scale(side)); next.height <= worst.height {
				second, next = at(centre, geom.Point{}), at(best.uv.Lerp(worst.uv, 0.5), geom.Point{})
			}
		}
		worst = next
	}
	return best.point
}
