package recipe

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/quad"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// OnPlot parses formulas in x, y and z, and in the parameters of the layer's plot if they name any.
func (l *Layer) OnPlot(texts ...string) Function {
	if own := l.parameters(); own != nil {
		fn := Formulas(numeric.Value, slices.Concat(own, SpaceVariables), texts...)
		if slices.ContainsFunc(own, fn.uses) {
			return fn
		}
	}
	return Formulas(numeric.Value, SpaceVariables, texts...)
}

// parameters returns the variables of the plot's function, unless those are coordinates.
func (l *Layer) parameters() []string {
	if l.Fill != nil || !slices.Contains([]Subject{OfPatch, OfCurve, OfFlatCurve, OfFlatPolar}, l.Recipe.Subject) {
		return nil
	}
	return l.Recipe.Function.Variables
}

// onChart returns a function from OnPlot as one of a chart's parameters, given the chart's point.
func onChart(f, point *numeric.Func) *numeric.Func {
	if f.Inputs() > 3 {
		return f.Given(point)
	}
	return f.Of(point)
}

// A pullback is a chart once it is moved, with a function on it, ready for formulas in the names that it gives.
type pullback struct {
	variables int
	parts     []*numeric.Func
	names     []string
}

// The components of ∂u × ∂v.
var crossed = [3]string{"(uy*vz - uz*vy)", "(uz*vx - ux*vz)", "(ux*vy - uy*vx)"}

// pullback names the derivatives of the point ux … vz, the function's outputs as given, and the sign of the normal side.
func (m *measuring) pullback(c chart, f *numeric.Func, outputs ...string) pullback {
	point := affine(m.matrix).Of(c.point)
	p := pullback{variables: len(c.ranges), parts: []*numeric.Func{onChart(f, point)}, names: outputs}
	for k, name := range []string{"u", "v", "w"}[:p.variables] {
		p.parts = append(p.parts, point.D(k))
		p.names = append(p.names, componentsOf(name)...)
	}
	return p
}

// facing adds side, which is 1 or −1, to the names: the sign of the normal beside the usual one.
func (m *measuring) facing(p pullback, c chart) pullback {
	facing := c.facing
	if facing == nil {
		facing = constant(p.variables, sense(m.plot))
	}
	side := combine(p.variables, []*numeric.Func{facing}, []string{"f"}, "if(f < 0, -1, 1)*"+literal(m.handedness()))
	p.parts, p.names = append(p.parts, side), append(p.names, "side")
	return p
}

// handedness is −1 if the layer is mirrored, so that its outside stays outside.
func (m *measuring) handedness() float64 {
	if m.plot.Flat {
		return math.Copysign(1, m.matrix[0][0]*m.matrix[1][1]-m.matrix[0][1]*m.matrix[1][0])
	}
	return math.Copysign(1, m.matrix.Determinant())
}

// element returns the formula for the length, area or volume that a unit of the parameters stands for.
func (p pullback) element() string {
	if p.variables == 1 {
		return "hypot(ux, uy, uz)"
	}
	if p.variables == 3 {
		return fmt.Sprintf("abs(wx*%s + wy*%s + wz*%s)", crossed[0], crossed[1], crossed[2])
	}
	return fmt.Sprintf("hypot(%s, %s, %s)", crossed[0], crossed[1], crossed[2])
}

func (p pullback) density(value, size, measure string) *numeric.Func {
	return combine(p.variables, p.parts, p.names, value, size, measure)
}

// Integral returns that of a function over the plot, by length, area or volume. Z is the range of the figure's z axis.
func (l *Layer) Integral(ctx context.Context, z scale.Span, integrand Function) (float64, error) {
	m, err := l.measuring(ctx, z)
	if err != nil {
		return 0, err
	}
	f, err := integrand.compile(l.lets)
	if err != nil {
		return 0, err
	}
	return m.result(m.integrate(f))
}

