package sample

import "slices"

// A candidate is a triangle whose sides give no reason to divide it.
type candidate struct {
	triangle
	outline
	missed summit
	misses bool
}

// mayMiss reports whether a triangle needs inspecting.
func (m *mesher) mayMiss(t triangle, o outline) bool {
	if m.scout == nil {
		return m.adaptive() && !m.plain && !o.cut
	}
	return !m.plain && m.hunts() && m.cells[m.grid.cellOf(t)] >= doubtfulCell
}

// inspectAccepted divides the accepted triangles that miss something.
func (m *mesher) inspectAccepted() {
	const leastPerShare = 8
	all := slices.DeleteFunc(m.accepted, func(c candidate) bool { return m.isSplit(middle(c.triangle[0], c.triangle[1])) })
	m.shareOut(len(all), leastPerShare, func(own *survey) func(int) {
		helper := *m
		helper.survey, helper.inspected = own, inspection{}
		return func(k int) {
			all[k].missed, all[k].misses = helper.miss(all[k].triangle, all[k].outline)
		}
	})
	for _, c := range all {
		if c.misses {
			m.followCrest(c.triangle, c.missed)
			m.split(middle(c.triangle[0], c.triangle[1]))
		}
	}
	m.accepted = all[:0]
}

// followCrest has edges searched round a crest that a triangle misses, since it may be a ridge.
func (m *mesher) followCrest(t triangle, missed summit) {
	if missed.sign != 0 {
		m.openRough(m.grid.cellOf(t))
	}
}
