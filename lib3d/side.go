package lib3d

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// azimuth returns the default azimuth, which is turned by right angles where it would give a poor picture.
func (s *stage) azimuth() float64 {
	if s.held {
		return defaultAzimuth
	}
	if azimuth, ok := s.lowSide(); ok {
		return azimuth
	}
	for turn := 0.0; turn > -360 && !s.following; turn -= 90 {
		if !s.edgeOn(defaultAzimuth + turn) {
			return math.Remainder(defaultAzimuth+turn, 360)
		}
	}
	return defaultAzimuth
}

// edgeOn reports whether the surfaces would show as little more than a line, as the plane z = x does from the usual side.
func (s *stage) edgeOn(azimuth float64) bool {
	const trials, leastShare = 61, 0.22
	toEye, toWorld := geom.Direction(azimuth, defaultElevation), s.box.Model()
	var seen, area float64
	for _, p := range s.pieces {
		for _, surface := range p.surfaces {
			triangles := surface.mesh.Triangles
			for k := range min(trials, len(triangles)) {
				a, b, c := surface.mesh.Corners(triangles[k*len(triangles)/min(trials, len(triangles))])
				normal := toWorld.Apply(b).Sub(toWorld.Apply(a)).Cross(toWorld.Apply(c).Sub(toWorld.Apply(a))).Normalize()
				seen, area = seen+math.Abs(normal.Dot(toEye)), area+normal.Length()
			}
		}
	}
	return seen < leastShare*area
}

// lowSide returns the azimuth from which no Riemann box hides the rest, if there are any.
func (s *stage) lowSide() (azimuth float64, ok bool) {
	for _, p := range s.pieces {
		if p.sum == nil {
			continue
		}
		var rise geom.Point
		model, positions := s.box.Model(), p.plot.surfaces[0].mesh.Positions
		middle := model.Apply(p.plot.bounds.Center())
		for _, position := range positions {
			v := model.Apply(position).Sub(middle)
			rise = rise.Add(geom.P(v.X, v.Y).Scale(v.Z / float64(len(positions))))
		}
		for turn := 0.0; turn < 360; turn += 90 {
			if sin, cos := geom.SinCos(defaultAzimuth + turn); rise.Dot(geom.P(cos, sin)) <= 2e-3-0.7*rise.Length() {
				return math.Remainder(defaultAzimuth+turn, 360), true
			}
		}
	}
	return 0, false
}
