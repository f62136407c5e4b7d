// Package stage brings a figure's drawings together, ready for any camera. In order, it
//
//  1. moves each part by its layer's matrix;
//  2. takes it to plot coordinates, and cuts it at its limits;
//  3. finds the ranges of the axes and of the colours, and the proportions of the box;
//  4. makes what depends on those: fitted parts, mesh lines, level curves and the order of surfaces that coincide;
//  5. chooses the paint of each part.
//
// It knows no plot types, only drawings and their hints.
package stage

import (
	"cmp"
	"context"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// A Stage is a figure's geometry in plot coordinates. Nothing changes it once it is made.
type Stage struct {
	Pieces []*Piece
	Box    scale.Box
	Ranges Ranges
	Notes  []string
	// Flat says that the pieces are flat plots and what lies in their plane, so that there is no z axis.
	Flat bool

	space Space
	store drawing.Store // only while it is being made
}

// A Piece is a part on the stage.
type Piece struct {
	*drawing.Drawing
	Style drawing.Style
	Plot  *Piece // on which it is drawn, which may be this piece

	Within geom.Box // the bounds of what is left once it is cut
	Paint  Paint
	Ruled  []geom.Vector // mesh lines, as broken polylines
	Levels []Level
	// Creases are the sharp edges and the rims of its surfaces, as broken polylines, if it has its edges drawn.
	Creases []geom.Vector
	Rim     []geom.Vector // the edge of its surfaces, with them on its left, if its style is oriented
	// Overlays is how deep later pieces are stacked on its curved surfaces, as a patch is on a sphere.
	Overlays int

	matrix geom.Matrix  // by which it was moved, or zero
	chosen scale.Limits // by the user
	limits scale.Limits // those, and elsewhere its plot's extent
}

// IsPlot reports whether p is a layer's plot, and not something drawn on one.
func (p *Piece) IsPlot() bool { return p == p.Plot }

// New stages layers, of which there must be at least one.
func New(ctx context.Context, layers []drawing.Layer, space Space) (*Stage, error) {
	s := &Stage{space: space, store: drawing.Store{}}
	for _, layer := range layers {
		s.gather(layer, len(layers) >= crowd)
	}
	s.Flat = liesFlat(s.Pieces)
	s.layOnMap()
	if err := s.place(); err != nil {
		return nil, err
	}
	if err := s.measure(); err != nil {
		return nil, err
	}
	for _, p := range s.Pieces {
		if err := cmp.Or(ctx.Err(), s.widen(ctx, p)); err != nil {
			return nil, err
		}
		s.finish(ctx, p)
	}
	s.stackOverlays(ctx)
	s.noteAngles()
	s.choosePaints()
	s.store = nil
	return s, ctx.Err()
}

func (s *Stage) note(notes ...string) { s.Notes = list.AppendNew(s.Notes, notes...) }

// gather adds a layer's parts, moved by its matrix.
func (s *Stage) gather(layer drawing.Layer, crowded bool) {
	first := len(s.Pieces)
	for _, part := range layer.Parts {
		p := &Piece{Drawing: part.Drawing, Style: part.Style, matrix: layer.Matrix}
		if p.Style.Texture != nil {
			p.Drawing = p.Draped()
		}
		if p.Style.Heat && !p.Style.Contours.OnSurface {
			p.Drawing = p.Tiled()
		}
		if p.moved() {
			p.Drawing = p.Transformed(layer.Matrix)
		}
		if p.Stock != nil {
			s.build(p, layer, crowded)
		}
		if p.Style.Tube > 0 {
			p.Drawing = p.Tubed(p.Style.Tube, p.Style.Oriented)
			p.Style.Oriented = false
		}
		s.Pieces = append(s.Pieces, p)
		p.Plot = s.Pieces[first]
		p.chosen = scale.Limits{layer.Limits[0], layer.Limits[1], s.space.Z}
		p.limits = limitsOf(p.chosen, p.Plot.Extent)
		p.chosen, p.limits = s.space.within(p.chosen), s.space.within(p.limits)
		s.note(p.Notes...)
	}
}

func (p *Piece) moved() bool { return p.matrix != geom.Matrix{} }

// finish makes what depends on the box.
func (s *Stage) finish(ctx context.Context, p *Piece) {
	if p.Fit != nil {
		p.Drawing = p.Fit(p.Plot.Drawing, s.Box)
		p.Within = p.Bounds()
		s.note(p.Notes...)
	}
	if p.OnFloor {
		floor := s.Box.Axes[2].Lo
		p.Drawing = p.Mapped(func(v geom.Vector) geom.Vector { return geom.V(v.X, v.Y, floor) })
	}
	if p.Trimmed || p.Spills {
		p.Drawing = p.Clipped(s.Box.Bounds())
		p.Within = p.Bounds()
	}
	if p.Style.DashHidden && p.lacksLines() {
		p.Style.Rendering = drawing.HiddenLine
	}
	p.Creases = s.creasesOf(p)
	p.Ruled = s.rule(ctx, p)
	p.Rim = s.orient(p)
	p.Levels = s.trace(ctx, p)
}

// lacksLines reports whether p is a surface with no lines on it.
func (p *Piece) lacksLines() bool {
	return len(p.Surfaces) > 0 && len(p.Curves) == 0 && !p.HasEdges() && p.Style.MeshLines == [2]int{} && !p.Style.Contours.OnSurface
}

// Held reports whether the ranges are those of a whole animation.
func (s *Stage) Held() bool { return s.space.Held != nil }

// Keyed reports whether colour maps are to have colour bars.
func (s *Stage) Keyed() bool { return s.space.Keyed }

// AtOrigin reports whether the ranges were made to hold the origin, for axes that pass through it.
func (s *Stage) AtOrigin() bool { return s.space.AtOrigin }

// HasMap reports whether any piece is shown as a map.
func (s *Stage) HasMap() bool { return slices.ContainsFunc(s.Pieces, (*Piece).IsMap) }

// Bytes returns about the memory that the geometry takes.
func (s *Stage) Bytes() (n int) {
	const perVector, perTriangle = 24, 12
	for _, p := range s.Pieces {
		n += perVector * (p.CountPoints() + len(p.Ruled))
		for _, surface := range p.Surfaces {
			n += perVector*len(surface.Mesh.Normals) + perTriangle*len(surface.Mesh.Triangles)
		}
	}
	return n
}
