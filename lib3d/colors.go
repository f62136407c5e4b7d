package lib3d

import (
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/stage"
)

// Color paints the newest layer in one colour: a CSS name such as "tomato", a letter such as "r" or "k",
// "rgb(255, 99, 71)", "#rgb", "#rrggbb" or "#rrggbbaa".
func (f *Figure) Color(name string) *Figure {
	c, err := colormap.Parse(name)
	if err != nil {
		return f.fail(err)
	}
	return f.restyle(func(s *drawing.Style) { s.Color, s.Colormap, s.Texture = &c, nil, nil })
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
		stop, err := colormap.Parse(name)
		if err != nil {
			return f.fail(err)
		}
		stops[i] = stop
	}
	return f.useColormap(colormap.Through(stops...))
}

func (f *Figure) useColormap(m *colormap.Map) *Figure {
	return f.restylePlot(func(s *drawing.Style) { s.Color, s.Colormap, s.Texture = nil, m, nil })
}

// ColorRange sets the values at the ends of the newest plot's colour map. Values beyond get the end colours.
func (f *Figure) ColorRange(lo, hi float64) *Figure {
	if err := checkRange("ColorRange", lo, hi); err != nil {
		return f.fail(err)
	}
	return f.restylePlot(func(s *drawing.Style) { s.ColorRange = scale.Between(lo, hi) })
}

// ColorBy colours the newest plot by a formula in x, y and z and its parameters, such as a curve's t, through its colour map.
// It is grey where that is undefined. The name curvature stands for that of a curve, or for Gauss's on a surface.
//
//	lib3d.Plot("x*y").ColorBy("curvature")
func (f *Figure) ColorBy(formula string) *Figure {
	return f.colorBy(func(l *recipe.Layer) recipe.Function { return l.Coloring(formula) })
}

// ColorByFunc colours the newest plot by a Go function of the point, through its colour map. NaN is grey.
func (f *Figure) ColorByFunc(value func(x, y, z float64) float64) *Figure {
	return f.colorBy(func(*recipe.Layer) recipe.Function { return recipe.GoFunction(value, recipe.SpaceVariables...) })
}

func (f *Figure) colorBy(value func(*recipe.Layer) recipe.Function) *Figure {
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		l := g.layers[g.newest.layer]
		fn := value(l)
		l.ColorBy(fn)
		return fn.Err
	})
}

// ColorValues colours the newest Points or Line through its colour map, by one value for each point.
func (f *Figure) ColorValues(values []float64) *Figure {
	values = slices.Clone(values)
	const needs = "ColorValues needs Points or a Line; ColorBy colours other plots"
	return f.editData(recipe.ReadsValues, needs, func(l *recipe.Layer) error { return l.ColorValues(values) })
}

// Colorbar adds a key to each of the figure's colour maps.
func (f *Figure) Colorbar() *Figure { return f.editSpace(func(s *stage.Space) { s.Keyed = true }) }
