package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/text"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var charcoal = color.NRGBA{0x26, 0x2a, 0x33, 255}

// Intersect returns the curves on a plot's surfaces, or the points on its curves, at which a function of the point is zero.
func Intersect(g Function) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		d, err := j.meet(plot, j.other, []float64{0})
		if err == nil && d.Bounds().Empty() {
			d.Notes = []string{fmt.Sprintf("%s does not cross the part of the plot that is shown", g)}
		}
		return d, err
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, Lined: true, placed: true, Function: g, draw: draw}
}

// Traces returns the curves, or on a curve the points, at which one coordinate of a plot has some values.
func Traces(axis int, values []float64) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		d, err := j.meet(plot, numeric.Combine(SpaceVariables, nil, SpaceVariables[axis]), values)
		if err != nil {
			return nil, err
		}
		bounds := scale.LimitsOf(scale.Loosened(plot.Bounds()))[axis]
		for _, at := range values {
			if (at < bounds.Lo || at > bounds.Hi) && d.Notes == nil {
				d.Notes = []string{fmt.Sprintf("the plot does not reach %s = %g, so that has no trace", SpaceVariables[axis], at)}
			}
		}
		for i := range d.Curves {
			d.Curves[i].Width = 2
		}
		return d, nil
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, Lined: true, placed: true, draw: draw}
}

// meet returns where a function of the point has some values on a plot.
func (j *job) meet(plot *drawing.Drawing, g *numeric.Func, levels []float64) (*drawing.Drawing, error) {
	meshes := plot.Meshes()
	switch {
	case j.recipe.Subject == OfFlatField:
		meshes = j.sheetOver(plot, 0)
	case len(meshes) == 0 && len(plot.Curves) == 0:
		return nil, errors.New("an intersection or a trace needs a surface or a curve to lie on")
	case len(meshes) == 0:
		points, err := sample.CrossingsOn(list.Map(plot.Curves, func(c drawing.Curve) []geom.Vector { return c.Points }), g, levels)
		return &drawing.Drawing{Dots: []drawing.Dots{{Points: points}}}, err
	}
	curves, err := sample.LevelsOn(j.ctx, meshes, g, levels)
	runs := slices.Concat(curves...)
	if len(runs) > 0 && !plot.Flat && plot.InsideOut() {
		for _, run := range runs {
			slices.Reverse(run)
		}
	}
	return &drawing.Drawing{Curves: curvesOf(runs, boldWidth)}, err
}

// sheetOver returns the rectangle that a flat plot spans, with a margin where its axes are free.
func (j *job) sheetOver(plot *drawing.Drawing, margin float64) []*mesh.Mesh {
	bounds := plot.Bounds()
	room := margin * max(bounds.Size().X, bounds.Size().Y)
	var spans [2]scale.Span
	for axis := range spans {
		own := scale.LimitsOf(bounds)[axis]
		spans[axis] = cmp.Or(j.limits()[axis], plot.Extent[axis], scale.Between(own.Lo-room, own.Hi+room))
	}
	x, y := spans[0], spans[1]
	return []*mesh.Mesh{sheet(96, func(u, v float64) geom.Vector { return geom.V(x.Lo+u*(x.Hi-x.Lo), y.Lo+v*(y.Hi-y.Lo), 0) }).Mesh}
}

// contoursOf returns the level curves of a function of the point, at about so many round values:
// on a plot's surfaces, or across a flat plot that has none.
func contoursOf(f Function, count int) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		meshes := plot.Meshes()
		switch {
		case len(meshes) == 0 && plot.Flat && !plot.Bounds().Empty():
			meshes = j.sheetOver(plot, 0.25)
		case len(meshes) == 0:
			return nil, errors.New("ContoursOf needs a surface or a flat plot; ColorBy shows a function along a curve in space")
		}
		levels, err := j.roundLevels(meshes, count)
		if err != nil {
			return nil, err
		}
		curves, err := sample.LevelsOn(j.ctx, meshes, j.other, levels)
		d := new(drawing.Drawing)
		for k, runs := range curves {
			points := drawing.AppendPolylines(nil, runs)
			d.Curves = append(d.Curves, drawing.Curve{Points: points, Values: slices.Repeat(levels[k:k+1], len(points)), Width: 1.3})
		}
		if plot.Flat {
			d.Tint, d.ValueName = drawing.ByValue, f.valueName()
		}
		if levels == nil {
			d.Notes = []string{fmt.Sprintf("%s is constant or undefined on the plot, so it has no level curves there", f)}
		}
		return d, err
	}
	return Part{Thin: true, Lined: true, placed: true, Function: f, draw: draw}
}

// ContoursOf returns the part that draws a function's level curves on the plot.
// A surface that has no colours of the user's takes those of the function, which tell the levels apart.
func (l *Layer) ContoursOf(f Function, count int) Part {
	p, own := contoursOf(f, count), l.Part(0).Style
	if !l.Recipe.Hints.Flat {
		p.Style.Color = &charcoal
		if own.Color == nil && own.Texture == nil && l.colorBy.Variables == nil && l.Values == nil && l.Matrix == (geom.Matrix{}) {
			l.ColorBy(f)
			light, _ := colormap.Named("coolwarm") // dark lines show on all of it
			l.Restyle(0, func(s *drawing.Style) { s.Colormap = cmp.Or(s.Colormap, light) })
		}
	}
	return p
}

// roundLevels returns round values within those that the part's function has on some meshes, leaving out those near a pole.
func (j *job) roundLevels(meshes []*mesh.Mesh, count int) ([]float64, error) {
	var surfaces drawing.Drawing
	for _, m := range meshes {
		surfaces.Surfaces = append(surfaces.Surfaces, drawing.Surface{Mesh: m})
	}
	var points []geom.Vector
	for i, cell := range cellsOf(&surfaces).corners {
		points = append(points, cell[i%3], cell[0].Lerp(cell[1], 0.5).Lerp(cell[2], 1.0/3))
	}
	evaluator := j.other.Evaluator()
	values := slices.DeleteFunc(valuesAt(j.ctx, evaluator, points), func(v float64) bool { return !scale.Finite(v) })
	if len(values) == 0 {
		return nil, evaluator.Err()
	}
	slices.Sort(values)
	last := len(values) - 1
	axis := scale.Axis{Lo: values[0], Hi: values[last]}
	if lo, hi := values[last/20], values[last-last/20]; axis.Hi-axis.Lo > 30*(hi-lo) && hi > lo {
		axis.Lo, axis.Hi = lo, hi
	}
	// The corners of triangles lie on the surface, and their middles a little off it.
	corners := slices.DeleteFunc(valuesAt(j.ctx, evaluator, mesh.Merge(meshes...).Positions), func(v float64) bool { return !scale.Finite(v) })
	if len(corners) > 100 && slices.Max(corners)-slices.Min(corners) <= 1e-6*max(-axis.Lo, axis.Hi) || axis.Flat() {
		return nil, evaluator.Err()
	}
	return axis.Levels(count, 0.25), evaluator.Err()
}

// valueName returns the name of a function's values on a colour bar.
func (fn Function) valueName() string {
	if fn.parsed == nil {
		return ""
	}
	return text.Escape(fn.String())
}
