package lib3d

import (
	"cmp"
	"errors"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

const (
	defaultAzimuth, defaultElevation = -55, 26
	// viewDistance, in diagonals of the box, gives enough perspective to show depth and little distortion.
	viewDistance = 3.2
)

// A camera is what the user has said about the viewpoint. It has angles or an eye, or neither.
type camera struct {
	angles      *[2]float64
	eye, target *geom.Vector // in data units
	parallel    bool
	zoom        float64
	steady      bool
}

// or fills what c leaves unset from other.
func (c camera) or(other camera) camera {
	if c.angles == nil && c.eye == nil {
		c.angles, c.eye = other.angles, other.eye
	}
	c.target, c.zoom = cmp.Or(c.target, other.target), cmp.Or(c.zoom, other.zoom)
	c.parallel, c.steady = c.parallel || other.parallel, c.steady || other.steady
	return c
}

// View looks at the figure from an azimuth, which turns from +x towards +y, and an elevation above the xy plane.
// View(-90, 90) looks straight down, with x to the right and y up.
func (f *Figure) View(azimuth, elevation float64) *Figure {
	if !finite(azimuth, elevation) {
		return f.failf("View(%g, %g): the angles must be finite numbers", azimuth, elevation)
	}
	return f.adjust(func(g *Figure) { g.camera.angles, g.camera.eye = &[2]float64{azimuth, elevation}, nil })
}

// Eye puts the camera at a point, in data units, looking at the middle of the box. It may be inside the box.
func (f *Figure) Eye(x, y, z float64) *Figure {
	if !finite(x, y, z) {
		return f.failf("Eye(%g, %g, %g): the point must be finite", x, y, z)
	}
	return f.adjust(func(g *Figure) { g.camera.angles, g.camera.eye = nil, &geom.Vector{X: x, Y: y, Z: z} })
}

// LookAt aims the camera at a point, in data units, which Zoom then closes in on.
func (f *Figure) LookAt(x, y, z float64) *Figure {
	if !finite(x, y, z) {
		return f.failf("LookAt(%g, %g, %g): the point must be finite", x, y, z)
	}
	return f.adjust(func(g *Figure) { g.camera.target = &geom.Vector{X: x, Y: y, Z: z} })
}

// Parallel turns perspective off, so that lengths along each axis are the same near and far.
func (f *Figure) Parallel() *Figure { return f.adjust(func(g *Figure) { g.camera.parallel = true }) }

// Zoom magnifies the plot by a factor, on top of any earlier Zoom. Together they stay within 0.01 to 1000.
func (f *Figure) Zoom(factor float64) *Figure {
	return f.adjust(func(g *Figure) {
		g.camera.zoom = cmp.Or(g.camera.zoom, 1) * factor
		if !(g.camera.zoom >= 0.01 && g.camera.zoom <= 1000) {
			g.err = g.failf("Zoom(%g): the magnification must stay within 0.01 to 1000", factor).err
		}
	})
}

// Steady frames the figure so that it keeps its size, place and ticks from every azimuth, as turning it needs.
func (f *Figure) Steady() *Figure { return f.adjust(func(g *Figure) { g.camera.steady = true }) }

// Angles returns the azimuth and elevation from which the figure is seen, also by default and after Eye.
// For a gallery they are those of its first figure.
func (f *Figure) Angles() (azimuth, elevation float64) {
	switch {
	case f == nil:
	case f.panels != nil:
		return f.panels[0].Angles()
	case f.camera.angles != nil:
		return f.camera.angles[0], f.camera.angles[1]
	case f.camera.eye != nil:
		if p, err := f.picture(host.Context()); err == nil {
			right, _, back := p.scene.Views[0].Camera.Axes()
			return geom.Degrees(math.Atan2(-right.X, right.Y)), geom.Degrees(math.Atan2(back.Z, math.Hypot(back.X, back.Y)))
		}
	default:
		if s, err := f.stage(host.Context()); err == nil {
			return s.azimuth(), defaultElevation
		}
	}
	return defaultAzimuth, defaultElevation
}

// aim returns the camera in the stage's world, not yet framed.
func (f *Figure) aim(s *stage) (scene.Camera, error) {
	c := scene.Camera{Parallel: f.camera.parallel}
	model := s.box.Model()
	if f.camera.target != nil {
		c.Target = model.Apply(s.toPlot(*f.camera.target))
	}
	if f.camera.eye == nil {
		azimuth, elevation := f.Angles()
		c.Eye = c.Target.Add(geom.Direction(azimuth, elevation).Scale(viewDistance * s.box.Sides.Length()))
		c.Up = geom.Direction(azimuth, elevation+90)
	} else {
		c.Eye = model.Apply(s.toPlot(*f.camera.eye))
	}
	switch distance := c.Eye.Distance(c.Target); {
	case !finite(distance) || c.Target.Length() > 1e9:
		return c, errors.New("Eye or LookAt: the point is too far away, or has z ≤ 0 on a log axis")
	case distance < 1e-9:
		return c, errors.New("Eye: the eye is at the point that it looks at; move it, or aim it with LookAt")
	}
	return c, nil
}
