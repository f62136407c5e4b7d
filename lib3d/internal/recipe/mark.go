package recipe

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
)

// Mark returns a dot on a graph above (x, y), with a label unless that is empty.
func Mark(x, y float64, text string) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		at, err := j.pointAbove("Mark", x, y)
		if floor := plot.Bounds().Min.Z; j.Scales[2].Log && !j.Z.Set && at.Z >= 0 && at.Z < floor {
			at.Z = floor // a zero, such as a minimum, lies below any log axis
		}
		return markAt(at, text), err
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, above: true, draw: draw}
}

func markAt(at geom.Vector, text string) *drawing.Drawing {
	d := &drawing.Drawing{Dots: []drawing.Dots{{Points: []geom.Vector{at}}}}
	if text != "" {
		d.Labels = []drawing.Label{{At: at, Text: text}}
	}
	return d
}
