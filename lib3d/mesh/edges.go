package mesh

// A corner is a vertex as one triangle uses it: three times the triangle's index, plus 0, 1 or 2.
// It also stands for the edge that leaves that vertex in that triangle.
type corner int32

func (c corner) next() corner     { return c - c%3 + (c+1)%3 }
func (c corner) previous() corner { return c - c%3 + (c+2)%3 }

func (m *Mesh) vertex(c corner) int32 { return m.Triangles[c/3][c%3] }

// fans lists the corners at each vertex.
type fans struct {
	starts  []int32
	corners []corner
}

func (f *fans) at(v int32) []corner { return f.corners[f.starts[v]:f.starts[v+1]] }

func (m *Mesh) fans() *fans {
	// The counts go two places on, so that filling leaves each start in its own place.
	starts := make([]int32, len(m.Positions)+2)
	for _, t := range m.Triangles {
		for _, v := range t {
			starts[v+2]++
		}
	}
	for v := 2; v < len(starts); v++ {
		starts[v] += starts[v-1]
	}
	corners := make([]corner, 3*len(m.Triangles))
	for i, t := range m.Triangles {
		for k, v := range t {
			corners[starts[v+1]] = corner(3*i + k)
			starts[v+1]++
		}
	}
	return &fans{starts, corners}
}

// What twins gives for an edge that no other runs back along, and for one that several do.
const (
	onBoundary corner = -1
	branching  corner = -2
)

// twins returns, for each edge, the one that runs the other way between the same vertices.
func (m *Mesh) twins() []corner {
	fans := m.fans()
	twins := make([]corner, 3*len(m.Triangles))
	for i := range twins {
		twins[i] = m.twin(fans, corner(i))
	}
	return twins
}

func (m *Mesh) twin(fans *fans, edge corner) corner {
	from, to := m.vertex(edge), m.vertex(edge.next())
	// Searching the smaller fan keeps the hub of a wheel from costing the square of its spokes.
	fan, leaving := fans.at(to), true
	if len(fans.at(from)) < len(fan) {
		fan, leaving = fans.at(from), false
	}
	twin := onBoundary
	for _, c := range fan {
		if !leaving {
			c = c.previous()
		}
		if m.vertex(c) == to && m.vertex(c.next()) == from {
			if twin != onBoundary {
				return branching
			}
			twin = c
		}
	}
	return twin
}

// Boundary returns the edges that have a triangle on one side only, which is their left.
// Vertices at one position count as distinct; Weld first to see them as one.
func (m *Mesh) Boundary() [][2]int32 {
	// Round an inner vertex, each neighbour comes once before it in a triangle and once after, so their
	// hashes cancel. That leaves few triangles among which to look for twins.
	balance := make([]uint64, len(m.Positions))
	for _, t := range m.Triangles {
		a, b, c := scrambled(t[0]), scrambled(t[1]), scrambled(t[2])
		balance[t[0]] += b - c
		balance[t[1]] += c - a
		balance[t[2]] += a - b
	}
	rim := &Mesh{Positions: m.Positions}
	for _, t := range m.Triangles {
		if balance[t[0]]|balance[t[1]] != 0 {
			rim.Triangles = append(rim.Triangles, t)
		}
	}
	var edges [][2]int32
	for i, twin := range rim.twins() {
		from, to := rim.vertex(corner(i)), rim.vertex(corner(i).next())
		if twin == onBoundary && balance[from] != 0 && balance[to] != 0 {
			edges = append(edges, [2]int32{from, to})
		}
	}
	return edges
}

func scrambled(v int32) uint64 {
	x := uint64(v+1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

// Watertight reports whether m encloses a volume, as 3D printing needs: with the vertices
// at one position taken as one, each edge joins exactly two triangles, which face the same way.
func (m *Mesh) Watertight() bool {
	twins := m.Weld().twins()
	for _, twin := range twins {
		if twin < 0 {
			return false
		}
	}
	return len(twins) > 0
}
