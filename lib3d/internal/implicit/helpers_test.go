package implicit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var (
	usualBox = geom.Box{Min: geom.V(-3, -3, -3), Max: geom.V(3, 3, 3)}
	noRanges = Options{Box: usualBox, Free: [3]bool{true, true, true}}
)

func compile(t testing.TB, kind numeric.Kind, text string) *numeric.Func {
	t.Helper()
	formula, err := numeric.Parse(kind, text, "x", "y", "z")
	if err != nil {
		t.Fatal(err)
	}
	f, err := numeric.Compile(nil, formula)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// byValue hides all but the values of f.
func byValue(f *numeric.Func) *numeric.Func {
	hidden, _ := numeric.FromGo(f.Evaluator().At, "x", "y", "z")
	return hidden
}

func surface(t testing.TB, f *numeric.Func, o Options) *Result {
	t.Helper()
	r, err := Surface(t.Context(), f, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func solid(t testing.TB, f *numeric.Func, o Options) *Result {
	t.Helper()
	r, err := Solid(t.Context(), f, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// A pose is a frame of three perpendicular axes about a centre.
type pose struct {
	centre geom.Vector
	axes   [3]geom.Vector
}

func randomPose(random *rand.Rand) (p pose) {
	vector := func() geom.Vector { return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
	p.centre, p.axes[0] = vector().Normalize().Scale(0.4), vector().Normalize()
	p.axes[1] = p.axes[0].Cross(vector()).Normalize()
	p.axes[2] = p.axes[0].Cross(p.axes[1])
	return p
}

// of writes the pose's own coordinates for U, V and W in a formula.
func (p pose) of(text string) string {
	for i, a := range p.axes {
		text = strings.ReplaceAll(text, "UVW"[i:i+1], fmt.Sprintf("(%.17f x %+.17f y %+.17f z %+.17f)", a.X, a.Y, a.Z, -a.Dot(p.centre)))
	}
	return text
}

// A truth is what is known of a shape. A zero is not checked, and a volume says that it is watertight.
type truth struct {
	area, volume float64
	parts        int
	within       float64 // of the volume, as a part of it; 1% if it is zero, as for the area
}

func (want truth) check(t *testing.T, name string, r *Result) {
	t.Helper()
	m, within := r.Mesh, max(want.within, 0.01)
	if err := m.Check(); err != nil || r.Notes != nil || r.Lines != nil || r.Points != nil {
		t.Errorf("%s: error %v, notes %q, %d lines and %d points", name, err, r.Notes, len(r.Lines), len(r.Points))
	}
	if want.area != 0 && !(math.Abs(m.Area()/want.area-1) < 0.01) {
		t.Errorf("%s: the area is %g, not %g", name, m.Area(), want.area)
	}
	if want.volume != 0 && (!m.Watertight() || !(math.Abs(math.Abs(m.Volume())/want.volume-1) < within)) {
		t.Errorf("%s: the volume is %g, not %g; watertight is %v", name, m.Volume(), want.volume, m.Watertight())
	}
	if want.parts != 0 && countParts(m) != want.parts {
		t.Errorf("%s: there are %d parts, not %d", name, countParts(m), want.parts)
	}
}

// nearest returns how near to a point some others come.
func nearest(to geom.Vector, points []geom.Vector) float64 {
	least := math.Inf(1)
	for _, p := range points {
		least = min(least, p.Distance(to))
	}
	return least
}

// countParts returns the number of connected pieces of a mesh.
func countParts(m *mesh.Mesh) int {
	m = m.Weld().Compact()
	leaders := make([]int32, len(m.Positions))
	for v := range leaders {
		leaders[v] = int32(v)
	}
	leader := func(v int32) int32 {
		for leaders[v] != v {
			leaders[v] = leaders[leaders[v]]
			v = leaders[v]
		}
		return v
	}
	parts := len(leaders)
	for _, t := range m.Triangles {
		for _, v := range t[1:] {
			if a, b := leader(t[0]), leader(v); a != b {
				leaders[a] = b
				parts--
			}
		}
	}
	return parts
}
