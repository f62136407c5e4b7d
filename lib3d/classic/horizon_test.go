package classic_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/lib3d-kernel/lib3d/classic"
	"example.com/lib3d-kernel/lib3d/geom"
)

func TestHorizonProjects(t *testing.T) {
	for _, want := range [][4]float64{
		{0, 0, 160, 173.9626}, {1, 0, 156.2556, 155.4110}, {5, 0, 140.5462, 98.3941},
		{10, 10, 198.2334, 77.7155}, {10, -11, 45.1838, 116.4161}, {-11, -11, 134.8668, 157.8416},
	} {
		z := classic.Peak(want[0], want[1])
		x, y, _ := classic.Horizon{X: 45, Y: 25, Z: 15}.Project(want[0], want[1], z)
		near(t, "peak", x, want[2], y, want[3])
		x, y, _ = classic.Horizon{Width: 960}.Project(want[0], want[1], z)
		near(t, "three times the size", x/3, want[2], y/3, want[3])
	}
	x, y, _ := classic.Horizon{Width: 256, Height: 192}.Project(0, 0, 0)
	near(t, "the small screen's centre", x, 128, y, 96)
	for _, eyeY := range []float64{0, -1e-9} {
		x, y, _ = classic.Horizon{Y: eyeY, Z: 50}.Project(1, 2, 0)
		near(t, "straight above", x, 168, y, 148)
	}
	near(t, "functions", classic.Ripple(4, 0), math.Sin(1), classic.Saddle(10, 2), 4.8)
}

func TestHorizonSkipsPointsAtTheEye(t *testing.T) {
	// From (10, 0, 0), the classic method's O is (100 − 10x)·10, which is 0.1 at x = 9.999.
	for x, want := range map[float64]bool{9.9989: true, 9.9991: false, 10: false, 20: false, math.NaN(): false} {
		if _, _, ok := (classic.Horizon{X: 10}).Project(x, 0, 0); ok != want {
			t.Errorf("x = %v: ok is %v", x, ok)
		}
	}
}

func lines(t *testing.T, h classic.Horizon) [][2]geom.Vector {
	t.Helper()
	pieces, err := h.Lines()
	if err != nil {
		t.Fatal(err)
	}
	return pieces
}

func TestHorizonStyles(t *testing.T) {
	calls := 0
	flat := func(x, y float64) float64 { calls++; return 0 }
	if edges := len(lines(t, classic.Horizon{F: flat, Style: classic.Wire})); edges != 924 || calls != 484 {
		t.Errorf("the grid has %d points and %d edges", calls, edges)
	}
	tiles := lines(t, classic.Horizon{F: flat})
	if len(tiles) != 4*11*11 {
		t.Errorf("the tiles have %d edges", len(tiles))
	}
	if !covers(tiles, geom.V(9.5, 10, 0)) || !covers(tiles, geom.V(-11, -10.5, 0)) || covers(tiles, geom.V(8.5, 10, 0)) {
		t.Error("the tiles do not start at the corners of the grid")
	}
	net := lines(t, classic.Horizon{Style: classic.Net})
	for _, piece := range lines(t, classic.Horizon{}) {
		if !covers(net, piece[0].Lerp(piece[1], 0.5)) {
			t.Fatalf("%v shows between the tiles", piece)
		}
	}
	if !bytes.Equal(render(t, classic.Horizon{}).Pix, render(t, classic.Horizon{F: classic.Peak, X: 45, Y: 25, Z: 15}).Pix) {
		t.Error("the zero Horizon is not the peak from (45, 25, 15)")
	}
	if top := inked(render(t, classic.Horizon{})).Min.Y; top != 81 {
		t.Errorf("the summit is in row %d, want 256 − 174 less half a line", top)
	}
}

func covers(pieces [][2]geom.Vector, p geom.Vector) bool {
	for _, piece := range pieces {
		if a, b := piece[0], piece[1]; math.Abs(a.X-p.X)+math.Abs(a.Y-p.Y) < 1.01 && a.Distance(p)+p.Distance(b) < a.Distance(b)+1e-9 {
			return true
		}
	}
	return false
}

