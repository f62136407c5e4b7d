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

	// The plain Go makes a gauge from the mesh only when it draws a facet. Vectors make them all beforehand, field by field,
	// with the margins and the rise of a square.
	mesh *Mesh
	//lint:ignore U1000 the twins use them
	x, y, tie, margin [3][MaxFacets]float32
	//lint:ignore U1000 the twins use them
	z, zb, zc, near, rise [MaxFacets]float32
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
	f.mesh = m
	for i, id := range f.ID[:f.Count] {
		a, b, c := m.corners(id)
		left, top := max((min(a.X, b.X, c.X)-m.Left+reach.low)>>SubpixelBits, 0), max((min(a.Y, b.Y, c.Y)-m.Top+reach.low)>>SubpixelBits, 0)
		right, bottom := min((max(a.X, b.X, c.X)-m.Left+reach.high)>>SubpixelBits, Side-1), min((max(a.Y, b.Y, c.Y)-m.Top+reach.high)>>SubpixelBits, Side-1)
		f.Left[i], f.Top[i], f.Right[i], f.Bottom[i] = left, top, right, bottom
		live |= ^uint32((right-left)|(bottom-top)) >> 31 << (i % MaxFacets)
	}
	return live
}

// set makes g the test of facet i at a point, and reports whether that has an area.
func (g *gauge) set(f *Facets, i int) bool {
	m := f.mesh
	g.id = f.ID[i&(MaxFacets-1)]
	a, b, c := m.corners(g.id)
	ax, ay := m.local(a)
	bx, by := m.local(b)
	cx, cy := m.local(c)
	area := cross(bx-ax, by-ay, cx-ax, cy-ay)
	if area < 0 {
		b, c, bx, cx, by, cy = c, b, cx, bx, cy, by
	}
	g.x[0], g.x[1], g.x[2] = a.X-m.Left, b.X-m.Left, c.X-m.Left
	g.y[0], g.y[1], g.y[2] = a.Y-m.Top, b.Y-m.Top, c.Y-m.Top
	g.ax, g.ay, g.bx, g.by, g.cx, g.cy = ax, ay, bx, by, cx, cy
	perArea := 1 / abs(area)
	g.z, g.zb, g.zc = a.Z+m.Bias, mul(b.Z-a.Z, perArea), mul(c.Z-a.Z, perArea)
	g.near = max(a.Z, b.Z, c.Z) + m.Bias
	return area != 0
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
