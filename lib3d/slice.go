package lib3d

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
)

// SliceX cuts the newest plot with the plane x = at, and draws the plane and the curve where they meet.
func (f *Figure) SliceX(at float64) *Figure { return f.slice(0, at) }

// SliceY cuts the newest plot with the plane y = at, and draws the plane and the curve where they meet.
func (f *Figure) SliceY(at float64) *Figure { return f.slice(1, at) }

// SliceZ cuts the newest plot with the plane z = at, and draws the plane and the curve where they meet.
func (f *Figure) SliceZ(at float64) *Figure { return f.slice(2, at) }

func (f *Figure) slice(axis int, at float64) *Figure {
	method := fmt.Sprintf("Slice%c(%g)", "XYZ"[axis], at)
	if !finite(at) {
		return f.failf("%s: the place must be a finite number", method)
	}
	derive := func(plot *piece, s *stage) (*drawing, error) {
		box := s.box.Bounds()
		place := s.toPlot(geom.V(1, 1, 1).WithComponent(axis, at)).Component(axis)
		if !loosened(box).Contains(box.Center().WithComponent(axis, place)) {
			s.note(method + " lies outside the axes and is not shown (X, Y and Z set their ranges)")
			return new(drawing), nil
		}
		return cut(plot, box, axis, place), nil
	}
	look := style{color: &magenta, transparency: 0.8, unlit: true, rim: true}
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		g.addPart(g.newest.layer, part{style: look, derive: derive})
		return nil
	})
}

// cut returns a plane across the box, and the curves where it meets a plot's surfaces.
func cut(plot *piece, box geom.Box, axis int, at float64) *drawing {
	plane := sheet(1, func(u, v float64) geom.Vector {
		across := geom.Vector{}.WithComponent((axis+1)%3, u).WithComponent((axis+2)%3, v)
		return box.Min.Add(box.Size().Mul(across)).WithComponent(axis, at)
	})
	d := &drawing{surfaces: []surface{plane}}
	for _, s := range plot.surfaces {
		values := mappedSlice(s.mesh.Positions, func(p geom.Vector) float64 { return p.Component(axis) })
		// On the surface's very edge there is nothing beyond the plane to cross to.
		lo, hi := s.bounds.Min.Component(axis), s.bounds.Max.Component(axis)
		level := at
		if inset := 1e-7 * (hi - lo); at >= lo && at <= hi {
			level = max(lo+inset, min(at, hi-inset))
		}
		for _, points := range sample.Levels(s.mesh, values, []float64{level})[0] {
			d.curves = append(d.curves, curve{points: points, width: 2.8})
		}
	}
	return d
}
