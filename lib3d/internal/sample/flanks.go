package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// climbFlanks climbs the finite peaks that rise past a height at which poles would be cut, and so would be cut with them.
// It halves every box in which bounds allow a top that high, all of one size in turn.
func (v *survey) climbFlanks(h heading, floor float64) {
	const mostWork, mostClimbs, manyBoxes = 1_000_000, 8, 256
	lo, hi := v.corners()
	if v.grid.nv == 1 {
		hi.Y = lo.Y
	}
	boxes, end, climbs := []geom.Rect{{Min: lo, Max: hi}}, v.scout.work-mostWork, 0
	for len(boxes) > 0 && v.scout.work > end {
		var next []geom.Rect
		for _, box := range boxes {
			s, size := v.scout.sight(box.Min, box.Max), v.offset(box.Min, box.Max)
			if s.whole && h.reach(&s) > floor {
				v.scout.sharpen(&s, box.Min, box.Max, 1)
			}
			switch rise := h.reach(&s) - floor; {
			case s.void || !(rise > 0) || v.slants(&s, h.column) || size.X < v.grain || climbs == mostClimbs || v.scout.work < end:
			case !s.whole && (size.X < pixel || len(boxes) > manyBoxes): // the pole itself
			case s.whole && s.columns[h.column].Width() < rise/16:
				if v.unbroken(box.Min, box.Max, pixel) && !v.climbedNear(box.Center(), h) { // nearer a pole there may be no end of peaks
					v.climbFrom(v.at(box.Center()), h, size.X)
					climbs++
				}
			default:
				first, second := halvesOf(box, size.X >= size.Y)
				next = append(next, first, second)
			}
		}
		boxes = next
	}
}

// slants reports whether a sharpened sighting shows that a column only rises, or only falls, along some variable, so that it has no top.
func (v *survey) slants(s *sighting, column int) bool {
	if s.jets == nil {
		return false
	}
	u, w := s.jets[column].Slopes[0], s.jets[column].Slopes[1]
	return u.Lo > 0 || u.Hi < 0 || v.grid.nv > 1 && (w.Lo > 0 || w.Hi < 0)
}

func (v *survey) climbedNear(uv geom.Point, h heading) bool {
	return slices.ContainsFunc(v.summits, func(s summit) bool {
		return s.heading == h && s.sure && v.span(s.point, point{uv: uv}) < pixel
	})
}

// halvesOf parts the box between two places, across u or else across v.
func halvesOf(box geom.Rect, acrossU bool) (first, second geom.Rect) {
	first, second = box, box
	if centre := box.Center(); acrossU {
		first.Max.X, second.Min.X = centre.X, centre.X
	} else {
		first.Max.Y, second.Min.Y = centre.Y, centre.Y
	}
	return first, second
}
