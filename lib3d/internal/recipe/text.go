package recipe

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
)

// Text returns a label centred on a point.
func Text(at geom.Vector, text string) *Recipe {
	d := &drawing.Drawing{Labels: []drawing.Label{{At: at, Text: text, Centred: true}}}
	return &Recipe{Name: "text " + text, Subject: OfText, draw: ready(d)}
}
