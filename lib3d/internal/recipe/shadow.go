package recipe

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var shadowGrey = color.NRGBA{0x68, 0x6e, 0x7a, 255}

// everywhere is a domain with no sides for an outline to run along.
var everywhere = geom.Rect{Min: geom.P(math.Inf(-1), math.Inf(-1)), Max: geom.P(math.Inf(1), math.Inf(1))}

// Shadow returns what a plot covers of the coordinate plane across an axis, as seen along that.
func Shadow(axis int) Part {
	// The shadow is found as if it fell along z.
	upright := func(p geom.Vector) geom.Vector { return geom.V(p.Component((axis+1)%3), p.Component((axis+2)%3), 0) }
	fit := func(plot *drawing.Drawing, box scale.Box) *drawing.Drawing {
		own, at := box.Axes[axis], shadowPlace(plot.Bounds(), axis)
		if own.Log {
			at = own.Lo
		}
		// A hair inside the box, it shows over the pane.
		hair := 1e-3 * (own.Hi - own.Lo)
		at = min(max(at, own.Lo+hair), own.Hi-hair)
		laid := func(p geom.Vector) geom.Vector {
			return geom.Vector{}.WithComponent((axis+1)%3, p.X).WithComponent((axis+2)%3, p.Y).WithComponent(axis, at)
		}
		d := shadowOf(plot, upright).Mapped(laid)
		for i, s := range d.Surfaces {
			d.Surfaces[i].Mesh = &mesh.Mesh{Positions: list.Map(s.Mesh.Positions, laid), Triangles: s.Mesh.Triangles}
		}
		return d.Finished()
	}
	reach := func(plot geom.Box) geom.Box {
		return plot.Extend(plot.Min.WithComponent(axis, shadowPlace(plot, axis)))
	}
	draw := func(*job, *drawing.Drawing) (*drawing.Drawing, error) {
		return &drawing.Drawing{Fit: fit, Reach: reach}, nil
	}
	return Part{Style: drawing.Style{Color: &shadowGrey, Transparency: 0.6, Unlit: true, Guide: true}, derived: true, draw: draw}
}

// shadowPlace returns where along an axis the shadow of something falls: at zero, unless it would be hidden inside.
// It then falls clear of the side that the default view has behind.
func shadowPlace(bounds geom.Box, axis int) float64 {
	lo, hi := bounds.Min.Component(axis), bounds.Max.Component(axis)
	switch size := hi - lo; {
	case lo > -0.02*size || hi < 0.02*size:
		return 0
	case axis == 1:
		return hi + size/2
	default:
		return lo - size/2
	}
}

// shadowOf returns the area that a drawing's surfaces cover once they are flattened, with its outline, and its flattened curves and dots.
func shadowOf(plot *drawing.Drawing, flatten func(geom.Vector) geom.Vector) *drawing.Drawing {
	const outlineWidth = 1.2
	d := (&drawing.Drawing{Curves: plot.Curves, Dots: plot.Dots, Arrows: plot.Arrows}).Mapped(flatten)
	all := mesh.Merge(plot.Meshes()...)
	flat := &mesh.Mesh{Positions: list.Map(all.Positions, flatten), Triangles: all.Triangles}
	bounds := flat.Bounds()
	if len(flat.Triangles) == 0 {
		return d
	}
	if size := bounds.Size(); flat.Area() > 1e-4*size.X*size.Y && size.X*size.Y > 0 {
		if area, err := covered(flat, bounds); err == nil {
			d.Surfaces = []drawing.Surface{{Mesh: area, Faceted: true}}
			d.Curves = curvesOf(sample.Outline(area, everywhere), outlineWidth)
			return d
		}
	}
	// A surface that is seen edge on, as a cylinder is along its axis, casts its rims.
	skin := plot.Skin()
	var rims []geom.Vector
	for _, edge := range skin.Boundary() {
		rims = append(rims, flatten(skin.Positions[edge[0]]), flatten(skin.Positions[edge[1]]), drawing.Break)
	}
	d.Curves = append(d.Curves, drawing.Curve{Points: rims, Width: boldWidth})
	return d
}

// covered returns a mesh that covers once what a flat one may cover many times.
func covered(flat *mesh.Mesh, bounds geom.Box) (*mesh.Mesh, error) {
	index := newHeightIndex(flat, bounds)
	covers, err := numeric.FromGo(func(x, y float64) bool { return index.at(x, y) == 0 }, PlaneVariables...)
	if err != nil {
		return nil, err
	}
	// Just inside the bounds, a side that lies along them is found whole.
	inner := geom.Box{Min: bounds.Min.Lerp(bounds.Max, 1e-7), Max: bounds.Max.Lerp(bounds.Min, 1e-7)}
	o := sample.Options{Domain: [3]sample.Range{rangeOf(inner.Min.X, inner.Max.X), rangeOf(inner.Min.Y, inner.Max.Y)}, Where: covers}
	s, err := sample.Graph(host.Context(), zeroHeight(), o)
	if err != nil {
		return nil, err
	}
	return s.Mesh, nil
}