func (m *measuring) integrate(f *numeric.Func) error {
	floor := m.noiseOf(f)
	size := "(abs(f)+" + literal(floor) + ")"
	charts := m.charts
	if m.volume != nil && m.walls == nil {
		charts = m.volume
	}
	switch {
	case charts != nil:
		return m.overCharts(charts, func(c chart) *numeric.Func {
			p := m.pullback(c, f, "f")
			return p.density("f*"+p.element(), size+"*"+p.element(), "1")
		})
	case m.inside != nil:
		return m.integrateInside(f, size)
	case m.level != nil:
		return m.integrateOnLevel(f, size)
	}
	c := cellsOf(m.shown())
	if c.dimension == 0 || m.recipe.Function.Variables != nil {
		return errors.New("the newest plot must be a curve, a surface, a region or a solid")
	}
	return m.overCells(c, f, func(out, element geom.Vector) (value, size float64) {
		length := element.Length()
		return out.X * length, (math.Abs(out.X) + floor) * length
	})
}

func (m *measuring) integrateInside(f *numeric.Func, size string) error {
	stretch := math.Abs(m.matrix.Determinant())
	if m.plot.Flat {
		stretch = m.matrix.Normals().Direction(geom.V(0, 0, 1)).Length()
	}
	r := m.space(sidesOf(m.inside)...)
	place, element := affine(geom.Identity()), constant(3, 1)
	switch {
	case m.endless && m.free == [3]bool{}:
		return errEndless
	case m.endless:
		r, place, element = r.Unbounded(m.free)
		size = "abs(f)" // since a floor has no integral
	}
	parts := []*numeric.Func{f.Of(affine(m.matrix)).Of(place), element}
	scaled := "*element*" + literal(stretch)
	e, err := quad.Over(m.ctx, r, combine(3, parts, []string{"f", "element"}, "f"+scaled, size+scaled, "1"))
	m.add(e, place)
	return err
}

// integrateOnLevel shares each element among the axes by the squares of its normal's components,
// so that lines along each have no say where they graze the surface.
func (m *measuring) integrateOnLevel(f *numeric.Func, size string) error {
	r := m.levelSet()
	gradient, stretch := m.gradient(), m.matrix.Normals()
	if m.plot.Flat {
		stretch = m.matrix.Mul(geom.RotateZ(90)) // the tangent is moved as it is
	}
	stretch[0][3], stretch[1][3], stretch[2][3] = 0, 0, 0
	parts := []*numeric.Func{f.Of(affine(m.matrix)), gradient, affine(stretch).Of(gradient)}
	e, err := quad.OnLevel(m.ctx, r, false, func(axis int) *numeric.Func {
		element := fmt.Sprintf("abs(n%s)*hypot(mx, my, mz)", SpaceVariables[axis])
		return combine(3, parts, []string{"f", "nx", "ny", "nz", "mx", "my", "mz"}, "f*"+element, size+"*"+element, element)
	})
	m.add(e, nil)
	if err != nil {
		return err
	}
	return m.checkFound(e.Measure)
}

// gradient returns the unit normal of the form's level set, towards its greater values.
func (f form) gradient() *numeric.Func {
	unit := numeric.Combine(SpaceVariables, nil, "x/(rho+1e-300)", "y/(rho+1e-300)", "z/(rho+1e-300)")
	return unit.Of(f.level.Gradient())
}

// noiseOf returns a size that an integrand is taken to have at least, so that one that is zero on the plot
// but for rounding, as x² + y² − 1 is on a circle, is not chased for digits that it lacks.
func (m *measuring) noiseOf(f *numeric.Func) float64 {
	if f.Inputs() > 3 {
		return 0
	}
	var points []geom.Vector
	for _, s := range m.plot.Surfaces {
		points = append(points, s.Mesh.Positions...)
	}
	m.plot.EachRun(func(run ...geom.Vector) { points = append(points, run...) })
	evaluator := f.Evaluator()
	var changes []float64
	for k := 0; k < len(points); k += 1 + len(points)/15 {
		p, change := m.matrix.Apply(points[k]), 0.0
		for axis := range 3 {
			slope := func(from, to float64) float64 {
				at := func(share float64) float64 {
					return vectorAt(evaluator, p.WithComponent(axis, p.Component(axis)*share)).X
				}
				return math.Abs(at(to)-at(from)) / (to - from)
			}
			change += min(slope(1-1e-7, 1), slope(0.9, 0.95)) // the first alone is huge if a pole lies along the boundary
		}
		if scale.Finite(change) {
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		return 0
	}
	slices.Sort(changes)
	return 1e-5 * changes[len(changes)/3]
}
