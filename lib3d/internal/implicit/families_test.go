package implicit

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var poses = flag.Int("poses", 1, "how many random poses to try of each family")

// eachPose runs a test in seeded poses, with a number from 0 to 1 for the family's own use.
func eachPose(t *testing.T, test func(t *testing.T, p pose, share float64)) {
	for seed := range uint64(*poses) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, uint64(len(t.Name()))))
			test(t, randomPose(random), random.Float64())
		})
	}
}

// bothWays checks a surface with its bounds, and by its values alone.
func bothWays(t *testing.T, equation string, want truth) {
	t.Helper()
	f := compile(t, numeric.Equation, equation)
	want.check(t, equation, surface(t, f, noRanges))
	want.check(t, "by value, "+equation, surface(t, byValue(f), noRanges))
}

func TestCloseSheetsStayApart(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, share float64) {
		inner, outer := 2.0, 2+math.Pow(10, -1-2*share)
		want := truth{area: 4 * math.Pi * (inner*inner + outer*outer), volume: 4 * math.Pi / 3 * (outer*outer*outer - 8), parts: 2}
		want.within = 3e-4 / (outer - inner) // each sheet is off by a few hundredths of a pixel
		// Multiplied out, so that no factor shows.
		bothWays(t, p.of(fmt.Sprintf("(U^2 + V^2 + W^2)^2 - %.17f(U^2 + V^2 + W^2) + %.17f = 0", 4+outer*outer, 4*outer*outer)), want)
		shell := p.of(fmt.Sprintf("2 <= sqrt(U^2 + V^2 + W^2) <= %.17f", outer))
		want.check(t, shell, solid(t, compile(t, numeric.Condition, shell), noRanges))
	})
}

func TestThreeCloseSheetsOfOneTermStayApart(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, _ float64) {
		// Its roots are 4, 4.2 and 4.4.
		cubic := p.of("(U^2 + V^2 + W^2)^3 - 12.6(U^2 + V^2 + W^2)^2 + 52.88(U^2 + V^2 + W^2) = 73.92")
		volume := 4 * math.Pi / 3 * (math.Pow(4.4, 1.5) - math.Pow(4.2, 1.5) + 8)
		truth{area: 4 * math.Pi * 12.6, volume: volume, parts: 3}.check(t, cubic, surface(t, compile(t, numeric.Equation, cubic), noRanges))
	})
}

func TestThinTubesAreWhole(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, share float64) {
		minor := 0.02 + 0.05*share
		torus := p.of(fmt.Sprintf("(sqrt(U^2 + V^2) - 1.5)^2 + W^2 = %.17f^2", minor))
		want := truth{area: 6 * math.Pi * math.Pi * minor, volume: 3 * math.Pi * math.Pi * minor * minor, parts: 1, within: 0.03}
		want.check(t, torus, surface(t, compile(t, numeric.Equation, torus), noRanges))
	})
}

func TestSmallIslandsAndNeedlesAreFound(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, share float64) {
		// The sum leaves nothing to take apart.
		island := p.of("exp(-(U^2 + V^2 + W^2)) + exp(-4000((U - 2)^2 + V^2 + W^2)) = 0.3")
		truth{parts: 2}.check(t, island, surface(t, compile(t, numeric.Equation, island), noRanges))
		height := 0.2 + share
		needle := surface(t, compile(t, numeric.Equation, p.of(fmt.Sprintf("W = %.17f exp(-2000(U^2 + V^2))", height))), noRanges)
		reached := slices.Concat(append(needle.Lines, needle.Mesh.Positions, needle.Points)...)
		if miss := nearest(p.centre.Add(p.axes[2].Scale(height)), reached); miss > 0.03 || needle.Notes != nil {
			t.Errorf("the needle is %g short, with notes %q", miss, needle.Notes)
		}
	})
}

func TestWhatOnlyTouchesZeroIsDrawn(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, _ float64) {
		ball := truth{area: 4 * math.Pi, volume: 4 * math.Pi / 3, parts: 1}
		bothWays(t, p.of("(U^2 + V^2 + W^2)^2 - 2(U^2 + V^2 + W^2) + 1 = 0"), ball)
		for _, equation := range []string{"abs(U^2 + V^2 + W^2 - 1) = 0", "exp(-(U^2 + V^2 + W^2 - 1)^2) = 1"} {
			ball.check(t, equation, surface(t, compile(t, numeric.Equation, p.of(equation)), noRanges))
		}
	})
}

