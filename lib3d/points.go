package lib3d

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/heights"
)

// maxScattered is the most points through which Scattered makes a surface.
const maxScattered = 20_000_000

// A source is what a plot of data inherits from the table it came from.
type source struct {
	axisNames [3]string
	notes     []string
}

func (s source) figure(r *recipe) *Figure {
	draw := r.draw
	r.axisNames = s.axisNames
	r.draw = func(j *job) (*drawing, error) {
		d, err := draw(j)
		if err != nil {
			return nil, err
		}
		d = d.copied()
		d.notes = slices.Concat(s.notes, d.notes)
		return d, nil
	}
	return newFigure(r)
}

// Points draws a marker at each (xs[i], ys[i], zs[i]). Those that are not finite are left out, with a note.
func Points(xs, ys, zs []float64) *Figure {
	return plotColumns("Points", xs, ys, zs, pointsOf, source{})
}

// Line joins the points (xs[i], ys[i], zs[i]) in order. It breaks at any that is not finite.
func Line(xs, ys, zs []float64) *Figure { return plotColumns("Line", xs, ys, zs, lineOf, source{}) }

// Scattered draws a surface through points in any order, by the Delaunay triangulation of their x and y,
// each scaled to its range. Points at the same x and y are averaged. MaxEdge keeps it from bridging gaps.
func Scattered(xs, ys, zs []float64) *Figure {
	return plotColumns("Scattered", xs, ys, zs, scatteredOf, source{})
}

// plotColumns hands plot the points, which it may keep, once it has seen that some are finite.
func plotColumns(name string, xs, ys, zs []float64, plot func([]geom.Vector, source) *Figure, from source) *Figure {
	points, err := zipPoints(xs, ys, zs)
	if err != nil {
		return failed(fmt.Errorf("%s: %w", name, err))
	}
	return plot(points, from)
}

func zipPoints(xs, ys, zs []float64) ([]geom.Vector, error) {
	if len(xs) != len(ys) || len(xs) != len(zs) {
		return nil, fmt.Errorf("got %d xs, %d ys and %d zs, but each point needs one of each", len(xs), len(ys), len(zs))
	}
	points := make([]geom.Vector, len(xs))
	for i := range points {
		points[i] = geom.V(xs[i], ys[i], zs[i])
	}
	switch {
	case len(points) == 0:
		return nil, errors.New("there are no points")
	case !slices.ContainsFunc(points, geom.Vector.Finite):
		return nil, fmt.Errorf("none of the %d points has a finite x, y and z", len(points))
	}
	return points, nil
}

func countNotFinite(points []geom.Vector) (n int) {
	for _, p := range points {
		if !p.Finite() {
			n++
		}
	}
	return n
}

