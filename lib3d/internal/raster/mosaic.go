package raster

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// With more triangles or borders than these, they are smaller than pixels, and a surface is the quicker to draw.
const mostMosaicTriangles, mostBorders = 1 << 18, 1 << 18

// A mosaic is a map whose colour is the same over whole patches: bands between level curves, or the cells of a grid.
// It is drawn as an area, which takes time only along their borders.
type mosaic struct {
	*area
	*mesh.Mesh
	nodes []mosaicNode
	// The bands start at starts, which are places on the ramp, and have premultiplied colors.
	starts []float64
	colors []blend
}

type mosaicNode struct {
	geom.Point
	place float64
	band  int
}

// addMosaic draws a surface as a mosaic, and reports false if it is not one.
func (v *view) addMosaic(source scene.Surface) bool {
	if !source.Map || source.Ramp == nil || len(source.Mesh.Triangles) > mostMosaicTriangles {
		return false
	}
	valueAt := func(i int32) float64 {
		if source.Values != nil {
			return source.Values[i]
		}
		return source.Mesh.Positions[i].Z
	}
	slopes := func(t mesh.Triangle) bool { return valueAt(t[0]) != valueAt(t[1]) || valueAt(t[0]) != valueAt(t[2]) }
	if !source.Ramp.Banded && slices.ContainsFunc(source.Mesh.Triangles, slopes) {
		return false
	}
	s := v.newShader(source)
	if s.pigment != rampPigment {
		return false
	}
	m := mosaic{area: v.newArea(), Mesh: source.Mesh, nodes: take(&v.mosaicNodes, len(source.Mesh.Positions))}
	bands := m.findBands(&s)
	projection := v.camera.Projection(source.Model)
	for i, p := range m.Positions {
		at, place := projection.Screen(projection.ToCamera.Apply(p)), s.ramp.placeOf(valueAt(int32(i)))
		m.nodes[i] = mosaicNode{geom.P(at.X, at.Y), float64(place), bands[int(clamp(place, 0, float32(len(bands)-1)))]}
	}
	if !m.liesFlat() {
		return false
	}
	if source.Ramp.Banded {
		m.addBands()
	} else {
		m.addCells()
	}
	if m.count > mostBorders {
		return false
	}
	v.binArea(shape{borders: m.area})
	return true
}

// findBands joins the steps of the ramp that have one colour, and returns the band of each.
func (m *mosaic) findBands(s *shader) []int {
	bands := make([]int, len(s.ramp.colors))
	for i, c := range s.ramp.colors {
		if i == 0 || c != s.ramp.colors[i-1] {
			own := blend{c[0], c[1], c[2], c[3]}
			m.starts, m.colors = append(m.starts, float64(i)), append(m.colors, blend{}.under(own.packed(), s.opacity*own.a/255))
		}
		bands[i] = len(m.starts) - 1
	}
	return bands
}

// liesFlat reports whether the triangles are finite and, but for slivers, all turn one way.
func (m *mosaic) liesFlat() bool {
	var sum, size float64
	for _, t := range m.Triangles {
		a, b, c := m.nodes[t[0]].Point, m.nodes[t[1]].Point, m.nodes[t[2]].Point
		area := b.Sub(a).Cross(c.Sub(a))
		sum, size = sum+area, size+math.Abs(area)
	}
	const sliver = 16 // four times its pixels
	return size-math.Abs(sum) < sliver
}

// addCells gives each triangle its own borders, but for those that it shares with the one before or after.
func (m *mosaic) addCells() {
	shares := func(other int, from, to int32) bool {
		return other >= 0 && other < len(m.Triangles) && hasSide(&m.Triangles[other], to, from)
	}
	for i, t := range m.Triangles {
		for k, from := range t {
			if to := t[(k+1)%3]; m.nodes[from].Y != m.nodes[to].Y && !shares(i-1, from, to) && !shares(i+1, from, to) {
				m.add(m.nodes[from].Point, m.nodes[to].Point, m.colors[m.nodes[from].band])
			}
		}
	}
}

// addBands adds the rim, and then the level curves.
func (m *mosaic) addBands() {
	for _, e := range m.Boundary() {
		from, to := &m.nodes[e[0]], &m.nodes[e[1]]
		at, band := from.Point, from.band
		for band != to.band {
			next := band + min(max(to.band-band, -1), 1)
			end := m.crossing(from, to, max(band, next))
			m.add(at, end, m.colors[band])
			at, band = end, next
		}
		m.add(at, to.Point, m.colors[band])
	}
	for _, t := range m.Triangles {
		corners := [3]*mosaicNode{&m.nodes[t[0]], &m.nodes[t[1]], &m.nodes[t[2]]}
		lowest, highest := min(corners[0].band, corners[1].band, corners[2].band), max(corners[0].band, corners[1].band, corners[2].band)
		for band := lowest + 1; band <= highest && m.count <= mostBorders; band++ {
			// The part of the triangle that has reached the band is closed by the way from where its sides leave it to where they return.
			var leaves, returns geom.Point
			for k, from := range corners {
				if to := corners[(k+1)%3]; from.band >= band && to.band < band {
					leaves = m.crossing(from, to, band)
				} else if from.band < band && to.band >= band {
					returns = m.crossing(from, to, band)
				}
			}
			m.add(leaves, returns, m.colors[band].plus(m.colors[band-1], -1))
		}
	}
}

// crossing returns where a band starts on a side. Both of its triangles get the very same point.
func (m *mosaic) crossing(low, high *mosaicNode, band int) geom.Point {
	if low.place > high.place {
		low, high = high, low
	}
	return low.Lerp(high.Point, (m.starts[band]-low.place)/(high.place-low.place))
}
