package drawing

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Copy returns a drawing whose elements can be replaced. They still share their points.
func (d *Drawing) Copy() *Drawing {
	out := *d
	out.Surfaces = slices.Clone(d.Surfaces)
	out.Curves = slices.Clone(d.Curves)
	out.Dots = slices.Clone(d.Dots)
	out.Arrows = slices.Clone(d.Arrows)
	out.Labels = slices.Clone(d.Labels)
	return &out
}

// Mapped returns d with all but its surfaces moved.
func (d *Drawing) Mapped(move func(geom.Vector) geom.Vector) *Drawing {
	out := d.Copy()
	for i, c := range d.Curves {
		out.Curves[i].Points = list.Map(c.Points, move)
	}
	for i, c := range d.Dots {
		out.Dots[i].Points = list.Map(c.Points, move)
	}
	for i, a := range d.Arrows {
		out.Arrows[i].From, out.Arrows[i].To = move(a.From), move(a.To)
	}
	for i, l := range d.Labels {
		out.Labels[i].At = move(l.At)
	}
	return out
}

// Transformed returns d moved by m. What it asked of the axes held only where it was.
func (d *Drawing) Transformed(m geom.Matrix) *Drawing {
	out := d.Mapped(m.Apply)
	out.Extent = scale.Limits{}
	out.Scales = scale.Scales{}
	for i := range out.Surfaces {
		s := &out.Surfaces[i]
		s.Mesh, s.Contourer = s.Mesh.Transform(m), nil
		s.Bounds = s.Mesh.Bounds()
	}
	return out
}

// Lifted returns d moved up by a height.
func (d *Drawing) Lifted(height float64) *Drawing {
	out := d.Transformed(geom.Translate(geom.V(0, 0, height)))
	out.Extent, out.Scales = d.Extent, d.Scales
	return out
}

// Scaled returns d in plot coordinates. It must be positive along each log axis.
func (d *Drawing) Scaled(scales scale.Scales) *Drawing {
	out := d.Mapped(scales.ToPlot)
	for i, s := range d.Surfaces {
		m := *s.Mesh
		m.Positions = list.Map(m.Positions, scales.ToPlot)
		m.Normals = slices.Clone(m.Normals)
		for v, n := range m.Normals {
			m.Normals[v] = scaledNormal(n, s.Mesh.Positions[v], scales)
		}
		out.Surfaces[i].Mesh = &m
		out.Surfaces[i].Bounds = m.Bounds()
		if d.Tint == ByTop {
			out.Surfaces[i].Values = list.Map(s.Values, scales[2].ToPlot)
		}
	}
	return out
}

// scaledNormal divides each component of a normal by the rate at which its scale stretches space there.
func scaledNormal(n, at geom.Vector, scales scale.Scales) geom.Vector {
	for axis, s := range scales {
		if s.Log {
			n = n.WithComponent(axis, n.Component(axis)*(at.Component(axis)*math.Ln10))
		}
	}
	largest := max(math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z), 1e-300) // so that its square does not overflow
	return n.Scale(1 / largest).Normalize()
}

// Draped returns d with texture coordinates, from x and y, on the surfaces that have none.
func (d *Drawing) Draped() *Drawing {
	out := d.Copy()
	for i, s := range d.Surfaces {
		if len(s.Mesh.UVs) == 0 {
			out.Surfaces[i].Mesh = s.Mesh.Drape(s.Bounds)
		}
	}
	return out
}
