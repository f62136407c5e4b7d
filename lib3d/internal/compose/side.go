package compose

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// defaultAngles returns the view of a figure for which the user has chosen none.
func (c Camera) defaultAngles(s *stage.Stage) Angles {
	usual := Angles{c.azimuth(s), DefaultAngles.Elevation}
	if s.Held() || c.Unturned {
		return usual
	}
	return featuring(s, usual)
}

// octantAzimuth looks into the corner of the positive axes, as textbooks do. The usual view is from behind one of its walls.
const octantAzimuth = 25

// azimuth returns the default azimuth, which is turned by right angles where it would give a poor picture.
func (c Camera) azimuth(s *stage.Stage) float64 {
	usual := DefaultAngles.Azimuth
	if corner := s.Box.Bounds().Min; s.AtOrigin() && min(corner.X, corner.Y) >= 0 && !c.Unturned {
		usual = octantAzimuth
	}
	if s.Held() {
		return usual
	}
	if azimuth, ok := lowSide(s); ok {
		return azimuth
	}
	if solid := s.Pieces[0]; solid.Edged && usual != octantAzimuth && !c.Unturned {
		usual = showingFaces(solid, s.Box.Model(), usual)
	}
	for turn := 0.0; turn > -360 && !c.Unturned; turn -= 90 {
		if !edgeOn(s, usual+turn) {
			return math.Remainder(usual+turn, 360)
		}
	}
	return usual
}

// edgeOn reports whether the surfaces would show as little more than a line, as the plane z = x does from the usual side.
func edgeOn(s *stage.Stage, azimuth float64) bool {
	const maxTrials, leastShare = 61, 0.22
	toEye, toWorld := geom.Direction(azimuth, DefaultAngles.Elevation), s.Box.Model()
	var seen, area float64
	for _, p := range s.Pieces {
		weight := math.Pow(1-p.Style.Transparency, 3) // a faint surface is only the setting of the others
		for _, surface := range p.Surfaces {
			triangles := surface.Mesh.Triangles
			trials := min(maxTrials, len(triangles))
			for k := range trials {
				a, b, c := surface.Mesh.Corners(triangles[k*len(triangles)/trials])
				a, b, c = toWorld.Apply(a), toWorld.Apply(b), toWorld.Apply(c)
				normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
				facing := normal.Dot(toEye)
				if p.Style.Oriented && p.Shape == drawing.Stretchy {
					facing = max(facing, 0) // a graph's rim runs anticlockwise only from above
				}
				seen += weight * math.Abs(facing)
				area += weight * normal.Length()
			}
		}
	}
	return seen < leastShare*area
}

// showingFaces returns an azimuth near the usual one from which a solid shows more than one face, if there is one.
// From the usual side, a tetrahedron in the first octant looks like a triangle.
func showingFaces(solid *stage.Piece, toWorld geom.Matrix, usual float64) float64 {
	const fairShare, costPerDegree = 0.75, 0.002
	best, least := usual, math.Inf(1)
	for _, turn := range [...]float64{0, 20, -20, 35, 70, -70, 90} {
		turning := costPerDegree * math.Abs(turn)
		if fairShare+turning >= least {
			break
		}
		cost := max(largestFace(solid, toWorld, usual+turn), fairShare) + turning
		if cost < least {
			best, least = usual+turn, cost
		}
	}
	return best
}

// largestFace returns the share of a solid's picture that one face takes. Its faces differ in their colours.
func largestFace(solid *stage.Piece, toWorld geom.Matrix, azimuth float64) float64 {
	const maxTrials = 1000
	toEye := geom.Direction(azimuth, DefaultAngles.Elevation)
	faces := map[color.NRGBA]float64{}
	var largest, all float64
	for _, surface := range solid.Surfaces {
		m := surface.Mesh
		stride := 1 + len(m.Triangles)/maxTrials
		for k := 0; k < len(m.Triangles) && len(m.Colors) > 0; k += stride {
			a, b, c := m.Corners(m.Triangles[k])
			normal := toWorld.Direction(b.Sub(a)).Cross(toWorld.Direction(c.Sub(a)))
			shown, face := float64(stride)*max(normal.Dot(toEye), 0), m.Colors[m.Triangles[k][0]]
			faces[face] += shown
			largest = max(largest, faces[face])
			all += shown
		}
	}
	if all == 0 {
		return 1
	}
	return largest / all
}

// lowSide returns the azimuth from which a piece that screens its own far parts shows them, if there is one.
func lowSide(s *stage.Stage) (azimuth float64, ok bool) {
	for _, p := range s.Pieces {
		if !p.Screens || len(p.Plot.Surfaces) == 0 {
			continue
		}
		rise := riseOf(p.Plot, s.Box.Model())
		for turn := 0.0; turn < 360; turn += 90 {
			sin, cos := geom.SinCos(DefaultAngles.Azimuth + turn)
			if rise.Dot(geom.P(cos, sin)) <= 2e-3-0.7*rise.Length() {
				return math.Remainder(DefaultAngles.Azimuth+turn, 360), true
			}
		}
	}
	return 0, false
}

// riseOf returns the direction in which a plot rises on the whole.
func riseOf(plot *stage.Piece, model geom.Matrix) (rise geom.Point) {
	positions := plot.Surfaces[0].Mesh.Positions
	middle := model.Apply(plot.Within.Center())
	for _, position := range positions {
		v := model.Apply(position).Sub(middle)
		rise = rise.Add(geom.P(v.X, v.Y).Scale(v.Z / float64(len(positions))))
	}
	return rise
}
