package lib3d_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/geom"
)

func fileHolding(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSurfaceSeesGridsNetsAndScatter(t *testing.T) {
	var grid, tube []string
	for i := range 30 {
		grid = append(grid, fmt.Sprintln(i%6, i/6*10, i))
		p := geom.Direction(float64(i%6*72), 0)
		tube = append(tube, fmt.Sprintln(p.X, p.Y, i/6)+strings.Repeat("\n", i%6/5))
	}
	holed := slices.Delete(slices.Clone(grid), 14, 15)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(grid), func(i, j int) { grid[i], grid[j] = grid[j], grid[i] })
	for _, c := range []struct {
		rows       []string
		kind, note string
		triangles  int
	}{
		{grid, "grid of 6 × 5", "", 40},
		{holed, "grid of 6 × 5", "holes for 1 of 30", 36},
		{slices.Concat(grid, []string{"NA 1 2\n"}), "grid of 6 × 5", "left out 1 row with no x or y", 40},
		{slices.Concat(grid, grid[:1]), "surface through 31", "averaged 1 point", 40},
		{slices.Concat(grid, []string{"2.5 15 0\n", "1.5 25 0\n"}), "surface through 32", "", 44},
		{tube, "grid of 6 × 5", "", 40},
	} {
		f := lib3d.ReadTable(fileHolding(t, "t.dat", strings.Join(c.rows, ""))).Surface("x", "y", "z")
		if n := len(shownMesh(t, f).Triangles); n != c.triangles || !strings.Contains(f.String(), c.kind) {
			t.Errorf("%v has %d triangles; want a %s with %d", f, n, c.kind, c.triangles)
		}
		expectNote(t, f.Notes(), c.note)
	}
}

func TestTableCarriesItsNotesAndMistakes(t *testing.T) {
	path := fileHolding(t, "survey.csv", "May survey\nEast;North;Height (m)\n1;2;3,5\n4;5;-9999\n")
	table := lib3d.ReadTable(path, lib3d.TableOptions{Missing: []string{"-9999"}})
	if got := fmt.Sprint(table.Column("height"), table.Len(), table.Settle()); got != "[3.5 NaN] 2 <nil>" {
		t.Errorf("got %s", got)
	}
	expectNote(t, table.Points("east", "north", "height").Notes(), "skipped line 1 above the data; left out 1 of 2")

	const want = `survey.csv: there is no column "up"; the columns are "East", "North", "Height (m)"`
	if err := table.Surface("east", "north", "up").Err(); fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
	absent := lib3d.ReadTable(path + "x")
	for _, err := range []error{absent.Settle(), absent.Grid().Err(), absent.Line("a", "b", "c").Err(), lib3d.ReadMesh(path + ".stl").Err()} {
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a missing file gave %v", err)
		}
	}
	defer func() {
		if got := recover(); fmt.Sprint(got) != want {
			t.Errorf("a wrong name gave %v", got)
		}
	}()
	table.Column("up")
}

func TestTableShowsEscapedAndAbridged(t *testing.T) {
	row := "<script>" + strings.Repeat(",1", 40) + "\n"
	bundle, err := lib3d.ReadTable(fileHolding(t, "a&b.csv", "<b>"+strings.Repeat(",n", 40)+"\n"+strings.Repeat(row, 1000))).MIMEBundle()
	if err != nil {
		t.Fatal(err)
	}
	page := bundle["text/html"].(string)
	if strings.Contains(page, "<script") || strings.Contains(page, "<b>") || strings.Count(page, "&lt;script&gt;") != 10 ||
		strings.Count(page, "<th>") != 12 || !strings.Contains(page, "a&amp;b.csv, 1000 rows × 41 columns") {
		t.Errorf("got %s", page)
	}
}

