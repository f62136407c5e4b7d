package lib3d

import (
	"cmp"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/compose"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

const (
	maxSide   = 16384
	maxPixels = 100_000_000
)

// Size sets the picture's width and height in pixels: up to 16384 each, and 100 million in all.
// Text and lines grow with the picture.
func (f *Figure) Size(width, height int) *Figure {
	if min(width, height) < 1 {
		return f.failf("Size(%d, %d): the width and height must be at least 1 pixel", width, height)
	}
	g := f.clone()
	g.look.Size = [2]int{width, height}
	return g.checkPixels("Size")
}

// Resolution multiplies the pixels each way, up to 8 times, and keeps the size on the page. 2 suits a dense screen.
func (f *Figure) Resolution(factor float64) *Figure {
	if !(factor >= 1 && factor <= 8) {
		return f.failf("Resolution(%g): the factor runs from 1 to 8", factor)
	}
	g := f.clone()
	g.look.Resolution = factor
	return g.checkPixels("Resolution")
}

func (f *Figure) checkPixels(method string) *Figure {
	w, h := f.DisplaySize()
	factor := cmp.Or(f.look.Resolution, 1)
	width, height := float64(w)*factor, float64(h)*factor
	if max(width, height) > maxSide || width*height > maxPixels {
		return f.failf("%s: a picture of %.0f × %.0f pixels is past the limit of %d a side and %d million in all",
			method, width, height, maxSide, maxPixels/1_000_000)
	}
	return f
}

// DisplaySize returns the size at which the picture is meant to be shown. Resolution multiplies it to give the image's.
func (f *Figure) DisplaySize() (width, height int) {
	switch {
	case f != nil && f.look.Size != [2]int{}:
		return f.look.Size[0], f.look.Size[1]
	case f != nil && f.panels != nil:
		return f.gallerySize()
	}
	return compose.DefaultWidth, compose.DefaultHeight
}

// Background sets the colour behind the plot, which may be "transparent". On a dark one, axes and text turn light.
func (f *Figure) Background(name string) *Figure {
	c, err := colormap.Parse(name)
	if err != nil {
		return f.fail(err)
	}
	g := f.clone()
	g.look.Background = &c
	if g.panels != nil {
		g.panels = list.Map(g.panels, func(panel *Figure) *Figure { return panel.Background(name) })
	}
	return g
}

// Title heads the figure. Like all text, it may hold TeX, such as x^2, \theta or $\frac{\partial f}{\partial x}$.
// Between dollar signs, an unknown command is a mistake.
func (f *Figure) Title(text string) *Figure {
	g := f.checkText("Title", text).clone()
	g.look.Title = text
	return g
}

// checkText returns f, with a mistake if a formula in the text that a method was given has one.
func (f *Figure) checkText(method string, texts ...string) *Figure {
	for _, markup := range texts {
		if err := text.Check(markup); err != nil {
			return f.failf("%s: %w", method, err)
		}
	}
	return f
}

// XLabel names the x axis. An empty name leaves it unnamed.
func (f *Figure) XLabel(text string) *Figure { return f.nameAxis(0, text) }

// YLabel names the y axis. An empty name leaves it unnamed.
func (f *Figure) YLabel(text string) *Figure { return f.nameAxis(1, text) }

// ZLabel names the z axis, and the colour bar of heights.
func (f *Figure) ZLabel(text string) *Figure { return f.nameAxis(2, text) }

func (f *Figure) nameAxis(axis int, text string) *Figure {
	return f.checkText("XYZ"[axis:axis+1]+"Label", text).adjust(func(g *Figure) { g.look.AxisNames[axis] = &text })
}

// Bare drops the axes and all text, with the colour bar and the legend.
func (f *Figure) Bare() *Figure {
	g := f.adjust(func(g *Figure) { g.look.Bare = true })
	g.look.Bare = true
	return g
}

// NoAxes drops the axes, and keeps the title, the colour bar, the legend and the labels of marks.
func (f *Figure) NoAxes() *Figure { return f.adjust(func(g *Figure) { g.look.NoAxes = true }) }

// Light adds a distant light, fixed in the scene at an azimuth and elevation as View counts them.
// The first replaces the default light, which follows the camera.
func (f *Figure) Light(azimuth, elevation float64) *Figure {
	return f.ColoredLight(azimuth, elevation, "white")
}

// ColoredLight adds a distant light of a colour such as "orange", at an azimuth and elevation as View counts them.
// The first replaces the default light.
func (f *Figure) ColoredLight(azimuth, elevation float64, colorName string) *Figure {
	c, err := colormap.Parse(colorName)
	if err != nil {
		return f.fail(err)
	}
	if !scale.Finite(azimuth, elevation) {
		return f.failf("Light(%g, %g): the angles must be finite numbers", azimuth, elevation)
	}
	light := scene.Light{Direction: geom.Direction(azimuth, elevation), Color: c}
	return f.adjust(func(g *Figure) { g.look.Lights = append(slices.Clip(g.look.Lights), light) })
}

// Ambient sets the share of its colour, from 0 to 1, that a surface shows where no light falls.
func (f *Figure) Ambient(share float64) *Figure {
	if !(share >= 0 && share <= 1) {
		return f.failf("Ambient(%g): the share runs from 0 to 1", share)
	}
	return f.adjust(func(g *Figure) { g.look.Ambient = &share })
}
