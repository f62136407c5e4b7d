package recipe

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// nearEnough is how far, in sizes of the plot, a point that was typed to three figures may lie from it.
const nearEnough = 0.004

// A zeroFinder moves points onto the zeros of a function.
type zeroFinder struct{ value, gradient *numeric.Evaluator }

func newZeroFinder(f *numeric.Func) zeroFinder {
	return zeroFinder{f.Evaluator(), f.Gradient().Evaluator()}
}

// nearest takes Newton's steps along the gradient, for as long as they help.
func (z zeroFinder) nearest(p geom.Vector) geom.Vector {
	value := vectorAt(z.value, p).X
	for range 40 {
		gradient := vectorAt(z.gradient, p)
		next := p.Sub(gradient.Scale(value / gradient.Dot(gradient)))
		nextValue := vectorAt(z.value, next).X
		if !next.Finite() || !(math.Abs(nextValue) < math.Abs(value)) {
			break
		}
		p, value = next, nextValue
	}
	return p
}

// A contact is a point of a surface or a flat curve, with its unit normal.
type contact struct{ at, normal geom.Vector }

// agreed returns the direction that normals from all round a point share, or zero if they do not: the point is then a tip or on an edge.
func agreed(normals []geom.Vector) (mean geom.Vector) {
	normals = slices.DeleteFunc(list.Map(normals, geom.Vector.Normalize), func(n geom.Vector) bool { return !n.Finite() || n == geom.Vector{} })
	for _, n := range normals {
		mean = mean.Add(n)
	}
	mean = mean.Normalize()
	if slices.ContainsFunc(normals, func(n geom.Vector) bool { return n.Dot(mean) < 0.9995 }) {
		return geom.Vector{}
	}
	return mean
}

// touch returns the contact with a level set near a point. Size is that of the plot.
func (z zeroFinder) touch(p geom.Vector, size float64) contact {
	c := contact{at: z.nearest(p)}
	var normals []geom.Vector
	for _, corner := range (geom.Box{Min: geom.V(-1, -0.9, -0.8), Max: geom.V(1, 0.9, 0.8)}).Corners() {
		normals = append(normals, vectorAt(z.gradient, z.nearest(c.at.Add(corner.Scale(1e-6*size)))))
	}
	c.normal = agreed(normals)
	if exact := vectorAt(z.gradient, c.at).Normalize(); exact.Dot(c.normal) > 0.999 {
		c.normal = exact
	}
	return c
}

// A chartReader takes points and normals from the chart of a surface, or of a curve in the plane.
type chartReader struct {
	chart
	at, along, across, side *numeric.Evaluator // across is nil on a curve
}

func (c chart) reader(plot *drawing.Drawing) chartReader {
	r := chartReader{chart: c, at: c.point.Evaluator(), along: c.point.D(0).Evaluator()}
	if len(c.ranges) == 2 {
		r.across = c.point.D(1).Evaluator()
	}
	if c.facing == nil {
		c.facing = constant(1, sense(plot))
	}
	r.side = c.facing.Evaluator()
	return r
}

// contactAt returns the point at some parameters, with a normal that is not yet of unit length.
func (r chartReader) contactAt(uv geom.Vector) contact {
	across := geom.V(0, 0, 1)
	if r.across != nil {
		across = vectorAt(r.across, uv)
	}
	return contact{vectorAt(r.at, uv), vectorAt(r.along, uv).Cross(across).Scale(math.Copysign(1, vectorAt(r.side, uv).X))}
}

// within returns the parameters that are a share of the way along each range.
func (c chart) within(shares geom.Vector) (uv geom.Vector) {
	for k, span := range c.ranges {
		uv = uv.WithComponent(k, span.Min+(span.Max-span.Min)*shares.Component(k))
	}
	return uv
}

