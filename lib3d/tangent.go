package lib3d

import (
	"cmp"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// TangentPlane draws the plane that touches the newest graph above (x, y), and the point where it does.
// It is an error if the function has no derivative there.
func (f *Figure) TangentPlane(x, y float64) *Figure {
	look := style{color: &orange, transparency: 0.35, rim: true}
	return f.onGraph("TangentPlane", part{style: look, smooth: true, draw: func(j *job, _ *drawing) (*drawing, error) {
		at, slope, err := j.tangentAt("TangentPlane", x, y)
		if err != nil {
			return nil, err
		}
		cells := 1
		if j.logZ {
			cells = 96 // a plane is curved on a log axis
		}
		x0, x1 := j.x.domain()
		y0, y1 := j.y.domain()
		plane := sheet(cells, func(u, v float64) geom.Vector {
			p := geom.P(x0+u*(x1-x0), y0+v*(y1-y0))
			return geom.V(p.X, p.Y, at.Z+slope.Dot(p.Sub(geom.P(x, y))))
		})
		return &drawing{surfaces: []surface{plane}, dots: []dots{{points: []geom.Vector{at}}}, trimmed: true}, nil
	}})
}

// sheet returns a surface of cells by cells quadrilaterals over the unit square.
func sheet(cells int, point func(u, v float64) geom.Vector) surface {
	m, n := new(mesh.Mesh), int32(cells+1)
	for v := range n * n {
		uv := geom.P(float64(v%n), float64(v/n)).Scale(1 / float64(cells))
		m.Positions = append(m.Positions, point(uv.X, uv.Y))
		m.UVs = append(m.UVs, mesh.UV{U: float32(uv.X), V: float32(uv.Y)})
		if v%n > 0 && v >= n {
			m.Triangles = append(m.Triangles, mesh.Triangle{v - n - 1, v - n, v}, mesh.Triangle{v - n - 1, v, v - 1})
		}
	}
	return surface{mesh: m, bounds: m.Bounds(), lattice: latticeUV, faceted: cells == 1}
}

// Gradient draws an arrow from the newest graph above (x, y) in the direction of steepest ascent.
// It is tangent to the graph, and from above it points along the gradient.
func (f *Figure) Gradient(x, y float64) *Figure {
	return f.onGraph("Gradient", part{style: style{color: &red, onTop: true}, thin: true, smooth: true, draw: func(j *job, plot *drawing) (*drawing, error) {
		at, slope, err := j.tangentAt("Gradient", x, y)
		if err != nil {
			return nil, err
		}
		d := &drawing{dots: []dots{{points: []geom.Vector{at}}}, trimmed: true}
		size := plot.bounds().Size()
		if math.Abs(slope.X)*size.X+math.Abs(slope.Y)*size.Y <= 1e-8*size.Z {
			d.notes = []string{fmt.Sprintf("the gradient at (%g, %g) is zero", x, y)}
			return d, nil
		}
		way := geom.V(slope.X, slope.Y, slope.Dot(slope))
		length := way.Div(geom.V(size.X, size.Y, 1.5*cmp.Or(size.Z, 1))).Length()
		d.arrows = []arrow{{from: at, to: at.Add(way.Scale(0.22 / length))}}
		return d, nil
	}})
}

// Gradients draws the newest graph's gradient as nx by ny arrows on the floor of the box, or on its ContourMap.
// The arrows share one scale, on which the longest fills its cell. There may be 200 each way.
func (f *Figure) Gradients(nx, ny int) *Figure {
	if min(nx, ny) < 1 || max(nx, ny) > 200 {
		return f.failf("Gradients(%d, %d): each count runs from 1 to 200", nx, ny)
	}
	return f.onGraph("Gradients", part{thin: true, smooth: true, draw: func(j *job, plot *drawing) (*drawing, error) {
		d := &drawing{trimmed: true, onFloor: true}
		evaluator, longest, height := j.function.Evaluator(), 0.0, plot.bounds().Max.Z
		_, err := j.cellMiddles(nx, ny, func(p geom.Vector, cell geom.Point) {
			if slope, ok := j.slope(evaluator, p); ok {
				d.arrows = append(d.arrows, arrow{from: geom.V(p.X, p.Y, height), to: geom.V(slope.X, slope.Y, 0), value: p.Z})
				longest = max(longest, math.Hypot(slope.X/cell.X, slope.Y/cell.Y))
			}
		})
		for i, a := range d.arrows {
			half := a.to.Scale(0.48 / cmp.Or(longest, 1))
			d.arrows[i] = arrow{a.from.Sub(half), a.from.Add(half), a.value}
		}
		return d, cmp.Or(err, evaluator.Err())
	}})
}

// tangentAt returns the point of the graph above (x, y), and the gradient there.
func (j *job) tangentAt(method string, x, y float64) (at geom.Vector, slope geom.Point, err error) {
	if at, err = j.pointAbove(method, x, y); err != nil {
		return at, slope, err
	}
	if !j.inDomain(geom.P(x, y)) {
		return at, slope, fmt.Errorf("%s(%g, %g): the point is outside the graph's domain, which X and Y set", method, x, y)
	}
	evaluator := j.function.Evaluator()
	slope, ok := j.slope(evaluator, at)
	if !ok && evaluator.Err() == nil {
		return at, slope, fmt.Errorf("%s(%g, %g): the function has no derivative there", method, x, y)
	}
	return at, slope, evaluator.Err()
}

// slope returns the gradient by central differences. The function is differentiable if its gap from the
// plane, in eight directions, shrinks faster than the step: a crease's or a cone's only keeps pace with it.
func (j *job) slope(evaluator *numeric.Evaluator, at geom.Vector) (slope geom.Point, ok bool) {
	x0, x1 := j.x.domain()
	y0, y1 := j.y.domain()
	rise := func(dx, dy float64) float64 { return evaluator.At(at.X+dx, at.Y+dy, 0) - at.Z }
	measure := func(fraction float64) (slope geom.Point, gap, steepest float64) {
		dx, dy := (at.X+fraction*(x1-x0))-at.X, (at.Y+fraction*(y1-y0))-at.Y
		slope = geom.P((rise(dx, 0)-rise(-dx, 0))/(2*dx), (rise(0, dy)-rise(0, -dy))/(2*dy))
		for _, way := range [...]geom.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}} {
			for _, sign := range [...]float64{1, -1} {
				step := geom.P(sign*way.X*dx, sign*way.Y*dy)
				r := rise(step.X, step.Y)
				gap, steepest = max(gap, math.Abs(r-slope.Dot(step))), max(steepest, math.Abs(r))
			}
		}
		return slope, gap, steepest
	}
	const coarse, fine = 1e-5, 1e-6
	_, coarseGap, coarseSteepest := measure(coarse)
	slope, gap, steepest := measure(fine)
	noise := 1e-13*math.Abs(at.Z) + 1e-4*steepest
	upright := steepest/fine > 1.2*coarseSteepest/coarse+noise/fine // as a cube root is at zero
	return slope, finite(slope.X, slope.Y) && !upright && (gap <= noise || gap/fine <= 0.7*coarseGap/coarse)
}
