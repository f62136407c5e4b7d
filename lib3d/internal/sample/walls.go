package sample

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/mesh"
)

// finishWalls takes a graph's rim to the cut wherever the function has a pole along it. A logarithm with a small factor
// would stop short, since float64 comes no nearer to the rim. The triangles are those of the opened cells.
func (m *mesher) finishWalls(triangles []mesh.Triangle) {
	const inward = 1e-3 // of the domain
	if m.placed || m.complex || m.plain || len(m.fenced) == 0 || m.undefined == 0 {
		return
	}
	nodes := int32(m.grid.nodes())
	var sides [][2]int32
	shared := map[[2]int32]bool{}
	for _, t := range triangles {
		for k, a := range t {
			b := t[(k+1)%3]
			if min(a, b) >= nodes && (m.isUncut(a) || m.isUncut(b)) {
				sides = append(sides, [2]int32{a, b})
				shared[[2]int32{b, a}] = true
			}
		}
	}
	for _, side := range slices.DeleteFunc(sides, func(side [2]int32) bool { return shared[side] }) {
		left := m.offset(m.placeOf(side[0]), m.placeOf(side[1])).Perpendicular().Normalize()
		for _, v := range side {
			if !m.isUncut(v) {
				continue
			}
			rim := &m.points[v-nodes]
			inside, _ := m.near(rim.uv, left.Scale(inward))
			if h, ok := m.growthTowards(*rim, inside); ok {
				rim.at.Z = h.far(m.limits)
			}
		}
	}
}

func (m *mesher) isUncut(v int32) bool {
	z := m.positionOf(v).Z
	return z > m.limits.Min.Z && z < m.limits.Max.Z
}
