package mesh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Close returns the watertight solid between a graph and the plane z = base below it: the graph,
// a wall down from each rim, hole and tear, and a floor. The solid keeps the graph's colours.
//
// Vertices move by a few millionths of the graph's width, so that none fall together when
// a file rounds them; pieces that touch only at a point or along a tear are parted by as much.
// It gives up once ctx has ended.
func (m *Mesh) Close(ctx context.Context, base float64) (*Mesh, error) {
	top, err := m.upwardGraph()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if lowest := top.Bounds().Min.Z; !(base < lowest) || math.IsInf(base, 0) {
		return nil, fmt.Errorf("the base, at z = %g, must lie below the lowest point of the surface, at z = %g", base, lowest)
	}
	if top = top.splitPinches(); ctx.Err() == nil {
		top.separate()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	floor := top.Flip()
	floor.Positions = mapped(top.Positions, func(p geom.Vector) geom.Vector { return geom.V(p.X, p.Y, base) })
	solid := Merge(top, floor)
	down := int32(len(top.Positions))
	for _, edge := range top.Boundary() {
		a, b := edge[0], edge[1]
		solid.Triangles = append(solid.Triangles, Triangle{b, a, a + down}, Triangle{b, a + down, b + down})
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !solid.Watertight() {
		return nil, errors.New("the surface cannot be closed: it branches, or some of its triangles face the other way")
	}
	return solid, nil
}

// upwardGraph returns m welded and facing up, or an error if it folds over itself.
func (m *Mesh) upwardGraph() (*Mesh, error) {
	top := (&Mesh{Positions: m.Positions, Triangles: m.Triangles, Colors: m.Colors}).Weld().Compact()
	var up, down float64
	for _, t := range top.Triangles {
		area := top.cross(t).Z
		up, down = up+max(area, 0), down+max(-area, 0)
	}
	const slivers = 1e-4 // the share of the area that rounding at a steep rim may turn over
	switch {
	case !(up+down > 0):
		return nil, errors.New("there is no surface to close: seen from above, it covers no area")
	case min(up, down) > slivers*max(up, down):
		return nil, errors.New("only a graph, with one height over each point, can be closed: this surface folds over itself")
	case down > up:
		return top.Flip(), nil
	}
	return top, nil
}

// splitPinches gives each group of triangles that meet only at a vertex its own copy of that vertex.
// Otherwise four walls would share the edge below it.
func (m *Mesh) splitPinches() *Mesh {
	twins := m.twins()
	triangles := make([]Triangle, len(m.Triangles))
	seen := make([]bool, len(twins))
	var sources []int32
	sweep := func(c corner) {
		for ; c >= 0 && !seen[c]; c = twins[c.previous()] {
			seen[c], triangles[c/3][c%3] = true, int32(len(sources)-1)
		}
	}
	// An open fan must be swept from its first corner, so those go first.
	for _, open := range []bool{true, false} {
		for i, twin := range twins {
			if !seen[i] && (twin < 0) == open {
				sources = append(sources, m.vertex(corner(i)))
				sweep(corner(i))
			}
		}
	}
	return m.gather(sources, triangles)
}

// separate moves the vertices, in place, onto distinct nodes of a fine lattice in x and y.
func (m *Mesh) separate() {
	box := m.Bounds()
	step := geom.P(latticeStep(box.Min.X, box.Max.X), latticeStep(box.Min.Y, box.Max.Y))
	inwards := make([]geom.Vector, len(m.Positions))
	for _, t := range m.Triangles {
		a, b, c := m.Corners(t)
		for _, v := range t {
			inwards[v] = inwards[v].Add(a.Add(b).Add(c).Sub(m.Positions[v].Scale(3)))
		}
	}
	var taken PointSet
	taken.Grow(len(m.Positions))
	for v, p := range m.Positions {
		node := geom.V(math.Round(p.X/step.X), math.Round(p.Y/step.Y), 0)
		for int(taken.Add(node)) != v {
			node = node.Add(geom.V(math.Copysign(1, inwards[v].X), math.Copysign(1, inwards[v].Y), 0))
		}
		m.Positions[v] = geom.V(node.X*step.X, node.Y*step.Y, p.Z)
	}
}

// latticeStep returns a power of two whose multiples from low to high are exact in float32,
// unless that would be coarse beside the span.
func latticeStep(low, high float64) float64 {
	_, reach := math.Frexp(max(-low, high))
	_, span := math.Frexp(high - low)
	return math.Ldexp(1, max(min(reach-20, span-15), reach-50))
}
