package compose

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// The size of a picture, in pixels, for which default widths and text sizes are given.
const DefaultWidth, DefaultHeight = 800, 600

// A Look is what surrounds the layers. Changing it moves no geometry.
type Look struct {
	Size       [2]int
	Resolution float64
	// PrintWidth and TextSize are in points.
	PrintWidth, TextSize float64
	Background           *color.NRGBA
	Title                string
	AxisNames            [3]*string
	NoAxes               bool
	Bare                 bool
	Lights               []scene.Light
	Ambient              *float64
}

// Or fills what l leaves unset from other.
func (l Look) Or(other Look) Look {
	l.Size = cmp.Or(l.Size, other.Size)
	l.Resolution = cmp.Or(l.Resolution, other.Resolution)
	l.PrintWidth = cmp.Or(l.PrintWidth, other.PrintWidth)
	l.TextSize = cmp.Or(l.TextSize, other.TextSize)
	l.Background = cmp.Or(l.Background, other.Background)
	l.Title = cmp.Or(l.Title, other.Title)
	for i, name := range other.AxisNames {
		l.AxisNames[i] = cmp.Or(l.AxisNames[i], name)
	}
	l.NoAxes = l.NoAxes || other.NoAxes
	l.Bare = l.Bare || other.Bare
	if l.Lights == nil {
		l.Lights = other.Lights
	}
	l.Ambient = cmp.Or(l.Ambient, other.Ambient)
	return l
}

// Paper returns the background, which is white unless it has been set.
func (l Look) Paper() color.NRGBA { return *cmp.Or(l.Background, &white) }

func (l Look) lighting() scene.Lighting {
	if l.Lights == nil && l.Ambient == nil {
		return scene.Lighting{}
	}
	lighting := scene.Lighting{Ambient: *cmp.Or(l.Ambient, new(0.3)), Lights: slices.Clone(l.Lights)}
	if l.Lights == nil {
		lighting.Lights = []scene.Light{{Direction: geom.V(-0.4, 0.5, 0.75), FromCamera: true}}
	}
	for i := range lighting.Lights {
		lighting.Lights[i].Strength = (1 - lighting.Ambient) / math.Sqrt(float64(len(lighting.Lights)))
	}
	return lighting
}
