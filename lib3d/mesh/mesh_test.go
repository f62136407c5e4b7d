package mesh_test

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*math.Abs(want) }

func TestSolidsMatchTheirFormulas(t *testing.T) {
	const pi = math.Pi
	for name, c := range map[string]struct {
		solid        *mesh.Mesh
		area, volume float64
	}{
		"cube":     {mesh.Cube(2), 24, 8},
		"sphere":   {mesh.Sphere(2, 128), 16 * pi, 32 * pi / 3},
		"cylinder": {mesh.Cylinder(2, 3, 128), 20 * pi, 12 * pi},
		"cone":     {mesh.Cone(3, 4, 128), 24 * pi, 12 * pi},
		"torus":    {mesh.Torus(3, 1, 128), 12 * pi * pi, 6 * pi * pi},
	} {
		mirror := geom.Rotate(geom.V(1, 2, 3), 40).Mul(geom.Scale(geom.V(-1, 1, 1)))
		for _, m := range []*mesh.Mesh{c.solid, c.solid.Transform(mirror)} {
			if err := m.Check(); err != nil || !m.Watertight() {
				t.Errorf("%s: error %v, watertight %v", name, err, m.Watertight())
			}
			if !near(m.Area(), c.area, 0.003) || !near(m.Volume(), c.volume, 0.003) {
				t.Errorf("%s: area %g and volume %g, want %g and %g", name, m.Area(), m.Volume(), c.area, c.volume)
			}
			for _, tri := range m.Triangles {
				if m.FaceNormal(tri).Dot(m.Normals[tri[0]]) < 0.99 {
					t.Fatalf("%s: the normal at %v does not follow its triangle", name, m.Positions[tri[0]])
				}
			}
		}
	}
}

func TestSmoothKeepsCreasesAndRoundsTheRest(t *testing.T) {
	cube := mesh.Cube(2).Weld()
	if sharp := cube.Smooth(mesh.DefaultCrease); len(cube.Positions) != 8 || len(sharp.Positions) != 24 {
		t.Errorf("a cube has %d vertices welded and %d creased, want 8 and 24", len(cube.Positions), len(sharp.Positions))
	}
	for _, m := range []*mesh.Mesh{cube.Smooth(180), mesh.Sphere(1, 48).Weld().Smooth(mesh.DefaultCrease)} {
		for v, n := range m.Normals {
			if n.Distance(m.Positions[v].Normalize()) > 0.01 {
				t.Fatalf("the normal at %v is %v, want it radial", m.Positions[v], n)
			}
		}
	}
	drum := mesh.Cylinder(1, 5, 32).Weld().Smooth(mesh.DefaultCrease)
	for _, tri := range drum.Triangles {
		for _, v := range tri {
			want := drum.FaceNormal(tri)
			if p := drum.Positions[v]; math.Abs(want.Z) < 0.5 {
				want = geom.V(p.X, p.Y, 0)
			}
			if drum.Normals[v].Distance(want) > 1e-9 {
				t.Fatalf("the cylinder's normal at %v is %v, want %v", drum.Positions[v], drum.Normals[v], want)
			}
		}
	}
}

func TestWatertightSeesFaults(t *testing.T) {
	holed, turned := mesh.Cube(1), mesh.Cube(1)
	holed.Triangles = holed.Triangles[1:]
	turned.Triangles[0][0], turned.Triangles[0][1] = turned.Triangles[0][1], turned.Triangles[0][0]
	hinged := mesh.Merge(mesh.Cube(1), mesh.Cube(1).Transform(geom.Translate(geom.V(1, 1, 0))))
	for name, m := range map[string]*mesh.Mesh{"holed": holed, "turned": turned, "hinged": hinged, "empty": {}} {
		if m.Watertight() {
			t.Errorf("the %s mesh passes as watertight", name)
		}
	}
	if got := len(holed.Weld().Boundary()); got != 3 {
		t.Errorf("the hole has %d edges, want 3", got)
	}
}

