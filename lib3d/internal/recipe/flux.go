package recipe

import (
	"context"
	"errors"
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/quad"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var fieldNames = []string{"fx", "fy", "fz"}

const fieldSize = "hypot(fx, fy, fz)"

// FieldComponents returns the three components of a field, which on a flat plot may lack its last.
func (l *Layer) FieldComponents(given []string) ([]string, error) {
	switch {
	case len(given) == 2 && l.Recipe.Hints.Flat:
		return []string{given[0], given[1], "0"}, nil
	case len(given) != 3:
		return nil, fmt.Errorf("got %s, but a field has three, or on a flat plot two", phrase.Count(len(given), "component"))
	}
	return given, nil
}

// measuringField starts a number about a field.
func (l *Layer) measuringField(ctx context.Context, z scale.Span, components []string, fn any) (*measuring, *numeric.Func, error) {
	field := GoFunction(fn, SpaceVariables...)
	if fn == nil {
		all, err := l.FieldComponents(components)
		if err != nil {
			return nil, nil, err
		}
		field = l.OnPlot(all...)
	}
	if field.Err != nil {
		return nil, nil, field.Err
	}
	m, err := l.measuring(ctx, z)
	if err != nil {
		return nil, nil, err
	}
	if m.dimension == 0 && l.Recipe.Function.Variables == nil {
		m.dimension = cellsOf(m.plot).dimension
	}
	f, err := field.compile(l.lets)
	return m, f, err
}

// Work returns the line integral of a field along the plot, or round its rim. The field is formulas, or else a Go function.
func (l *Layer) Work(ctx context.Context, z scale.Span, components []string, fn any) (float64, error) {
	m, field, err := l.measuringField(ctx, z, components, fn)
	if err != nil {
		return 0, err
	}
	switch {
	case m.dimension == 1 || m.dimension == 2 && m.plot.Flat:
		return m.result(m.along(field, false))
	case m.dimension == 2 && l.Part(l.Parts()-1).Lined:
		return 0, errors.New("numbers are taken over the plot, not over curves drawn on it; keep the part inside the curve with Where, and then call Oriented and Work")
	case m.dimension == 2 && l.Part(0).Style.Oriented:
		return m.result(m.roundRim(field))
	case m.dimension == 2:
		return 0, errors.New("the newest plot is a surface; Oriented draws its rim, and Work then goes round that")
	}
	return 0, errors.New("the newest plot must be a curve, a flat region, or a surface that is Oriented")
}

// Flux returns the integral of a field's normal component over the plot, or over its boundary.
func (l *Layer) Flux(ctx context.Context, z scale.Span, components []string, fn any) (float64, error) {
	m, field, err := l.measuringField(ctx, z, components, fn)
	if err != nil {
		return 0, err
	}
	switch {
	case m.dimension == 0:
		return 0, errors.New("the newest plot must be a surface or a solid, or a curve or a region of a flat plot")
	case m.plot.Flat && m.matrix[2][0] == 0 && m.matrix[2][1] == 0:
		return m.result(m.along(field, true))
	case m.dimension == 1 || m.plot.Flat:
		return 0, errors.New("a curve in space has no side to cross to; Work goes along it, and Flux crosses a Curve2D or a surface")
	}
	return m.result(m.through(field))
}

// along integrates a field along a curve, or anticlockwise round a flat region. Across, it takes the normal component.
func (m *measuring) along(field *numeric.Func, across bool) error {
	switch {
	case m.dimension == 1 && m.charts != nil:
		return m.overCharts(m.charts, func(c chart) *numeric.Func {
			p := m.pullback(c, field, fieldNames...)
			if across {
				return m.facing(p, c).density("side*(fx*uy - fy*ux)", fieldSize+"*"+p.element(), "1")
			}
			return p.density("fx*ux + fy*uy + fz*uz", fieldSize+"*"+p.element(), "1")
		})
	case m.level != nil || m.inside != nil:
		// Work along a boundary is the flux of the field turned clockwise.
		turn := geom.Identity()
		if !across {
			turn = geom.RotateZ(-90)
		}
		pull := geom.RotateZ(-90).Mul(transposed(m.matrix)).Mul(geom.RotateZ(90)).Mul(turn)
		if !across && m.level != nil {
			return m.throughSet(field, pull, 1) // a mirror turns the curve's arrows round with it
		}
		return m.throughSet(field, pull, m.handedness())
	}
	c, side := cellsOf(m.shown()), 1.0
	if m.dimension == 2 {
		c = rimOf(m.shown().Skin())
	} else if across {
		side = sense(m.plot) * m.handedness()
	}
	if m.dimension == 2 && m.plot.Flat && c.turning() < 0 {
		side = -1
	}
	return m.overCells(c, field, func(f, step geom.Vector) (value, size float64) {
		if across {
			step = geom.V(step.Y, -step.X, 0)
		}
		return side * f.Dot(step), f.Length() * step.Length()
	})
}

// transposed returns the transpose of a map's linear part.
func transposed(m geom.Matrix) (t geom.Matrix) {
	for i := range 3 {
		for k := range 3 {
			t[i][k] = m[k][i]
		}
	}
	return t
}

// through integrates a field's normal component over a surface in space, or the boundary of a solid.
func (m *measuring) through(field *numeric.Func) error {
	charts := m.charts
	if m.faces != nil && m.walls == nil {
		charts = m.faces
	}
	switch {
	case charts != nil:
		return m.overCharts(charts, func(c chart) *numeric.Func {
			p := m.facing(m.pullback(c, field, fieldNames...), c)
			return p.density(fmt.Sprintf("side*(fx*%s + fy*%s + fz*%s)", crossed[0], crossed[1], crossed[2]), fieldSize+"*"+p.element(), "1")
		})
	case m.level != nil || m.inside != nil:
		return m.throughSet(field, transposed(m.matrix.Normals()), m.handedness())
	}
	side := sense(m.plot)
	return m.overCells(cellsOf(m.shown()), field, func(f, normal geom.Vector) (value, size float64) {
		return side * f.Dot(normal), f.Length() * normal.Length()
	})
}

// throughSet integrates over a level set or a region's boundary, as they are before the layer is moved.
// Pull takes the field back there.
func (m *measuring) throughSet(field *numeric.Func, pull geom.Matrix, side float64) error {
	parts, names := []*numeric.Func{affine(pull).Of(field.Of(affine(m.matrix)))}, fieldNames
	if m.level == nil {
		if m.endless {
			return errEndless
		}
		e, err := quad.Across(m.ctx, m.space(sidesOf(m.inside)...), func(axis int) *numeric.Func {
			return combine(3, parts, names, literal(side)+"*"+names[axis], fieldSize, "1")
		})
		m.add(e, nil)
		return err
	}
	side *= m.form.sense(m.plot)
	parts, names = append(parts, m.gradient()), []string{"fx", "fy", "fz", "nx", "ny", "nz"}
	e, err := quad.OnLevel(m.ctx, m.levelSet(), true, func(axis int) *numeric.Func {
		share := "if(nx == nx && ny == ny && nz == nz, abs(" + names[3+axis] + "), 0)"
		return combine(3, parts, names, literal(side)+"*"+names[axis], fieldSize, share)
	})
	m.add(e, nil)
	if err != nil {
		return err
	}
	return m.checkFound(e.Measure)
}