// awkwardEyes break the classic method, or sit on a boundary between quadrants, or are among the hills.
var awkwardEyes = []geom.Vector{
	geom.V(45, 25, 15), geom.V(0, 0, 50), geom.V(-45, -25, 15), geom.V(50, 0, 15), geom.V(20, 12, 8), geom.V(45, 25, -15),
	geom.V(0, 0, -50), geom.V(0, -40, 3), geom.V(30, 30, 4), geom.V(50, 1e-5, 6), geom.V(10, 10, 2), geom.V(3, 4, 1.5),
	geom.V(0, 0, 1), geom.V(4.3, -2.6, 0.4), geom.V(-11, 0.5, -3),
}

var surfaces = []func(x, y float64) float64{classic.Peak, classic.Ripple, classic.Saddle}

// clearance follows the sight line from p to the eye over the grid's lines. It returns 1 if the
// surface stays on one side of it, −1 if it is clearly on both, and 0 if it is too close to call.
func clearance(f func(x, y float64) float64, eye, p geom.Vector) int {
	lowest, highest := math.Inf(1), math.Inf(-1)
	visit := func(s float64) {
		q := p.Lerp(eye, s)
		if s > 1e-9 && s <= 1 && min(q.X, q.Y) >= -11-1e-9 && max(q.X, q.Y) <= 10+1e-9 {
			x, y := math.Floor(q.X), math.Floor(q.Y)
			u, v := q.X-x, q.Y-y
			gap := q.Z - (1-u)*((1-v)*f(x, y)+v*f(x, y+1)) - u*((1-v)*f(x+1, y)+v*f(x+1, y+1))
			lowest, highest = min(lowest, gap), max(highest, gap)
		}
	}
	visit(1)
	for tick := -11.0; tick <= 10; tick++ {
		visit((tick - p.X) / (eye.X - p.X))
		visit((tick - p.Y) / (eye.Y - p.Y))
	}
	const margin = 0.03
	switch {
	case lowest > margin || highest < -margin:
		return 1
	case lowest < -margin && highest > margin:
		return -1
	}
	return 0
}

func TestHorizonAgreesWithSightLines(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	eyes := append([]geom.Vector{}, awkwardEyes...)
	for range 150 {
		eyes = append(eyes, geom.Direction(360*random.Float64(), 45*random.NormFloat64()).Scale(2+60*random.Float64()))
	}
	verdicts := map[int]int{}
	for i, eye := range eyes {
		h := classic.Horizon{F: surfaces[i%len(surfaces)], X: eye.X, Y: eye.Y, Z: eye.Z, Style: classic.Net}
		if i < len(awkwardEyes) {
			h.F = classic.Peak
		}
		shown := lines(t, h)
		h.Style = classic.Wire
		for _, edge := range lines(t, h) {
			p := edge[0].Lerp(edge[1], 0.2+0.6*random.Float64())
			verdict := clearance(h.F, eye, p)
			if verdicts[verdict]++; verdict != 0 && covers(shown, p) != (verdict > 0) {
				t.Errorf("from %v, %v is drawn: %v", eye, p, verdict < 0)
			}
		}
	}
	if verdicts[1] < 20000 || verdicts[-1] < 5000 {
		t.Errorf("too few points were judged: %v", verdicts)
	}
}

func TestHorizonLeavesOutUndefinedPoints(t *testing.T) {
	sinc := func(x, y float64) float64 { return math.Sin(math.Hypot(x, y)) / math.Hypot(x, y) }
	if edges := len(lines(t, classic.Horizon{F: sinc, Style: classic.Wire})); edges != 924-4 {
		t.Errorf("%d edges are left", edges)
	}
	if ink(t, classic.Horizon{F: sinc, Z: 50}) < 1000 {
		t.Error("a gap under the eye hides the surface")
	}
}

func TestHideLines(t *testing.T) {
	p := geom.P
	got, err := classic.HideLines([][]geom.Point{
		{p(-5, 40), p(50, 40), p(105, 40)},
		{p(0, 60), p(100, 60)},
		{p(0, 0), p(100, 100)},
		{p(10, 90), p(10, 0), p(math.NaN(), 0), p(20, 50), p(30, 50)},
	}, 100)
	want := [][]geom.Point{
		{p(0, 40), p(50, 40), p(100, 40)},
		{p(0, 60), p(100, 60)},
		{p(0, 0), p(40, 40)}, {p(60, 60), p(100, 100)},
		{p(10, 90), p(10, 60)}, {p(10, 10), p(10, 0)},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if _, err := classic.HideLines(nil, 0); err == nil {
		t.Error("a width of 0 is accepted")
	}
}