func TestSavedPictureReadsAsAnImage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cube.png")
	if err := lib3d.Cube(1).Size(120, 90).Save(path); err != nil {
		t.Fatal(err)
	}
	if img, err := lib3d.ReadImage(path); err != nil || img.Bounds().Dx() != 120 {
		t.Errorf("got %v", err)
	}
	for content, want := range map[string]string{"x,y\n": "not a PNG", "GIF89a\xff\xff\xff\xff\x00\x00\x00": "65535 × 65535"} {
		if _, err := lib3d.ReadImage(fileHolding(t, "a.gif", content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// sampleFile finds a file written by another program, in a folder beside the repository that need not exist.
func sampleFile(t *testing.T, name string) string {
	path := filepath.Join("..", "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("no sample files:", err)
	}
	return path
}

func TestOtherProgramsTables(t *testing.T) {
	read := func(name string) *lib3d.Table { return lib3d.ReadTable(sampleFile(t, "tables/"+name)) }
	for _, c := range []struct {
		f         *lib3d.Figure
		vertices  int
		low, high float64
	}{
		{read("volcano.csv").Grid(), 87 * 61, 94, 195},
		{read("mt_bruno_elevation.csv").Grid(), 25 * 24, -0.1835741, 372.8826},
		{read("3d-scatter.csv").Points("x1", "y1", "z1"), 940, 0, 0},
		{read("3d-scatter.csv").Points("x2", "y2", "z2"), 43, 0, 0},
		{read("hemisphr.dat").Surface("x", "y", "z"), 249, 0, 0},
		{read("scatter2.dat").Surface("x", "y", "z"), 115, 0, 0},
	} {
		m := shownMesh(t, c.f)
		if box := m.Bounds(); len(m.Positions) != c.vertices || c.high != 0 && (box.Min.Z != c.low || box.Max.Z != c.high) {
			t.Errorf("%v: %d vertices in %v", c.f, len(m.Positions), box)
		}
	}
	if m, err := read("glass.dat").Surface("x", "y", "z").Mesh(); err != nil || len(m.Triangles) != 2*15*15 {
		t.Errorf("the glass is not a net of 16 × 16: %v", err)
	}
}

func TestOtherProgramsMeshes(t *testing.T) {
	index, err := os.ReadFile(sampleFile(t, "meshes.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		var name string
		var triangles int
		var area float64
		var size geom.Vector
		if _, err := fmt.Sscan(line, &name, &triangles, &area, &size.X, &size.Y, &size.Z); err != nil {
			t.Fatal(err)
		}
		m, err := lib3d.ReadMesh(sampleFile(t, "meshes/"+name)).Mesh()
		if err != nil {
			t.Error(err)
		} else if len(m.Triangles) != triangles || math.Abs(m.Area()-area) > 0.002*area || m.Bounds().Size().Distance(size) > 1e-4*size.Length() {
			t.Errorf("%d triangles, area %g, size %v; want %s", len(m.Triangles), m.Area(), m.Bounds().Size(), line)
		}
	}
}

func BenchmarkLoadAndDraw(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := func(jitter float64) string {
		text := []byte("x,y,z\n")
		for i := range 1_000_000 {
			x, y := float64(i%1000)+jitter*random.Float64(), float64(i/1000)+jitter*random.Float64()
			text = fmt.Appendf(text, "%.4f,%.4f,%.6f\n", x, y, math.Sin(x/99)*math.Cos(y/77))
		}
		return fileHolding(b, "million.csv", string(text))
	}
	grid, scattered, stl := rows(0), rows(1000), filepath.Join(b.TempDir(), "million.stl")
	if err := lib3d.Plot("sin(x)*cos(y)").Samples(708, 708).Save(stl); err != nil {
		b.Fatal(err)
	}
	for name, load := range map[string]func() *lib3d.Figure{
		"grid":      func() *lib3d.Figure { return lib3d.ReadTable(grid).Surface("x", "y", "z") },
		"scattered": func() *lib3d.Figure { return lib3d.ReadTable(scattered).Surface("x", "y", "z") },
		"points":    func() *lib3d.Figure { return lib3d.ReadTable(scattered).Points("x", "y", "z") },
		"stl":       func() *lib3d.Figure { return lib3d.ReadMesh(stl) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := load().MIMEBundle(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAnElevationModelLiesOnTheMap(t *testing.T) {
	const model = "ncols 3\r\nnrows 2\r\nxllcorner 100\r\nyllcorner 200\r\ncellsize 10\r\nNODATA_value  -9999\r\n 1 2 -9999.0\r\n"
	m := shownMesh(t, lib3d.ReadTable(fileHolding(t, "hill.asc", model+" 4 5 6\r\n")).Grid())
	if !slices.Contains(m.Positions, geom.V(105, 215, 1)) || m.Bounds() != (geom.Box{Min: geom.V(105, 205, 1), Max: geom.V(125, 215, 6)}) {
		t.Errorf("got %v", m.Positions)
	}
	if err := lib3d.ReadTable(fileHolding(t, "cut.asc", model)).Grid().Err(); err == nil || !strings.Contains(err.Error(), "nrows 2") {
		t.Errorf("got %v", err)
	}
}

func TestDataSetsStayApart(t *testing.T) {
	const wall = "0 0 0\n2 0 0\n\n0 0 1\n2 0 1\n\n\n"
	for text, want := range map[string]float64{
		wall + "0 5 0\n2 5 0\n\n0 5 1\n2 5 1":                              4,
		wall + "0 5 0\n1 5 0\n3 5 0\n\n0 5 1\n1 5 1\n3 5 1":                5,
		wall + "0 5 0\n2 5 0\n0 7 0\n0.5 5.5 0\n\n\nNaN 1 1":               4,
		"0 0 0\n1 0 0\n\n0 1 0\n1 1 0\n\n\n3 0 0\n4 0 0\n\n3 1 0\n4 1 0":   2, // together they would fill a grid
		"0 0 0\n2 0 0\n\n\n0 0 1\n2 0 1\n\n\n0 0 3\n2 0 3":                 6, // rows of one net
		"0,0,0\n2,0,0\n\n0,0,1\n2,0,1\n\n\n0,5,0\n2,5,0\n\n0,5,1\n2,5,1\n": 4,
	} {
		if got := shownMesh(t, lib3d.ReadTable(fileHolding(t, "t.dat", text)).Surface("x", "y", "z")).Area(); math.Abs(got-want) > 1e-9 {
			t.Errorf("%q has area %g, want %g", text, got, want)
		}
	}
}

func TestLinesStayApart(t *testing.T) {
	for text, joined := range map[string]bool{
		"0 0 0\n4 0 0\n\n0 2 2\n4 2 2":         false,
		"> a\n0 0 0\n4 0 0\n> b\n0 2 2\n4 2 2": false,
		"0,0,0\n4,0,0\n\n0,2,2\n4,2,2":         true,
		"0 0 0\n\n4 0 0\n\n0 2 2\n\n4 2 2":     true,
	} {
		line := lib3d.ReadTable(fileHolding(t, "t.dat", text)).Line("x", "y", "z")
		if colored := line.ColorValues([]float64{1, 2, 3, 4}); colored.Err() != nil || len(colored.Notes()) > 0 {
			t.Error(colored.Err(), colored.Notes())
		}
		f := line.Bare().Size(200, 150)
		img, err := f.Image()
		if err != nil {
			t.Fatal(err)
		}
		x, y := f.Project(2, 1, 1) // the middle of the stroke from one line to the other
		if r, _, _, _ := img.At(int(x), int(y)).RGBA(); r < 0xe000 != joined {
			t.Errorf("%q: the red between the lines is %#x", text, r)
		}
	}
}

const lake = "Day;Site;Depth;Oxygen\n13.01.2025;North;1,5;9\n13.01.2025;South;4;n/a\n20.01.2025;North;;8\n20.01.2025;;6;-9999\n27.01.2025;South;2;7\n"

func TestChoosingRows(t *testing.T) {
	all := lib3d.ReadTable(fileHolding(t, "lake.csv", lake))
	depths := all.Column("depth")
	deep := all.Filter(func(row int) bool { return depths[row] > 1.5 })
	var groups []any
	for site, rows := range deep.Groups("site") {
		groups = append(groups, site, rows.Strings("day"), rows.Column("depth"))
	}
	for want, got := range map[string]any{
		"[North South North  South]": all.Strings("site"),
		"[1.5 4  6 2]":               all.Strings("depth"),
		"[4 6 2]":                    deep.Column("depth"),
		"[9 8 7]":                    all.Complete("oxygen").Column("oxygen"),
		"[13.01.2025 27.01.2025]":    all.Complete().Strings("day"),
		"[South South]":              deep.Complete("site", "depth").Strings("site"),
		"[South [13.01.2025 27.01.2025] [4 2]  [20.01.2025] [6]]": groups,
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if notes := all.Complete().Notes(); !slices.Contains(notes, "left out 3 rows with a missing value") || len(all.Notes()) != len(notes)-1 {
		t.Errorf("the notes are %q, and those of the whole table %q", notes, all.Notes())
	}
	bundle, _ := deep.MIMEBundle()
	if page := bundle["text/html"].(string); !strings.Contains(page, "<td>27.01.2025</td><td>South</td><td>2</td><td>7</td>") || strings.Contains(page, "North") {
		t.Errorf("the chosen rows show as %s", page)
	}
	if _, err := all.Lookup("site"); !strings.Contains(fmt.Sprint(err), "use Strings") {
		t.Errorf("words as numbers gave %v", err)
	}
	if err := all.Complete("salt").Err(); !strings.Contains(fmt.Sprint(err), `no column "salt"`) {
		t.Errorf("a wrong name gave %v", err)
	}
}

func TestAnAccentStoredEitherWayIsOneWord(t *testing.T) {
	sites := lib3d.ReadTable(fileHolding(t, "t.csv", "site,n\nS\u00fcd,1\nSu\u0308d,2\n")).Strings("site")
	if !slices.Equal(sites, []string{"Süd", "Süd"}) {
		t.Errorf("got %+q", sites)
	}
}

func TestIdentifiersKeepTheirDigits(t *testing.T) {
	for text, want := range map[string]string{
		"id,n\n12,1\n007,2\n7,3\n":                              "[12 007 7]",
		"id;name\n02139;Ada\n;Bo\n10001;Cy\n":                   "[02139  10001]",
		"id,n\n9007199254740993,1\n12345678901234567890123,2\n": "[9007199254740993 12345678901234567890123]",
		"id,n\n0.50,1\n0,2\n1.1000000000000001,3\n":             "[0.5 0 1.1]",
	} {
		if got := fmt.Sprint(lib3d.ReadTable(fileHolding(t, "t.csv", text)).Strings("id")); got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func TestNoRowsAreAMistakeToPlot(t *testing.T) {
	none := lib3d.ReadTable(fileHolding(t, "t.csv", "x,y,z\n1,2,3\n4,5,6\n")).Filter(func(int) bool { return false })
	if _, err := none.MIMEBundle(); err != nil || len(none.Column("x")) != 0 {
		t.Errorf("got %v and %v", err, none.Column("x"))
	}
	for i, f := range []*lib3d.Figure{none.Grid(), none.Surface("x", "y", "z"), none.Line("x", "y", "z"), none.Points2D("x", "y"), none.Bars2D("x", "y"), none.Histogram("x")} {
		if _, err := f.Image(); err == nil {
			t.Errorf("plot %d of no rows is no mistake", i)
		}
	}
}

func TestChosenRowsKeepTheirBlocks(t *testing.T) {
	var net strings.Builder
	for i := range 20 {
		p := geom.Direction(float64(i%5*72), 0)
		fmt.Fprint(&net, p.X, p.Y, i/5, "\n", strings.Repeat("\n", i%5/4))
	}
	tube := lib3d.ReadTable(fileHolding(t, "t.dat", net.String()))
	f := tube.Filter(func(row int) bool { return row/5 != 1 && row%5 != 0 }).Surface("x", "y", "z")
	if !strings.Contains(f.String(), "grid of 4 × 3") {
		t.Errorf("got %v", f)
	}
}
