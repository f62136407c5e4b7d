package lib3d

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// eachValue visits the values by which d is coloured, with the points that they belong to.
func (d *drawing) eachValue(visit func(points []geom.Vector, values []float64)) {
	for _, s := range d.surfaces {
		visit(s.mesh.Positions, s.values)
	}
	for _, c := range d.curves {
		visit(c.points, c.values)
	}
	for _, c := range d.dots {
		visit(c.points, c.values)
	}
	for _, a := range d.arrows {
		visit([]geom.Vector{a.from}, []float64{a.value})
	}
}

func (d *drawing) valueRange() span {
	lo, hi := math.Inf(1), math.Inf(-1)
	d.eachValue(func(_ []geom.Vector, values []float64) {
		for _, v := range values {
			if (v < lo || v > hi) && math.Abs(v) <= maxMagnitude {
				lo, hi = min(lo, v), max(hi, v)
			}
		}
	})
	if lo > hi {
		return span{}
	}
	return span{lo, hi, true}
}

func (d *drawing) lacksValues() (lacks bool) {
	d.eachValue(func(points []geom.Vector, values []float64) {
		for i, v := range values {
			lacks = lacks || math.IsNaN(v) && points[i].Finite()
		}
	})
	return lacks
}

// byValue parts the triangles with a value at each corner from the rest, if there are any.
func (s surface) byValue() (valued, rest *mesh.Mesh) {
	if !slices.ContainsFunc(s.values, math.IsNaN) {
		return s.mesh, nil
	}
	valued, rest = new(*s.mesh), new(*s.mesh)
	valued.Triangles, rest.Triangles = nil, nil
	for _, t := range s.mesh.Triangles {
		part := valued
		if math.IsNaN(s.values[t[0]]) || math.IsNaN(s.values[t[1]]) || math.IsNaN(s.values[t[2]]) {
			part = rest
		}
		part.Triangles = append(part.Triangles, t)
	}
	return valued, rest
}

// graded returns c with more points on each step that spans much of p's ramp.
// The renderer blends the colours at a step's ends, which would pass by those of the map.
func (p *piece) graded(c curve) curve {
	const few, shades = 1000, 16
	if p.paint.ramp == nil || len(c.points) > few || !p.byHeight() && c.values == nil {
		return c
	}
	value := func(i int) float64 {
		if p.byHeight() {
			return c.points[i].Z
		}
		return c.values[i]
	}
	out := curve{width: c.width}
	for i, to := range c.points {
		if i > 0 {
			from, rise := c.points[i-1], value(i)-value(i-1)
			steps := math.Ceil(shades * min(1, math.Abs(rise)/(p.paint.ramp.High-p.paint.ramp.Low)))
			for k := 1.0; k < steps; k++ {
				out.points, out.values = append(out.points, from.Lerp(to, k/steps)), append(out.values, value(i-1)+rise*k/steps)
			}
		}
		out.points, out.values = append(out.points, to), append(out.values, value(i))
	}
	return out
}
