package sample

import (
	"context"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Graph samples z = f(x, y).
func Graph(ctx context.Context, f *numeric.Func, o Options) (*Surface, error) {
	nx, ny := o.Samples[0], o.Samples[1]
	if nx == 0 {
		nx, ny = 121, 121
	}
	xs, ys, zs := o.Domain[0].steps(nx), o.Domain[1].steps(ny), make([]float64, nx*ny)
	if err := f.Evaluator().Grid(xs, ys, 0, [][]float64{zs}); err != nil {
		return nil, err
	}
	m := &mesh.Mesh{}
	for k, z := range zs {
		m.Positions = append(m.Positions, geom.V(xs[k%nx], ys[k/nx], z))
		if a, n := int32(k), int32(nx); k%nx > 0 && k >= nx && geom.V(z+zs[k-1], zs[k-nx], zs[k-nx-1]).Finite() {
			m.Triangles = append(m.Triangles, mesh.Triangle{a - n - 1, a - n, a}, mesh.Triangle{a - n - 1, a, a - 1})
		}
	}
	return &Surface{m.Compact().Smooth(180), Findings{Extent: o.Limits}}, ctx.Err()
}

// Lift returns the pieces of the curve on the graph of f that lies over a path of straight steps.
// It takes the options that Graph took, with the Extent that Graph found as Limits.
func Lift(ctx context.Context, f *numeric.Func, o Options, path []geom.Point) ([][]geom.Vector, error) {
	ev := f.Evaluator()
	var piece []geom.Vector
	for i := 1; i < len(path); i++ {
		for k := range 65 {
			p := path[i-1].Lerp(path[i], float64(k)/64)
			piece = append(piece, geom.V(p.X, p.Y, ev.At(p.X, p.Y, 0)))
		}
	}
	if err := ev.Err(); err != nil {
		return nil, err
	}
	return [][]geom.Vector{piece}, ctx.Err()
}

// Zeros returns the curves g(x, y) = 0 in the domain x by y. A pole or a jump across zero is not one.
func Zeros(ctx context.Context, g *numeric.Func, x, y Range) ([][]geom.Point, error) {
	s, err := Graph(ctx, g, Options{Domain: [3]Range{x, y}})
	if err != nil {
		return nil, err
	}
	var paths [][]geom.Point
	for _, line := range Levels(s.Mesh, nil, []float64{0})[0] {
		path := make([]geom.Point, len(line))
		for i, p := range line {
			path[i] = geom.P(p.X, p.Y)
		}
		paths = append(paths, path)
	}
	return paths, nil
}
