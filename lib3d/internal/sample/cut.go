package sample

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/mesh"
)

// An outline is what happens along the sides of a triangle.
type outline struct {
	corners [3]int32
	bent    bool
	cut     bool // some side has a stop or an undefined end
	jump    bool
	ring    []int32 // if cut: the corners and stops, anticlockwise, with noVertex at each break
}

func (m *mesher) outline(t triangle) outline {
	var o outline
	var sides [3][]int32
	rough := m.cells[m.grid.cellOf(t)] == roughCell
	for k := range t {
		e := m.judge(t[k], t[(k+1)%3], rough, nil)
		o.corners[k], sides[k] = m.vertexAt(t[k]), e.stops
		o.bent, o.jump, o.cut = o.bent || e.bent, o.jump || e.jump, o.cut || len(e.stops) > 0
	}
	if o.cut = o.cut || !m.isDefined(o.corners[0]); !o.cut {
		return o
	}
	o.ring = make([]int32, 0, 3+len(sides[0])+len(sides[1])+len(sides[2]))
	for k, corner := range o.corners {
		if !m.isDefined(corner) {
			corner = noVertex
		}
		o.ring = append(append(o.ring, corner), sides[k]...)
		if t[(k+1)%3].before(t[k]) {
			slices.Reverse(o.ring[len(o.ring)-len(sides[k]):])
		}
	}
	return o
}

// chains returns the unbroken runs of a cut outline. Each, closed by a chord, is a piece of the surface.
func (o outline) chains() [][]int32 {
	start := slices.Index(o.ring, noVertex)
	if start < 0 {
		return [][]int32{o.ring}
	}
	var chains [][]int32
	for rest := slices.Concat(o.ring[start+1:], o.ring[:start+1]); len(rest) > 0; {
		length := slices.Index(rest, noVertex)
		if length > 0 {
			chains = append(chains, rest[:length])
		}
		rest = rest[length+1:]
	}
	return chains
}

// area returns that of a convex polygon, as a part of the domain's.
func (m *mesher) area(polygon []int32) float64 {
	sum, origin := 0.0, m.placeOf(polygon[0])
	for k := 2; k < len(polygon); k++ {
		sum += m.offset(origin, m.placeOf(polygon[k-1])).Cross(m.offset(origin, m.placeOf(polygon[k])))
	}
	return sum / 2
}

// pieces returns the chains that have some area. A value that the function takes only on a line has none.
func (m *mesher) pieces(o outline) [][]int32 {
	least := 4 * m.grain * math.Sqrt(m.area(o.corners[:]))
	chains, _ := m.joinStrip(o)
	return slices.DeleteFunc(chains, func(chain []int32) bool { return m.area(chain) < least })
}

// cutsCleanly reports whether the chords of a cut triangle's pieces follow the rims and jumps in it,
// as they do unless one of those is curved, ends, or meets another.
func (m *mesher) cutsCleanly(o outline, size int32) bool {
	if !slices.Contains(o.ring, noVertex) {
		return len(o.ring) <= 5 && !m.endsRidge(o) || size <= 8*m.finest && len(o.ring) > 5
	}
	if _, joined := m.joinStrip(o); joined {
		return true
	}
	pieces, whole := m.pieces(o), m.area(o.corners[:])
	if len(pieces) == 0 {
		return size <= 8*m.finest || len(o.chains()) == 0 || m.onlyTouches(o)
	}
	missing := whole
	chords := make([][2]point, len(pieces))
	for k, piece := range pieces {
		missing -= m.area(piece)
		chords[k] = [2]point{m.vertex(piece[len(piece)-1]), m.vertex(piece[0])}
	}
	if slices.ContainsFunc(o.chains(), func(chain []int32) bool { return m.isStrip(o, chain) }) {
		return m.allHidden(o)
	}
	for k, chord := range chords {
		along := m.offset(chord[0].uv, chord[1].uv)
		if along.Length() < 1e-9 {
			if m.size(m.shown(chord[0].at).Sub(m.shown(chord[1].at)), chord[0].phase.Sub(chord[1].phase)) > 8*flatness && len(pieces) == 1 {
				return false // a jump ends here
			}
			continue
		}
		leeway := min(m.spanned*flatness/4, along.Length()/16)
		leeway = min(leeway, m.area(pieces[k])/along.Length()) // or a sample would pass right through a thin piece
		centre, inward := chord[0].uv.Lerp(chord[1].uv, 0.5), along.Perpendicular().Normalize().Scale(leeway)
		if p, inside := m.near(centre, inward); inside && (!p.defined() || m.nearestChord(p, chords, k) != k) {
			return false
		}
		if missing > 1e-4*whole {
			if p, _ := m.near(centre, inward.Scale(-1)); p.defined() && m.hiddenBy(p) == 0 {
				return missing < leeway*along.Length()
			}
		}
	}
	return true
}

// endsRidge reports whether a ridge comes into a triangle and does not leave it.
func (m *mesher) endsRidge(o outline) bool {
	corners, crests := hull(m.vertex(o.corners[0]), m.vertex(o.corners[1]), m.vertex(o.corners[2])), 0
	for _, v := range o.ring {
		if !m.placed && m.excess(m.vertex(v), corners) > 8*pixel {
			crests++
		}
	}
	return crests == 1
}

func (m *mesher) allHidden(o outline) bool {
	return !slices.ContainsFunc(o.ring, func(v int32) bool { return v != noVertex && m.hiddenBy(m.vertex(v)) == 0 })
}

