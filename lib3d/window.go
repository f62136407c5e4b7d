package lib3d

import (
	"cmp"
	"math"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Window shows flat axes from x0 to x1 and from y0 to y1, as when a map is moved under a frame. Functions are sampled
// again to fill them. Unlike X and Y it changes nothing that was set on a range: shaded areas, Riemann sums and bins stay.
func (f *Figure) Window(x0, x1, y0, y1 float64) *Figure {
	if err := cmp.Or(checkRange("Window: X", x0, x1), checkRange("Window: Y", y0, y1)); err != nil {
		return f.fail(err)
	}
	window := [2]scale.Span{scale.Between(x0, x1), scale.Between(y0, y1)}
	return f.edit(func(g *Figure) error {
		g.space.Window = window
		recipe.SetWindow(g.layers, window)
		return nil
	})
}

// Flat reports whether the figure has flat axes. For a gallery it tells of its first figure.
func (f *Figure) Flat() bool {
	if f != nil && f.panels != nil {
		return f.panels[0].Flat()
	}
	s, err := f.stage(host.Context())
	return err == nil && f.camera.FlatOn(s)
}

// Ranges returns the ends of each axis, in data units. They are NaN for a figure with a mistake.
// For a gallery they are those of its first figure.
func (f *Figure) Ranges() (x, y, z [2]float64) {
	if f != nil && f.panels != nil {
		return f.panels[0].Ranges()
	}
	s, err := f.stage(host.Context())
	ends := func(axis int) [2]float64 {
		if err != nil {
			return [2]float64{math.NaN(), math.NaN()}
		}
		a := s.Box.Axes[axis]
		return [2]float64{a.ToData(a.Lo), a.ToData(a.Hi)}
	}
	return ends(0), ends(1), ends(2)
}
