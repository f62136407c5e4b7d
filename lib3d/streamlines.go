package lib3d

import (
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

const maxStreamlines = 1000

// Streamlines adds up to count curves, spread through the box, that follow the newest vector field.
// On a flat field they are evenly spaced, with arrowheads, and its arrows fade. The limit is 1000.
func (f *Figure) Streamlines(count int) *Figure {
	if count < 1 || count > maxStreamlines {
		return f.failf("Streamlines(%d): the count must be from 1 to %d", count, maxStreamlines)
	}
	return f.onField("Streamlines", func(l *recipe.Layer) recipe.Part {
		if !l.Recipe.Hints.Flat {
			return recipe.Streamlines(count)
		}
		l.Restyle(0, recipe.FadeArrows)
		return recipe.FlatStreamlines(count)
	})
}

// StreamlineThrough adds the curve through a point that follows the newest vector field. On a flat field, z is 0.
func (f *Figure) StreamlineThrough(x, y, z float64) *Figure {
	return f.onField("StreamlineThrough", func(l *recipe.Layer) recipe.Part {
		line := recipe.StreamlineThrough(geom.V(x, y, z))
		if l.Recipe.Hints.Flat {
			line = recipe.StreamlineThrough(geom.V(x, y, 0))
			l.Restyle(0, recipe.FadeArrows)
		}
		return line
	})
}

// onField draws a part on the newest vector field.
func (f *Figure) onField(method string, part func(*recipe.Layer) recipe.Part) *Figure {
	return f.edit(func(g *Figure) error {
		for i, l := range slices.Backward(g.layers) {
			if subject := l.Recipe.Subject; subject == recipe.OfField || subject == recipe.OfFlatField {
				g.addPart(i, part(g.layers[i]))
				return nil
			}
		}
		return fmt.Errorf("%s needs a vector field, from Field, Field2D or SlopeField", method)
	})
}
