package vector

import (
	"context"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var (
	black = color.NRGBA{A: 255}
	thin  = scene.Stroke{Color: black, Width: 1}
)

// A record is a canvas that notes what it is asked to draw.
type record struct {
	calls  []string
	paths  []Path
	phases []float64
}

func (r *record) note(call string, p Path) {
	r.calls, r.paths = append(r.calls, call), append(r.paths, Path{Steps: slices.Clone(p.Steps)})
}

func (r *record) Fill(p Path, _ color.NRGBA) { r.note("fill", p) }
func (r *record) Stroke(p Path, _ scene.Stroke, phase float64) {
	r.note("stroke", p)
	r.phases = append(r.phases, phase)
}
func (r *record) Mark(*scene.Form, geom.Point, color.NRGBA, color.NRGBA) { r.note("mark", Path{}) }
func (r *record) Image(image.Image, geom.Rect) error {
	r.note("image", Path{})
	return nil
}
func (r *record) Label(scene.Label)      { r.note("label", Path{}) }
func (r *record) Enter(geom.Point, Path) {}
func (r *record) Leave()                 {}

// drawn records a view from above, in which x and y from −2 to 2 fill 200 pixels.
func drawn(t *testing.T, view scene.View, want string) *record {
	t.Helper()
	view.Camera = scene.Camera{Eye: geom.V(0, 0, 9), Parallel: true, Center: geom.P(100, 100), Scale: 50}
	r := &record{}
	if err := Draw(context.Background(), r, &scene.Scene{Width: 200, Height: 200, Views: []scene.View{view}}, Options{1, 100}); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(r.calls, " "); got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	return r
}

// tiles returns the cells of an n × n grid over [−1, 1]² that keep accepts. They share no vertices, and face either way.
func tiles(n int, z float64, keep func(i, j int) bool) *mesh.Mesh {
	m := &mesh.Mesh{}
	for i := range n {
		for j := range n {
			if !keep(i, j) {
				continue
			}
			v := int32(len(m.Positions))
			for _, c := range [][2]int{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}} {
				m.Positions = append(m.Positions, geom.V(2*float64(c[0])/float64(n)-1, 2*float64(c[1])/float64(n)-1, z))
			}
			m.Triangles = append(m.Triangles, mesh.Triangle{v, v + 1, v + 2}, mesh.Triangle{v, v + 3, v + 2})
		}
	}
	return m
}

func sheetAt(z float64, material scene.Material) scene.Surface {
	return scene.Surface{Mesh: tiles(8, z, func(int, int) bool { return true }), Material: material}
}

func lineAt(z float64) scene.Line {
	return scene.Line{Points: []geom.Vector{{X: -1.5, Z: z}, {X: 1.5, Z: z}}, Stroke: thin}
}

// winding returns the number of times that a path of polygons goes round a point.
func winding(p Path, at geom.Point) int {
	var angle float64
	var first, last geom.Point
	for _, step := range p.Steps {
		to := step.To.Sub(at)
		switch step.Op {
		case Move:
			first, last = to, to
		case Close:
			to = first
		}
		angle, last = angle+math.Atan2(last.Cross(to), last.Dot(to)), to
	}
	return int(math.Round(angle / (2 * math.Pi)))
}

func TestASheetOfOneColourIsItsOutline(t *testing.T) {
	material := scene.Material{Color: black, Unlit: true, Transparency: 0.5}
	if got := drawn(t, scene.View{Surfaces: []scene.Surface{sheetAt(0, material)}}, "fill").paths[0].Steps; len(got) != 5 {
		t.Errorf("a square is %v", got)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var kept [10][10]bool
		m := tiles(10, 0, func(i, j int) bool {
			kept[i][j] = random.IntN(3) > 0
			return kept[i][j]
		})
		outline := drawn(t, scene.View{Surfaces: []scene.Surface{{Mesh: m, Material: material}}}, "fill").paths[0]
		for cell := range 100 {
			i, j := cell%10, cell/10
			if got := winding(outline, geom.P(53+10*float64(i), 145-10*float64(j))); (got != 0) != kept[i][j] {
				t.Fatalf("cell (%d, %d) is kept: %t, but the outline goes round it %d times", i, j, kept[i][j], got)
			}
		}
	}
}

