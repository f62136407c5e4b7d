package delaunay

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
)

// slowInCircle is the lifted determinant in unbounded integers.
func slowInCircle(a, b, c, p point) bool {
	sum := new(big.Int)
	for _, turn := range [][3]point{{a, b, c}, {b, c, a}, {c, a, b}} {
		x, y := turn[0].minus(p)
		sum.Add(sum, new(big.Int).Mul(big.NewInt(x*x+y*y), big.NewInt(orient(p, turn[1], turn[2]))))
	}
	return sum.Sign() > 0
}

var layouts = map[string]func(r *rand.Rand) geom.Vector{
	"random":  func(r *rand.Rand) geom.Vector { return geom.V(800*r.Float64(), 2*r.Float64(), 0) },
	"lattice": func(r *rand.Rand) geom.Vector { return geom.V(5e5+float64(r.IntN(7)), 4e6+float64(r.IntN(7)), 0) },
	"circle":  func(r *rand.Rand) geom.Vector { return geom.Direction(float64(5*r.IntN(72)), 0) },
	"lines":   func(r *rand.Rand) geom.Vector { return geom.V(float64(r.IntN(2)), r.Float64(), 0) },
	"decades": func(r *rand.Rand) geom.Vector { return geom.V(math.Exp(30*r.Float64()), math.Exp(30*r.Float64()), 0) },
	"turned": func(r *rand.Rand) geom.Vector {
		return geom.RotateZ(30).Apply(geom.V(float64(r.IntN(6)), float64(r.IntN(6)), 0))
	},
}

func scatter(layout string, n int, seed uint64) []geom.Vector {
	random, points := rand.New(rand.NewPCG(seed, 0)), make([]geom.Vector, n)
	for i := range points {
		points[i] = layouts[layout](random)
	}
	return points
}

func TestTrianglesHaveEmptyCirclesAndFillTheHull(t *testing.T) {
	for layout := range layouts {
		for seed := range uint64(12) {
			input := scatter(layout, 6+5*int(seed), seed)
			got, _ := Triangulate(context.Background(), input)
			_, points := sortAndMerge(context.Background(), input)
			hull := 0
			for e, other := range got.Across {
				triangle := got.Triangles[e/3]
				a, b, c := points[triangle[e%3]], points[triangle[(e+1)%3]], points[triangle[(e+2)%3]]
				if other < 0 {
					hull++
				} else if int(got.Across[other]) != e || points[got.Triangles[other/3][other%3]] != b {
					t.Fatalf("%s %d: edge %d has the wrong neighbour", layout, seed, e)
				}
				for _, p := range points {
					if orient(a, b, c) <= 0 || other < 0 && orient(a, b, p) < 0 || e%3 == 0 && slowInCircle(a, b, c, p) {
						t.Fatalf("%s %d: triangle %v, %v, %v is wrong beside %v", layout, seed, a, b, c, p)
					}
				}
			}
			if want := 2*len(points) - 2 - hull; len(got.Triangles) != want {
				t.Errorf("%s %d: %d triangles; Euler's formula gives %d", layout, seed, len(got.Triangles), want)
			}
		}
	}
}

func TestInCircleIsExactNearTheCircle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		w, h := resolution-1-random.Int32N(1000), 2+random.Int32N(1<<random.IntN(30))
		a, b, c, p := point{1, 1}, point{w, 1}, point{w, h}, point{random.Int32N(3), h - 1 + random.Int32N(3)}
		if inCircle(a, b, c, p) != slowInCircle(a, b, c, p) {
			t.Fatal(a, b, c, p)
		}
	}
}

func TestRepeatsAreAveragedAndLinesGiveNoTriangles(t *testing.T) {
	got, _ := Triangulate(context.Background(), []geom.Vector{{Z: 1}, {X: 1}, {Z: 2}, {X: 2}, {Z: 6}})
	if len(got.Positions) != 3 || got.Positions[0].Z != 3 || len(got.Triangles) != 0 {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkMillionPoints(b *testing.B) {
	for _, layout := range []string{"random", "lines", "decades"} {
		points := scatter(layout, 1_000_000, 1)
		b.Run(layout, func(b *testing.B) {
			for b.Loop() {
				if _, err := Triangulate(context.Background(), points); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