// nearestChord returns the chord whose values p is most like, which is the preferred one in a tie.
func (m *mesher) nearestChord(p point, chords [][2]point, preferred int) int {
	distance := func(k int) float64 {
		a, b := chords[k][0], chords[k][1]
		return m.size(m.shown(a.at).Lerp(m.shown(b.at), 0.5).Sub(m.shown(p.at)), a.phase.Lerp(b.phase, 0.5).Sub(p.phase))
	}
	for k := range chords {
		if distance(k) < distance(preferred)/2 && distance(preferred) > 4*flatness {
			return k
		}
	}
	return preferred
}

// emit appends the triangles that stand for t, and reports whether they are anything but t itself.
func (m *mesher) emit(triangles []mesh.Triangle, t triangle) ([]mesh.Triangle, bool) {
	if m.isSplit(middle(t[0], t[1])) {
		for _, half := range t.halves() {
			triangles, _ = m.emit(triangles, half)
		}
		return triangles, true
	}
	if corners, ok := m.smoothCorners(t); ok {
		return append(triangles, corners), false
	}
	o := m.outline(t)
	from := len(triangles)
	if t.size() <= 4*m.finest && slices.ContainsFunc(o.corners[:], func(v int32) bool { return m.tangled[v] }) {
		return triangles, true
	}
	if o.cut {
		for _, piece := range m.pieces(o) {
			triangles = m.fill(triangles, piece, o)
		}
	} else {
		triangles = append(triangles, o.corners)
	}
	if t.size() <= m.finest {
		triangles = m.raisePeak(triangles, from, m.targets[m.grid.cellOf(t)])
	}
	return triangles, o.cut
}

// smoothCorners returns the corners of t, and whether it is sure to be drawn as it is. Stops and peaks make a cell rough.
func (m *mesher) smoothCorners(t triangle) (corners mesh.Triangle, ok bool) {
	if !m.continuous || t.size() <= 4*m.finest || m.cells[m.grid.cellOf(t)] == roughCell {
		return corners, false
	}
	corners = mesh.Triangle{m.vertexAt(t[0]), m.vertexAt(t[1]), m.vertexAt(t[2])}
	return corners, m.isDefined(corners[0]) && m.isDefined(corners[1]) && m.isDefined(corners[2])
}

// raisePeak puts a vertex at a peak that lies over one of the latest triangles.
func (m *mesher) raisePeak(triangles []mesh.Triangle, from int, summits []summit) []mesh.Triangle {
	for k, t := range triangles[from:] {
		if s := m.missedSummit(t, summits); s != nil {
			top := m.add(s.point)
			triangles[from+k] = mesh.Triangle{t[0], t[1], top}
			return append(triangles, mesh.Triangle{t[1], t[2], top}, mesh.Triangle{t[2], t[0], top})
		}
	}
	return triangles
}

// fill appends triangles that cover a convex polygon, with an edge along any crease that crosses it.
func (m *mesher) fill(triangles []mesh.Triangle, polygon []int32, o outline) []mesh.Triangle {
	closed := !slices.Contains(o.ring, noVertex)
	isCrease := func(k int) bool {
		return !slices.Contains(o.corners[:], polygon[k]) && (closed || k > 0 && k < len(polygon)-1)
	}
	var creases []int
	for k := range polygon {
		if isCrease(k) {
			creases = append(creases, k)
		}
	}
	if len(creases) < 2 {
		apex := len(polygon) / 2
		if len(creases) == 1 {
			apex = creases[0]
		}
		return m.fan(triangles, o, slices.Concat(polygon[apex:], polygon[:apex]))
	}
	// The creases bound a middle part, and each stretch of the outline between two of them bounds an outer one.
	var inner []int32
	for k, from := range creases {
		to := creases[(k+1)%len(creases)]
		if inner = append(inner, polygon[from]); to > from {
			triangles = m.fan(triangles, o, polygon[from:to+1])
		} else {
			triangles = m.fan(triangles, o, slices.Concat(polygon[from:], polygon[:to+1]))
		}
	}
	return m.fan(triangles, o, inner)
}

// fan appends triangles that cover a convex polygon. It starts from the first vertex that has no other two in line with it,
// since a vertex in the middle of a triangle's side would leave a crack.
func (m *mesher) fan(triangles []mesh.Triangle, o outline, polygon []int32) []mesh.Triangle {
	n, apex, fewest := len(polygon), 0, math.MaxInt
	for k := 0; k < n && n > 3 && fewest > 0; k++ {
		flat := 0
		for step := 2; step < n; step++ {
			if m.collinear(polygon[k], polygon[(k+step-1)%n], polygon[(k+step)%n]) {
				flat++
			}
		}
		if flat < fewest {
			apex, fewest = k, flat
		}
	}
	for step := 2; step < n; step++ {
		t := mesh.Triangle{polygon[apex], polygon[(apex+step-1)%n], polygon[(apex+step)%n]}
		if !m.isWall(t, o) {
			triangles = append(triangles, t)
		}
	}
	return triangles
}

func (m *mesher) collinear(a, b, c int32) bool {
	origin := m.placeOf(a)
	p, q := m.offset(origin, m.placeOf(b)), m.offset(origin, m.placeOf(c))
	return math.Abs(p.Cross(q)) <= 4*m.grain*(p.Length()+q.Length())
}

// isWall reports whether two corners of t are the limits on either side of one break.
// Limits at an undefined corner are not: they are taken from two directions, and the sliver between them closes the surface.
func (m *mesher) isWall(t mesh.Triangle, o outline) bool {
	if !slices.Contains(o.ring, noVertex) {
		return false
	}
	for k, v := range t {
		if w := t[(k+1)%3]; m.apart(v, w) < 4*m.grain && m.distance(m.vertex(v), m.vertex(w)) > leastJump {
			return !slices.ContainsFunc(o.corners[:], func(c int32) bool { return !m.isDefined(c) && m.apart(c, v) < 1e-6 })
		}
	}
	return false
}