func TestAFlatViewIsPaintedFromTheBack(t *testing.T) {
	plain := scene.Material{Color: black, Unlit: true}
	ramp := scene.Material{Ramp: &scene.Ramp{Colors: []color.NRGBA{black}}, Unlit: true}
	drawn(t, scene.View{
		Surfaces: []scene.Surface{sheetAt(1, plain), sheetAt(0, ramp), sheetAt(0, ramp), sheetAt(0, plain)},
		Lines:    []scene.Line{lineAt(1), lineAt(0), lineAt(-1)},
		Markers:  []scene.Markers{{Points: []geom.Vector{{Z: 1}}, Size: 5, Color: black}},
	}, "stroke image fill stroke fill stroke mark")
}

func TestALineThroughASheetIsCutThere(t *testing.T) {
	line := scene.Line{Points: []geom.Vector{{X: -0.8, Z: -1}, {X: 0.8, Z: 1}}, Stroke: thin}
	view := scene.View{Surfaces: []scene.Surface{sheetAt(0, scene.Material{Color: black, Unlit: true})}, Lines: []scene.Line{line}}
	if start := drawn(t, view, "image stroke").paths[1].Steps[0].To; math.Abs(start.X-100) > 1.5 {
		t.Errorf("the line shows from %v", start)
	}
}

func TestAMarkerHalfSunkInASurfaceShows(t *testing.T) {
	// They are 3 and 10 pixels under the top of the cube.
	markers := scene.Markers{Points: []geom.Vector{{Z: 0.94}, {X: 0.5, Z: 0.8}}, Size: 20, Color: black}
	drawn(t, scene.View{Surfaces: []scene.Surface{{Mesh: mesh.Cube(2), Material: scene.Material{Blank: true}}}, Markers: []scene.Markers{markers}}, "mark")
}

func TestDashesKeepTheirPlacesWhenALineIsClipped(t *testing.T) {
	line := scene.Line{Points: []geom.Vector{{X: -3}, {X: 1}}, Stroke: scene.Stroke{Color: black, Width: 2, Dash: [2]float64{6, 4}}}
	// The line starts at −50, and is clipped at −2.
	if got := drawn(t, scene.View{Lines: []scene.Line{line}}, "stroke").phases[0]; math.Abs(got-8) > 1e-9 {
		t.Errorf("the dashes start at %g, want 8", got)
	}
}

func TestADenseLineIsThinnedAndKeepsItsSpikes(t *testing.T) {
	points := make([]geom.Vector, 200_000)
	for i := range points {
		points[i] = geom.V(3*float64(i)/float64(len(points))-1.5, 0.1*math.Sin(float64(i)), 0)
	}
	points[1234].Y, points[1236].Y = 1.5, -1
	steps := drawn(t, scene.View{Lines: []scene.Line{{Points: points, Stroke: thin}}}, "stroke").paths[0].Steps
	bounds := geom.EmptyRect()
	for _, step := range steps {
		bounds = bounds.Extend(step.To)
	}
	if len(steps) > 5000 || bounds.Min.Y != 25 || bounds.Max.Y != 150 {
		t.Errorf("%d points within %v", len(steps), bounds)
	}
}

func TestNumbersAreWrittenToAHundredth(t *testing.T) {
	for i := -1200; i <= 1200; i++ {
		if got, want := Number(float64(i)/100+0.001).String(), strconv.FormatFloat(float64(i)/100, 'f', -1, 64); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := Number(math.NaN()).String() + " " + Number(math.Inf(-1)).String(); got != "0 -1000000" {
		t.Errorf("got %s", got)
	}
}
