package lib3d

import (
	"cmp"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// View looks at the figure from an azimuth, which turns from +x towards +y, and an elevation above the xy plane.
// View(-90, 90) looks straight down, with x to the right and y up.
func (f *Figure) View(azimuth, elevation float64) *Figure {
	if !scale.Finite(azimuth, elevation) {
		return f.failf("View(%g, %g): the angles must be finite numbers", azimuth, elevation)
	}
	return f.adjust(func(g *Figure) {
		g.camera = g.camera.Placed(&compose.Angles{Azimuth: azimuth, Elevation: elevation}, nil)
	})
}

// Eye puts the camera at a point, in data units, looking at the middle of the box. It may be inside the box.
func (f *Figure) Eye(x, y, z float64) *Figure {
	if !scale.Finite(x, y, z) {
		return f.failf("Eye(%g, %g, %g): the point must be finite", x, y, z)
	}
	return f.adjust(func(g *Figure) { g.camera = g.camera.Placed(nil, &geom.Vector{X: x, Y: y, Z: z}) })
}

// LookAt aims the camera at a point, in data units, which Zoom then closes in on.
func (f *Figure) LookAt(x, y, z float64) *Figure {
	if !scale.Finite(x, y, z) {
		return f.failf("LookAt(%g, %g, %g): the point must be finite", x, y, z)
	}
	return f.adjust(func(g *Figure) { g.camera.Target = &geom.Vector{X: x, Y: y, Z: z} })
}

// Parallel turns perspective off, so that lengths along each axis are the same near and far.
func (f *Figure) Parallel() *Figure { return f.adjust(func(g *Figure) { g.camera.Parallel = true }) }

// Zoom magnifies the plot by a factor, on top of any earlier Zoom. Together they stay within 0.01 to 1000.
func (f *Figure) Zoom(factor float64) *Figure {
	return f.adjust(func(g *Figure) {
		g.camera.Zoom = cmp.Or(g.camera.Zoom, 1) * factor
		if !(g.camera.Zoom >= 0.01 && g.camera.Zoom <= 1000) {
			g.err = g.failf("Zoom(%g): the magnification must stay within 0.01 to 1000", factor).err
		}
	})
}

// Steady frames the figure so that it keeps its size, place and ticks from every azimuth, as turning it needs.
func (f *Figure) Steady() *Figure { return f.adjust(func(g *Figure) { g.camera.Steady = true }) }

// Unturned keeps the default view as it is, where it would turn away from a plane that is seen edge-on.
// Figures that take each other's place need that, and those under a notebook's controls have it.
func (f *Figure) Unturned() *Figure { return f.adjust(func(g *Figure) { g.camera.Unturned = true }) }

// Angles returns the azimuth and elevation from which the figure is seen, also by default and after Eye.
// For a gallery they are those of its first figure.
func (f *Figure) Angles() (azimuth, elevation float64) {
	if f != nil && f.panels != nil {
		return f.panels[0].Angles()
	}
	angles := compose.DefaultAngles
	if f != nil && f.camera.From != nil {
		angles = *f.camera.From
	} else if s, err := f.stage(host.Context()); err == nil {
		angles = f.camera.Angles(s)
	}
	return angles.Azimuth, angles.Elevation
}

// Project returns the pixel, counted from the top left of the picture at its DisplaySize, on which a point in
// data units lands. It returns NaNs for a point behind the camera and for a figure with a mistake.
// In a gallery, the point is one of the first figure's.
func (f *Figure) Project(x, y, z float64) (px, py float64) {
	if p, err := f.picture(host.Context()); err == nil {
		if at, ok := p.Project(geom.V(x, y, z)); ok {
			return at.X, at.Y
		}
	}
	return math.NaN(), math.NaN()
}

// Pick undoes Project: it returns the nearest point of a surface under a pixel, or else the nearest
// marker or point of a curve within a few pixels. If there is none, ok is false.
func (f *Figure) Pick(px, py float64) (x, y, z float64, ok bool) {
	p, err := f.picture(host.Context())
	if err != nil {
		return 0, 0, 0, false
	}
	point, ok := p.Pick(geom.P(px, py))
	return point.X, point.Y, point.Z, ok
}
