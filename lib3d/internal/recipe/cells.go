package recipe

import (
	"errors"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/quad"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// mostCells is the number of segments or triangles past which an integral over data would take many seconds.
const mostCells = 200_000

// cells are the segments or the triangles of a drawing, which is all that there is to a plot of data.
type cells struct {
	dimension int
	corners   [][3]geom.Vector
}

func cellsOf(d *drawing.Drawing) (c cells) {
	for _, m := range d.Meshes() {
		for _, t := range m.Triangles {
			p, q, r := m.Corners(t)
			c.dimension, c.corners = 2, append(c.corners, [3]geom.Vector{p, q, r})
		}
	}
	for _, curve := range d.Curves {
		for i := 1; i < len(curve.Points) && c.dimension < 2 && !curve.Capped; i++ {
			if p, q := curve.Points[i-1], curve.Points[i]; p.Finite() && q.Finite() {
				c.dimension, c.corners = 1, append(c.corners, [3]geom.Vector{p, q, q})
			}
		}
	}
	return c
}

// rimOf returns the edges of a mesh, with it on their left.
func rimOf(m *mesh.Mesh) cells {
	c := cells{dimension: 1}
	for _, edge := range m.Boundary() {
		c.corners = append(c.corners, [3]geom.Vector{m.Positions[edge[0]], m.Positions[edge[1]], m.Positions[edge[1]]})
	}
	return c
}

// element returns a segment as a vector, or a triangle's normal as long as twice its area.
func (c cells) element(i int) geom.Vector {
	p := c.corners[i]
	if c.dimension == 1 {
		return p[1].Sub(p[0])
	}
	return p[1].Sub(p[0]).Cross(p[2].Sub(p[0]))
}

func (c cells) measure() (sum float64) {
	for i := range c.corners {
		sum += c.element(i).Length() / float64(c.dimension)
	}
	return sum
}

// shown returns the plot's drawing as it is moved and cut.
func (m *measuring) shown() *drawing.Drawing {
	return m.plot.Transformed(m.matrix).Clipped(m.cuts.Box())
}

// overCells adds the integral over cells of what density makes of a function's outputs and the cell's element.
func (m *measuring) overCells(c cells, f *numeric.Func, density func(out, element geom.Vector) (value, size float64)) error {
	if len(c.corners) > mostCells {
		return errors.New("the plot has over 200,000 segments or triangles, which are too many to integrate over")
	}
	c, err := m.overRoughCells(c, f, density)
	if err != nil {
		return err
	}
	evaluator := f.Evaluator()
	place := func(i int, u, v float64) geom.Vector {
		return c.corners[i][0].Lerp(c.corners[i][1].Lerp(c.corners[i][2], v), u)
	}
	known, element := -1, geom.Vector{}
	e, err := quad.OverCells(m.ctx, len(c.corners), c.dimension, func(i int, u, v float64) [3]float64 {
		if i != known {
			known, element = i, c.element(i)
		}
		value, size := density(vectorAt(evaluator, place(i, u, v)), element)
		if c.dimension == 2 {
			return [3]float64{u * value, u * size}
		}
		return [3]float64{value, size}
	})
	m.sum.Add(&e, 1)
	if e.Where != nil {
		m.lostAt = new(place(int(e.Where[2]), e.Where[0], e.Where[1]))
	}
	if err != nil {
		return err
	}
	return evaluator.Err()
}

// overRoughCells adds the integral over those cells in which a function may have a narrow peak, and returns the others.
// It relies on the density's value being linear in the function's outputs.
func (m *measuring) overRoughCells(c cells, f *numeric.Func, density func(out, element geom.Vector) (value, size float64)) (cells, error) {
	const mostRough = 64
	smooth, rough, bounder := cells{dimension: c.dimension}, 0, f.Bounder()
	for i, p := range c.corners {
		if rough == mostRough || bounder == nil && len(c.corners) > mostRough || bounder != nil && isGentle(bounder, geom.BoxOf(p[:]...)) {
			smooth.corners = append(smooth.corners, p)
			continue
		}
		rough++
		var place, terms [3]string
		for k := range 3 {
			a, b, c := p[0].Component(k), p[1].Component(k), p[2].Component(k)
			place[k] = literal(a) + "+first*(" + literal(b-a) + "+second*" + literal(c-b) + ")"
		}
		for k, name := range fieldNames {
			weight, _ := density(geom.Vector{}.WithComponent(k, 1), c.element(i))
			terms[k] = literal(weight) + "*" + name
		}
		_, floor := density(geom.Vector{}, c.element(i))
		point, share := combine(2, nil, nil, place[:]...), [...]string{1: "1", 2: "first"}[c.dimension]
		parts := []*numeric.Func{affine(geom.Identity()).Of(f).Of(point)}
		value, size := strings.Join(terms[:], "+"), fieldSize+"*"+literal(c.element(i).Length())+"+"+literal(floor)
		r := quad.Region{Dimensions: c.dimension}
		copy(r.Max[:c.dimension], []float64{1, 1})
		e, err := quad.Over(m.ctx, r, combine(2, parts, fieldNames, share+"*("+value+")", share+"*("+size+")", "1"))
		if err != nil {
			return smooth, err
		}
		m.sum.Add(&e, 1)
		if e.Where != nil {
			m.lostAt = new(vectorAt(point.Evaluator(), vectorOf(*e.Where)))
		}
		if math.IsInf(e.Error, 1) {
			return cells{}, nil
		}
	}
	return smooth, nil
}

// isGentle reports whether a function's slopes in a box are of the size that its values there would explain.
func isGentle(f *numeric.Bounder, box geom.Box) bool {
	var within numeric.Box
	for k := range within {
		within[k] = interval.Of(box.Min.Component(k), box.Max.Component(k))
	}
	return !slices.ContainsFunc(f.Slopes(within), func(jet numeric.Jet) bool {
		bend := 0.0
		for k, side := range within {
			if side.Width() > 0 {
				bend += side.Width() * jet.Slopes[k].Width()
			}
		}
		return !jet.Value.Continuous() || !jet.Value.Finite() || !(bend <= 30*jet.Value.Width())
	})
}

// turning returns twice the area that closed segments enclose anticlockwise.
func (c cells) turning() (area float64) {
	for _, p := range c.corners {
		area += p[0].Sub(c.corners[0][0]).Cross(p[1].Sub(p[0])).Z
	}
	return area
}
