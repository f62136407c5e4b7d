package compose

import (
	"cmp"
	"errors"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// viewDistance, in diagonals of the box, gives enough perspective to show depth and little distortion.
const viewDistance = 3.2

// Angles are a direction to look from, in degrees.
type Angles struct{ Azimuth, Elevation float64 }

var (
	// DefaultAngles are those of a plot in space that needs no others.
	DefaultAngles = Angles{-55, 26}
	// overhead looks straight down, with x to the right and y up.
	overhead = Angles{-90, 90}
)

// A Camera is what the user has said about the viewpoint. It is flat, or has angles or an eye, or none of these.
type Camera struct {
	Flat        bool // it shows only x and y, on flat axes
	From        *Angles
	Eye, Target *geom.Vector // in data units
	Parallel    bool
	Zoom        float64
	Steady      bool
	// Unturned keeps the default view from turning away from a plane that is seen edge-on.
	Unturned bool
}

// Or fills what c leaves unset from other.
func (c Camera) Or(other Camera) Camera {
	if !c.Flat && c.From == nil && c.Eye == nil {
		c.Flat, c.From, c.Eye = other.Flat, other.From, other.Eye
	}
	c.Target = cmp.Or(c.Target, other.Target)
	c.Zoom = cmp.Or(c.Zoom, other.Zoom)
	c.Parallel = c.Parallel || other.Parallel
	c.Steady = c.Steady || other.Steady
	c.Unturned = c.Unturned || other.Unturned
	return c
}

// Placed returns c looking from the given angles, or from an eye if those are nil.
func (c Camera) Placed(from *Angles, eye *geom.Vector) Camera {
	c.Flat, c.From, c.Eye = false, from, eye
	return c
}

// FlatOn reports whether c shows a stage on flat axes. Flat plots have no other side to be seen from.
func (c Camera) FlatOn(s *stage.Stage) bool { return c.Flat || s.Flat }

// Angles returns the direction from which c sees a stage.
func (c Camera) Angles(s *stage.Stage) Angles {
	switch {
	case c.FlatOn(s):
		return overhead
	case c.From != nil:
		return *c.From
	case c.Eye == nil:
		return c.defaultAngles(s)
	}
	aimed, err := c.Aim(s)
	if err != nil {
		return DefaultAngles
	}
	right, _, back := aimed.Axes()
	return Angles{
		Azimuth:   geom.Degrees(math.Atan2(-right.X, right.Y)),
		Elevation: geom.Degrees(math.Atan2(back.Z, math.Hypot(back.X, back.Y))),
	}
}

// Aim returns the camera in the stage's world, not yet framed.
func (c Camera) Aim(s *stage.Stage) (scene.Camera, error) {
	aimed := scene.Camera{Parallel: c.Parallel || c.FlatOn(s)}
	toWorld := func(p geom.Vector) geom.Vector { return s.Box.Model().Apply(s.Box.Scales().ToPlot(p)) }
	if c.Target != nil {
		aimed.Target = toWorld(*c.Target)
	}
	if c.Eye != nil && !c.FlatOn(s) {
		aimed.Eye = toWorld(*c.Eye)
	} else {
		from := c.Angles(s)
		aimed.Eye = aimed.Target.Add(geom.Direction(from.Azimuth, from.Elevation).Scale(viewDistance * s.Box.Sides.Length()))
		aimed.Up = geom.Direction(from.Azimuth, from.Elevation+90)
	}
	switch distance := aimed.Eye.Distance(aimed.Target); {
	case !scale.Finite(distance) || aimed.Target.Length() > 1e9:
		return aimed, errors.New("Eye or LookAt: the point is too far away, or is not positive on a log axis")
	case distance < 1e-9:
		return aimed, errors.New("Eye: the eye is at the point that it looks at; move it, or aim it with LookAt")
	}
	return aimed, nil
}

// Turned returns c moved round its target, but not over a pole. Flat axes do not turn.
func (c Camera) Turned(s *stage.Stage, by Angles) (Camera, error) {
	if c.FlatOn(s) || by == (Angles{}) {
		return c, nil
	}
	from := c.Angles(s)
	// An eye has no way to say which side is up when it is right over its target.
	pole := 90.0
	if c.Eye != nil {
		pole = 89.9
	}
	pole = max(pole, math.Abs(from.Elevation))
	to := Angles{from.Azimuth + by.Azimuth, min(max(from.Elevation+by.Elevation, -pole), pole)}
	if c.Eye == nil {
		return c.Placed(&to, nil), nil
	}
	aimed, err := c.Aim(s)
	toPlot, _ := s.Box.Model().Inverse()
	offset := geom.Direction(to.Azimuth, to.Elevation).Scale(aimed.Eye.Distance(aimed.Target))
	eye := s.Box.Scales().ToData(toPlot.Apply(aimed.Target.Add(offset)))
	return c.Placed(nil, &eye), err
}
