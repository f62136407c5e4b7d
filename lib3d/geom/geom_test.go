package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVectors(seed uint64) func() Vector {
	random := rand.New(rand.NewPCG(seed, 1))
	return func() Vector { return V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
}

func TestRightAnglesAreExactAndRightHanded(t *testing.T) {
	x, y, z := V(1, 0, 0), V(0, 1, 0), V(0, 0, 1)
	if RotateZ(90).Apply(x) != y || RotateX(90).Apply(y) != z || RotateY(90).Apply(z) != x || x.Cross(y) != z || Direction(90, 0) != y {
		t.Error("a right angle goes the wrong way, or not all the way")
	}
}

func TestMatrixLaws(t *testing.T) {
	next := randomVectors(1)
	for range 100 {
		m, n, p, q := Frame(next(), next(), next(), next()), Rotate(next(), 100*next().X).Mul(Translate(next())), next(), next()
		inverse, _ := m.Inverse()
		for law, off := range map[string]float64{
			"product":       m.Mul(n).Apply(p).Distance(m.Apply(n.Apply(p))),
			"inverse":       inverse.Apply(m.Apply(p)).Distance(p),
			"rigid turn":    n.Apply(p).Distance(n.Apply(q)) - p.Distance(q),
			"normals":       m.Normals().Direction(p.Cross(q)).Distance(m.Direction(p).Cross(m.Direction(q))),
			"determinant":   m.Mul(n).Determinant() - m.Determinant(),
			"perpendicular": math.Abs(p.Perpendicular().Dot(p)) + p.Perpendicular().Length() - 1,
		} {
			if math.Abs(off) > 1e-9 {
				t.Fatalf("%s is off by %g", law, off)
			}
		}
	}
	if _, ok := Scale(V(1, 0, 1)).Inverse(); ok {
		t.Error("a flat map has an inverse")
	}
}

func area(polygon []Vector) (sum float64) {
	for i := 2; i < len(polygon); i++ {
		sum += polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0])).Length() / 2
	}
	return sum
}

func TestAPlaneSplitsAPolygonWithoutLoss(t *testing.T) {
	next := randomVectors(2)
	for range 200 {
		triangle, point, normal := []Vector{next(), next(), next()}, next(), next()
		inside, outside := PlaneThrough(point, normal).ClipPolygon(triangle), PlaneThrough(point, normal.Scale(-1)).ClipPolygon(triangle)
		if math.Abs(area(inside)+area(outside)-area(triangle)) > 1e-9 {
			t.Fatalf("%v became %v and %v", triangle, inside, outside)
		}
	}
}

func TestBoxes(t *testing.T) {
	box := BoxOf(V(1, 1, 1), V(math.NaN(), 9, 9), V(-1, -1, -1), V(0, math.Inf(1), 0))
	if box != (Box{V(-1, -1, -1), V(1, 1, 1)}) || !BoxOf().Empty() || box.Corners()[5] != V(1, -1, 1) {
		t.Errorf("got %v", box)
	}
	if got := area(box.ClipPolygon([]Vector{{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}})); math.Abs(got-4) > 1e-9 {
		t.Errorf("the section has area %g, want 4", got)
	}
	if p, q, ok := box.ClipSegment(V(-3, 0, 0), V(0.5, 0, 0)); !ok || p.Distance(V(-1, 0, 0)) > 1e-12 || q != V(0.5, 0, 0) {
		t.Errorf("got %v, %v, %v", p, q, ok)
	}
	if _, _, ok := (Rect{Max: P(1, 1)}).ClipSegment(P(0, 3), P(3, 0)); ok {
		t.Error("a segment that passes a corner was kept")
	}
}
