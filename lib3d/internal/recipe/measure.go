package recipe

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/quad"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
	"example.com/lib3d-kernel/lib3d/numeric/interval"
)

// The errors that an integral may have, as shares of the integral of its integrand's magnitude.
const (
	smoothAccuracy = 1e-8 // on curves, and on whole patches
	regionAccuracy = 1e-4
)

var errEndless = errors.New("the region has no end; bound it with another inequality, or with X, Y and Z")

// A measuring is one number that is being taken over a layer's plot.
type measuring struct {
	*job
	form
	plot   *drawing.Drawing
	matrix geom.Matrix
	// cuts are where the plot is cut once it is moved, and walls the same and its own ranges, before it is moved.
	cuts  scale.Limits
	walls []*numeric.Func

	sum      quad.Estimate
	accuracy float64
	lostAt   *geom.Vector // a point at which the integrand has no value
}

// measuring starts a number over the plot, as its figure cuts it along z.
func (l *Layer) measuring(ctx context.Context, z scale.Span) (*measuring, error) {
	drawn, err := l.Draw(ctx)
	if err != nil {
		return nil, err
	}
	j, err := l.newJob(ctx)
	if err != nil {
		return nil, err
	}
	m := &measuring{job: j, plot: built(drawn.Parts[0].Drawing), matrix: l.placement(), accuracy: smoothAccuracy}
	m.form = j.form(m.plot)
	var own scale.Limits
	for axis, setting := range [...]Inputs{ReadsX, ReadsY, ReadsZ} {
		switch limit := l.limits()[axis]; {
		case axis == 2 && m.plot.Flat:
		case l.Recipe.Reads&setting == 0:
			m.cuts[axis] = limit
		case m.level == nil && (m.inside == nil || m.charts != nil):
			own[axis] = limit
		}
	}
	if !m.plot.Flat && (l.Matrix != (geom.Matrix{}) || l.Recipe.Reads&ReadsZ == 0 || z != l.Z) {
		m.cuts[2] = z
	}
	m.walls = wallsOf(own)
	for _, wall := range wallsOf(m.cuts) {
		m.walls = append(m.walls, wall.Of(affine(m.matrix)))
	}
	return m, nil
}

// add takes one more part of the integral. Place, if not nil, turns its coordinates into a point of the plot.
func (m *measuring) add(e quad.Estimate, place *numeric.Func) {
	m.sum.Add(&e, 1)
	if e.Where == nil || m.lostAt != nil {
		return
	}
	at := vectorOf(*e.Where)
	if place != nil {
		at = vectorAt(place.Evaluator(), at)
	}
	m.lostAt = new(m.matrix.Apply(at))
}

// result returns the integral, if it is as good as was promised.
func (m *measuring) result(err error) (float64, error) {
	sum := m.sum
	switch {
	case err != nil:
		return 0, err
	case m.lostAt != nil && m.lostAt.Finite():
		return 0, fmt.Errorf("the integrand is undefined or infinite on part of the plot, as at %s", rounded(*m.lostAt, m.plot.Flat))
	case m.lostAt != nil || !scale.Finite(sum.Value, sum.Size):
		return 0, errors.New("the integral is infinite, or too large for a float64")
	case m.endless && !(sum.Error <= m.accuracy*sum.Size):
		return 0, errors.New("the region has no end, and the integral over it diverges or settles too slowly; bound it with another inequality, or with X, Y and Z")
	case math.IsInf(sum.Error, 1):
		return 0, errors.New("the integral diverges, or varies too fast to be found in reasonable time; narrower ranges may help")
	case !(sum.Error <= m.accuracy*sum.Size):
		return 0, fmt.Errorf("the integral diverges, or is too near to diverging to be found to within %g", m.accuracy)
	case math.Abs(sum.Value) <= max(1e-14*sum.Size, min(sum.Error, 1e-9*sum.Size)):
		return 0, nil
	}
	return sum.Value, nil
}

// rounded writes a point with the digits that a reader needs.
func rounded(p geom.Vector, flat bool) string {
	round := func(x float64) float64 {
		if math.Abs(x) < 1e-9*p.Length() {
			return 0
		}
		step := math.Pow(10, 3-math.Floor(math.Log10(math.Abs(x)+1e-300)))
		return math.Round(x*step) / step
	}
	return written(geom.V(round(p.X), round(p.Y), round(p.Z)), flat)
}

// pruned returns a region without the sides that are sure to hold all over its box.
func pruned(r quad.Region) quad.Region {
	var box numeric.Box
	for k := range box {
		box[k] = interval.Of(r.Min[k], r.Max[k])
	}
	r.Sides = slices.DeleteFunc(slices.Clone(r.Sides), func(side *numeric.Func) bool {
		bounder := side.Bounder()
		if bounder == nil {
			return false
		}
		value := bounder.Values(box)[0]
		return !value.Empty() && !value.MayBeUndefined() && value.Hi <= 0
	})
	return r
}

// overCharts adds the integral of a density over each chart.
func (m *measuring) overCharts(charts []chart, density func(chart) *numeric.Func) error {
	for _, c := range charts {
		e, err := quad.Over(m.ctx, m.regionOf(c), density(c))
		if err != nil {
			return err
		}
		if len(c.ranges) > 1 && (e.Cut || m.plot.Flat || m.volume != nil) {
			m.accuracy = regionAccuracy
		}
		m.add(e, c.point)
	}
	return nil
}

// regionOf returns the parameters at which a chart is drawn.
func (m *measuring) regionOf(c chart) quad.Region {
	r := pruned(c.region(m.walls...))
	if len(r.Sides) > 0 {
		r.Witnesses = witnesses(m.plot, m.parametersAt)
	}
	return r
}

// space returns the box of the form, within which some sides and the plot's cuts hold.
func (m *measuring) space(sides ...*numeric.Func) quad.Region {
	m.accuracy = regionAccuracy
	lo, hi := m.box.Min, m.box.Max
	r := quad.Region{Dimensions: 3, Min: quad.Point{lo.X, lo.Y, lo.Z}, Max: quad.Point{hi.X, hi.Y, hi.Z}, Sides: append(sides, m.walls...)}
	if m.plot.Flat {
		r.Dimensions, r.Min[2], r.Max[2] = 2, 0, 0
	}
	r.Witnesses = witnesses(m.plot, nil)
	if m.endless {
		return r
	}
	return pruned(r)
}

// levelSet returns the region whose first side is the form's level.
func (m *measuring) levelSet() quad.Region {
	var sides []*numeric.Func
	if m.where != nil {
		sides = m.where.Inequalities()
	}
	r := m.space(sides...)
	r.Sides = slices.Insert(r.Sides, 0, m.level)
	if m.plot.Flat {
		m.accuracy = smoothAccuracy
	}
	return r
}

// checkFound refuses an integral over less than is drawn, as over a level set at which its function only touches zero.
func (m *measuring) checkFound(measure float64) error {
	if m.Samples[0] != 0 || m.matrix != geom.Identity() || m.cuts != (scale.Limits{}) || math.IsInf(m.sum.Error, 1) || m.lostAt != nil {
		return nil
	}
	drawn := cellsOf(m.plot).measure()
	if drawn == 0 && measure == 0 {
		return errors.New("the equation has no curve or surface in its ranges")
	}
	if measure < 0.97*drawn {
		return errors.New("part of the plot cannot be integrated over, since the two sides of its equation only touch there, or it lies in a wall of its ranges")
	}
	return nil
}
