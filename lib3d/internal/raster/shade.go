package raster

import (
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// A shading is a tile's requests for the colours of triangles at some places, and the answers.
type shading struct {
	ids    [tileArea + simd.Lanes]uint32
	places [tileArea + simd.Lanes]place
	shades [tileArea]uint32
	batch  simd.Batch

	// Requests are sorted by surface into lists, whose links are 1 + an index. lists is all zeros between uses.
	lists []uint16
	next  [tileArea]uint16
	asked []uint32 // the surfaces that have a list
}

// shade answers the first n requests.
func (t *tile) shade(n int) {
	b := &t.batch
	if t.only != nil {
		m := t.meshOf(t.only)
		for start := 0; start < n; start += b.Count {
			b.Count = copy(b.ID[:], t.ids[start:n])
			copy(b.Place[:], t.places[start:n])
			t.only.shade(b, &m)
			copy(t.shades[start:n], b.Shades[:])
		}
		return
	}
	t.lists, t.asked = parallel.Resize(t.lists, len(t.surfaces)), t.asked[:0]
	for i, id := range t.ids[:n] {
		index := t.surfaceAt(id).index
		if t.lists[index] == 0 {
			t.asked = append(t.asked, index)
		}
		t.next[i], t.lists[index] = t.lists[index], uint16(i+1)
	}
	for _, index := range t.asked {
		t.shadeList(&t.surfaces[index], t.lists[index])
		t.lists[index] = 0
	}
}

func (t *tile) shadeList(s *surface, link uint16) {
	b, m := &t.batch, t.meshOf(s)
	var from [simd.BatchSize]uint16
	for link != 0 {
		n := 0
		for ; link != 0 && n < len(from); n++ {
			i := (link - 1) % tileArea
			from[n], b.ID[n], b.Place[n], link = i, t.ids[i], t.places[i], t.next[i]
		}
		b.Count = n
		s.shade(b, &m)
		for j, i := range from[:n] {
			t.shades[i%tileArea] = b.Shades[j]
		}
	}
}

func (t *tile) surfaceAt(id uint32) *surface {
	if t.lastSurface == nil || !t.lastSurface.holds(id) {
		t.lastSurface = t.surfaceOf(id)
	}
	return t.lastSurface
}

// shade finds the shades of a batch. Their alpha includes the surface's opacity.
func (s *surface) shade(b *simd.Batch, m *simd.Mesh) {
	if s.pigment == flatPigment && s.lighting == nil {
		fill(b.Shades[:b.Count], s.color&^opaque|uint32(float32(s.color>>24)*s.opacity+0.5)<<24)
		return
	}
	b.Locate(m)
	switch s.pigment {
	case flatPigment:
		for c, level := range unpack(s.color).quad() {
			fill(b.Color[c][:b.Count], level)
		}
	case rampPigment:
		b.LookUp(m, s.ramp.colors)
	case vertexPigment:
		b.Interpolate(&b.Color, m, s.colors)
	case texturePigment:
		s.textureColors(b, m)
	}
	if s.lighting != nil {
		if s.normals != nil {
			b.Interpolate(&b.Normal, m, s.normals)
		} else {
			clear(b.Normal[:3])
		}
		b.Orient(m)
		s.lighting.apply(b, s.shine)
	}
	b.Pack(s.opacity)
}

func colorAt(b *simd.Batch, i int) blend {
	return blend{b.Color[0][i], b.Color[1][i], b.Color[2][i], b.Color[3][i]}
}

func setColor(b *simd.Batch, i int, c blend) {
	b.Color[0][i], b.Color[1][i], b.Color[2][i], b.Color[3][i] = c.r, c.g, c.b, c.a
}
