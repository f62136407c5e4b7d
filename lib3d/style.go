package lib3d

import (
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// restyle changes the style of the newest part.
func (f *Figure) restyle(change func(*drawing.Style)) *Figure {
	return f.restylePart(func(recipe.Part) bool { return true }, change)
}

// restyleSurface is restyle for what means nothing to a mark or a path, and goes to the plot they are on.
func (f *Figure) restyleSurface(change func(*drawing.Style)) *Figure {
	return f.restylePart(func(p recipe.Part) bool { return !p.Thin }, change)
}

// restylePlot changes the style of the newest plot, whatever has been drawn on it since.
func (f *Figure) restylePlot(change func(*drawing.Style)) *Figure {
	return f.editLayer(func(l *recipe.Layer) { l.Restyle(0, change) })
}

func (f *Figure) restylePart(suits func(recipe.Part) bool, change func(*drawing.Style)) *Figure {
	return f.editNewest(func(l *recipe.Layer, part int) {
		if !suits(l.Part(part)) {
			part = 0
		}
		l.Restyle(part, change)
	})
}

// Opacity makes the newest layer translucent: 0 is invisible and 1 opaque.
func (f *Figure) Opacity(opacity float64) *Figure {
	if !(opacity >= 0 && opacity <= 1) {
		return f.failf("Opacity(%g): opacity runs from 0 to 1", opacity)
	}
	return f.restyle(func(s *drawing.Style) { s.Transparency, s.OpacitySet = 1-opacity, true })
}

// Unlit drops the newest surface's shading, so that it shows its exact colours.
func (f *Figure) Unlit() *Figure { return f.restyleSurface(func(s *drawing.Style) { s.Unlit = true }) }

// Shine sets the strength of the newest surface's highlights, from 0, matt, to 1.
func (f *Figure) Shine(strength float64) *Figure {
	if !(strength >= 0 && strength <= 1) {
		return f.failf("Shine(%g): the strength runs from 0 to 1", strength)
	}
	return f.restyleSurface(func(s *drawing.Style) { s.Shine = &strength })
}

// Wireframe draws the newest surface as lines that hide nothing.
// They follow the grid of Samples if that has at most 101 lines each way; MeshLines sets their number.
func (f *Figure) Wireframe() *Figure {
	return f.restyleSurface(func(s *drawing.Style) { s.Rendering = drawing.Wireframe })
}

// HiddenLine draws the newest surface as Wireframe does, without the lines that the surface itself hides.
func (f *Figure) HiddenLine() *Figure {
	return f.restyleSurface(func(s *drawing.Style) { s.Rendering = drawing.HiddenLine })
}

// DashHidden draws the hidden parts of the newest layer's lines dashed.
// A surface with no lines on it becomes a HiddenLine drawing.
func (f *Figure) DashHidden() *Figure {
	return f.restyle(func(s *drawing.Style) { s.DashHidden = true })
}

// MeshLines rules the newest surface into so many cells along each of its two variables, up to 1000.
func (f *Figure) MeshLines(first, second int) *Figure {
	if min(first, second) < 1 || max(first, second) > 1000 {
		return f.failf("MeshLines(%d, %d): each count runs from 1 to 1000", first, second)
	}
	return f.restyleSurface(func(s *drawing.Style) { s.MeshLines = [2]int{first, second} })
}

// LineWidth sets the width of the newest layer's lines, in pixels, up to 100.
func (f *Figure) LineWidth(pixels float64) *Figure {
	if !(pixels > 0 && pixels <= 100) {
		return f.failf("LineWidth(%g): the width must be above 0 and at most 100 pixels", pixels)
	}
	return f.restyle(func(s *drawing.Style) { s.LineWidth = pixels })
}

// Dashed draws the newest layer's curves dashed.
func (f *Figure) Dashed() *Figure {
	return f.restyle(func(s *drawing.Style) { s.Dashed, s.Dotted = true, false })
}

// Dotted draws the newest layer's curves dotted.
func (f *Figure) Dotted() *Figure {
	return f.restyle(func(s *drawing.Style) { s.Dashed, s.Dotted = false, true })
}

// markerNames are in the order of the scene's symbols.
var markerNames = []string{"circle", "square", "triangle", "diamond", "down-triangle", "plus", "cross", "star"}

// Marker sets the shape of the newest layer's points, and puts one on each point of a line through data.
// The shapes are circle, square, triangle, diamond, down-triangle, plus, cross and star. "open circle" and the like are hollow.
func (f *Figure) Marker(shape string) *Figure {
	name, hollow := strings.CutPrefix(strings.ToLower(shape), "open ")
	i := slices.Index(markerNames, name)
	if i < 0 {
		return f.failf("Marker(%q): the shapes are %s; \"open \" before one makes it hollow", shape, strings.Join(markerNames, ", "))
	}
	return f.restyle(func(s *drawing.Style) { s.Marker = &drawing.Marker{Symbol: scene.Symbol(i), Hollow: hollow} })
}

// MarkerSize sets the diameter of the newest layer's points, in pixels, up to 200.
func (f *Figure) MarkerSize(pixels float64) *Figure {
	if !(pixels > 0 && pixels <= 200) {
		return f.failf("MarkerSize(%g): the size must be above 0 and at most 200 pixels", pixels)
	}
	return f.restyle(func(s *drawing.Style) { s.MarkerSize = pixels })
}

// Legend names the newest layer in a legend under the plot.
func (f *Figure) Legend(name string) *Figure {
	return f.checkText("Legend", name).restyle(func(s *drawing.Style) { s.Legend = name })
}
