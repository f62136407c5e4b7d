package lib3d

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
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

// Trajectory draws the path of a point that the newest vector field carries: it takes x, y and z, or on a flat field
// x and y, and then the time, which may be negative. Ranges that are not set grow to hold the path.
//
//	lib3d.Field("10(y - x)", "x(28 - z) - y", "x*y - 8z/3").Trajectory(1, 1, 1, 50)
func (f *Figure) Trajectory(startAndTime ...float64) *Figure {
	call, last := phrase.Call("Trajectory", startAndTime...), len(startAndTime)-1
	if last != 2 && last != 3 || !scale.Finite(startAndTime...) {
		return f.failf("%s: give the starting point's x, y and z, or on a flat field x and y, and then the time, all finite", call)
	}
	from, _ := vectorOf("Trajectory", startAndTime[:last])
	return f.onNewest(isField, "Trajectory"+needsField, func(l *recipe.Layer) (recipe.Part, error) {
		flat := l.Recipe.Hints.Flat
		if flat {
			from.Z = 0
		}
		l.Restyle(0, recipe.FadeArrows)
		path := recipe.Trajectory(call, from, startAndTime[last])
		path.Style.Oriented = flat
		if !flat && last == 2 {
			return path, fmt.Errorf("%s: in space, give the starting point's x, y and z, and then the time", call)
		}
		return path, nil
	})
}

const needsField = " needs a vector field, from Field, Field2D or SlopeField"

func isField(r *recipe.Recipe) bool {
	return r.Subject == recipe.OfField || r.Subject == recipe.OfFlatField
}

// onField draws a part on the newest vector field.
func (f *Figure) onField(method string, part func(*recipe.Layer) recipe.Part) *Figure {
	return f.onNewest(isField, method+needsField, func(l *recipe.Layer) (recipe.Part, error) { return part(l), nil })
}
