package lib3d

import (
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

const maxBins = 100_000

// Line2D joins the points (xs[i], ys[i]) in order. It breaks at any that is not finite. However many there are, every spike shows.
func Line2D(xs, ys []float64) *Figure {
	return figureOf(fromFlatColumns("Line2D", flatLines(nil), xs, ys))
}

func flatLines(starts []int) pointsRecipe {
	return func(points []geom.Vector) (*recipe.Recipe, error) { return recipe.FlatLines(points, starts) }
}

// Points2D draws a marker at each (xs[i], ys[i]). Those that are not finite are left out, with a note.
func Points2D(xs, ys []float64) *Figure {
	return figureOf(fromFlatColumns("Points2D", recipe.FlatPoints, xs, ys))
}

func fromFlatColumns(method string, plot pointsRecipe, xs, ys []float64) (*recipe.Recipe, error) {
	points, err := recipe.ZipFlat(xs, ys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", method, err)
	}
	return plot(points)
}

// Bars2D draws a bar for each value, over its label. NaN leaves a gap. The bars of added figures stand beside those with the same label.
func Bars2D(labels []string, values []float64) *Figure {
	r, err := recipe.FlatBars(labels, values)
	if err != nil {
		return failed(fmt.Errorf("Bars2D: %w", err))
	}
	return newFigure(r).checkText("Bars2D", labels...)
}

// Histogram counts samples in bins of a round width that suits them, or as many as Bins says. A sample on an edge counts
// in the bin to its right. With LogX the bins are equally wide on that axis.
func Histogram(samples []float64) *Figure {
	r, err := recipe.Histogram(samples)
	if err != nil {
		return failed(fmt.Errorf("Histogram: %w", err))
	}
	return newFigure(r)
}

// Bins divides the newest histogram into n equal bins, up to 100,000: from its least sample to its greatest, or over X.
func (f *Figure) Bins(n int) *Figure {
	if n < 1 || n > maxBins {
		return f.failf("Bins(%d): the number of bins runs from 1 to %d", n, maxBins)
	}
	return f.editData(recipe.ReadsBins, "Bins needs a Histogram", func(l *recipe.Layer) error {
		l.Bins = n
		return nil
	})
}

// Density scales the newest histogram to an area of 1, so that a probability density can be drawn over it.
func (f *Figure) Density() *Figure {
	return f.editData(recipe.ReadsBins, "Density needs a Histogram", func(l *recipe.Layer) error {
		l.Density = true
		return nil
	})
}

// ErrorBars draws a bar that reaches errors[i] above and below each of the newest plot's points, or of its flat bars. NaN gives none.
func (f *Figure) ErrorBars(errors []float64) *Figure { return f.errorBars("ErrorBars", false, errors) }

// ErrorBarsX is ErrorBars to the left and right.
func (f *Figure) ErrorBarsX(errors []float64) *Figure { return f.errorBars("ErrorBarsX", true, errors) }

func (f *Figure) errorBars(method string, alongX bool, errors []float64) *Figure {
	errors = slices.Clone(errors)
	return f.editData(recipe.ReadsValues, method+" needs points, a line through data, or Bars2D", func(l *recipe.Layer) error {
		return l.SetErrors(method, alongX, errors)
	})
}
