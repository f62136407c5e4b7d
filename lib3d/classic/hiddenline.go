package classic

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// columnsPerPixel makes the steps of a horizon too small to see.
const columnsPerPixel = 4

// HideLines returns the visible parts of curves that are given from near to far, each a slice
// through one opaque sheet. A curve shows where it rises above all nearer ones or falls below them.
//
// The curves are in pixels, on a picture of the given width; what is off its sides is dropped.
// A point that is NaN or infinite breaks its curve.
func HideLines(curves [][]geom.Point, width int) ([][]geom.Point, error) {
	if err := checkRange("the width for HideLines", float64(width), 1, maxSide); err != nil {
		return nil, err
	}
	sky := newHorizons(0, float64(width), width*columnsPerPixel)
	picture := geom.Rect{Min: geom.P(0, -maxScreen), Max: geom.P(float64(width), maxScreen)}
	var visible [][]geom.Point
	for _, curve := range curves {
		var segments [][2]geom.Point
		for i := 1; i < len(curve); i++ {
			a, b := curve[i-1], curve[i]
			if !geom.V(a.X, a.Y, 0).Finite() || !geom.V(b.X, b.Y, 0).Finite() {
				continue
			}
			if err := checkScreen(a, b); err != nil {
				return nil, err
			}
			if a, b, ok := picture.ClipSegment(a, b); ok {
				segments = append(segments, [2]geom.Point{a, b})
			}
		}
		// A curve does not hide itself, so all of it is tested before any of it is added.
		for _, s := range segments {
			for _, part := range sky.visible(s[0], s[1]) {
				visible = join(visible, part.start(s[0], s[1]), part.end(s[0], s[1]))
			}
		}
		for _, s := range segments {
			sky.add(s[0], s[1])
		}
	}
	return visible, nil
}

// join adds a segment to the last polyline if it starts where that ends.
func join(lines [][]geom.Point, a, b geom.Point) [][]geom.Point {
	if last := len(lines) - 1; last >= 0 && lines[last][len(lines[last])-1] == a {
		lines[last] = append(lines[last], b)
		return lines
	}
	return append(lines, []geom.Point{a, b})
}

// horizons remember, for each column, the highest and the lowest that any segment has reached.
// Whatever lies between the two is hidden.
type horizons struct {
	upper, lower  []float64
	left, perUnit float64 // the column at x is (x − left) · perUnit
}

// A span is a part of a segment, in fractions of the way along it.
type span struct{ from, to float64 }

func (s span) start(a, b geom.Point) geom.Point { return a.Lerp(b, s.from) }
func (s span) end(a, b geom.Point) geom.Point   { return b.Lerp(a, 1-s.to) }

func newHorizons(left, right float64, columns int) *horizons {
	h := &horizons{upper: make([]float64, columns), lower: make([]float64, columns), left: left}
	if right > left {
		h.perUnit = float64(columns) / (right - left)
	}
	h.reset(math.Inf(-1), math.Inf(1))
	return h
}

func (h *horizons) reset(upper, lower float64) {
	for column := range h.upper {
		h.upper[column], h.lower[column] = upper, lower
	}
}

// visible returns the parts of the segment ab that are outside the horizons, in order.
func (h *horizons) visible(a, b geom.Point) []span {
	var parts []span
	keep := func(from, to float64) {
		if last := len(parts) - 1; last >= 0 && from <= parts[last].to {
			parts[last].to = max(to, parts[last].to)
		} else if from < to {
			parts = append(parts, span{from, to})
		}
	}
	rise := b.Y - a.Y
	h.walk(a, b, func(column int, from, to float64) {
		upper, lower := h.upper[column], h.lower[column]
		y0, y1 := a.Y+rise*from, a.Y+rise*to
		switch {
		case y0 > upper && y1 > upper, y0 < lower && y1 < lower:
			keep(from, to)
		case rise != 0:
			// The segment is hidden from where it passes one horizon to where it passes the other.
			enter, leave := (lower-a.Y)/rise, (upper-a.Y)/rise
			if rise < 0 {
				enter, leave = leave, enter
			}
			keep(from, clamp(enter, from, to))
			keep(clamp(leave, from, to), to)
		}
	})
	return parts
}

// add moves the horizons out to the segment ab.
func (h *horizons) add(a, b geom.Point) {
	rise := b.Y - a.Y
	h.walk(a, b, func(column int, from, to float64) {
		y0, y1 := a.Y+rise*from, a.Y+rise*to
		h.upper[column], h.lower[column] = max(h.upper[column], y0, y1), min(h.lower[column], y0, y1)
	})
}

// walk visits the columns from a to b, with the part of the segment that is in each.
// An upright segment lies wholly in one column, and needs no special care.
func (h *horizons) walk(a, b geom.Point, visit func(column int, from, to float64)) {
	x0, x1 := (a.X-h.left)*h.perUnit, (b.X-h.left)*h.perUnit
	column, last := int(clamp(x0, 0, float64(len(h.upper)-1))), int(clamp(x1, 0, float64(len(h.upper)-1)))
	step, exit := 1, 1 // going right, a segment leaves a column by its right side
	if last < column {
		step, exit = -1, 0
	}
	from, perColumn := 0.0, 1/(x1-x0)
	for ; column != last; column += step {
		to := (float64(column+exit) - x0) * perColumn
		visit(column, from, to)
		from = to
	}
	visit(last, from, 1)
}
