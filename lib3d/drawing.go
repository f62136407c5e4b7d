package lib3d

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// copied returns a drawing whose elements can be replaced. They still share their points.
func (d *drawing) copied() *drawing {
	out := *d
	out.surfaces, out.curves, out.dots = slices.Clone(d.surfaces), slices.Clone(d.curves), slices.Clone(d.dots)
	out.arrows, out.labels = slices.Clone(d.arrows), slices.Clone(d.labels)
	return &out
}

// eachRun visits the points of all but the surfaces.
func (d *drawing) eachRun(visit func(...geom.Vector)) {
	for _, c := range d.curves {
		visit(c.points...)
	}
	for _, c := range d.dots {
		visit(c.points...)
	}
	for _, a := range d.arrows {
		visit(a.from, a.to)
	}
	for _, l := range d.labels {
		visit(l.at)
	}
}

func (d *drawing) meshes() []*mesh.Mesh {
	return mappedSlice(d.surfaces, func(s surface) *mesh.Mesh { return s.mesh })
}

func (d *drawing) bounds() geom.Box {
	box := geom.EmptyBox()
	for _, s := range d.surfaces {
		box = box.Union(s.bounds)
	}
	d.eachRun(func(points ...geom.Vector) { box = box.Union(geom.BoxOf(points...)) })
	return box
}

func (d *drawing) leastPositiveZ() float64 {
	least := math.Inf(1)
	visit := func(points ...geom.Vector) {
		for _, p := range points {
			if p.Z > 0 && p.Z < least {
				least = p.Z
			}
		}
	}
	for _, s := range d.surfaces {
		visit(s.mesh.Positions...)
	}
	d.eachRun(visit)
	return least
}

func (d *drawing) countDots() (n int) {
	for _, c := range d.dots {
		n += len(c.points)
	}
	return n
}

func mappedSlice[From, To any](in []From, f func(From) To) []To {
	out := make([]To, len(in))
	for i, element := range in {
		out[i] = f(element)
	}
	return out
}

// mapped returns d with all but its surfaces moved.
func (d *drawing) mapped(move func(geom.Vector) geom.Vector) *drawing {
	out := d.copied()
	for i, c := range d.curves {
		out.curves[i].points = mappedSlice(c.points, move)
	}
	for i, c := range d.dots {
		out.dots[i].points = mappedSlice(c.points, move)
	}
	for i, a := range d.arrows {
		out.arrows[i].from, out.arrows[i].to = move(a.from), move(a.to)
	}
	for i, l := range d.labels {
		out.labels[i].at = move(l.at)
	}
	return out
}

func (d *drawing) transformed(m geom.Matrix) *drawing {
	out := d.mapped(m.Apply)
	out.extent = [3]span{}
	for i := range out.surfaces {
		s := &out.surfaces[i]
		s.mesh = s.mesh.Transform(m)
		s.bounds = s.mesh.Bounds()
	}
	return out
}

// logged returns d with log₁₀ z for z, which must be positive.
func (d *drawing) logged() *drawing {
	log := func(p geom.Vector) geom.Vector { return geom.V(p.X, p.Y, math.Log10(p.Z)) }
	out := d.mapped(log)
	for i, s := range d.surfaces {
		m := *s.mesh
		m.Positions, m.Normals = mappedSlice(m.Positions, log), slices.Clone(m.Normals)
		for v, n := range m.Normals {
			n.Z *= s.mesh.Positions[v].Z * math.Ln10
			m.Normals[v] = n.Scale(1 / max(math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z), 1e-300)).Normalize()
		}
		out.surfaces[i].mesh, out.surfaces[i].bounds = &m, m.Bounds()
		if d.tint == tintTops {
			out.surfaces[i].values = mappedSlice(s.values, math.Log10)
		}
	}
	return out
}

// clipped returns the part of d inside box. What rounding has put just outside is spared.
func (d *drawing) clipped(box geom.Box) *drawing {
	if box == limitsBox([3]span{}) {
		return d
	}
	loose := loosened(box)
	out := d.copied()
	for i := range out.surfaces {
		if s := &out.surfaces[i]; !loose.Contains(s.bounds.Min) || !loose.Contains(s.bounds.Max) {
			s.mesh, s.values = sample.ClipMesh(s.mesh, s.values, box)
			s.bounds = s.mesh.Bounds()
		}
	}
	out.curves = out.curves[:0]
	for _, c := range d.curves {
		for _, line := range sample.ClipLine(sample.Line{Points: c.points, Values: c.values}, loose) {
			out.curves = append(out.curves, curve{line.Points, line.Values, c.width})
		}
	}
	for i, c := range d.dots {
		out.dots[i] = c.keeping(loose.Contains)
	}
	out.arrows = slices.DeleteFunc(out.arrows, func(a arrow) bool { return !loose.Contains(a.from) })
	out.labels = slices.DeleteFunc(out.labels, func(l label) bool { return !loose.Contains(l.at) })
	return out
}

func loosened(box geom.Box) geom.Box {
	for i := range 3 {
		lo, hi := box.Min.Component(i), box.Max.Component(i)
		slack := 1e-9 * (hi - lo)
		if !finite(slack) {
			slack = 1e-12 * min(math.Abs(lo), math.Abs(hi))
		}
		box.Min, box.Max = box.Min.WithComponent(i, lo-slack), box.Max.WithComponent(i, hi+slack)
	}
	return box
}

func (c dots) keeping(keeps func(geom.Vector) bool) dots {
	if !slices.ContainsFunc(c.points, func(p geom.Vector) bool { return !keeps(p) }) {
		return c
	}
	var kept dots
	for i, p := range c.points {
		if !keeps(p) {
			continue
		}
		kept.points = append(kept.points, p)
		if c.values != nil {
			kept.values = append(kept.values, c.values[i])
		}
		if c.colors != nil {
			kept.colors = append(kept.colors, c.colors[i])
		}
	}
	return kept
}
