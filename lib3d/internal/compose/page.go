package compose

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"example.com/lib3d-kernel/lib3d/internal/axes"
)

const (
	// legibleText is the least size of text on a page of a set width, in points, unless one is asked for.
	legibleText = 8
	// mostText is the greatest size of text, as a share of the picture's shorter side.
	mostText = 0.25
)

// sizeText works out in pixels the size of text that a look gives in points.
func (p *Picture) sizeText(look Look) error {
	perPixel := p.Scene.PointsPerPixel()
	most := mostText * float64(min(p.Scene.Width, p.Scene.Height))
	p.textSize = look.TextSize / perPixel
	if p.textSize > most {
		return fmt.Errorf("TextSize(%g): this picture has room for text of at most %.3g points", look.TextSize, most*perPixel)
	}
	if look.PrintWidth > 0 {
		p.leastTextSize = min(legibleText/perPixel, most)
	}
	return nil
}

// PrintedHeading returns the room, in pixels, for the title of a gallery that is so many wide and has a width on paper.
// Text is large there, and would otherwise squash the panels.
func (l Look) PrintedHeading(width int) int {
	if l.Title == "" || l.Bare || l.PrintWidth == 0 {
		return 0
	}
	const lines = 3 // enough for a fraction
	return int(lines * cmp.Or(l.TextSize, legibleText) * float64(width) / l.PrintWidth)
}

// theme returns the theme of a part of the picture.
func (p *Picture) theme(background color.NRGBA, viewport image.Rectangle) axes.Theme {
	return p.fitToPage(axes.NewTheme(background, sizeOf(viewport)))
}

func (p *Picture) fitToPage(theme axes.Theme) axes.Theme {
	switch {
	case p.textSize > 0:
		return theme.WithTextSize(p.textSize)
	case theme.TextSize() < p.leastTextSize:
		return theme.WithTextSize(p.leastTextSize)
	}
	return theme
}
