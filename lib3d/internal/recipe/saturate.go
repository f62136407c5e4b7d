package recipe

import (
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// A shading is what a graph's samples must know of its style.
type shading struct {
	mapped bool       // its heights are told by colours alone
	colors scale.Span // the range of those, if the user has set it
}

func (l *Layer) shading() shading {
	if s := &l.parts[0].Style; s.Heat || s.Contours.Banded {
		return shading{true, s.ColorRange}
	}
	return shading{}
}

// saturated returns a map with a plateau wherever a pole was cut, since a hole there would look like missing data.
func (j *job) saturated(d *drawing.Drawing, draw func(*job) (*drawing.Drawing, error)) (*drawing.Drawing, error) {
	if !j.shading.mapped || !d.Extent[2].Set || j.Z.Set || j.Scales[2].Log || len(d.Surfaces) != 1 {
		return d, nil
	}
	d.Extent[2] = d.Extent[2].Union(j.shading.colors)
	whole, err := draw(j.heldWithin(d.Extent[2]))
	if err != nil {
		return nil, err
	}
	d.Surfaces = whole.Surfaces
	d.Notes = slices.DeleteFunc(d.Notes, func(note string) bool { return strings.HasPrefix(note, "poles are cut") })
	if !j.shading.colors.Set {
		d.Notes = append(d.Notes, "the heights round poles pass the range of the colours, and have its end colours (ColorRange sets it)")
	}
	return d, nil
}
