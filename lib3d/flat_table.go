package lib3d

import (
	"slices"
	"strconv"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/table"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// Line2D joins the rows in order, at the values of two columns, whose names label the axes.
// x may hold numbers, dates, times of day or words.
func (t *Table) Line2D(x, y string) *Figure {
	if err := t.Err(); err != nil {
		return failed(err)
	}
	return t.plotFlat("Line2D", flatLines(t.data.LineStarts()), x, y)
}

// Points2D draws a marker for each row, at the values of two columns, whose names label the axes.
// x may hold numbers, dates, times of day or words.
func (t *Table) Points2D(x, y string) *Figure { return t.plotFlat("Points2D", recipe.FlatPoints, x, y) }

func (t *Table) plotFlat(method string, plot pointsRecipe, x, y string) *Figure {
	var source recipe.Source
	xs, err := t.places(x, &source)
	if err != nil {
		return failed(err)
	}
	ys, err := t.axis(1, y, &source)
	if err != nil {
		return failed(err)
	}
	r, err := fromFlatColumns(method, plot, xs, ys)
	return t.figure(r, err, source)
}

// places is axis for x, where a column of words gives categories.
func (t *Table) places(name string, source *recipe.Source) ([]float64, error) {
	c, err := t.find(name)
	if err != nil || c.Kind != table.Words {
		return t.axis(0, name, source)
	}
	source.AxisNames[0] = labelOf(c)
	indices, names := recipe.Categories(t.data.Strings(c))
	if slices.ContainsFunc(names, func(word string) bool { _, err := strconv.ParseFloat(word, 64); return err == nil }) {
		return t.axis(0, name, source) // numbers with a slip among them, which the mistake names
	}
	source.Categories = list.Map(names, text.Escape)
	return indices, nil
}

// Bars2D draws a bar for each row, labelled by one column and as high as another.
func (t *Table) Bars2D(labels, values string) *Figure {
	var source recipe.Source
	c, err := t.find(labels)
	if err != nil {
		return failed(err)
	}
	source.AxisNames[0] = labelOf(c)
	heights, err := t.axis(1, values, &source)
	if err != nil {
		return failed(err)
	}
	r, err := recipe.FlatBars(list.Map(t.data.Strings(c), text.Escape), heights)
	return t.figure(r, err, source)
}

// Histogram counts the values of a column, whose name labels the axis, as the function Histogram does.
func (t *Table) Histogram(column string) *Figure {
	var source recipe.Source
	samples, err := t.axis(0, column, &source)
	if err != nil {
		return failed(err)
	}
	r, err := recipe.Histogram(samples)
	return t.figure(r, err, source)
}
