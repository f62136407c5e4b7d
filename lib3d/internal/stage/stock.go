package stage

import (
	"math"
	"reflect"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

const (
	// crowd is the number of layers from which round solids share their meshes.
	crowd = 12
	// standInDetail is the number of segments round a mesh that only holds a solid's place on the stage.
	standInDetail = 8
)

// build gives a piece that is a stock its surfaces, where its layer's matrix puts them. In a crowd, one that needs
// nothing done to its mesh keeps its stock, from which it is drawn as finely as it is seen, and gets only a stand-in.
func (s *Stage) build(p *Piece, layer drawing.Layer, crowded bool) {
	stock := *p.Stock
	if p.moved() {
		stock.Matrix = layer.Matrix.Mul(stock.Matrix)
	}
	p.Drawing = p.Copy()
	if crowded && s.space.Scales.Linear() && p.showsBare() {
		p.Surfaces = stock.Built(s.store, standInDetail)
		p.Surfaces[0].Bounds = s.boundsOf(stock)
		limits := s.space.within(scale.Limits{layer.Limits[0], layer.Limits[1], s.space.Z}).Box()
		if bounds := p.Bounds(); limits.Contains(bounds.Min) && limits.Contains(bounds.Max) {
			p.Stock = &stock
			return
		}
	}
	p.Surfaces = stock.Built(s.store, drawing.FullDetail)
	p.Stock = nil
}

// showsBare reports whether a piece's style makes nothing from its mesh.
func (p *Piece) showsBare() bool {
	bare := drawing.Style{
		Color: p.Style.Color, Texture: p.Style.Texture, Transparency: p.Style.Transparency, OpacitySet: p.Style.OpacitySet,
		Unlit: p.Style.Unlit, Shine: p.Style.Shine, Legend: p.Style.Legend,
	}
	return reflect.DeepEqual(p.Style, bare)
}

// boundsOf returns the least box round a stock in full detail.
func (s *Stage) boundsOf(stock drawing.Stock) geom.Box {
	m := stock.Matrix
	upright := m[0][1] == 0 && m[0][2] == 0 && m[1][0] == 0 && m[1][2] == 0 && m[2][0] == 0 && m[2][1] == 0
	lo, hi := geom.V(1, 1, 1).Scale(math.Inf(1)), geom.V(1, 1, 1).Scale(math.Inf(-1))
	for _, surface := range s.store.Surfaces(stock.Form, drawing.FullDetail) {
		points := surface.Mesh.Positions
		if upright {
			points = []geom.Vector{surface.Bounds.Min, surface.Bounds.Max}
		}
		for _, point := range points {
			point = m.Apply(point)
			lo, hi = lo.Min(point), hi.Max(point)
		}
	}
	return geom.Box{Min: lo, Max: hi}
}

// surfacesOf returns a piece's surfaces in full detail.
func surfacesOf(p *Piece, store drawing.Store) []drawing.Surface {
	if p.Stock == nil {
		return p.Surfaces
	}
	return p.Stock.Built(store, drawing.FullDetail)
}