// finitePoints returns the points that are finite, and a note if that is not all of them.
func finitePoints(points []geom.Vector, nouns string) (kept []geom.Vector, notes []string) {
	gaps := countNotFinite(points)
	if gaps == 0 {
		return points, nil
	}
	kept = slices.DeleteFunc(slices.Clone(points), func(p geom.Vector) bool { return !p.Finite() })
	return kept, []string{fmt.Sprintf("left out %d of %d %s with a value that is missing or not finite", gaps, len(points), nouns)}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// cloudTint colours a cloud by height once it is so dense that one colour would show only its outline.
func cloudTint(points int) tint {
	if points > 10_000 {
		return tintHeight
	}
	return tintPlain
}

func pointsOf(points []geom.Vector, from source) *Figure {
	return from.figure(&recipe{name: counted(len(points), "point"), reads: readsValues, count: len(points), draw: func(j *job) (*drawing, error) {
		kept, notes := finitePoints(points, "points")
		d := &drawing{dots: []dots{{points: kept}}, tint: cloudTint(len(kept)), notes: notes}
		for i, value := range j.values {
			if d.tint = tintValues; points[i].Finite() {
				d.dots[0].values = append(d.dots[0].values, value)
			}
		}
		return d, nil
	}})
}

func lineOf(points []geom.Vector, from source) *Figure {
	return from.figure(&recipe{name: "line through " + counted(len(points), "point"), reads: readsValues, count: len(points), draw: func(j *job) (*drawing, error) {
		d := &drawing{curves: []curve{{points: points, values: j.values}}}
		var lone dots // a point between two gaps is in no segment, and would go unseen
		for i, p := range points {
			if p.Finite() && (i == 0 || !points[i-1].Finite()) && (i == len(points)-1 || !points[i+1].Finite()) {
				if lone.points = append(lone.points, p); j.values != nil {
					lone.values = append(lone.values, j.values[i])
				}
			}
		}
		if lone.points != nil {
			d.dots = []dots{lone}
		}
		if gaps := countNotFinite(points); gaps > 0 {
			d.notes = []string{fmt.Sprintf("broke the line at %s with a value that is missing or not finite", counted(gaps, "point"))}
		}
		if j.values != nil {
			d.tint = tintValues
		}
		return d, nil
	}})
}

func scatteredOf(points []geom.Vector, from source) *Figure {
	if len(points) > maxScattered {
		return failed(fmt.Errorf("Scattered: %d points are more than the limit of %d million", len(points), maxScattered/1_000_000))
	}
	return from.figure(&recipe{name: "surface through " + counted(len(points), "point"), reads: readsMaxEdge, draw: func(j *job) (*drawing, error) {
		kept, notes := finitePoints(points, "points")
		s, err := heights.Scattered(j.ctx, kept, j.maxEdge)
		if err != nil {
			return nil, err
		}
		d := drawHeights(s.Surface, surface{})
		switch {
		case s.InLine:
			d.notes = []string{"drew points, since their x and y lie on one line and make no surface"}
		case s.Dropped > 0 && j.maxEdge == 0:
			notes = append(notes, fmt.Sprintf("dropped %s at the rim that would stand as false walls (MaxEdge(2) keeps all)", counted(s.Dropped, "sliver")))
		}
		if s.Repeats > 0 {
			notes = append(notes, fmt.Sprintf("averaged %s with others at the same x and y (Points shows each)", counted(s.Repeats, "point")))
		}
		d.notes = append(notes, d.notes...)
		return d, nil
	}})
}

// MaxEdge drops the triangles of the newest scattered surface that have an edge longer than length, so that it
// does not bridge notches and gaps in the data. The data's ranges in x and in y each count as 1: try 0.1.
func (f *Figure) MaxEdge(length float64) *Figure {
	return f.editData(readsMaxEdge, "MaxEdge needs a surface through scattered points", func(l *layer) error {
		if l.maxEdge = length; !(length > 0) {
			return fmt.Errorf("MaxEdge(%g): the length must be positive", length)
		}
		return nil
	})
}

// ColorValues colours the newest Points or Line through its colour map, by one value for each point.
func (f *Figure) ColorValues(values []float64) *Figure {
	values = slices.Clone(values)
	return f.editData(readsValues, "ColorValues needs Points or a Line; ColorBy colours other plots", func(l *layer) error {
		if len(values) != l.recipe.count {
			return fmt.Errorf("ColorValues: got %d values for %d points", len(values), l.recipe.count)
		}
		l.values, l.colorBy = values, function{}
		l.restyle(0, func(s *style) { s.color = nil })
		return nil
	})
}

// editData changes the newest layer that reads a setting.
func (f *Figure) editData(setting inputs, needs string, change func(*layer) error) *Figure {
	return f.edit(func(g *Figure) error {
		l := g.newestReading(setting)
		if l == nil {
			return errors.New(needs)
		}
		l.resample()
		return change(l)
	})
}

// Arrows draws an arrow from each (xs[i], ys[i], zs[i]) to that point plus (us[i], vs[i], ws[i]), in data units.
func Arrows(xs, ys, zs, us, vs, ws []float64) *Figure {
	tails, err := zipPoints(xs, ys, zs)
	if len(us) != len(xs) || len(vs) != len(xs) || len(ws) != len(xs) {
		err = cmp.Or(err, fmt.Errorf("got %d us, %d vs and %d ws for %d points", len(us), len(vs), len(ws), len(xs)))
	}
	if err != nil {
		return failed(fmt.Errorf("Arrows: %w", err))
	}
	d, tips := new(drawing), make([]geom.Vector, len(tails))
	for i, tail := range tails {
		vector := geom.V(us[i], vs[i], ws[i])
		if tips[i] = tail.Add(vector); tips[i].Finite() {
			d.arrows = append(d.arrows, arrow{tail, tips[i], vector.Length()})
		}
	}
	_, d.notes = finitePoints(tips, "arrows")
	return newFigure(&recipe{name: counted(len(tails), "arrow"), draw: ready(d)})
}
