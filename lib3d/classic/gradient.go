package classic

import (
	"errors"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Gradient is a colour that changes along the line from From to To, and not across it.
type Gradient struct {
	From, To geom.Point
	// Stops are its colours, in order. It is linear between them and level beyond the first and last.
	Stops []Stop
}

// A Stop is a gradient's colour at a fraction of the way from its From to its To.
type Stop struct {
	At    float64
	Color color.Color
}

// FillGradient paints the inside of a polygon with a gradient. Both follow the canvas's matrix.
func (c *Canvas) FillGradient(polygon []geom.Point, g Gradient) {
	if !c.ok(g.check()) {
		return
	}
	colors := make([]color.RGBA, len(g.Stops))
	for i, stop := range g.Stops {
		colors[i] = rgba(stop.Color)
	}
	axis := g.To.Sub(g.From)
	axis = axis.Scale(1 / axis.Dot(axis))
	c.shade(polygon, func(p geom.Point) color.RGBA {
		t := p.Sub(g.From).Dot(axis)
		for i := 1; i < len(colors); i++ {
			if from, to := g.Stops[i-1].At, g.Stops[i].At; t < to {
				return mix(colors[i-1], colors[i], clamp((t-from)/(to-from), 0, 1))
			}
		}
		return colors[len(colors)-1]
	})
}

func (g Gradient) check() error {
	if len(g.Stops) == 0 || g.From == g.To {
		return errors.New("a Gradient needs Stops, and a From that is not its To")
	}
	previous := 0.0
	for _, stop := range g.Stops {
		if err := checkRange("the At of a Gradient's next Stop", stop.At, previous, 1); err != nil {
			return err
		}
		previous = stop.At
	}
	return checkScreen(g.From, g.To)
}
