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

	// The corners go clockwise.
	x, y [3][MaxFacets]float32
	// A point is inside if each weight is over its tie, which is just under zero for a top or left edge, and otherwise zero.
	tie [3][MaxFacets]float32
	// The nearness is z and the second and third weights times zb and zc, but no more than near.
	z, zb, zc, near [MaxFacets]float32
	// Only vectors find these beforehand; see gauge.widened.
	//lint:ignore U1000 the twins use it
	margin [3][MaxFacets]float32
	//lint:ignore U1000 the twins use it
	rise [MaxFacets]float32
}

const underZero = -0x1p-100

// A Reach says which pixels count as within a triangle's bounds, by what is added to those before they are rounded down.
type Reach struct{ low, high int32 }

var (
	// Centred pixels have their centres within the bounds, and Touched ones any part.
	Centred = Reach{1<<SubpixelBits - 1, 0}
	Touched = Reach{1 << (SubpixelBits - 1), 1 << (SubpixelBits - 1)}
)

// SetUp fills in the first Count facets from their IDs, which must be the mesh's.
// It returns a bit for each that has an area, and a pixel within reach.
func (f *Facets) SetUp(m *Mesh, reach Reach) (live uint32) {
	if useVectors {
		padded(f.ID[:], f.Count)
		return setUpAVX2(f, m, reach.low, reach.high) & uint32(uint64(1)<<f.Count-1)
	}
	for i, id := range f.ID[:f.Count] {
		a, b, c := m.corners(id)
		f.Left[i] = max((min(a.X, b.X, c.X)-m.Left+reach.low)>>SubpixelBits, 0)
		f.Top[i] = max((min(a.Y, b.Y, c.Y)-m.Top+reach.low)>>SubpixelBits, 0)
		f.Right[i] = min((max(a.X, b.X, c.X)-m.Left+reach.high)>>SubpixelBits, Side-1)
		f.Bottom[i] = min((max(a.Y, b.Y, c.Y)-m.Top+reach.high)>>SubpixelBits, Side-1)
		if f.Left[i] <= f.Right[i] && f.Top[i] <= f.Bottom[i] && f.setUp(i, m, a, b, c) {
			live |= 1 << i
		}
	}
	return live
}

func (f *Facets) setUp(i int, m *Mesh, a, b, c *Vertex) (hasArea bool) {
	i &= MaxFacets - 1
	ax, ay := m.local(a)
	bx, by := m.local(b)
	cx, cy := m.local(c)
	area := cross(bx-ax, by-ay, cx-ax, cy-ay)
	if area < 0 {
		b, c, bx, cx, by, cy = c, b, cx, bx, cy, by
	}
	f.x[0][i], f.x[1][i], f.x[2][i] = ax, bx, cx
	f.y[0][i], f.y[1][i], f.y[2][i] = ay, by, cy
	f.tie[0][i], f.tie[1][i], f.tie[2][i] = tieOf(by-cy, cx-bx), tieOf(cy-ay, ax-cx), tieOf(ay-by, bx-ax)
	perArea := 1 / abs(area)
	zb, zc := mul(b.Z-a.Z, perArea), mul(c.Z-a.Z, perArea)
	f.z[i], f.zb[i], f.zc[i] = a.Z+m.Bias, zb, zc
	f.near[i] = atLeast(atLeast(a.Z, b.Z), c.Z) + m.Bias
	return area != 0
}

// tieOf is given how a weight changes across and down.
func tieOf(across, down float32) float32 {
	return [2]float32{0, underZero}[(over(across, 0)|over(down, 0)&^over(0, across))&1]
}

const roundingRise = 0.01
