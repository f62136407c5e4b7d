package sample

import (
	"context"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// A condition is tried only at vertices, so coarse geometry is first divided: into pieces of trimStep
// of its bounds, or larger ones where that would make many more than trimPieces. Where bounds on the condition
// cannot tell whether it holds, the pieces are about a pixel.
const (
	trimStep   = 1.0 / 64
	trimPieces = 50_000
)

// TrimMeshes returns the part of each mesh where a condition holds. Meshes that met along an edge still do.
// Once ctx has ended, it keeps nothing more. The bounds are those of the condition on x, y and z, or nil.
func TrimMeshes(ctx context.Context, meshes []*mesh.Mesh, bounds *numeric.Bounder, holds func(geom.Vector) bool) (kept []*mesh.Mesh) {
	box, area := geom.EmptyBox(), 0.0
	for _, m := range meshes {
		box = box.Union(m.Bounds())
	}
	distance := measureIn(box)
	for _, m := range meshes {
		for _, t := range m.Triangles {
			_, length := distance.longestSide(m, t)
			area += length * length
		}
	}
	coarse, finest := max(trimStep, math.Sqrt(area/trimPieces)), max(pixel, math.Sqrt(area/(20*trimPieces)))
	tooLong := func(middle geom.Vector, length float64) bool {
		if length > coarse || length <= finest || bounds == nil || ctx.Err() != nil {
			return length > coarse
		}
		var round numeric.Box // it holds any triangle whose longest side this is
		for axis := range round {
			reach := length * box.Size().Component(axis)
			round[axis] = interval.Of(middle.Component(axis)-reach, middle.Component(axis)+reach)
		}
		return bounds.Values(round)[0].Width() > 0
	}
	for _, m := range meshes {
		fine := valuedMesh{Mesh: *m.Clone()}
		fine.divide(distance, tooLong)
		kept = append(kept, fine.keep(ctx, holds))
	}
	return kept
}

func (m *valuedMesh) keep(ctx context.Context, holds func(geom.Vector) bool) *mesh.Mesh {
	outside := make([]bool, len(m.Positions))
	for v, p := range m.Positions {
		outside[v] = ctx.Err() != nil || !holds(p)
	}
	m.Triangles = trim(m.Triangles, func(v int32) bool { return outside[v] }, func(in, out int32) int32 {
		if ctx.Err() != nil {
			return in
		}
		return m.addOnEdge(in, out, lastWhere(m.Positions[in], m.Positions[out], holds))
	})
	return m.Compact()
}

// lastWhere returns the last point on the way from in to out at which a condition holds.
func lastWhere(in, out geom.Vector, holds func(geom.Vector) bool) geom.Vector {
	for range 24 {
		if p := in.Lerp(out, 0.5); holds(p) {
			in = p
		} else {
			out = p
		}
	}
	return in
}

// addOnEdge adds a vertex at p, which lies between the vertices a and b.
func (m *valuedMesh) addOnEdge(a, b int32, p geom.Vector) int32 {
	along, axis := m.Positions[b].Sub(m.Positions[a]), 0
	for i := range 3 {
		if math.Abs(along.Component(i)) > math.Abs(along.Component(axis)) {
			axis = i
		}
	}
	return m.cross(wall{axis, p.Component(axis), 1}, a, b)
}

// A measure gives the distance between points.
type measure func(p, q geom.Vector) float64

// measureIn counts each side of a box as 1.
func measureIn(box geom.Box) measure {
	size := box.Size().Max(geom.V(1e-300, 1e-300, 1e-300))
	return func(p, q geom.Vector) float64 { return p.Sub(q).Div(size).Length() }
}

// longestSide returns the corner at which a triangle's longest side starts, and its length.
func (distance measure) longestSide(m *mesh.Mesh, t mesh.Triangle) (side int, length float64) {
	for k, a := range t {
		if d := distance(m.Positions[a], m.Positions[t[(k+1)%3]]); d > length {
			side, length = k, d
		}
	}
	return side, length
}

// divide halves the edges that are too long until none is left. Both triangles on an edge halve it alike, so no crack opens.
func (m *valuedMesh) divide(distance measure, tooLong func(middle geom.Vector, length float64) bool) {
	middles := map[[2]int32]int32{}
	for i := 0; i < len(m.Triangles); {
		t, side, longest := m.Triangles[i], -1, 0.0
		for k, a := range t {
			p, q := m.Positions[a], m.Positions[t[(k+1)%3]]
			length, middle := distance(p, q), p.Add(q).Scale(0.5)
			// Rounding may leave no room between the ends.
			if length > longest && tooLong(middle, length) && max(distance(p, middle), distance(q, middle)) <= 0.75*length {
				side, longest = k, length
			}
		}
		if side < 0 {
			i++
			continue
		}
		a, b, c := t[side], t[(side+1)%3], t[(side+2)%3]
		middle := m.Positions[a].Add(m.Positions[b]).Scale(0.5)
		edge := [2]int32{min(a, b), max(a, b)}
		if middles[edge] == 0 {
			middles[edge] = m.addOnEdge(a, b, middle)
			m.Positions[middles[edge]] = middle // the same to the last bit in the copy of an edge across a crease
		}
		m.Triangles[i] = mesh.Triangle{a, middles[edge], c}
		m.Triangles = append(m.Triangles, mesh.Triangle{middles[edge], b, c})
	}
}

// TrimLine returns the parts of a line where a condition holds, with a point that is not finite after each.
func TrimLine(ctx context.Context, line Line, holds func(geom.Vector) bool) (kept Line) {
	distance := measureIn(geom.BoxOf(line.Points...))
	finest := max(pixel/2, float64(len(line.Points))/(20*trimPieces))
	var last geom.Vector
	var lastValue float64
	inside := false
	add := func(p geom.Vector, value float64) {
		if kept.Points = append(kept.Points, p); line.Values != nil {
			kept.Values = append(kept.Values, value)
		}
	}
	visit := func(p geom.Vector, value float64, joined bool) {
		was := inside
		switch inside = p.Finite() && holds(p); {
		case inside && !was && joined:
			add(lastWhere(p, last, holds), value)
		case was && !inside && joined:
			add(lastWhere(last, p, holds), lastValue)
		}
		if inside {
			add(p, value)
		} else if was {
			add(geom.V(math.NaN(), math.NaN(), math.NaN()), math.NaN())
		}
		last, lastValue = p, value
	}
	value := func(i int) float64 {
		if line.Values == nil {
			return 0
		}
		return line.Values[i]
	}
	for i := 0; i < len(line.Points) && ctx.Err() == nil; i++ {
		p := line.Points[i]
		joined := i > 0 && p.Finite() && line.Points[i-1].Finite()
		if joined {
			steps := math.Ceil(distance(line.Points[i-1], p) / finest)
			for k := 1.0; k < steps; k++ {
				visit(line.Points[i-1].Lerp(p, k/steps), lerp(value(i-1), value(i), k/steps), true)
			}
		}
		visit(p, value(i), joined)
	}
	return kept
}
