package stage

import (
	"errors"
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Mesh returns the surfaces in data units, with their colours. If there are none, it returns the points.
func (s *Stage) Mesh() (*mesh.Mesh, error) {
	var surfaces, clouds []*mesh.Mesh
	store := drawing.Store{}
	for _, p := range s.Pieces {
		if p.Style.Guide {
			continue
		}
		for _, surface := range surfacesOf(p, store) {
			surfaces = append(surfaces, s.exported(p, *surface.Mesh, surface.Values))
		}
		for _, c := range p.Dots {
			clouds = append(clouds, s.exported(p, mesh.Mesh{Positions: c.Points, Colors: c.Colors}, c.Values))
		}
	}
	if m := mesh.Merge(surfaces...); len(m.Triangles) > 0 {
		return m.Compact(), nil
	}
	if m := mesh.Merge(clouds...); len(m.Positions) > 0 {
		return m, nil
	}
	return nil, errors.New("the figure shows no surface or points to make a mesh of")
}

func (s *Stage) exported(p *Piece, m mesh.Mesh, values []float64) *mesh.Mesh {
	m.Colors = p.ColorsAt(m.Positions, values, m.Colors)
	if m.Colors == nil {
		m.Colors = slices.Repeat([]color.NRGBA{p.Paint.Color}, len(m.Positions))
	}
	// Triangles with no area, as round a sphere's pole, make other programs see a closed surface as leaky.
	m.Triangles = slices.DeleteFunc(slices.Clone(m.Triangles), func(t mesh.Triangle) bool {
		a, b, c := m.Corners(t)
		return a == b || b == c || c == a
	})
	if scales := s.space.Scales; !scales.Linear() {
		m.Positions = list.Map(m.Positions, scales.ToData)
		m.Normals = nil
	}
	// A printer needs a closed surface to face out.
	if p.Shape == drawing.Formed && m.Volume() < 0 && m.Watertight() {
		return m.Flip()
	}
	return &m
}
