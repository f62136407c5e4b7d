package lib3d_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// shownMesh returns f's surfaces, with the copies of vertices along creases joined.
func shownMesh(t *testing.T, f *lib3d.Figure) *mesh.Mesh {
	t.Helper()
	m, err := f.Mesh()
	if err != nil {
		t.Fatal(err)
	}
	if len(m.Triangles) == 0 {
		return m
	}
	return m.Weld()
}

func expectNote(t *testing.T, notes []string, want string) {
	t.Helper()
	if got := strings.Join(notes, "; "); !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("the notes are %q, want %q", got, want)
	}
}

func filledGrid(columns, rows int, height func(i, j int) float64) [][]float64 {
	z := make([][]float64, rows)
	for j := range z {
		for i := range columns {
			z[j] = append(z[j], height(i, j))
		}
	}
	return z
}

func scatterOf(n int, point func(i int) (x, y, z float64)) (xs, ys, zs []float64) {
	for i := range n {
		x, y, z := point(i)
		xs, ys, zs = append(xs, x), append(ys, y), append(zs, z)
	}
	return xs, ys, zs
}

// colorSeenAt returns the pixel at which f shows a point.
func colorSeenAt(t *testing.T, f *lib3d.Figure, x, y, z float64) color.NRGBA {
	t.Helper()
	img, err := f.Image()
	if err != nil {
		t.Fatal(err)
	}
	px, py := f.Project(x, y, z)
	return color.NRGBAModel.Convert(img.At(int(px), int(py))).(color.NRGBA)
}

func TestGridShowsOneSpikeToItsTip(t *testing.T) {
	z := filledGrid(501, 501, func(i, j int) float64 { return 0 })
	z[123][377] = 1
	f := lib3d.Grid(nil, nil, z).Bare()
	if m, err := f.Mesh(); err != nil || m.Bounds().Max.Z != 1 || len(m.Triangles) != 500*500*2 {
		t.Fatalf("the grid was thinned, or failed: %v", err)
	}
	if c := colorSeenAt(t, f, 377, 123, 0.995); min(c.R, c.G, c.B) > 200 {
		t.Errorf("the tip of the spike is %v, which does not show on white", c)
	}
}

func TestGridHolesAreSmallAndSymmetric(t *testing.T) {
	z := filledGrid(5, 5, func(i, j int) float64 { return 1 })
	z[2][2] = math.NaN()
	f := lib3d.Grid([]float64{-2, -1, 0, 1, 2}, []float64{2, 1, 0, -1, -2}, z)
	m := shownMesh(t, f)
	var rim []geom.Vector
	for _, edge := range m.Boundary() {
		if p := m.Positions[edge[0]]; max(math.Abs(p.X), math.Abs(p.Y)) < 2 {
			rim = append(rim, p)
		}
	}
	if m.Area() != 14 || len(rim) != 4 || slices.ContainsFunc(rim, func(p geom.Vector) bool { return math.Hypot(p.X, p.Y) != 1 }) {
		t.Errorf("area %g and a hole through %v; want 14 and the four nearest nodes", m.Area(), rim)
	}
	expectNote(t, f.Notes(), "holes for 1 of 25")

	ramp := filledGrid(7, 7, func(i, j int) float64 { return float64(i) })
	whole := lib3d.Grid(nil, nil, ramp).Unlit()
	ramp[2][2], ramp[4][4] = math.NaN(), math.Inf(1)
	holed := lib3d.Grid(nil, nil, ramp).Unlit()
	if a, b := colorSeenAt(t, whole, 5.5, 0.5, 5.5), colorSeenAt(t, holed, 5.5, 0.5, 5.5); a != b || shownMesh(t, holed).Bounds().Max.Z != 6 {
		t.Errorf("NaN and Inf changed the range: %v became %v", a, b)
	}
}

func TestHeightsWithNoNeighboursAreDots(t *testing.T) {
	f := lib3d.Grid(nil, nil, [][]float64{{1, 1, math.NaN(), 5}, {1, 1, math.NaN(), math.NaN()}})
	expectNote(t, f.Notes(), "drew 1 point with no neighbours")
	if c := colorSeenAt(t, f.Bare().Color("red"), 3, 0, 5); c.G > 100 {
		t.Errorf("the lone height shows as %v", c)
	}
}

