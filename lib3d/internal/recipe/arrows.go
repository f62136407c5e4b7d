package recipe

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
)

// Arrows returns an arrow from each (xs[i], ys[i], zs[i]) to that point plus (us[i], vs[i], ws[i]).
func Arrows(xs, ys, zs, us, vs, ws []float64) (*Recipe, error) {
	tails, err := Zip(xs, ys, zs)
	if err != nil {
		return nil, fmt.Errorf("Arrows: %w", err)
	}
	if len(us) != len(xs) || len(vs) != len(xs) || len(ws) != len(xs) {
		return nil, fmt.Errorf("Arrows: got %d us, %d vs and %d ws for %d points", len(us), len(vs), len(ws), len(xs))
	}
	d := new(drawing.Drawing)
	tips := make([]geom.Vector, len(tails))
	for i, tail := range tails {
		vector := geom.V(us[i], vs[i], ws[i])
		tips[i] = tail.Add(vector)
		if tips[i].Finite() {
			d.Arrows = append(d.Arrows, drawing.Arrow{From: tail, To: tips[i], Value: vector.Length()})
		}
	}
	_, d.Notes = finitePoints(tips, "arrows")
	return &Recipe{Name: phrase.Count(len(tails), "arrow"), Hints: drawing.Hints{Square: drawing.SquareInSpace}, draw: ready(d)}, nil
}
