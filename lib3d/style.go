package lib3d

import (
	"errors"
	"image"
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
)

// A style is how one part looks. The zero value leaves everything to the drawing and the figure.
type style struct {
	color        *color.NRGBA
	colormap     *colormap.Map
	colorRange   span
	texture      image.Image
	transparency float64
	unlit        bool
	shine        *float64

	rendering  rendering
	meshLines  [2]int // cells each way; zero for no mesh lines
	rim        bool
	dashHidden bool
	dashed     bool
	onTop      bool // lines show through surfaces
	lineWidth  float64
	markerSize float64

	contours contours
	legend   string
}

// A rendering is a way to show a surface.
type rendering int

const (
	shaded rendering = iota
	wireframe
	hiddenLine
)

var errEmpty = errors.New("the figure is empty: start with a constructor such as lib3d.Plot")

// editLayer changes the newest layer.
func (f *Figure) editLayer(change func(*layer)) *Figure {
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		change(&g.layers[g.newest.layer])
		return nil
	})
}

func (l *layer) restyle(part int, change func(*style)) {
	l.parts = slices.Clone(l.parts)
	change(&l.parts[part].style)
}

// restyle changes the style of the newest part.
func (f *Figure) restyle(change func(*style)) *Figure {
	return f.restylePart(func(part) bool { return true }, change)
}

// restyleSurface is restyle for what means nothing to a mark or a path, and goes to the plot they are on.
func (f *Figure) restyleSurface(change func(*style)) *Figure {
	return f.restylePart(func(p part) bool { return !p.thin }, change)
}

// restylePlot changes the style of the newest plot, whatever has been drawn on it since.
func (f *Figure) restylePlot(change func(*style)) *Figure {
	return f.editLayer(func(l *layer) { l.restyle(0, change) })
}

func (f *Figure) restylePart(suits func(part) bool, change func(*style)) *Figure {
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		l, i := &g.layers[g.newest.layer], g.newest.part
		if !suits(l.parts[i]) {
			i = 0
		}
		l.restyle(i, change)
		return nil
	})
}

// Color paints the newest layer in one colour: a CSS name such as "tomato", a letter such as "r" or "k",
// "rgb(255, 99, 71)", "#rgb", "#rrggbb" or "#rrggbbaa".
func (f *Figure) Color(name string) *Figure {
	c, err := colormap.Parse(name)
	if err != nil {
		return f.fail(err)
	}
	return f.restyle(func(s *style) { s.color, s.colormap, s.texture = &c, nil, nil })
}

// Colormap colours the newest layer by its height, or by ColorBy's values.
//
// The perceptual maps are viridis (the default), plasma, inferno, magma and cividis; other sequential ones are
// turbo, jet, hot, terrain, gray, blues, greens and reds. The diverging maps coolwarm, rdbu, brbg, puor and spectral put
// zero in the middle. The cyclic ones are twilight, phase and hsv. The suffix "_r" reverses a map.
func (f *Figure) Colormap(name string) *Figure {
	m, err := colormap.Named(name)
	if err != nil {
		return f.fail(err)
	}
	return f.useColormap(m)
}

// ColormapOf is Colormap for a map that passes through two or more colours, from low to high.
func (f *Figure) ColormapOf(colors ...string) *Figure {
	if len(colors) < 2 {
		return f.failf("ColormapOf: a map needs at least 2 colours, not %d", len(colors))
	}
	stops := make([]color.NRGBA, len(colors))
	for i, name := range colors {
		var err error
		if stops[i], err = colormap.Parse(name); err != nil {
			return f.fail(err)
		}
	}
	return f.useColormap(colormap.Through(stops...))
}

func (f *Figure) useColormap(m *colormap.Map) *Figure {
	return f.restylePlot(func(s *style) { s.color, s.colormap, s.texture = nil, m, nil })
}

// ColorRange sets the values at the ends of the newest plot's colour map. Values beyond get the end colours.
func (f *Figure) ColorRange(lo, hi float64) *Figure {
	if err := checkRange("ColorRange", lo, hi); err != nil {
		return f.fail(err)
	}
	return f.restylePlot(func(s *style) { s.colorRange = span{lo, hi, true} })
}

// Opacity makes the newest layer translucent: 0 is invisible and 1 opaque.
func (f *Figure) Opacity(opacity float64) *Figure {
	if !(opacity >= 0 && opacity <= 1) {
		return f.failf("Opacity(%g): opacity runs from 0 to 1", opacity)
	}
	return f.restyle(func(s *style) { s.transparency = 1 - opacity })
}

// Unlit drops the newest surface's shading, so that it shows its exact colours.
func (f *Figure) Unlit() *Figure { return f.restyleSurface(func(s *style) { s.unlit = true }) }

// Shine sets the strength of the newest surface's highlights, from 0, matt, to 1.
func (f *Figure) Shine(strength float64) *Figure {
	if !(strength >= 0 && strength <= 1) {
		return f.failf("Shine(%g): the strength runs from 0 to 1", strength)
	}
	return f.restyleSurface(func(s *style) { s.shine = &strength })
}

// Wireframe draws the newest surface as lines that hide nothing.
// They follow the grid of Samples if that has at most 101 lines each way; MeshLines sets their number.
func (f *Figure) Wireframe() *Figure {
	return f.restyleSurface(func(s *style) { s.rendering = wireframe })
}

// HiddenLine draws the newest surface as Wireframe does, without the lines that the surface itself hides.
func (f *Figure) HiddenLine() *Figure {
	return f.restyleSurface(func(s *style) { s.rendering = hiddenLine })
}

// DashHidden draws the hidden parts of the newest layer's lines dashed.
// A surface with no lines on it becomes a HiddenLine drawing.
func (f *Figure) DashHidden() *Figure { return f.restyle(func(s *style) { s.dashHidden = true }) }

// MeshLines rules the newest surface into so many cells along each of its two variables, up to 1000.
func (f *Figure) MeshLines(first, second int) *Figure {
	if min(first, second) < 1 || max(first, second) > 1000 {
		return f.failf("MeshLines(%d, %d): each count runs from 1 to 1000", first, second)
	}
	return f.restyleSurface(func(s *style) { s.meshLines = [2]int{first, second} })
}

// LineWidth sets the width of the newest layer's lines, in pixels, up to 100.
func (f *Figure) LineWidth(pixels float64) *Figure {
	if !(pixels > 0 && pixels <= 100) {
		return f.failf("LineWidth(%g): the width must be above 0 and at most 100 pixels", pixels)
	}
	return f.restyle(func(s *style) { s.lineWidth = pixels })
}

// Dashed draws the newest layer's curves dashed.
func (f *Figure) Dashed() *Figure { return f.restyle(func(s *style) { s.dashed = true }) }

// MarkerSize sets the diameter of the newest layer's points, in pixels, up to 200.
func (f *Figure) MarkerSize(pixels float64) *Figure {
	if !(pixels > 0 && pixels <= 200) {
		return f.failf("MarkerSize(%g): the size must be above 0 and at most 200 pixels", pixels)
	}
	return f.restyle(func(s *style) { s.markerSize = pixels })
}

// Legend names the newest layer in a legend under the plot.
func (f *Figure) Legend(name string) *Figure { return f.restyle(func(s *style) { s.legend = name }) }
