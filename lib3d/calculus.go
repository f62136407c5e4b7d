package lib3d

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// The default colours of what is drawn on a graph stand out from the default colour map.
var (
	red     = color.NRGBA{0xe0, 0x2d, 0x2d, 255}
	orange  = color.NRGBA{0xf5, 0x9a, 0x3c, 255}
	magenta = color.NRGBA{0xd9, 0x33, 0x84, 255}
)

// onGraph adds a part to the newest graph of a function, and samples that layer again.
// Where there is none, a part that needs no derivative goes on top of the first layer's surface.
func (f *Figure) onGraph(method string, p part) *Figure {
	if p.function.err != nil {
		return f.fail(p.function.err)
	}
	return f.edit(func(g *Figure) error {
		if len(g.layers) == 0 {
			return errEmpty
		}
		i := len(g.layers) - 1
		for i > 0 && !g.layers[i].recipe.graph {
			i--
		}
		if p.smooth && !g.layers[i].recipe.graph {
			return fmt.Errorf("%s needs the graph of a function, from Plot or PlotFunc", method)
		}
		p.above = true
		g.addPart(i, p)
		g.layers[i].resample()
		return nil
	})
}

func (f *Figure) addPart(layer int, p part) {
	l := &f.layers[layer]
	f.newest = partIndex{layer, len(l.parts)}
	l.parts = append(slices.Clip(l.parts), p)
}

// Path lifts a path in the xy plane onto the newest graph. Its straight steps follow the surface, and it breaks at
// a point that is not finite. A path that stays at one point is a dot.
// In a figure with no graph, it lies on top of the first layer, such as a Grid; so do Constraint, Mark and Riemann.
func (f *Figure) Path(xs, ys []float64) *Figure {
	path, err := zipPoints(xs, ys, make([]float64, len(xs)))
	switch {
	case len(xs) != len(ys):
		return f.failf("Path: got %d xs and %d ys, but a path needs as many of each", len(xs), len(ys))
	case err != nil:
		return f.fail(errors.New("Path: no point has a finite x and y"))
	case !slices.ContainsFunc(path, func(p geom.Vector) bool { return p != path[0] }):
		return f.Mark(xs[0], ys[0], "")
	}
	return f.onGraph("Path", part{style: style{color: &red}, thin: true, draw: func(j *job, plot *drawing) (*drawing, error) {
		return j.liftPath(plot, path)
	}})
}

func (j *job) liftPath(plot *drawing, path []geom.Vector) (*drawing, error) {
	// Cutting first finds the part that shows of a step that flies far off, as a diverging descent's does.
	domain := limitsBox([3]span{spanOf(rangeOf(j.x.domain())), spanOf(rangeOf(j.y.domain()))})
	d, err := j.lift(plot, mappedSlice(sample.ClipLine(sample.Line{Points: path}, domain), func(l sample.Line) []geom.Point {
		return mappedSlice(l.Points, func(p geom.Vector) geom.Point { return geom.P(p.X, p.Y) })
	})...)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(path, func(p geom.Vector) bool { return p.Finite() && !loosened(domain).Contains(p) }) {
		d.notes = append(d.notes, "the path is cut where it leaves the graph's domain (X and Y set it)")
	}
	if gaps := countNotFinite(path); gaps > 0 {
		d.notes = append(d.notes, fmt.Sprintf("broke the path at %s whose x or y is not finite", counted(gaps, "point")))
	}
	return d, nil
}

// Constraint draws the curve on the newest graph where an equation in x and y holds, such as "x^2 + y^2 = 1".
func (f *Figure) Constraint(equation string) *Figure {
	return f.constrain(formulas(numeric.Equation, []string{"x", "y"}, equation))
}

// ConstraintFunc draws the curve on the newest graph where g(x, y) = 0.
func (f *Figure) ConstraintFunc(g func(x, y float64) float64) *Figure {
	return f.constrain(goFunction(g, "x", "y"))
}

