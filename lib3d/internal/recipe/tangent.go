package recipe

import (
	"cmp"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// planeReach is half the side of a tangent plane's patch, in sides of the box.
const planeReach = 0.21

var planeStyle = drawing.Style{Color: &boxColor, Transparency: 0.3, Unlit: true, Rim: true}

// TangentPlane returns a patch of the plane that touches a graph above (x, y), and the point where it does.
func TangentPlane(x, y float64) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		at, slope, err := j.tangentAt("TangentPlane", x, y)
		if err != nil {
			return nil, err
		}
		alongX, alongY := geom.V(1, 0, slope.X), geom.V(0, 1, slope.Y)
		return j.patchAt(at, alongX.Scale(planeReach/lengthInBox(alongX, plot)), alongY.Scale(planeReach/lengthInBox(alongY, plot))), nil
	}
	return Part{Style: planeStyle, draw: draw}
}

// TangentPlaneAt returns a patch of the plane that touches any surface at a point, with the point and the normal there.
func TangentPlaneAt(p geom.Vector) Part {
	draw := func(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
		c, err := j.touch(plot, p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", phrase.Call("TangentPlaneAt", p.X, p.Y, p.Z), err)
		}
		level := geom.V(0, 0, 1).Cross(c.normal).Normalize()
		if math.Abs(c.normal.Z) > 0.999 {
			level = geom.V(0, 1, 0).Cross(c.normal).Normalize()
		}
		reach := 0.7 * planeReach * plot.Bounds().Size().Length()
		d := j.patchAt(c.at, level.Scale(reach), c.normal.Cross(level).Scale(reach))
		d.Arrows = []drawing.Arrow{{From: c.at, To: c.at.Add(c.normal.Scale(1.2 * reach))}}
		d.Square = drawing.SquareInSpace
		return d, nil
	}
	return Part{Style: planeStyle, placed: true, draw: draw}
}

// patchAt returns a dot with the parallelogram that reaches from it by two vectors each way.
func (j *job) patchAt(at, first, second geom.Vector) *drawing.Drawing {
	d, cells := markAt(at, ""), 1
	if !j.Scales.Linear() {
		cells, d.Trimmed = 96, true // a plane is curved on a log axis, and may fall without end
	}
	d.Surfaces = []drawing.Surface{sheet(cells, func(u, v float64) geom.Vector { return at.Add(first.Scale(2*u - 1)).Add(second.Scale(2*v - 1)) })}
	d.Featured = true
	return d
}

// lengthInBox returns about the length that a vector will have in a graph's box, whose base has sides of 1.
func lengthInBox(v geom.Vector, plot *drawing.Drawing) float64 {
	size := plot.Bounds().Size()
	return v.Div(geom.V(size.X, size.Y, 1.5*cmp.Or(size.Z, 1))).Length()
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

// pointInDomain is pointAbove for a point that must be in the graph's domain.
func (j *job) pointInDomain(method string, x, y float64) (geom.Vector, error) {
	at, err := j.pointAbove(method, x, y)
	if err == nil && !j.plan().Contains(geom.P(x, y)) {
		err = fmt.Errorf("%s(%g, %g): the point is outside the graph's domain, which X and Y set", method, x, y)
	}
	return at, err
}

// tangentAt returns the point of the graph above (x, y), and the gradient there, which is exact where the function is smooth.
func (j *job) tangentAt(method string, x, y float64) (at geom.Vector, slope geom.Point, err error) {
	at, err = j.pointInDomain(method, x, y)
	if err != nil {
		return at, slope, err
	}
	point, evaluator := [3]float64{x, y}, j.function.Evaluator()
	if isSmooth(j.function, point, []int{0}) && isSmooth(j.function, point, []int{1}) {
		exact := vectorAt(j.function.Gradient().Evaluator(), at)
		return at, geom.P(exact.X, exact.Y), nil
	}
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
