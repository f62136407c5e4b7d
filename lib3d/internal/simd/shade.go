package simd

import "math"

// BatchSize is the number of fragments that are shaded together.
const BatchSize = 128

// A Quad is a colour from 0 to 255, or a direction and a number to spare.
type Quad [4]float32

// Channels holds a Quad for each fragment of a batch.
type Channels [4][BatchSize]float32

// A Batch is some fragments on their way to a colour, one simple step at a time. A fragment is a place on a triangle.
type Batch struct {
	Count int
	ID    [BatchSize]uint32
	Place [BatchSize]Place
	// Weights are the shares of the corners in the fragment, in space.
	Weights [3][BatchSize]float32
	// Normal is in camera space, and Color is not premultiplied.
	Normal, Color Channels
	Shades        [BatchSize]uint32

	value [BatchSize]float32
	// side is negative if the triangle is anticlockwise on the picture, and so shows its outside.
	side [BatchSize]float32
	// facet is a normal of the outside, and toEye the x and y of a way to the eye whose z is 1.
	// Only vectors find them beforehand, since few fragments need either.
	//lint:ignore U1000 the twins use them
	facet [3][BatchSize]float32
	//lint:ignore U1000 the twins use them
	toEye [2][BatchSize]float32
}

// Locate is the first step, and finds the weights. The IDs must be the mesh's.
func (b *Batch) Locate(m *Mesh) {
	if useVectors {
		padded(b.ID[:], b.Count)
		padded(b.Place[:], b.Count)
		locateAVX2(b, m)
		return
	}
	triangles, vertices := m.Triangles, m.Vertices
	for i, id := range b.ID[:b.Count] {
		t := &triangles[id-m.FirstID]
		p, q, r := &vertices[t[0]], &vertices[t[1]], &vertices[t[2]]
		// Subpixels give the same shares as pixels do, since they differ by a power of two.
		x, y := b.Place[i].subpixels()
		px, py := float32(p.X-m.Left)-x, float32(p.Y-m.Top)-y
		qx, qy := float32(q.X-m.Left)-x, float32(q.Y-m.Top)-y
		rx, ry := float32(r.X-m.Left)-x, float32(r.Y-m.Top)-y
		// In perspective, nearer corners count for more.
		wp := mul(cross(qx, qy, rx, ry), mul(p.Z, m.Convergence)+1)
		wq := mul(cross(rx, ry, px, py), mul(q.Z, m.Convergence)+1)
		wr := mul(cross(px, py, qx, qy), mul(r.Z, m.Convergence)+1)
		side := wp + wq + wr
		k := 1 / side
		wp, wq, wr = mul(wp, k), mul(wq, k), mul(wr, k)
		b.side[i], b.Weights[0][i], b.Weights[1][i], b.Weights[2][i] = side, wp, wq, wr
		toQ, toR := q.Value-p.Value, r.Value-p.Value
		if m.Period != 0 {
			toQ, toR = m.shortWay(toQ), m.shortWay(toR)
		}
		b.value[i] = p.Value + (mul(wq, toQ) + mul(wr, toR))
	}
}

// facetAt returns a normal of the outside of fragment i's triangle.
func (b *Batch) facetAt(m *Mesh, i int) (nx, ny, nz float32) {
	p, q, r := m.corners(b.ID[i])
	x, y := b.Place[i].XY()
	from := func(v *Vertex) (float32, float32) {
		vx, vy := m.local(v)
		return vx - x, vy - y
	}
	px, py := from(p)
	qx, qy := from(q)
	rx, ry := from(r)
	ux, uy, uz, vx, vy, vz := qx-px, qy-py, q.Z-p.Z, rx-px, ry-py, r.Z-p.Z
	nx, ny, nz = cross(vy, vz, uy, uz), cross(uz, ux, vz, vx), cross(vx, vy, ux, uy)
	// A plane on the picture is one in space, tilted by its nearness at the centre of the view.
	return nx, ny, nz + mul(mul(nx, px-(m.CentreX-x))-mul(ny, py+(y-m.CentreY))+mul(nz, p.Z), m.Convergence)
}

// shortWay returns the least step that differs from step by whole periods.
func (m *Mesh) shortWay(step float32) float32 {
	return step - mul(m.Period, float32(math.RoundToEven(float64(mul(step, m.PerPeriod)))))
}

// Interpolate blends what is given at each vertex of the mesh.
func (b *Batch) Interpolate(into *Channels, m *Mesh, given []Quad) {
	given = given[:len(m.Vertices)]
	if useVectors {
		interpolateAVX2(b, into, m, given)
		return
	}
	triangles, firstID := m.Triangles, m.FirstID
	for i, id := range b.ID[:b.Count] {
		t := &triangles[id-firstID]
		p, q, r := &given[t[0]], &given[t[1]], &given[t[2]]
		wp, wq, wr := b.Weights[0][i], b.Weights[1][i], b.Weights[2][i]
		into[0][i], into[1][i] = dot(wp, wq, wr, p[0], q[0], r[0]), dot(wp, wq, wr, p[1], q[1], r[1])
		into[2][i], into[3][i] = dot(wp, wq, wr, p[2], q[2], r[2]), dot(wp, wq, wr, p[3], q[3], r[3])
	}
}