func TestScatteredLatticeInMapCoordinates(t *testing.T) {
	for _, turn := range []float64{0, 30} {
		f := lib3d.Scattered(scatterOf(100, func(i int) (x, y, z float64) {
			p := geom.RotateZ(turn).Apply(geom.V(float64(i%10), float64(i/10), 0))
			return 5e5 + p.X, 4e6 + p.Y, math.Sin(float64(i))
		}))
		if n := len(shownMesh(t, f).Triangles); n != 162 {
			t.Errorf("turned by %g°: %d triangles, want 162", turn, n)
		}
		expectNote(t, f.Notes(), "")
	}
}

func TestScatteredScalesItsAxesAndCanDropLongTriangles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	inNotch := func(x, y float64) bool { return x > 300 && x < 500 && y > 1 }
	xs, ys, zs := scatterOf(41*41, func(i int) (x, y, z float64) {
		x, y = 20*(float64(i%41)+0.3*random.Float64()), (float64(i/41)+0.3*random.Float64())/20
		if inNotch(x, y) {
			return x, y, math.NaN()
		}
		return x, y, math.Sin(x/100) * math.Cos(3*y)
	})
	covers := func(m *mesh.Mesh) bool {
		return slices.ContainsFunc(m.Triangles, func(t mesh.Triangle) bool {
			a, b, c := m.Corners(t)
			centre := a.Add(b).Add(c).Scale(1.0 / 3)
			return inNotch(centre.X-30, centre.Y-0.1) && inNotch(centre.X+30, centre.Y)
		})
	}
	f := lib3d.Scattered(xs, ys, zs)
	trimmed := shownMesh(t, f.MaxEdge(0.05))
	if !covers(shownMesh(t, f)) || covers(trimmed) {
		t.Error("the notch must be bridged by default, and open under MaxEdge")
	}
	// On unscaled axes, most triangles would reach across several rows and be dropped.
	flat := trimmed.Transform(geom.Scale(geom.V(1.0/800, 0.5, 0)))
	if area := flat.Area(); math.Abs(area-0.875) > 0.02 {
		t.Errorf("short triangles cover %g of the box, want all but the notch's eighth", area)
	}
}

func TestScatteredDropsWallsAtTheRimButNoPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	xs, ys, waves := scatterOf(1000, func(int) (x, y, z float64) {
		x, y = random.Float64(), random.Float64()
		return x, y, math.Sin(6*x) * math.Cos(6*y) / 2
	})
	steepest := func(m *mesh.Mesh) (slope float64) {
		for _, triangle := range m.Triangles {
			n := m.FaceNormal(triangle)
			slope = max(slope, math.Hypot(n.X, n.Y)/n.Z)
		}
		return slope
	}
	f := lib3d.Scattered(xs, ys, waves)
	m, all := shownMesh(t, f), shownMesh(t, f.MaxEdge(2))
	if steepest(m) > 12 || steepest(all) < 30 || len(m.Positions) != 1000 {
		t.Errorf("slopes reach %g, and %g with every triangle, where the data's is 3; %d points", steepest(m), steepest(all), len(m.Positions))
	}
	expectNote(t, f.Notes(), "slivers at the rim")
	expectNote(t, lib3d.Scattered(xs, ys, xs).Notes(), "")
}

func TestScatteredOnOneLineIsPoints(t *testing.T) {
	for _, slope := range []float64{0, 2, 1.0 / 3} {
		f := lib3d.Scattered(scatterOf(20, func(i int) (x, y, z float64) {
			return float64(i), math.Round(1e4*slope*float64(i)) / 1e4, float64(i % 3)
		}))
		if m := shownMesh(t, f); len(m.Positions) != 20 || len(m.Triangles) != 0 {
			t.Errorf("slope %g: %d points and %d triangles", slope, len(m.Positions), len(m.Triangles))
		}
		expectNote(t, f.Notes(), "lie on one line")
	}
}