func (f *Figure) constrain(g function) *Figure {
	return f.onGraph("Constraint", part{style: style{color: &red}, thin: true, function: g, draw: func(j *job, plot *drawing) (*drawing, error) {
		paths, err := sample.Zeros(j.ctx, j.other, rangeOf(j.x.domain()), rangeOf(j.y.domain()))
		if err != nil {
			return nil, err
		}
		d, err := j.lift(plot, paths...)
		if err == nil && len(d.curves) == 0 {
			d.notes = []string{fmt.Sprintf("the constraint %s has no curve on the part of the graph that is shown", g)}
		}
		return d, err
	}})
}

func (j *job) lift(plot *drawing, paths ...[]geom.Point) (*drawing, error) {
	o := j.graphOptions()
	o.Limits[2] = rangeOf(plot.extent[2].or(0, 0))
	d := new(drawing)
	for _, path := range paths {
		pieces, err := sample.Lift(j.ctx, j.function, o, path)
		if err != nil {
			return nil, err
		}
		for _, points := range pieces {
			d.curves = append(d.curves, curve{points: points, width: 2.8})
		}
	}
	return d, nil
}

func (j *job) inDomain(p geom.Point) bool {
	x0, x1 := j.x.domain()
	y0, y1 := j.y.domain()
	return geom.Rect{Min: geom.P(x0, y0), Max: geom.P(x1, y1)}.Contains(p)
}

// Mark puts a dot on the newest graph above (x, y), with a label unless that is empty.
func (f *Figure) Mark(x, y float64, text string) *Figure {
	return f.onGraph("Mark", part{style: style{color: &red}, thin: true, draw: func(j *job, plot *drawing) (*drawing, error) {
		at, err := j.pointAbove("Mark", x, y)
		if floor := plot.bounds().Min.Z; j.logZ && !j.z.set && at.Z >= 0 && at.Z < floor {
			at.Z = floor // a zero, such as a minimum, lies below any log axis
		}
		d := &drawing{dots: []dots{{points: []geom.Vector{at}}}}
		if text != "" {
			d.labels = []label{{at: at, text: text}}
		}
		return d, err
	}})
}

// pointAbove returns the point of the graph above (x, y).
func (j *job) pointAbove(method string, x, y float64) (geom.Vector, error) {
	if !finite(x, y) {
		return geom.Vector{}, fmt.Errorf("%s(%g, %g): the point must be finite", method, x, y)
	}
	evaluator := j.function.Evaluator()
	p := geom.V(x, y, evaluator.At(x, y, 0))
	if evaluator.Err() == nil && !p.Finite() {
		return p, fmt.Errorf("%s(%g, %g): the function is undefined there", method, x, y)
	}
	return p, evaluator.Err()
}

// keeper returns a test of whether the graph is drawn at a point, and a report of any panic in it.
func (j *job) keeper() (keeps func(geom.Vector) bool, err func() error) {
	if j.where == nil {
		return geom.Vector.Finite, func() error { return nil }
	}
	evaluator := j.where.Evaluator()
	return func(p geom.Vector) bool { return p.Finite() && math.Abs(evaluator.At(p.X, p.Y, p.Z)) > 0 }, evaluator.Err
}

// cellMiddles visits the points of the graph above the middles of nx by ny cells, where it is drawn.
// It returns the number of cells in which the function is undefined, though Where would keep them.
func (j *job) cellMiddles(nx, ny int, visit func(p geom.Vector, cell geom.Point)) (undefined int, err error) {
	x0, x1 := j.x.domain()
	y0, y1 := j.y.domain()
	cell := geom.P((x1-x0)/float64(nx), (y1-y0)/float64(ny))
	evaluator := j.function.Evaluator()
	keeps, keepErr := j.keeper()
	for row := 0; row < ny && j.ctx.Err() == nil; row++ {
		for column := range nx {
			p := geom.V(x0+(float64(column)+0.5)*cell.X, y0+(float64(row)+0.5)*cell.Y, 0)
			if j.where != nil && j.where.Inputs() == 2 && !keeps(p) {
				continue
			}
			if p.Z = evaluator.At(p.X, p.Y, 0); !p.Finite() {
				undefined++
			} else if keeps(p) {
				visit(p, cell)
			}
		}
	}
	if err := evaluator.Err(); err != nil {
		return 0, err
	}
	return undefined, keepErr()
}
