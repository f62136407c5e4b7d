package recipe

import (
	"context"
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Slice returns the plane on which one coordinate has a value, and the curves where it cuts a plot.
func Slice(axis int, at float64) Part {
	fit := func(plot *drawing.Drawing, axes scale.Box) *drawing.Drawing {
		box, place := axes.Bounds(), axes.Axes[axis].ToPlot(at)
		if !scale.Loosened(box).Contains(box.Center().WithComponent(axis, place)) {
			note := fmt.Sprintf("Slice%c(%g) lies outside the axes and is not shown (X, Y and Z set their ranges)", "XYZ"[axis], at)
			return &drawing.Drawing{Notes: []string{note}}
		}
		return cut(plot, box, axis, place)
	}
	return fittedPart(drawing.Style{Color: &magenta, Transparency: 0.8, Unlit: true, Rim: true}, fit)
}

// fittedPart returns a part that is made from the plot once the axes are known.
func fittedPart(style drawing.Style, fit func(*drawing.Drawing, scale.Box) *drawing.Drawing) Part {
	draw := func(*job, *drawing.Drawing) (*drawing.Drawing, error) {
		return &drawing.Drawing{Fit: fit, Trimmed: true}, nil
	}
	return Part{Style: style, derived: true, draw: draw}
}

// cut returns a plane across the box, and the curves where it meets a plot's surfaces.
func cut(plot *drawing.Drawing, box geom.Box, axis int, at float64) *drawing.Drawing {
	plane := sheet(1, func(u, v float64) geom.Vector {
		across := geom.Vector{}.WithComponent((axis+1)%3, u).WithComponent((axis+2)%3, v)
		return box.Min.Add(box.Size().Mul(across)).WithComponent(axis, at)
	})
	d := &drawing.Drawing{Surfaces: []drawing.Surface{plane}}
	for _, s := range plot.Surfaces {
		values := list.Map(s.Mesh.Positions, func(p geom.Vector) float64 { return p.Component(axis) })
		// On the surface's very edge there is nothing beyond the plane to cross to.
		lo, hi := s.Bounds.Min.Component(axis), s.Bounds.Max.Component(axis)
		level := at
		if inset := 1e-7 * (hi - lo); at >= lo && at <= hi {
			level = max(lo+inset, min(at, hi-inset))
		}
		curves := sample.Levels(context.Background(), s.Mesh, values, []float64{level})[0]
		d.Curves = append(d.Curves, curvesOf(curves, boldWidth)...)
	}
	return d
}
