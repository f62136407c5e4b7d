package stage

import (
	"cmp"
	"context"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// maxFollowed is the most grid lines each way that a line drawing takes from the samples. More would run together.
const maxFollowed = 101

// defaultCells is the number of cells that mesh lines make along each direction of a lattice.
var defaultCells = [...][]int{
	drawing.LatticeXY:  {40, 40},
	drawing.LatticeUV:  {36, 18},
	drawing.LatticeXYZ: {16, 16, 16},
}

// rule returns the mesh lines and rims that a piece's style asks for, as broken polylines.
func (s *Stage) rule(ctx context.Context, p *Piece) []geom.Vector {
	lined := p.Style.Rendering == drawing.Wireframe || p.Style.Rendering == drawing.HiddenLine || p.Style.MeshLines != [2]int{}
	if p.HasEdges() && p.Style.Rendering == drawing.HiddenLine && p.Style.MeshLines == [2]int{} {
		return p.Creases
	}
	var lines []geom.Vector
	for _, surface := range p.Surfaces {
		switch {
		case lined && surface.Lattice == drawing.LatticeEdges:
			lines = appendEdges(lines, surface.Mesh)
		case lined:
			lines = s.appendLattice(ctx, lines, p, surface)
		case p.Style.Rim:
			lines = appendRim(lines, surface)
		}
	}
	return lines
}

// appendLattice adds the rim and the lines along each direction, which are found side by side.
func (s *Stage) appendLattice(ctx context.Context, lines []geom.Vector, p *Piece, surface drawing.Surface) []geom.Vector {
	rim := len(defaultCells[surface.Lattice])
	sets := make([][]geom.Vector, rim+1)
	// New reports an ended context.
	_ = parallel.For(ctx, len(sets), func(k int) {
		if k == rim {
			sets[k] = appendRim(nil, surface)
		} else {
			sets[k] = s.linesAlong(ctx, p, surface, k)
		}
	})
	lines = append(lines, sets[rim]...)
	for _, set := range sets[:rim] {
		lines = append(lines, set...)
	}
	return lines
}

func (s *Stage) linesAlong(ctx context.Context, p *Piece, surface drawing.Surface, direction int) []geom.Vector {
	values := s.latticeValues(p, surface, direction)
	if len(values) == 0 {
		return nil
	}
	lo, hi := slices.Min(values), slices.Max(values)
	if surface.Lattice == drawing.LatticeUV {
		lo, hi = 0, 1
	} else if !p.moved() && direction < 2 {
		lo, hi = p.limits[direction].Or(lo, hi)
	}
	curves := sample.Levels(ctx, surface.Mesh, values, s.rulings(p, surface, direction, lo, hi))
	return drawing.AppendPolylines(nil, slices.Concat(curves...))
}

// latticeValues returns one of each vertex's own coordinates, as they were before the piece was moved.
func (s *Stage) latticeValues(p *Piece, surface drawing.Surface, direction int) []float64 {
	m := surface.Mesh
	if surface.Lattice == drawing.LatticeUV {
		return list.Map(m.UVs, func(uv mesh.UV) float64 { return float64([2]float32{uv.U, uv.V}[direction]) })
	}
	if back, ok := p.matrix.Inverse(); ok {
		scales := s.space.Scales
		return list.Map(m.Positions, func(v geom.Vector) float64 { return back.Apply(scales.ToData(v)).Component(direction) })
	}
	return list.Map(m.Positions, func(v geom.Vector) float64 { return v.Component(direction) })
}

// rulings returns the values between lo and hi at which to draw lines.
func (s *Stage) rulings(p *Piece, surface drawing.Surface, direction int, lo, hi float64) []float64 {
	cells := p.Style.MeshLines[min(direction, 1)]
	if cells == 0 && direction < 2 {
		own := surface.Rulings[direction]
		if own != nil && len(own) <= maxFollowed && p.moved() {
			return own
		}
		if own != nil && len(own) <= maxFollowed {
			return list.Map(own, s.space.Scales[direction].ToPlot)
		}
	}
	if samples := surface.Samples[direction]; cells == 0 && samples > 0 && samples <= maxFollowed {
		cells = samples - 1
	}
	cells = cmp.Or(cells, defaultCells[surface.Lattice][direction])
	values := make([]float64, cells-1)
	for i := range values {
		values[i] = lo + (hi-lo)*float64(i+1)/float64(cells)
	}
	return values
}
