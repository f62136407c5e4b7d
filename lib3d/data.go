package lib3d

import (
	"errors"
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Grid draws the surface whose height at xs[i], ys[j] is z[j][i]. Every height is drawn, however many there are,
// and one that is NaN or infinite leaves a hole. xs and ys must each rise or fall; nil counts from 0.
func Grid(xs, ys []float64, z [][]float64) *Figure { return figureOf(recipe.Grid(xs, ys, z)) }

// Bars draws a bar from 0 to z[j][i] at x = i, y = j, coloured by its height. NaN leaves a gap.
func Bars(z [][]float64) *Figure { return figureOf(recipe.Bars(z)) }

// Points draws a marker at each (xs[i], ys[i], zs[i]). Those that are not finite are left out, with a note.
func Points(xs, ys, zs []float64) *Figure {
	return figureOf(fromColumns("Points", recipe.Points, xs, ys, zs))
}

// Line joins the points (xs[i], ys[i], zs[i]) in order. It breaks at any that is not finite.
func Line(xs, ys, zs []float64) *Figure {
	return figureOf(fromColumns("Line", recipe.Line, xs, ys, zs))
}

// Scattered draws a surface through points in any order, by the Delaunay triangulation of their x and y,
// each scaled to its range. Points at the same x and y are averaged. MaxEdge keeps it from bridging gaps.
func Scattered(xs, ys, zs []float64) *Figure {
	return figureOf(fromColumns("Scattered", recipe.Scattered, xs, ys, zs))
}

// A pointsRecipe makes a plot of points, which it may keep.
type pointsRecipe func([]geom.Vector) (*recipe.Recipe, error)

func fromColumns(method string, plot pointsRecipe, xs, ys, zs []float64) (*recipe.Recipe, error) {
	points, err := recipe.Zip(xs, ys, zs)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", method, err)
	}
	return plot(points)
}

// Arrows draws an arrow from each (xs[i], ys[i], zs[i]) to that point plus (us[i], vs[i], ws[i]), in data units.
func Arrows(xs, ys, zs, us, vs, ws []float64) *Figure {
	return figureOf(recipe.Arrows(xs, ys, zs, us, vs, ws))
}

// Text writes a label centred on a point.
//
//	fig.Add(lib3d.Text(0, 0, 1, `\theta = 0`))
func Text(x, y, z float64, text string) *Figure {
	if !scale.Finite(x, y, z) {
		return failed(fmt.Errorf("Text(%g, %g, %g, …): the point must be finite", x, y, z))
	}
	return newFigure(recipe.Text(geom.V(x, y, z), text))
}

// MaxEdge drops the triangles of the newest scattered surface that have an edge longer than length, so that it
// does not bridge notches and gaps in the data. The data's ranges in x and in y each count as 1: try 0.1.
func (f *Figure) MaxEdge(length float64) *Figure {
	return f.editData(recipe.ReadsMaxEdge, "MaxEdge needs a surface through scattered points", func(l *recipe.Layer) error {
		if !(length > 0) {
			return fmt.Errorf("MaxEdge(%g): the length must be positive", length)
		}
		l.MaxEdge = length
		return nil
	})
}

// editData changes the newest layer that reads a setting.
func (f *Figure) editData(setting recipe.Inputs, needs string, change func(*recipe.Layer) error) *Figure {
	return f.edit(func(g *Figure) error {
		l := g.newestReading(setting)
		if l == nil {
			return errors.New(needs)
		}
		l.Resample()
		return change(l)
	})
}