func TestPointsLinesAndArrowsAreWhereTheDataIs(t *testing.T) {
	xs, ys, zs := []float64{0, 1, 2, 3}, []float64{0, 1, math.NaN(), 0}, []float64{0, 2, 1, 1}
	points, line := lib3d.Points(xs, ys, zs), lib3d.Line(xs, ys, zs)
	arrows := lib3d.Arrows(xs[:1], ys[:1], zs[:1], []float64{2}, []float64{2}, []float64{4})
	xs[1] = 99 // the figures hold copies
	for name, c := range map[string]struct {
		f  *lib3d.Figure
		at geom.Vector
	}{
		"point": {points, geom.V(1, 1, 2)}, "segment": {line, geom.V(0.5, 0.5, 1)},
		"point after a gap": {line, geom.V(3, 0, 1)}, "arrow": {arrows, geom.V(1.5, 1.5, 3)},
	} {
		if got := colorSeenAt(t, c.f.Color("red").Bare(), c.at.X, c.at.Y, c.at.Z); got.G > 100 {
			t.Errorf("the %s shows as %v", name, got)
		}
	}
	expectNote(t, points.Notes(), "left out 1 of 4 points")
	expectNote(t, line.Notes(), "broke the line at 1 point")
	if colors := shownMesh(t, points.ColorValues([]float64{5, 1, 0, 9}).Colormap("gray")).Colors; colors[1].R > 10 || colors[2].R < 245 {
		t.Errorf("the values 5, 1 and 9 gave the greys %v", colors)
	}
}

func TestBarsHaveTheirHeights(t *testing.T) {
	m, unit := shownMesh(t, lib3d.Bars([][]float64{{1, -2, 3}, {math.NaN(), 4, 0}})), shownMesh(t, lib3d.Bars([][]float64{{1}}))
	if box := m.Bounds(); math.Abs(m.Volume()/unit.Volume()-10) > 1e-9 || box.Min.Z != -2 || box.Max.Z != 4 || math.Abs(box.Center().X-1) > 1e-9 {
		t.Errorf("volume %g in %v", m.Volume()/unit.Volume(), box)
	}
	expectNote(t, lib3d.Bars([][]float64{{1, 1000}}).LogZ().Notes(), "")
}

func TestSolidsAndTransforms(t *testing.T) {
	tetrahedron := lib3d.Triangles([][3]float64{{}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, [][3]int{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}})
	for _, c := range []struct {
		f      *lib3d.Figure
		volume float64
		corner geom.Vector // the greatest of its box
	}{
		{lib3d.Sphere(1).Scale(1, 2, -3), 8 * math.Pi, geom.V(1, 2, 3)},
		{lib3d.Cube(2).RotateY(45), 8, geom.V(math.Sqrt2, 1, math.Sqrt2)},
		{lib3d.Cylinder(1, 4).RotateX(90).Move(1, 0, 0), 4 * math.Pi, geom.V(2, 2, 1)},
		{lib3d.Cone(1, 3).Move(1, 0, 0).RotateZ(90), math.Pi, geom.V(1, 2, 1.5)},
		{lib3d.Torus(2, 1).Solid(1), 4 * math.Pi * math.Pi, geom.V(3, 3, 1)},
		{tetrahedron.Scale(2), 8, geom.V(2, 4, 6)},
		{lib3d.Cube(1).Scale(1, 2, 3).Fit(10, 0, 5), 1000, geom.V(10, 20, 5)},
		{lib3d.Plot("x^2 + y^2").X(-1, 1).Y(-1, 1).Solid(0.5), 8.0/3 + 2, geom.V(1, 1, 2)},
		{lib3d.Plot("floor(x) + floor(y)").X(0.5, 2.5).Y(0.5, 2.5).Solid(1).Fit(2, 2, 5), 12, geom.V(2, 2, 5)},
	} {
		m := shownMesh(t, c.f)
		if !m.Watertight() || math.Abs(m.Volume()/c.volume-1) > 0.005 || m.Bounds().Max.Distance(c.corner) > 1e-4 {
			t.Errorf("%v: watertight %v, volume %g, corner %v; want %g, %v", c.f, m.Watertight(), m.Volume(), m.Bounds().Max, c.volume, c.corner)
		}
	}
}

