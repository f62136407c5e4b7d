package mesh

import (
	"math"
	"math/bits"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Weld returns m with the vertices at one position made one, which takes its other attributes
// from the first of them. Triangles left with fewer than three vertices are dropped.
func (m *Mesh) Weld() *Mesh { return m.weld(func(_, _ int32) bool { return true }) }

// WeldAlike is Weld for the vertices that also have one colour and nearly one normal, so that m looks the same.
func (m *Mesh) WeldAlike() *Mesh {
	const nearly = 0.99 // the cosine of 8°
	return m.weld(func(a, b int32) bool {
		return (len(m.Colors) == 0 || m.Colors[a] == m.Colors[b]) && (len(m.Normals) == 0 || m.Normals[a].Dot(m.Normals[b]) > nearly)
	})
}

// weld joins each vertex to the first at its position, if they are alike.
func (m *Mesh) weld(alike func(first, v int32) bool) *Mesh {
	var set PointSet
	set.Grow(len(m.Positions))
	var firsts, sources []int32
	numbers := make([]int32, len(m.Positions))
	for v := range int32(len(m.Positions)) {
		place := set.Add(m.Positions[v])
		if int(place) == len(firsts) {
			firsts = append(firsts, v)
		} else if first := firsts[place]; alike(first, v) {
			numbers[v] = numbers[first]
			continue
		}
		numbers[v] = int32(len(sources))
		sources = append(sources, v)
	}
	triangles := make([]Triangle, 0, len(m.Triangles))
	for _, t := range m.Triangles {
		if a, b, c := numbers[t[0]], numbers[t[1]], numbers[t[2]]; a != b && b != c && c != a {
			triangles = append(triangles, Triangle{a, b, c})
		}
	}
	return m.gather(sources, triangles)
}

// A PointSet numbers distinct points in the order in which they come, so that loose triangles
// can share their vertices. It is several times faster than a map. The zero value is empty.
type PointSet struct {
	points []geom.Vector
	slots  []int32 // open addressing; one more than a point's number, so that 0 is "free"
}

// Points returns the distinct points, by number.
func (s *PointSet) Points() []geom.Vector { return s.points }

// Add returns the number of p, which is the next one if p is new.
func (s *PointSet) Add(p geom.Vector) int32 {
	if 2*len(s.points) >= len(s.slots) {
		s.Grow(len(s.points) + 8)
	}
	if !p.Finite() {
		// NaN equals nothing, so each one would lengthen the same run of slots.
		s.points = append(s.points, p)
		return int32(len(s.points) - 1)
	}
	slot := s.find(p)
	if *slot == 0 {
		s.points = append(s.points, p)
		*slot = int32(len(s.points))
	}
	return *slot - 1
}

// Reset forgets the points, and makes room for n. It keeps the memory if that will do.
func (s *PointSet) Reset(n int) {
	s.points = slices.Grow(s.points[:0], n)
	s.slots = append(s.slots[:0], make([]int32, 2<<bits.Len(uint(n)))...)
}

// Grow makes room for n more points.
func (s *PointSet) Grow(n int) {
	n += len(s.points)
	s.points = append(make([]geom.Vector, 0, n), s.points...)
	s.slots = make([]int32, 2<<bits.Len(uint(n)))
	for i, p := range s.points {
		if p.Finite() {
			*s.find(p) = int32(i + 1)
		}
	}
}

// find returns the slot that holds p, or the free one where it belongs.
func (s *PointSet) find(p geom.Vector) *int32 {
	var hash uint64
	for _, x := range [3]float64{p.X, p.Y, p.Z} {
		// Adding zero turns −0 into 0, which it equals.
		high, low := bits.Mul64(hash^math.Float64bits(x+0)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	for mask := uint64(len(s.slots) - 1); ; hash++ {
		if slot := &s.slots[hash&mask]; *slot == 0 || s.points[*slot-1] == p {
			return slot
		}
	}
}
