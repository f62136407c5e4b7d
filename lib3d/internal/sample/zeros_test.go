package sample

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// posed writes a formula in X and Y as one in x and y, turned and shifted by a pose.
func (p pose) posed(formula string) string {
	x, y := fmt.Sprintf("(x - %v)", p.shift.X), fmt.Sprintf("(y - %v)", p.shift.Y)
	return strings.NewReplacer("X", fmt.Sprintf("(%v*%s + %v*%s)", p.cos, x, p.sin, y), "Y", fmt.Sprintf("(%v*%s - %v*%s)", p.cos, y, p.sin, x)).Replace(formula)
}

// upright undoes posed for a point.
func (p pose) upright(at geom.Vector) geom.Vector {
	p.scale, p.origin = geom.V(1, 1, 1), geom.Vector{}
	return p.standard(at)
}

// untraced returns a function of two variables as one that is known only by its values.
func untraced(f *numeric.Func) *numeric.Func {
	e := f.Evaluator()
	return fromGo(func(x, y float64) float64 { return e.At(x, y, 0) }, "x", "y")
}

func distanceToCurves(curves *Curves, p geom.Vector) float64 {
	nearest := math.Inf(1)
	for _, piece := range curves.Pieces {
		for k := 1; k < len(piece); k++ {
			nearest = min(nearest, segmentDistance(p, piece[k-1], piece[k]))
		}
	}
	return nearest
}

func TestZerosThatTouchMeetOrAreThin(t *testing.T) {
	for _, c := range []struct {
		equation     string
		length       float64 // within the unit circle about the pose's centre
		pieces, dots int     // no pieces: any number
		reachesZero  bool
		needsBounds  bool
	}{
		{equation: "(X^2 + Y^2 - 0.64)^2", length: 1.6 * math.Pi, pieces: 1},
		{equation: "(X^2 + Y^2)^2 - 1.28(X^2 + Y^2) + 0.4096", length: 1.6 * math.Pi, pieces: 1},
		{equation: "abs(X^2 + Y^2 - 0.64)", length: 1.6 * math.Pi, pieces: 1},
		{equation: "sqrt(0.64 - X^2 - Y^2)", length: 1.6 * math.Pi, pieces: 1},
		{equation: "(X^2 + Y^2 - 0.64)(X^2 + Y^2 - 0.66)", length: 2 * math.Pi * (0.8 + math.Sqrt(0.66)), pieces: 2},
		{equation: "sin(2X) cos(Y)", length: 2, reachesZero: true},
		{equation: "Y - 0.002sin(90X)", length: 2.016, pieces: 1},
		{equation: "X^2 Y^2", length: 4, reachesZero: true},
		{equation: "X^2 Y - Y^3", length: 6, reachesZero: true},
		{equation: "(Y - 0.3)X^2", length: 2 + 2*math.Sqrt(0.91)},
		{equation: "X^(2/3) + Y^(2/3) - 0.9^(2/3)", length: 5.4},
		{equation: "1 - 2exp(-1e9(hypot(X, Y) - 0.5)^2)", length: math.Pi, needsBounds: true},
		{equation: "1 - 2exp(-2000(X^2 + Y^2))", length: 2 * math.Pi * math.Sqrt(math.Ln2/2000), pieces: 1, needsBounds: true},
		{equation: "X^2 + Y^2", dots: 1, needsBounds: true},
		{equation: "X^2 + Y^2 + 1e-4"},
		{equation: "1/(X^2 + Y^2 - 0.5)"},
	} {
		for trial := range *trials {
			p := poseOf(trial)
			g := compile(t, numeric.Equation, p.posed(c.equation), "x", "y")
			for _, g := range []*numeric.Func{g, untraced(g)} {
				if !g.Bounded() && (c.needsBounds || trial == 1) {
					continue
				}
				t.Run(fmt.Sprintf("%s/pose %d/bounded %v", c.equation, trial, g.Bounded()), func(t *testing.T) {
					found := must(Zeros(t.Context(), g, Options{Domain: [3]Range{{-2, 2}, {-2, 2}}}))
					length := 0.0
					for _, piece := range found.Pieces {
						inside := TrimLine(t.Context(), Line{Points: piece}, func(at geom.Vector) bool { return p.upright(at).Length() < 1 })
						for _, part := range ClipLine(inside, unlimited()) {
							length += lengthOf(part.Points)
						}
					}
					wantNear(t, "the length", length, c.length, 0.03*c.length)
					if c.pieces > 0 && len(found.Pieces) != c.pieces || len(found.Dots) != c.dots || found.Notes != nil {
						t.Errorf("got %d pieces, %d dots and notes %q", len(found.Pieces), len(found.Dots), found.Notes)
					}
					if c.reachesZero {
						wantNear(t, "the gap at the node", distanceToCurves(found, geom.V(p.shift.X, p.shift.Y, 0)), 0, 0.005)
					}
				})
			}
		}
	}
}

func TestACuspIsReached(t *testing.T) {
	for trial := range *trials {
		p := poseOf(trial)
		found := must(Zeros(t.Context(), compile(t, numeric.Equation, p.posed("Y^2 = X^5"), "x", "y"), Options{Domain: cube}))
		wantNear(t, "the gap at the tip", distanceToCurves(found, geom.V(p.shift.X, p.shift.Y, 0)), 0, 0.015)
	}
}

func TestZerosAlongTheBorderAndOnLogAxes(t *testing.T) {
	found := must(Zeros(t.Context(), compile(t, numeric.Equation, "x*y", "x", "y"), Options{Domain: [3]Range{{0, 1}, {0, 1}}}))
	wantNear(t, "the length of two sides", lengthOf(slices.Concat(found.Pieces...)), 2, 0.005)
	found = must(Zeros(t.Context(), compile(t, numeric.Equation, "x*y = 1", "x", "y"), Options{Domain: [3]Range{{1e-6, 1e6}, {1e-5, 1e5}}, Log: [3]bool{true, true}}))
	box := geom.BoxOf(slices.Concat(found.Pieces...)...)
	wantNear(t, "the least x", box.Min.X, 1e-5, 1e-9)
	wantNear(t, "the greatest x", box.Max.X, 1e5, 10)
}

func TestASpikeOnALevelCurveIsFollowed(t *testing.T) {
	curves := must(Zeros(t.Context(), compile(t, numeric.Value, "y - 0.3 - 0.1exp(-1e6(x - 0.4321)^2)", "x", "y"), Options{Domain: cube}))
	wantNear(t, "the way to the spike's top", distanceToCurves(curves, geom.V(0.4321, 0.4, 0)), 0, 0.01)
}
