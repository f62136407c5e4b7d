package compose

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

const (
	edgeWidth    = 1.4
	outlineWidth = 1.0
)

// addEdges adds a piece's creases and rims, and the outline of its curved faces. A line drawing has them already.
func (d *dresser) addEdges(p *stage.Piece) {
	if !p.HasEdges() || p.Style.Rendering != drawing.Shaded {
		return
	}
	ink := d.Ink
	if p.Style.Guide {
		ink.A = 140
	}
	d.addLine(d.line(p, p.Creases, ink, edgeWidth))
	var outlines []geom.Vector
	for _, s := range p.Surfaces {
		outlines = append(outlines, outline(s.Mesh, d.model, d.view.Camera)...)
	}
	d.addLine(d.line(p, outlines, ink, outlineWidth))
}
