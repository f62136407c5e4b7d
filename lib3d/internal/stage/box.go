package stage

import (
	"cmp"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// graphHeight is the height of a graph's box, whose base has sides of 1.
const graphHeight = 0.68

// loweredHeight is its height where the floor is drawn on, and must be seen under the plot.
const loweredHeight = 0.95

// box opens any flat range, and gives the box its proportions.
func (s *Stage) box() scale.Box {
	b := scale.Box{Axes: s.Ranges.axes}
	size := b.Bounds().Size()
	reach := max(size.X, size.Y, size.Z) / 4
	equal := s.space.Equal || s.space.automatic() && (s.Ranges.wantsEqual(size) || s.squaresSpace(size))
	for i, a := range s.Ranges.axes {
		b.Axes[i] = a.Opened()
		if equal && a.Flat() && !(scale.Axis{Lo: a.Lo, Hi: a.Lo + reach}).Flat() {
			b.Axes[i].Lo, b.Axes[i].Hi = a.Lo-reach, a.Hi+reach
		}
	}
	size = b.Bounds().Size()
	switch ratio := size.X / size.Y; {
	case equal:
		b.Sides = size.Scale(1 / max(size.X, size.Y, size.Z))
	case s.space.Sides != geom.Vector{}:
		b.Sides = s.space.Sides
	case !s.HasMap() && !s.squaresPlan(size):
		b.Sides = geom.V(1, 1, graphHeight)
	case math.Abs(math.Log(ratio)) < math.Log(4) || s.squaresPlan(size):
		// A map keeps its angles, so that gradients cross level curves squarely.
		b.Sides = geom.V(min(ratio, 1), min(1/ratio, 1), graphHeight)
	default:
		b.Sides = geom.V(1, 0.75, graphHeight)
	}
	if !equal && s.space.Sides == (geom.Vector{}) && s.lowersFloor() {
		b.Sides.Z = loweredHeight
	}
	return b
}

// shapes says which of a figure's layers look right only with one scale on all axes.
type shapes uint

const (
	shapeFirst   shapes = 1 << iota
	shapeSurface        // any with a surface; a curve or a field on a graph goes with the graph
	shapeRigid          // a solid or a mesh
	shapeAny
	shapeSquareInPlan
	shapeSquareInSpace
)

func shapesAmong(pieces []*Piece) (found shapes) {
	for i, p := range pieces {
		found |= squareOf(p, len(pieces))
		if p.Shape == drawing.Stretchy {
			continue
		}
		found |= shapeAny
		if i == 0 {
			found |= shapeFirst
		}
		if len(p.Surfaces) > 0 {
			found |= shapeSurface
		}
		if p.Shape == drawing.Rigid {
			found |= shapeRigid
		}
	}
	return found
}

// wantsEqual is true for a figure that starts with a shape, or has one and is not far from a cube.
func (r Ranges) wantsEqual(size geom.Vector) bool {
	return r.shapes&shapeFirst != 0 && !r.isNeedle() ||
		r.shapes&shapeSurface != 0 && max(size.X, size.Y, size.Z) <= 4*min(size.X, size.Y, size.Z)
}

// isNeedle is true for a function's shape, such as (t, t², t³), that is far longer one way than the other two.
func (r Ranges) isNeedle() bool {
	const slender = 16
	sides := r.axes
	slices.SortFunc(sides[:], func(a, b scale.Axis) int { return cmp.Compare(a.Hi-a.Lo, b.Hi-b.Lo) })
	middle, longest := sides[1], sides[2]
	return r.shapes&(shapeFirst|shapeRigid) == shapeFirst && !middle.Flat() && longest.Hi-longest.Lo > slender*(middle.Hi-middle.Lo)
}
