package compose

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A sight tells what a stage's surfaces hide from a camera. It projects them when it is first asked.
type sight struct {
	stage  *stage.Stage
	camera scene.Camera
	flat   []*mesh.Mesh // with the picture's coordinates, and nearness for z
	known  map[geom.Vector]bool
}

func newSight(s *stage.Stage, camera scene.Camera) *sight {
	camera.Scale = 1
	return &sight{stage: s, camera: camera}
}

func (s *sight) project() {
	s.known = map[geom.Vector]bool{}
	projection := s.camera.Projection(s.stage.Box.Model())
	for _, p := range s.stage.Pieces {
		if p.Style.Transparency > 0.25 || p.Style.Rendering == drawing.Wireframe || washed(p) {
			continue
		}
		for _, surface := range p.Surfaces {
			positions := list.Map(surface.Mesh.Positions, func(v geom.Vector) geom.Vector { return projection.Screen(projection.ToCamera.Apply(v)) })
			s.flat = append(s.flat, &mesh.Mesh{Positions: positions, Triangles: surface.Mesh.Triangles})
		}
	}
}

// hides reports whether a surface stands in front of a point of the camera's world.
func (s *sight) hides(point geom.Vector) bool {
	if s.known == nil {
		s.project()
	}
	hidden, ok := s.known[point]
	if !ok {
		projection := s.camera.Projection(geom.Identity())
		at := projection.Screen(projection.ToCamera.Apply(point))
		hidden = slices.ContainsFunc(s.flat, func(m *mesh.Mesh) bool { return covers(m, at) })
		s.known[point] = hidden
	}
	return hidden
}

func covers(m *mesh.Mesh, at geom.Vector) bool {
	const clear = 0.002 // in sides of the box: a point on a surface is not behind it
	for _, t := range m.Triangles {
		a, b, c := &m.Positions[t[0]], &m.Positions[t[1]], &m.Positions[t[2]]
		if left := a.X < at.X; left == (b.X < at.X) && left == (c.X < at.X) {
			continue
		}
		pa, pb, pc := geom.P(a.X-at.X, a.Y-at.Y), geom.P(b.X-at.X, b.Y-at.Y), geom.P(c.X-at.X, c.Y-at.Y)
		w := geom.V(pb.Cross(pc), pc.Cross(pa), pa.Cross(pb))
		w = w.Scale(1 / (w.X + w.Y + w.Z))
		if min(w.X, w.Y, w.Z) >= 0 && w.Dot(geom.V(a.Z, b.Z, c.Z)) > at.Z+clear {
			return true
		}
	}
	return false
}

// A feature is a flat patch round a point, in the camera's world.
type feature struct {
	point, normal geom.Vector
	probes        []geom.Vector
}

func featuresOf(s *stage.Stage) (features []feature) {
	model := s.Box.Model()
	for _, p := range s.Pieces {
		if !p.Featured || p.CountDots() == 0 || len(p.Surfaces) == 0 || len(p.Surfaces[0].Mesh.Triangles) == 0 {
			continue
		}
		m := p.Surfaces[0].Mesh
		a, b, c := m.Corners(m.Triangles[0])
		f := feature{point: model.Apply(p.Dots[0].Points[0]), normal: model.Direction(b.Sub(a)).Cross(model.Direction(c.Sub(a))).Normalize()}
		// Where it has a curve, that is what must be seen of it.
		shown := m.Positions
		if len(p.Curves) > 0 {
			shown = p.Curves[0].Points
		}
		for k := range 4 {
			probe := model.Apply(shown[(2*k+1)*len(shown)/8])
			if len(p.Curves) == 0 {
				probe = f.point.Lerp(probe, 0.8)
			}
			f.probes = append(f.probes, probe)
		}
		features = append(features, f)
	}
	return features[:min(len(features), 4)]
}

// featuring returns the view nearest the usual one that shows the featured pieces well, if there are any.
func featuring(s *stage.Stage, usual Angles) Angles {
	features := featuresOf(s)
	if len(features) == 0 {
		return usual
	}
	// A view's promise is what it would score if nothing were hidden, so that most need no closer look.
	type view struct {
		Angles
		promise float64
	}
	var views []view
	for _, elevation := range [...]float64{usual.Elevation, 14, 40, 6, -14} {
		for _, turn := range [...]float64{0, 20, -70, 90, -90, 110, -160, 180} {
			v := view{Angles: Angles{math.Remainder(usual.Azimuth+turn, 360), elevation}}
			for _, f := range features {
				v.promise += min(math.Abs(f.normal.Dot(geom.Direction(v.Azimuth, elevation))), 0.42) / float64(len(features))
			}
			v.promise -= 0.0002*math.Abs(turn) + 0.006*math.Abs(elevation-usual.Elevation)
			views = append(views, v)
		}
	}
	slices.SortStableFunc(views, func(a, b view) int { return int(1e6 * (b.promise - a.promise)) })
	best, bestScore := usual, math.Inf(-1)
	for _, v := range views {
		if v.promise <= bestScore {
			break
		}
		camera, _ := Camera{From: &v.Angles}.Aim(s)
		if score := v.promise - hiddenShare(newSight(s, camera), features); score > bestScore {
			best, bestScore = v.Angles, score
		}
	}
	return best
}

// hiddenShare returns how much of the features is out of sight. A point counts for more than all its patch.
func hiddenShare(s *sight, features []feature) (share float64) {
	for _, f := range features {
		if s.hides(f.point) {
			share += 1.5
			continue
		}
		for _, probe := range f.probes {
			if s.hides(probe) {
				share += 0.12
			}
		}
	}
	return share / float64(len(features))
}
