package simd

// A Vertex is a place on the subpixel grid, its nearness, and its place on a ramp of colours.
type Vertex struct {
	X, Y     int32
	Z, Value float32
}

// A Mesh is a projected mesh as one tile sees it. Its triangles must name only vertices that it has.
type Mesh struct {
	Triangles [][3]int32
	Vertices  []Vertex
	// FirstID is the number of the first triangle.
	FirstID uint32
	// Left and Top are the subpixel at the centre of the tile's first pixel.
	Left, Top int32
	// CentreX and CentreY are the point that the camera looks at, in pixels from there.
	CentreX, CentreY float32
	Convergence      float32
	// Bias is added to every nearness.
	Bias float32
	// Period is that of the vertices' values, and PerPeriod its inverse. Both are zero if there is none.
	Period, PerPeriod float32
}

func (m *Mesh) corners(id uint32) (a, b, c *Vertex) {
	t := &m.Triangles[id-m.FirstID]
	return &m.Vertices[t[0]], &m.Vertices[t[1]], &m.Vertices[t[2]]
}

// local returns a vertex in the tile's pixels.
func (m *Mesh) local(v *Vertex) (x, y float32) {
	return mul(float32(v.X-m.Left), 1.0/(1<<SubpixelBits)), mul(float32(v.Y-m.Top), 1.0/(1<<SubpixelBits))
}

// MaxFacets is the number of triangles that are set up together.
const MaxFacets = 32

// Facets are triangles made ready to be drawn on a tile.
//
// A corner's weight at a point is the cross product of the ways from there to the other two. Two triangles that share
// an edge get weights that differ only in sign, whatever the rounding, so no crack can open between them.
type Facets struct {
	Count int
	ID    [MaxFacets]uint32
	// Left, Top, Right and Bottom are the first and last of the tile's pixels within the bounds.
	Left, Top, Right, Bottom [MaxFacets]int32

	// The plain Go makes a gauge only when it draws a facet. Vectors make them all beforehand, field by field,
	// with the margins and the rise of a square.
	mesh *Mesh
	//lint:ignore U1000 the twins use them
	x, y, tie, margin [3][MaxFacets]float32
	//lint:ignore U1000 the twins use them
	z, zb, zc, near, rise [MaxFacets]float32
	// corners and size, the longer side of the bounds in subpixels, are for the plain Go.
	corners [MaxFacets][3]Vertex
	size    [MaxFacets]int32
}

// A Reach says which pixels count as within a triangle's bounds, by what is added to those before they are rounded down.
type Reach struct{ low, high int32 }

var (
	// Centred pixels have their centres within the bounds, and Touched ones any part.
	Centred = Reach{1<<SubpixelBits - 1, 0}
	Touched = Reach{1 << (SubpixelBits - 1), 1 << (SubpixelBits - 1)}
)

// SetUp fills in the first Count facets from their IDs, which must be the mesh's.
// It returns a bit for each that has a pixel within reach, but may leave out those with no area.
func (f *Facets) SetUp(m *Mesh, reach Reach) (live uint32) {
	if useVectors {
		padded(f.ID[:], f.Count)
		return setUpAVX2(f, m, reach.low, reach.high) & uint32(uint64(1)<<f.Count-1)
	}
	return f.setUpPlain(m, reach)
}

func (f *Facets) setUpPlain(m *Mesh, reach Reach) (live uint32) {
	f.mesh = m
	f.gather(m)
	lowX, lowY, highX, highY := reach.low-m.Left, reach.low-m.Top, reach.high-m.Left, reach.high-m.Top
	for i := min(f.Count, MaxFacets) - 1; i >= 0; i-- {
		a, b, c := &f.corners[i][0], &f.corners[i][1], &f.corners[i][2]
		left, right := span(a.X, b.X, c.X)
		top, bottom := span(a.Y, b.Y, c.Y)
		f.size[i] = max(right-left, bottom-top)
		left, top = max((left+lowX)>>SubpixelBits, 0), max((top+lowY)>>SubpixelBits, 0)
		right, bottom = min((right+highX)>>SubpixelBits, Side-1), min((bottom+highY)>>SubpixelBits, Side-1)
		f.Left[i], f.Top[i], f.Right[i], f.Bottom[i] = left, top, right, bottom
		live = live<<1 | ^uint32((right-left)|(bottom-top))>>31
	}
	return live
}

// gather copies the corners out of the mesh.
func (f *Facets) gather(m *Mesh) {
	triangles, vertices, firstID := m.Triangles, m.Vertices, m.FirstID
	for i, id := range f.ID[:f.Count] {
		t, corners := &triangles[id-firstID], &f.corners[i]
		p, q, r := &vertices[t[0]], &vertices[t[1]], &vertices[t[2]]
		corners[0] = *p
		corners[1] = *q
		corners[2] = *r
	}
}

func span(a, b, c int32) (least, most int32) { return min(a, b, c), max(a, b, c) }

// set makes g the test of facet i at a point, and reports whether that has an area.
func (g *gauge) set(f *Facets, i int) bool {
	m, corners := f.mesh, &f.corners[i&(MaxFacets-1)]
	g.id = f.ID[i&(MaxFacets-1)]
	a, b, c := &corners[0], &corners[1], &corners[2]
	ax, ay := m.local(a)
	bx, by := m.local(b)
	cx, cy := m.local(c)
	area := cross(bx-ax, by-ay, cx-ax, cy-ay)
	if area < 0 {
		b, c, bx, cx, by, cy, area = c, b, cx, bx, cy, by, -area
	}
	g.ax, g.ay, g.bx, g.by, g.cx, g.cy = ax, ay, bx, by, cx, cy
	perArea := 1 / area
	g.z, g.zb, g.zc = a.Z+m.Bias, mul(b.Z-a.Z, perArea), mul(c.Z-a.Z, perArea)
	g.near = f.nearest(i)
	return area != 0
}

// nearest returns the nearness of facet i's nearest corner.
func (f *Facets) nearest(i int) float32 {
	corners := &f.corners[i&(MaxFacets-1)]
	return atLeast(atLeast(corners[0].Z, corners[1].Z), corners[2].Z) + f.mesh.Bias
}

// onEdge reports whether a point with a weight that is not over zero is inside even so, being on a top or left edge.
func (g *gauge) onEdge(wa, wb, wc float32) bool {
	return (wa == 0 || wb == 0 || wc == 0) && g.winsTies(wa, wb, wc)
}

func (g *gauge) winsTies(wa, wb, wc float32) bool {
	wins := func(weight, across, down float32) bool {
		return weight > 0 || weight == 0 && (across > 0 || across == 0 && down > 0)
	}
	return wins(wa, g.by-g.cy, g.cx-g.bx) && wins(wb, g.cy-g.ay, g.ax-g.cx) && wins(wc, g.ay-g.by, g.bx-g.ax)
}

const roundingRise = 0.01
