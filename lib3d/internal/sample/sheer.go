package sample

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// isSheer reports whether a part of a graph is under half a pixel wide by one variable, and bounds show that it is straight by the other.
// However it bends, it is then that near the triangles through the crests on its edges, and dividing it would gain nothing.
func (v *survey) isSheer(box geom.Rect) bool {
	if v.placed || v.complex || !v.hunts() {
		return false
	}
	size, most := v.offset(box.Min, box.Max), pixel*v.spanned/2
	narrow := [2]bool{size.X > 0 && size.X < most, size.Y > 0 && size.Y < most}
	if !narrow[0] && !narrow[1] || v.region != nil && v.scout.keeps.Values(v.scout.box(box.Min, box.Max))[0].Lo < 1 {
		return false
	}
	jet := &v.scout.slopes(box.Min, box.Max)[0]
	straight := func(variable int, length float64) bool {
		slope := jet.Slopes[variable]
		return !v.shape.Uses(variable) || jet.Value.Continuous() && slope.Doubts == 0 && slope.Width()*length*v.scoutUnit(0) < flatness/1000
	}
	return narrow[0] && straight(1, box.Size().Y) || narrow[1] && straight(0, box.Size().X)
}

// swingsOften reports whether the function goes up and down several times between two points, by more than a pixel.
func (m *mesher) swingsOften(a, b point) bool {
	const samples, leastTurns = 12, 5
	turns, last, rise := 0, a, 0.0
	for k := range samples {
		jitter, _ := scatter(k)
		p := m.between(a, b, (float64(k)+jitter)/samples)
		if m.hiddenBy(p) != 0 { // as rounding swings along a pole
			break
		}
		if step := (p.at.Z - last.at.Z) * m.unit.Z; math.Abs(step) > pixel {
			if step*rise < 0 {
				turns++
			}
			last, rise = p, step
		}
	}
	m.samples -= samples
	return turns >= leastTurns
}