// touch returns the contact with a surface near a point, starting from some parameters, by Gauss and Newton's method.
func (r chartReader) touch(p, uv geom.Vector, size float64) contact {
	lo, hi := r.within(geom.Vector{}), r.within(geom.V(1, 1, 0))
	for step, tries := 1.0, 0; tries < 80 && step > 1e-4; tries++ {
		miss, a, b := p.Sub(vectorAt(r.at, uv)), vectorAt(r.along, uv), vectorAt(r.across, uv)
		damping := 1e-12 * (a.Dot(a) + b.Dot(b))
		aa, ab, bb := a.Dot(a)+damping, a.Dot(b), b.Dot(b)+damping
		way := geom.V(bb*a.Dot(miss)-ab*b.Dot(miss), aa*b.Dot(miss)-ab*a.Dot(miss), 0).Scale(step / (aa*bb - ab*ab))
		if next := uv.Add(way).Max(lo).Min(hi); p.Distance(vectorAt(r.at, next)) < miss.Length() {
			uv, step = next, 1
		} else {
			step /= 2
		}
	}
	c := r.contactAt(uv)
	// At a pole a whole line of parameters gives the one point, so the normals are gathered all along it.
	const nudge = 1e-6
	var normals []geom.Vector
	for k := range 4 * 9 {
		near := uv.Add(hi.Sub(lo).Mul(geom.V(float64(k%2*2-1), float64(k/2%2*2-1), 0)).Scale(nudge))
		if line := k / 4; line > 0 {
			near = near.WithComponent(line%2, r.within(geom.V(1, 1, 0).Scale(float64(line)/9.5)).Component(line%2))
		}
		if other := r.contactAt(near); near == near.Max(lo).Min(hi) && other.at.Distance(c.at) < 100*nudge*size {
			normals = append(normals, other.normal)
		}
	}
	exact := c.normal.Normalize()
	c.normal = agreed(normals)
	if exact.Dot(c.normal) > 0.999 {
		c.normal = exact
	}
	return c
}

// touch returns the contact with the plot's surface at a point, which may miss it by as much as rounded figures do.
func (j *job) touch(plot *drawing.Drawing, p geom.Vector) (contact, error) {
	f, size := j.placedForm(plot), plot.Bounds().Size().Length()
	drawn, s, vertex := nearestFace(plot, p)
	if vertex < 0 || plot.Flat {
		return contact{}, errors.New("the newest plot is not a surface in space; TangentLine touches a curve")
	}
	c := drawn
	uv, charted := f.parametersAt(j.recipe, s, vertex)
	switch {
	case charted:
		c = f.charts[0].reader(plot).touch(p, uv, size)
	case f.level != nil:
		c = newZeroFinder(f.level).touch(p, size)
		c.normal = c.normal.Scale(sense(plot))
	case f.inside != nil:
		c = touchSolid(f.inside, drawn, p, size)
	default:
		c.normal = c.normal.Scale(sense(plot))
	}
	switch {
	case !(max(c.at.Distance(p), drawn.at.Distance(p)/2) <= nearEnough*size):
		return c, fmt.Errorf("the point is not on the surface, of which the nearest point is about %s", rounded(drawn.at, false))
	case c.normal == geom.Vector{}:
		return c, errors.New("the surface has no tangent plane there, since it has a tip, an edge or a crossing")
	}
	return c, nil
}

// touchSolid returns the contact with the boundary of a solid, which is that drawn if only a range cuts it there.
func touchSolid(inside *numeric.Func, drawn contact, p geom.Vector, size float64) contact {
	var near []contact
	for _, side := range inside.Inequalities() {
		z := newZeroFinder(side)
		if c := z.touch(p, size); c.at.Distance(p) <= nearEnough*size && math.Abs(vectorAt(z.value, c.at).X) <= 1e-6*size*vectorAt(z.gradient, c.at).Length() {
			near = append(near, c)
		}
	}
	if near == nil {
		return drawn
	}
	near[0].normal = agreed(list.Map(near, func(c contact) geom.Vector { return c.normal }))
	return near[0]
}

// nearestFace returns the point of a drawing's surfaces that is nearest to p, and a vertex of its triangle, or −1 if there is none.
func nearestFace(d *drawing.Drawing, p geom.Vector) (best contact, on drawing.Surface, vertex int) {
	least := math.Inf(1)
	vertex = -1
	for _, s := range d.Surfaces {
		for _, t := range s.Mesh.Triangles {
			a, b, c := s.Mesh.Corners(t)
			normal := s.Mesh.FaceNormal(t)
			foot := p.Sub(normal.Scale(p.Sub(a).Dot(normal)))
			if normal == (geom.Vector{}) || foot.Distance(p) >= least {
				continue
			}
			at := nearestIn([3]geom.Vector{a, b, c}, normal, foot)
			if at.Distance(p) < least {
				best, on, vertex, least = contact{at, normal}, s, int(t[0]), at.Distance(p)
			}
		}
	}
	return best, on, vertex
}

// nearestIn returns the point of a triangle that is nearest to a point of its plane.
func nearestIn(corners [3]geom.Vector, normal, p geom.Vector) geom.Vector {
	nearest, least := p, math.Inf(1)
	for k, from := range corners {
		edge := corners[(k+1)%3].Sub(from)
		if edge.Cross(p.Sub(from)).Dot(normal) >= 0 {
			continue
		}
		if at := from.Add(edge.Scale(min(max(p.Sub(from).Dot(edge)/edge.Dot(edge), 0), 1))); at.Distance(p) < least {
			nearest, least = at, at.Distance(p)
		}
	}
	return nearest
}