// Random terraces touch at corners and along tears, and have holes.
func TestCloseMakesTerracesPrintable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 50 {
		var tiles []*mesh.Mesh
		volume := 0.0
		for i := range 36 {
			x, y, z := float64(i%6+100*(trial%3)), float64(i/6), float64(random.IntN(3))
			if z > 0 {
				volume += z
				tiles = append(tiles, &mesh.Mesh{
					Positions: []geom.Vector{geom.V(x, y, z), geom.V(x+1, y, z), geom.V(x+1, y+1, z), geom.V(x, y+1, z)},
					Triangles: []mesh.Triangle{{0, 2, 1}, {0, 3, 2}},
				})
			}
		}
		solid, err := mesh.Merge(tiles...).Close(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		for v, p := range solid.Positions {
			solid.Positions[v] = geom.V(float64(float32(p.X)), float64(float32(p.Y)), float64(float32(p.Z)))
		}
		if !solid.Watertight() || !near(solid.Volume(), volume, 1e-3) {
			t.Fatalf("trial %d: watertight %v, volume %g, want %g", trial, solid.Watertight(), solid.Volume(), volume)
		}
	}
}

func TestCloseRefusals(t *testing.T) {
	if _, err := mesh.Sphere(1, 8).Close(t.Context(), -2); err == nil || !strings.Contains(err.Error(), "folds") {
		t.Errorf("closing a sphere: %v", err)
	}
	flat := &mesh.Mesh{Positions: []geom.Vector{{}, {X: 1}, {Y: 1}}, Triangles: []mesh.Triangle{{0, 1, 2}}}
	if _, err := flat.Close(t.Context(), 0); err == nil || !strings.Contains(err.Error(), "below") {
		t.Errorf("a base that touches the surface: %v", err)
	}
}

func TestMergeFillsColorsAndDropsPartialAttributes(t *testing.T) {
	red := color.NRGBA{R: 255, A: 255}
	m := mesh.Merge(mesh.Cube(1), &mesh.Mesh{Positions: []geom.Vector{{}}, Colors: []color.NRGBA{red}}, mesh.Cube(2))
	if err := m.Check(); err != nil || m.Colors[24] != red || m.Colors[25].B != 255 || m.Normals != nil || !near(m.Volume(), 9, 1e-12) {
		t.Errorf("error %v, colours %v, volume %g", err, m.Colors[23:26], m.Volume())
	}
	if got := m.Compact(); len(got.Positions) != 48 || !near(got.Volume(), 9, 1e-12) {
		t.Errorf("compacted to %d vertices and volume %g", len(got.Positions), got.Volume())
	}
}

func ExampleMesh_Transform() {
	brick := mesh.Cube(1).Transform(geom.Scale(geom.V(4, 2, 1)))
	fmt.Println(brick.Volume(), brick.Area(), brick.Watertight())
	// Output: 8 28 true
}

func BenchmarkSmoothMillionTriangles(b *testing.B) {
	m := mesh.Torus(3, 1, 1000).Weld()
	for b.Loop() {
		m.Smooth(mesh.DefaultCrease)
	}
}

func TestBoundaryIsTheEdgesThatNoneRunsBackAlong(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		m, share := mesh.Torus(2, 1, 12), random.Float64()
		m.Triangles = slices.DeleteFunc(m.Triangles, func(mesh.Triangle) bool { return random.Float64() < share*share })
		var all [][2]int32
		for _, t := range m.Triangles {
			all = append(all, [2]int32{t[0], t[1]}, [2]int32{t[1], t[2]}, [2]int32{t[2], t[0]})
		}
		want := slices.DeleteFunc(slices.Clone(all), func(e [2]int32) bool { return slices.Contains(all, [2]int32{e[1], e[0]}) })
		if got := m.Boundary(); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestAResetPointSetForgets(t *testing.T) {
	var set mesh.PointSet
	set.Add(geom.V(1, 2, 3))
	set.Add(geom.V(4, 5, 6))
	set.Reset(1)
	if a, b := set.Add(geom.V(4, 5, 6)), set.Add(geom.V(1, 2, 3)); a != 0 || b != 1 || len(set.Points()) != 2 {
		t.Errorf("the points got %d and %d, among %v", a, b, set.Points())
	}
}