// LookUp colours each fragment by its value, which is a place in the ramp.
func (b *Batch) LookUp(m *Mesh, ramp []Quad) {
	_ = ramp[0]
	last := float32(len(ramp) - 1)
	if useVectors {
		lookUpAVX2(b, m, ramp, last)
		return
	}
	for i, value := range b.value[:b.Count] {
		if m.Period != 0 {
			value -= mul(m.Period, floor(mul(value, m.PerPeriod)))
		}
		c := &ramp[int(atMost(atLeast(value, 0), last))]
		b.Color[0][i], b.Color[1][i], b.Color[2][i], b.Color[3][i] = c[0], c[1], c[2], c[3]
	}
}

// horizon is how far a normal may point away from the eye. Smooth normals tip a little
// past the horizon at a silhouette, and turning those round would speckle it.
const horizon = -0.3

// Orient makes each normal a unit one, of the side that is seen. Where the vertices' normals cancel, as on the seam of a
// one-sided surface, or are zero, it takes the facet's. It turns round one that disagrees with its triangle's winding.
func (b *Batch) Orient(m *Mesh) {
	if useVectors {
		orientAVX2(b)
		return
	}
	for i, side := range b.side[:b.Count] {
		x, y, z := b.Normal[0][i], b.Normal[1][i], b.Normal[2][i]
		squared := dot(x, y, z, x, y, z)
		if squared < 0.25 {
			x, y, z = b.facetAt(m, i)
			squared = dot(x, y, z, x, y, z)
		}
		k := 1 / sqrt(squared)
		if side > 0 {
			k = -k
		}
		x, y, z = mul(x, k), mul(y, k), mul(z, k)
		if z < horizon {
			column, row := b.Place[i].XY()
			ex, ey := mul(m.CentreX-column, m.Convergence), mul(row-m.CentreY, m.Convergence)
			if facing := dot(x, y, z, ex, ey, 1); mul(facing, abs(facing)) < mul(dot(ex, ey, 1, ex, ey, 1), -horizon*horizon) {
				x, y, z = -x, -y, -z
			}
		}
		b.Normal[0][i], b.Normal[1][i], b.Normal[2][i] = x, y, z
	}
}

// A SoftLight is two white lights, whose directions are as long as they are strong. The first makes highlights.
type SoftLight struct {
	// Halfway is the normal that mirrors the key light into the eye.
	Key, Fill, Halfway [3]float32
	Ambient            float32
}

// dimmest is the cosine, between a normal and the halfway one, below which there is no highlight.
const dimmest = 0.8

// Highlight returns the share of a light that is mirrored into the eye, given that cosine.
func Highlight(cosine float32) float32 {
	if !(cosine > dimmest) {
		return 0
	}
	cosine = float32(cosine * cosine)
	cosine = float32(cosine * cosine)
	cosine = float32(cosine * cosine)
	cosine = float32(cosine * cosine)
	return float32(cosine * cosine)
}

// Light lights the colours by the normals. Highlights blend towards white.
func (b *Batch) Light(l *SoftLight, shine float32) {
	if useVectors {
		lightAVX2(b, l, shine)
		return
	}
	for i, x := range b.Normal[0][:b.Count] {
		y, z := b.Normal[1][i], b.Normal[2][i]
		key, fill := dot(x, y, z, l.Key[0], l.Key[1], l.Key[2]), dot(x, y, z, l.Fill[0], l.Fill[1], l.Fill[2])
		brightness := atLeast(key, 0) + l.Ambient + atLeast(fill, 0)
		gloss := mul(Highlight(dot(x, y, z, l.Halfway[0], l.Halfway[1], l.Halfway[2])), shine)
		k, white := brightness-mul(brightness, gloss), mul(gloss, 255)
		b.Color[0][i], b.Color[1][i], b.Color[2][i] = mul(b.Color[0][i], k)+white, mul(b.Color[1][i], k)+white, mul(b.Color[2][i], k)+white
	}
}

// Pack is the last step, and rounds the colours to shades.
func (b *Batch) Pack(opacity float32) {
	if useVectors {
		packAVX2(b, opacity)
		return
	}
	for i := range b.Shades[:b.Count] {
		r, g, blue, a := b.Color[0][i], b.Color[1][i], b.Color[2][i], mul(b.Color[3][i], opacity)
		shade, fits := packInRange(r, g, blue, a)
		if !fits {
			shade = pack(r, g, blue, a)
		}
		b.Shades[i] = shade
	}
}
