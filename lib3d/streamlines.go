package lib3d

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

const maxStreamlines = 1000

// Streamlines adds up to count curves, spread through the box, that follow the newest vector field. The limit is 1000.
func (f *Figure) Streamlines(count int) *Figure {
	if count < 1 || count > maxStreamlines {
		return f.failf("Streamlines(%d): the count must be from 1 to %d", count, maxStreamlines)
	}
	return f.onField("Streamlines", recipe.Streamlines(count))
}

// StreamlineThrough adds the curve through a point that follows the newest vector field.
func (f *Figure) StreamlineThrough(x, y, z float64) *Figure {
	return f.onField("StreamlineThrough", recipe.StreamlineThrough(geom.V(x, y, z)))
}

// onField draws a part on the newest vector field.
func (f *Figure) onField(method string, p recipe.Part) *Figure {
	return f.onNewest(recipe.OfField, p, method+" needs a vector field, from Field or FieldFunc")
}
