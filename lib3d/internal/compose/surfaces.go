package compose

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/stage"
	"example.com/lib3d-kernel/lib3d/mesh"
)

const defaultShine = 0.12

func (d *dresser) addSurfaces(p *stage.Piece) {
	if p.Style.Rendering == drawing.Wireframe || p.Style.Rendering == drawing.Unseen {
		return
	}
	if p.Stock != nil {
		d.addStock(p)
		return
	}
	inverted := p.Style.Back != nil && p.InsideOut()
	for _, s := range p.Surfaces {
		if d.onlyAreas {
			d.view.Areas = append(d.view.Areas, scene.Area{Mesh: s.Mesh, Model: d.model, Color: fillOf(p, s)})
			continue
		}
		material := d.materialOf(p, s)
		if p.Style.Back != nil {
			s.Mesh = d.addBack(p, s.Mesh, material, inverted)
		}
		if p.ByHeight() || material.Ramp == nil {
			d.addSurface(p, s.Mesh, material)
			continue
		}
		valued, rest := partByValue(s)
		if rest != nil {
			grey := material
			grey.Ramp, grey.Color = nil, stage.NoValue
			d.addSurface(p, rest, grey)
		}
		material.Values = s.Values
		d.addSurface(p, valued, material)
	}
}

func (d *dresser) addSurface(p *stage.Piece, m *mesh.Mesh, material scene.Material) {
	surface := scene.Surface{Mesh: m, Model: d.model, Setback: setbackOf(p), Material: material}
	if d.flat && (p.Plot.Flat || d.Flat) {
		surface.Model = d.raised(areaStorey)
		surface.Unlit = true
	}
	surface.Map = d.isLoneMap(p)
	d.view.Surfaces = append(d.view.Surfaces, surface)
}

// isLoneMap reports whether p is a graph seen from above, on which flat axes lay all else.
func (d *dresser) isLoneMap(p *stage.Piece) bool {
	if !d.flat || !p.IsMap() || p.Plot.Flat || !p.IsGraph() {
		return false
	}
	return !slices.ContainsFunc(d.Pieces, func(other *stage.Piece) bool { return other != p && !other.Plot.Flat && len(other.Surfaces) > 0 })
}

// setbackOf keeps a piece behind those that lie on it, by more than either's triangles stray from their surface.
func setbackOf(p *stage.Piece) float64 {
	const step, mostSteps = 0.005, 4 // the box is 1 wide
	return step * float64(min(p.Overlays, mostSteps))
}

// washed reports whether a piece's surfaces are areas of a flat plot, whose curves keep their full colour.
func washed(p *stage.Piece) bool { return len(p.Surfaces) > 0 && p.Surfaces[0].Wash > 0 }

// onlyAreas reports whether a stage is flat, and has no surfaces but areas of one colour.
func onlyAreas(s *stage.Stage) bool {
	return s.Flat && !slices.ContainsFunc(s.Pieces, func(p *stage.Piece) bool {
		plain := washed(p) && p.Paint.Ramp == nil && p.Style.Texture == nil && p.Style.Rendering == drawing.Shaded
		return len(p.Surfaces) > 0 && !plain
	})
}

// fillOf returns the one colour of a surface, with its opacity.
func fillOf(p *stage.Piece, s drawing.Surface) color.NRGBA {
	fill := colorOf(p, s)
	fill.A = uint8(float64(fill.A)*(1-transparencyOf(p, s)) + 0.5)
	return fill
}

func colorOf(p *stage.Piece, s drawing.Surface) color.NRGBA {
	if s.Opposite {
		return opposite(p.Paint.Color)
	}
	return p.Paint.Color
}

// transparencyOf returns the user's transparency for a surface, or else its own.
func transparencyOf(p *stage.Piece, s drawing.Surface) float64 {
	if s.Wash > 0 && !p.Style.OpacitySet {
		return 1 - s.Wash
	}
	return p.Style.Transparency
}

func (d *dresser) materialOf(p *stage.Piece, s drawing.Surface) scene.Material {
	return scene.Material{
		Blank:        p.Style.Rendering == drawing.HiddenLine,
		Outline:      d.outlineWidth(p, s),
		Texture:      pictureOn(p, s),
		Ramp:         p.Paint.Ramp,
		VertexColors: p.Paint.Own && len(s.Mesh.Colors) > 0,
		Color:        colorOf(p, s),
		Transparency: transparencyOf(p, s),
		Unlit:        p.Style.Unlit || s.Wash > 0,
		Shine:        *cmp.Or(p.Style.Shine, new(defaultShine)),
	}
}

// outlineWidth returns the width of the lines that addLattice draws all round a surface, or zero.
func (d *dresser) outlineWidth(p *stage.Piece, s drawing.Surface) float64 {
	traced := s.Lattice == drawing.LatticeEdges || len(s.Mesh.Normals) > 0
	if p.Style.Rendering != drawing.HiddenLine || !traced || p.Paint.Color.A < 0xff {
		return 0
	}
	return d.line(p, nil, black, wireWidth).Width
}

func pictureOn(p *stage.Piece, s drawing.Surface) image.Image {
	if p.Style.Texture == nil && p.Paint.Own {
		return s.Picture
	}
	return p.Style.Texture
}

// partByValue parts the triangles with a value at each corner from the rest, if there are any.
func partByValue(s drawing.Surface) (valued, rest *mesh.Mesh) {
	if !slices.ContainsFunc(s.Values, math.IsNaN) {
		return s.Mesh, nil
	}
	valued, rest = new(*s.Mesh), new(*s.Mesh)
	valued.Triangles, rest.Triangles = nil, nil
	for _, t := range s.Mesh.Triangles {
		part := valued
		if math.IsNaN(s.Values[t[0]]) || math.IsNaN(s.Values[t[1]]) || math.IsNaN(s.Values[t[2]]) {
			part = rest
		}
		part.Triangles = append(part.Triangles, t)
	}
	return valued, rest
}

// outline returns the curves along which a smooth surface turns away from the camera.
// Without them, a line drawing of a round thing has no edge.
func outline(m *mesh.Mesh, model geom.Matrix, camera scene.Camera) []geom.Vector {
	back, ok := model.Inverse()
	if len(m.Normals) == 0 || !ok {
		return nil
	}
	eye, sight := back.Apply(camera.Eye), back.Direction(camera.Eye.Sub(camera.Target))
	facing := make([]float64, len(m.Normals))
	for i, n := range m.Normals {
		if !camera.Parallel {
			sight = eye.Sub(m.Positions[i])
		}
		facing[i] = n.Dot(sight)
	}
	return drawing.AppendPolylines(nil, sample.Levels(context.Background(), m, facing, []float64{0})[0])
}
