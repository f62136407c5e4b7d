package recipe

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// TangentPlane returns the plane that touches a graph above (x, y), and the point where it does.
func TangentPlane(x, y float64) Part {
	draw := func(j *job, _ *drawing.Drawing) (*drawing.Drawing, error) {
		at, slope, err := j.tangentAt("TangentPlane", x, y)
		if err != nil {
			return nil, err
		}
		cells := 1
		if !j.Scales.Linear() {
			cells = 96 // a plane is curved on a log axis
		}
		plan := j.plan()
		plane := sheet(cells, func(u, v float64) geom.Vector {
			p := plan.Min.Add(geom.P(u*plan.Size().X, v*plan.Size().Y))
			return geom.V(p.X, p.Y, at.Z+slope.Dot(p.Sub(geom.P(x, y))))
		})
		d := markAt(at, "")
		d.Surfaces = []drawing.Surface{plane}
		d.Trimmed = true
		return d, nil
	}
	return Part{Style: drawing.Style{Color: &orange, Transparency: 0.35, Rim: true}, draw: draw}
}

// sheet returns a surface of cells by cells quadrilaterals over the unit square.
func sheet(cells int, point func(u, v float64) geom.Vector) drawing.Surface {
	m, n := new(mesh.Mesh), int32(cells+1)
	for v := range n * n {
		uv := geom.P(float64(v%n), float64(v/n)).Scale(1 / float64(cells))
		m.Positions = append(m.Positions, point(uv.X, uv.Y))
		m.UVs = append(m.UVs, mesh.UV{U: float32(uv.X), V: float32(uv.Y)})
		if v%n > 0 && v >= n {
			m.Triangles = append(m.Triangles, mesh.Triangle{v - n - 1, v - n, v}, mesh.Triangle{v - n - 1, v, v - 1})
		}
	}
	return drawing.Surface{Mesh: m, Bounds: m.Bounds(), Lattice: drawing.LatticeUV, Faceted: cells == 1}
}

// tangentAt returns the point of the graph above (x, y), and the gradient there.
func (j *job) tangentAt(method string, x, y float64) (at geom.Vector, slope geom.Point, err error) {
	at, err = j.pointAbove(method, x, y)
	if err != nil {
		return at, slope, err
	}
	if !j.plan().Contains(geom.P(x, y)) {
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
	size := j.plan().Size()
	rise := func(dx, dy float64) float64 { return evaluator.At(at.X+dx, at.Y+dy, 0) - at.Z }
	measure := func(fraction float64) (slope geom.Point, gap, steepest float64) {
		dx, dy := (at.X+fraction*size.X)-at.X, (at.Y+fraction*size.Y)-at.Y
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
	return slope, scale.Finite(slope.X, slope.Y) && !upright && (gap <= noise || gap/fine <= 0.7*coarseGap/coarse)
}