func TestTexturesAndHeightMapsLieLikeMaps(t *testing.T) {
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	img := image.NewNRGBA(image.Rect(10, 10, 18, 18))
	for i := range 64 {
		if img.Set(10+i%8, 10+i/8, blue); i%8 < 4 && i/8 < 4 {
			img.Set(10+i%8, 10+i/8, red)
		}
	}
	level := lib3d.Grid([]float64{1, 0.9, -1}, []float64{1, -1}, [][]float64{{1, 1, 1}, {1, 1, 1}})
	for _, f := range []*lib3d.Figure{lib3d.Cube(2), lib3d.Plot("1").X(-1, 1).Y(-1, 1), level} {
		f = f.Texture(img).Unlit().View(-90, 90).Size(200, 200).Bare()
		if colorSeenAt(t, f, -0.5, 0.5, 1) != red || colorSeenAt(t, f, 0.5, 0.5, 1) != blue || colorSeenAt(t, f, -0.5, -0.5, 1) != blue {
			t.Errorf("%v: the image's top left is not at −x, +y", f)
		}
	}
	img.Set(17, 17, color.Transparent)
	m := shownMesh(t, lib3d.HeightMap(img))
	if !slices.Contains(m.Positions, geom.V(0, 7, 0.299)) || !slices.Contains(m.Positions, geom.V(0, 0, 0.114)) || len(m.Positions) != 63 {
		t.Errorf("the height map's %d vertices are %v", len(m.Positions), m.Positions)
	}
}

func TestDataMistakesAreNamed(t *testing.T) {
	one, nan := []float64{1}, []float64{math.NaN()}
	for want, f := range map[string]*lib3d.Figure{
		"3 xs and 2 ys need z to be 2 × 3": lib3d.Grid([]float64{1, 2, 3}, []float64{1, 2}, [][]float64{{1, 2}, {3, 4}, {5, 6}}),
		"it is 3 × 2, so it seems":         lib3d.Grid([]float64{1, 2, 3}, []float64{1, 2}, [][]float64{{1, 2}, {3, 4}, {5, 6}}),
		"z[1] has 1 values":                lib3d.Grid(nil, nil, [][]float64{{1, 2}, {3}}),
		"xs[2] = 2 follows 3":              lib3d.Grid([]float64{1, 3, 2}, nil, [][]float64{{1, 2, 3}}),
		"no finite height":                 lib3d.Grid(nil, nil, [][]float64{nan}),
		"limit of 25 million":              lib3d.Grid(nil, nil, slices.Repeat([][]float64{make([]float64, 6000)}, 6000)),
		"z is empty":                       lib3d.Bars(nil),
		"1 xs, 0 ys and 1 zs":              lib3d.Points(one, nil, one),
		"none of the 1 points":             lib3d.Line(one, nan, one),
		"0 ws for 1 points":                lib3d.Arrows(one, one, one, one, one, nil),
		"0 values for 1 points":            lib3d.Points(one, one, one).ColorValues(nil),
		"scattered points":                 lib3d.Cube(1).MaxEdge(1),
		"Torus(2, -1): sizes":              lib3d.Torus(2, -1),
		"triangle 0 is [0 1 2]":            lib3d.Triangles([][3]float64{{}, {}}, [][3]int{{0, 1, 2}}),
		"one factor, or three":             lib3d.Cube(1).Scale(1, 2),
		"RotateY(NaN)":                     lib3d.Cube(1).RotateY(nan[0]),
		"image is nil":                     lib3d.Cube(1).Texture(nil),
		"folds over itself":                lib3d.Sphere(1).X(-1, 0.5).Solid(1),
		"flat in z":                        lib3d.Plot("1").Fit(1, 1, 1),
		"Row or Gallery":                   lib3d.Row(lib3d.Cube(1)).Solid(1),
	} {
		if err := f.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
