package lib3d

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/axes"
)

// maxMagnitude bounds coordinates, so that their differences and reciprocals are finite.
const maxMagnitude = 1e300

// A space is what the user has said about the axes' ranges and proportions.
type space struct {
	z        span
	logZ     bool
	atOrigin bool
	equal    bool
	sides    geom.Vector // zero unless Aspect has set them
	held     *scales
}

// or fills what s leaves unset from other.
func (s space) or(other space) space {
	s.z = s.z.union(other.z)
	s.logZ, s.atOrigin = s.logZ || other.logZ, s.atOrigin || other.atOrigin
	if !s.equal && s.sides == (geom.Vector{}) {
		s.equal, s.sides = other.equal, other.sides
	}
	return s
}

func (s span) union(t span) span {
	if !s.set || !t.set {
		return cmp.Or(s, t)
	}
	return span{min(s.lo, t.lo), max(s.hi, t.hi), true}
}

// Equal gives all three axes one scale, so that a sphere looks round. Shapes have it by default.
func (f *Figure) Equal() *Figure {
	return f.editSpace(func(s *space) { s.equal, s.sides = true, geom.Vector{} })
}

// Aspect sets the proportions of the box, whatever the ranges. A graph's default is 1, 1, 0.68.
func (f *Figure) Aspect(x, y, z float64) *Figure {
	if !finite(x, y, z) || min(x, y, z) <= 0 || min(x, y, z) < 1e-6*max(x, y, z) {
		return f.failf("Aspect(%g, %g, %g): the sides must be positive, and within a million times each other", x, y, z)
	}
	return f.editSpace(func(s *space) { s.equal, s.sides = false, geom.V(x, y, z).Scale(1/max(x, y, z)) })
}

// AxesAtOrigin replaces the box by three arrows through the origin.
func (f *Figure) AxesAtOrigin() *Figure { return f.editSpace(func(s *space) { s.atOrigin = true }) }

// LogZ puts z on a logarithmic scale. Whatever has z ≤ 0 is left out, with a note.
func (f *Figure) LogZ() *Figure {
	return f.edit(func(g *Figure) error {
		g.space.logZ = true
		for i := range g.layers {
			g.layers[i].logZ = true
			g.layers[i].changed(readsLogZ)
		}
		return nil
	})
}

func (f *Figure) editSpace(change func(*space)) *Figure {
	return f.edit(func(g *Figure) error {
		change(&g.space)
		return nil
	})
}

// ranges returns the axes that hold the pieces.
func (sp space) ranges(pieces []*piece) (ranges [3]axes.Axis, err error) {
	for i := range ranges {
		var spanned, fixed span
		for _, p := range pieces {
			own := span{p.bounds.Min.Component(i), p.bounds.Max.Component(i), !p.bounds.Empty()}
			if fixed = fixed.union(p.limits[i]); own.set && !p.trimmed {
				spanned = spanned.union(own)
			}
		}
		spanned = spanned.union(fixed)
		a := axes.Axis{Lo: spanned.lo, Hi: spanned.hi, Log: i == 2 && sp.logZ}
		a.Whole = i < 2 && pieces[0].layer.recipe.counts && !pieces[0].layer.transformed()
		if max(-a.Lo, a.Hi) > maxMagnitude {
			return ranges, fmt.Errorf("the %c axis would pass the limit of ±%g; narrow it with %c", "xyz"[i], maxMagnitude, "XYZ"[i])
		}
		if sp.atOrigin && !a.Log && (i < 2 || !sp.z.set) {
			a.Lo, a.Hi = min(a.Lo, 0), max(a.Hi, 0)
		}
		lowered := i == 2 && !sp.z.set && slices.ContainsFunc(pieces, (*piece).needsFloor)
		if ranges[i] = a; spanned == fixed && !lowered || a.Flat() {
			continue
		}
		if lowered {
			a.Lo -= 0.55 * (a.Hi - a.Lo)
		}
		ranges[i] = a.Rounded()
	}
	return ranges, nil
}

// box opens any flat range, and gives the box its proportions.
func (sp space) box(s scales, pieces []*piece) axes.Box {
	b := axes.Box{Axes: s.ranges}
	size := b.Bounds().Size()
	longest := max(size.X, size.Y, size.Z)
	equal := sp.equal || sp.automatic() && s.wantsEqual(size)
	for i, a := range s.ranges {
		b.Axes[i] = a.Opened()
		if reach := longest / 4; equal && a.Flat() && !(axes.Axis{Lo: a.Lo, Hi: a.Lo + reach}).Flat() {
			b.Axes[i].Lo, b.Axes[i].Hi = a.Lo-reach, a.Hi+reach
		}
	}
	size = b.Bounds().Size()
	switch ratio := size.X / size.Y; {
	case equal:
		b.Sides = size.Scale(1 / max(size.X, size.Y, size.Z))
	case sp.sides != geom.Vector{}:
		b.Sides = sp.sides
	case !slices.ContainsFunc(pieces, (*piece).isMap):
		b.Sides = geom.V(1, 1, 0.68)
	case math.Abs(math.Log(ratio)) < math.Log(4):
		// A map keeps its angles, so that gradients cross level curves squarely.
		b.Sides = geom.V(min(ratio, 1), min(1/ratio, 1), 0.68)
	default:
		b.Sides = geom.V(1, 0.75, 0.68)
	}
	return b
}

// automatic reports whether the box's proportions are left to the figure.
func (sp space) automatic() bool { return !sp.equal && sp.sides == (geom.Vector{}) && !sp.logZ }

// shapes says which of a figure's layers look right only with one scale on all axes.
type shapes uint

const (
	shapeFirst   shapes = 1 << iota
	shapeSurface        // any with a surface; a curve or a field on a graph goes with the graph
	shapeRigid          // a solid or a mesh
)

func shapesAmong(pieces []*piece) (found shapes) {
	for i, p := range pieces {
		if r := p.layer.recipe; r.equal {
			if i == 0 {
				found |= shapeFirst
			}
			if len(p.surfaces) > 0 {
				found |= shapeSurface
			}
			if r.dimensions() == 0 {
				found |= shapeRigid
			}
		}
	}
	return found
}

// wantsEqual is true for a figure that starts with a shape, or has one and is not far from a cube.
func (s scales) wantsEqual(size geom.Vector) bool {
	return s.shapes&shapeFirst != 0 && !s.isNeedle() ||
		s.shapes&shapeSurface != 0 && max(size.X, size.Y, size.Z) <= 4*min(size.X, size.Y, size.Z)
}

// isNeedle is true for a function's shape, such as (t, t², t³), that is far longer one way than the other two.
func (s scales) isNeedle() bool {
	const slender = 16
	sides := s.ranges
	slices.SortFunc(sides[:], func(a, b axes.Axis) int { return cmp.Compare(a.Hi-a.Lo, b.Hi-b.Lo) })
	return s.shapes&(shapeFirst|shapeRigid) == shapeFirst && !sides[1].Flat() && sides[2].Hi-sides[2].Lo > slender*(sides[1].Hi-sides[1].Lo)
}
