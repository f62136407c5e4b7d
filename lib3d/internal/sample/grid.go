package sample

import (
	"context"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
)

// A grid is the evenly spaced samples from which all else starts. Node j*nu+i is at (us[i], vs[j]).
type grid struct {
	*source
	tally
	nu, nv int
	us, vs []float64
	data   [][]float64 // by column, then by node
}

func (s *source) newGrid(nu, nv int) *grid {
	g := &grid{source: s, nu: nu, nv: nv, us: s.Domain[0].steps(nu), vs: s.Domain[1].steps(nv)}
	for range max(s.columns(), s.function.Outputs()) {
		g.data = append(g.data, make([]float64, nu*nv))
	}
	return g
}

func (s *source) grid(ctx context.Context, nu, nv int) (*grid, error) {
	g := s.newGrid(nu, nv)
	return g, g.sampleRows(ctx, g.fill)
}

// sampleRows has all the rows filled, a few at a time.
func (g *grid) sampleRows(ctx context.Context, fill func(p *probe, from, to int) error) error {
	tallies := make([]tally, g.bands().count())
	err := g.bands().sample(ctx, g.pure(), func(band, from, to int) error {
		p := g.probe()
		p.tally = tallies[band]
		err := fill(p, from, to)
		tallies[band] = p.tally
		return err
	})
	for _, t := range tallies {
		g.add(t)
	}
	return err
}

func (g *grid) bands() bands { return bandsOf(g.nv, g.nu) }

func (g *grid) nodes() int { return g.nu * g.nv }

// fill samples some rows.
func (g *grid) fill(p *probe, from, to int) error {
	// A traced function can come to no harm where Where fails.
	if g.route != nil || g.Where != nil && g.Where.Inputs() < 3 && !g.bounded() {
		for node := from * g.nu; node < to*g.nu; node++ {
			g.set(node, p.sample(geom.P(g.us[node%g.nu], g.vs[node/g.nu])))
		}
		return p.err()
	}
	outputs := make([][]float64, g.function.Outputs())
	for k := range outputs {
		outputs[k] = g.data[k][from*g.nu : to*g.nu]
	}
	us, vs := g.variables(0, g.us), g.variables(1, g.vs[from:to])
	if err := p.value.Grid(us, vs, 0, outputs); err != nil || g.columns() == 1 && !g.Log[2] && g.Where == nil {
		return err
	}
	for j, v := range vs {
		for i, u := range us {
			if in, node := geom.P(u, v), (from+j)*g.nu+i; p.excludesInputs(in) {
				g.set(node, undefinedColumns)
			} else {
				g.set(node, p.convert(in, g.get(node)))
			}
		}
	}
	return p.err()
}

// variables returns some steps of one variable in the user's units.
func (g *grid) variables(k int, steps []float64) []float64 {
	if !g.logged[k].Set() {
		return steps
	}
	return list.Map(steps, func(at float64) float64 { return g.variable(k, at) })
}

func (g *grid) get(node int) (columns [3]float64) {
	for k, column := range g.data {
		columns[k] = column[node]
	}
	return columns
}

func (g *grid) set(node int, columns [3]float64) {
	for k, column := range g.data {
		column[node] = columns[k]
	}
}

func (g *grid) at(i, j int) point {
	u, v := g.us[i], g.vs[j]
	if len(g.data) == 1 { // a graph, whose points are asked for most
		return point{uv: geom.P(u, v), at: geom.V(u, v, g.data[0][j*g.nu+i])}
	}
	return g.point(geom.P(u, v), g.get(j*g.nu+i))
}

func (g *grid) node(node int) point { return g.at(node%g.nu, node/g.nu) }

func (g *grid) defined(node int) bool {
	if g.placed {
		return finite(g.data[0][node] + g.data[1][node] + g.data[2][node])
	}
	return finite(g.data[0][node])
}

// around calls visit for the neighbours of a node, of which there are up to eight.
func (g *grid) around(node int, visit func(neighbour int)) {
	i, j := node%g.nu, node/g.nu
	for row := max(j-1, 0); row <= min(j+1, g.nv-1); row++ {
		for column := max(i-1, 0); column <= min(i+1, g.nu-1); column++ {
			if row != j || column != i {
				visit(row*g.nu + column)
			}
		}
	}
}

// boxOf returns a box with the domain's sides for a graph, and with the given range for each column that is a coordinate.
func (g *grid) boxOf(rangeOf func(column int) Range) geom.Box {
	box := geom.Box{Min: geom.V(g.Domain[0].Min, g.Domain[1].Min, 0), Max: geom.V(g.Domain[0].Max, g.Domain[1].Max, 0)}
	for column, axis := range axisOf[:g.coordinates()] {
		r := rangeOf(column)
		box = geom.Box{Min: box.Min.WithComponent(axis, r.Min), Max: box.Max.WithComponent(axis, r.Max)}
	}
	return box
}

// bounds returns the range of a column's finite values. Min is above Max if it has none.
func (g *grid) bounds(column int) Range {
	parts := make([]Range, g.bands().count())
	g.bands().all(func(band, from, to int) {
		lo, hi := math.MaxFloat64, -math.MaxFloat64
		for _, v := range g.data[column][from*g.nu : to*g.nu] {
			if v < lo && finite(v) {
				lo = v
			}
			if v > hi && finite(v) {
				hi = v
			}
		}
		parts[band] = Range{lo, hi}
	})
	all := parts[0]
	for _, part := range parts {
		all = Range{min(all.Min, part.Min), max(all.Max, part.Max)}
	}
	return all
}

// scattered returns the kth of a sequence of nodes that covers the grid evenly and keeps step with no pattern in it.
func (g *grid) scattered(k int) int {
	u, v := scatter(k)
	return int(v*float64(g.nv))*g.nu + int(u*float64(g.nu))
}

// scatter returns the kth of a sequence of points that fills the unit square evenly: steps of 1/ρ and 1/ρ²,
// where ρ is the plastic number.
func scatter(k int) (u, v float64) {
	u, v = 0.5+0.7548776662466927*float64(k+1), 0.5+0.5698402909980532*float64(k+1)
	return u - math.Floor(u), v - math.Floor(v)
}

// quantiles are sorted values.
type quantiles []float64

// quantiles returns a column's finite values at about so many nodes, or at all if few of those have one.
func (g *grid) quantiles(column, count int) quantiles {
	values := make([]float64, 0, count)
	for k := range count {
		if v := g.data[column][g.scattered(k)]; finite(v) {
			values = append(values, v)
		}
	}
	if len(values) < count/8 {
		values = slices.DeleteFunc(slices.Clone(g.data[column]), func(v float64) bool { return !finite(v) })
	}
	slices.Sort(values)
	return values
}

// middle returns the range that is left when a share of the values is taken from each end.
// The share shrinks if that range would be a single number.
func (q quantiles) middle(share float64) Range {
	if len(q) == 0 {
		return Range{}
	}
	skip := int(share * float64(len(q)))
	for skip > 0 && q[skip] == q[len(q)-1-skip] {
		skip /= 2
	}
	return Range{q[skip], q[len(q)-1-skip]}
}