func TestTipsMeet(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, share float64) {
		r := surface(t, compile(t, numeric.Equation, p.of(fmt.Sprintf("U^2 + V^2 = %.17f W^2", math.Pow(0.02, share)))), noRanges)
		truth{parts: 1}.check(t, "a cone", r)
		for _, side := range []float64{-1, 1} {
			nappe := slices.DeleteFunc(slices.Clone(r.Mesh.Positions), func(v geom.Vector) bool { return side*v.Sub(p.centre).Dot(p.axes[2]) < 0 })
			if miss := nearest(p.centre, nappe); miss > 0.005 {
				t.Errorf("a nappe stops %g short of the tip", miss)
			}
		}
	})
}

func TestLoneSolutionsAreLinesAndPoints(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, _ float64) {
		// A ring, and a point at its centre, with no factor to tell them apart.
		r := surface(t, compile(t, numeric.Equation, p.of("(U^2 + V^2)(U^2 + V^2 - 4)^2 + W^2 = 0")), noRanges)
		if len(r.Mesh.Triangles) != 0 || len(r.Lines) != 1 || len(r.Points) != 1 || r.Notes != nil {
			t.Fatalf("got %d triangles, %d lines, %d points and notes %q", len(r.Mesh.Triangles), len(r.Lines), len(r.Points), r.Notes)
		}
		ring, length := r.Lines[0], 0.0
		for i := 1; i < len(ring); i++ {
			length += ring[i].Distance(ring[i-1])
		}
		if ring[0] != ring[len(ring)-1] || math.Abs(length-4*math.Pi) > 0.02 || r.Points[0].Distance(p.centre) > 0.005 {
			t.Errorf("the ring is %g long, from %v to %v, and the point is at %v", length, ring[0], ring[len(ring)-1], r.Points[0])
		}
	})
}

func TestSharpEdgesAndCornersAreExact(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, share float64) {
		thickness := 0.05 + share
		box := p.of(fmt.Sprintf("max(abs(U), abs(V)/2, abs(W)/%.17f) = 1", thickness))
		r := surface(t, compile(t, numeric.Equation, box), noRanges)
		corner := p.centre.Add(p.axes[0]).Add(p.axes[1].Scale(2)).Add(p.axes[2].Scale(thickness))
		if miss := nearest(corner, r.Mesh.Positions); miss > 1e-5 || math.Abs(r.Mesh.Volume()-16*thickness) > 1e-4 {
			t.Errorf("a corner is missed by %g, and the volume is %g for %g", miss, r.Mesh.Volume(), 16*thickness)
		}
		bothWays(t, p.of("abs(U) + abs(V) + abs(W) = 2"), truth{area: 16 * math.Sqrt(3), volume: 32.0 / 3, parts: 1})
	})
}

func TestSolidsAreWatertight(t *testing.T) {
	eachPose(t, func(t *testing.T, p pose, _ float64) {
		for condition, want := range map[string]truth{
			"U^2 + V^2 <= 1 && U^2 + W^2 <= 1":                         {area: 16, volume: 16.0 / 3},
			"U^2 + V^2 <= 1 && U^2 + V^2 <= W <= 2 - U^2 - V^2":        {volume: math.Pi}, // three sheets share a circle
			"U^2 <= V <= 2U && 0 <= W <= (U^2 + V^2)/5":                {volume: 216.0 / 175},
			"0 <= W <= sqrt(4 - U^2 - V^2) && U^2 + V^2 <= 2U":         {volume: 8*math.Pi/3 - 32.0/9},
			"max(abs(U), abs(V), abs(W)) <= 1 && !(U > 0 && V > 0)":    {area: 22, volume: 6},
			"(0 <= U <= 1 || -1 <= U <= 0) && V^2 + W^2 <= 1":          {area: 6 * math.Pi, volume: 2 * math.Pi},
			"0 <= W <= V && V >= 0 && U^2 + V^2 <= 4 && U >= -2":       {volume: 16.0 / 3},
			"sqrt(U^2 + V^2) <= W && U^2 + V^2 + W^2 <= 2W && W < 100": {volume: math.Pi},
		} {
			want.parts = 1
			want.check(t, condition, solid(t, compile(t, numeric.Condition, p.of(condition)), noRanges))
		}
	})
}
