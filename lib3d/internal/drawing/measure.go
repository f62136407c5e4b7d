package drawing

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// EachRun visits the points of all but the surfaces.
func (d *Drawing) EachRun(visit func(...geom.Vector)) {
	for _, c := range d.Curves {
		visit(c.Points...)
	}
	for _, c := range d.Dots {
		visit(c.Points...)
	}
	for _, a := range d.Arrows {
		visit(a.From, a.To)
	}
	for _, l := range d.Labels {
		visit(l.At)
	}
}

// Meshes returns the mesh of each surface.
func (d *Drawing) Meshes() []*mesh.Mesh {
	return list.Map(d.Surfaces, func(s Surface) *mesh.Mesh { return s.Mesh })
}

// Bounds returns the least box round a finished drawing.
func (d *Drawing) Bounds() geom.Box {
	box := geom.EmptyBox()
	for _, s := range d.Surfaces {
		box = box.Union(s.Bounds)
	}
	d.EachRun(func(points ...geom.Vector) { box = box.Union(geom.BoxOf(points...)) })
	return box
}

// LeastPositive returns the least coordinate above zero along an axis, or +Inf if there is none.
func (d *Drawing) LeastPositive(axis int) float64 {
	least := math.Inf(1)
	visit := func(points ...geom.Vector) {
		for _, p := range points {
			if v := p.Component(axis); v > 0 && v < least {
				least = v
			}
		}
	}
	for _, s := range d.Surfaces {
		visit(s.Mesh.Positions...)
	}
	d.EachRun(visit)
	return least
}

// CountDots returns the number of markers.
func (d *Drawing) CountDots() (n int) {
	for _, c := range d.Dots {
		n += len(c.Points)
	}
	return n
}

// CountPoints returns the number of vertices and other points.
func (d *Drawing) CountPoints() (n int) {
	for _, s := range d.Surfaces {
		n += len(s.Mesh.Positions)
	}
	d.EachRun(func(points ...geom.Vector) { n += len(points) })
	return n
}

// HasColors reports whether any vertices or dots have colours of their own.
func (d *Drawing) HasColors() bool {
	return slices.ContainsFunc(d.Surfaces, func(s Surface) bool { return len(s.Mesh.Colors) > 0 }) ||
		slices.ContainsFunc(d.Dots, func(d Dots) bool { return d.Colors != nil })
}

// eachValue visits the values by which d is coloured, with the points that they belong to.
func (d *Drawing) eachValue(visit func(points []geom.Vector, values []float64)) {
	for _, s := range d.Surfaces {
		visit(s.Mesh.Positions, s.Values)
	}
	for _, c := range d.Curves {
		visit(c.Points, c.Values)
	}
	for _, c := range d.Dots {
		visit(c.Points, c.Values)
	}
	for _, a := range d.Arrows {
		visit([]geom.Vector{a.From}, []float64{a.Value})
	}
}

// ValueRange returns the span of the values that a colour map can show.
func (d *Drawing) ValueRange() scale.Span {
	lo, hi := math.Inf(1), math.Inf(-1)
	d.eachValue(func(_ []geom.Vector, values []float64) {
		for _, v := range values {
			if (v < lo || v > hi) && math.Abs(v) <= scale.MaxMagnitude {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	})
	if lo > hi {
		return scale.Span{}
	}
	return scale.Between(lo, hi)
}

// LacksValues reports whether any point that is drawn has NaN for its value.
func (d *Drawing) LacksValues() (lacks bool) {
	d.eachValue(func(points []geom.Vector, values []float64) {
		for i, v := range values {
			lacks = lacks || math.IsNaN(v) && points[i].Finite()
		}
	})
	return lacks
}
