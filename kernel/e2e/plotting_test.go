package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const plottingData = `
xs, ys, zs := []float64{-1.5, -1, 0, 1}, []float64{2, 1, 0, 1.5}, []float64{1, 3, 2, 4}
z := [][]float64{{0, 1, 2, 1}, {1, 3, 4, 2}, {0, 2, 1, 0}, {1, 1, 0, 1}}
peak := func(x, y float64) float64 { r := math.Hypot(x, y); return 5 * math.Cos(r/1.5) * math.Exp(-r/5) }
os.WriteFile("survey.csv", []byte("east,north,height\n0,0,1\n1,0,2\n0,1,3\n1,1.5,5\n"), 0o644)
lib3d.Torus(2, 1).Save("bunny.ply")`

// plottingCells each show one picture. Later ones use names from earlier ones.
var plottingCells = []string{
	`lib3d.Plot("sin(x) * cos(y)")`,
	`lib3d.PlotFunc(peak).X(-10, 10).Y(-10, 10).Samples(200, 200).Size(800, 600).Title("Peak").XLabel("x (m)")`,
	`a := lib3d.Plot("x").Color("red").Unlit()
b := lib3d.Plot("-x").Color("#0000ff").Unlit().Opacity(0.5)
fig := a.Add(b).X(-1, 1).Y(-1, 1).Z(-1, 1).View(-90, 90).Parallel().Bare()
px, py := fig.Project(0.5, 0, 0.5)
img, err := fig.Image()
notebook.Assert(err == nil && img.At(int(px), int(py)) == color.RGBA{255, 0, 0, 255}, "red is on top")
fig`,
	`lib3d.PlotFunc(peak).X(-10, 10).Y(-10, 10).Equal().Eye(45, 25, 15).HiddenLine()`,
	`lib3d.PlotFunc(peak).X(-10, 10).Y(-10, 10).Equal().Eye(45, 25, 15).Wireframe()`,
	`lib3d.PlotFunc(peak).X(-10, 10).Y(-10, 10).Equal().Eye(45, 25, 15).DashHidden()`,
	`lib3d.Plot("x*exp(-x^2-y^2)").Colormap("viridis").Colorbar().Contours(12).FloorContours()`,
	`lib3d.Plot("x^2 - y^2").TangentPlane(0.5, -0.5).Opacity(0.6).SliceX(0.5).AxesAtOrigin()`,
	`lib3d.Plot("(1-x)^2 + 100(y - x^2)^2").X(-2, 2).Y(-1, 3).LogZ().Path(xs, ys).Color("red")`,
	`lib3d.Plot("16 - x^2 - 2y^2").X(0, 2).Y(0, 2).Opacity(0.4).Riemann(4, 4)`,
	`lib3d.Plot("x*y").Where("x^2 + y^2 <= 2").Constraint("x^2 + y^2 = 1").Mark(0.7071, 0.7071, "maximum")`,
	`lib3d.Plot("x^2 + a*y^2").Let("a", -0.5)`,
	`lib3d.Parametric("(2+cos(v))*cos(u)", "(2+cos(v))*sin(u)", "sin(v)").U(0, 2*math.Pi).V(0, 2*math.Pi)`,
	`lib3d.Curve("cos(t)", "sin(t)", "t/5").T(0, 20)`,
	`lib3d.Implicit("x^2 + y^2 - z^2 = 1")`,
	`lib3d.Complex("(z^2 - 1)/(z^2 + 1)")`,
	`lib3d.Field("-y", "x", "z/2")`,
	`lib3d.Gallery(3, lib3d.Sphere(1), lib3d.Cube(1).RotateY(30).Texture(img), lib3d.Cylinder(1, 2))`,
	`lib3d.Row(a, b)`,
	`lib3d.Grid(xs, xs, z)`, `lib3d.Points(xs, ys, zs)`, `lib3d.Line(xs, ys, zs)`, `lib3d.Scattered(xs, ys, zs)`, `lib3d.Bars(z)`,
	`t := lib3d.ReadTable("survey.csv")
notebook.AssertClose(t.Column("east")[1], 1, 0)
t.Surface("east", "north", "height")`,
	`t.Points("east", "north", "height")`, `t.Grid()`,
	`lib3d.ReadMesh("bunny.ply")`,
	`fig.Size(240, 180).Spin()`,
	`lib3d.Animate(60, func(t float64) *lib3d.Figure { return lib3d.Plot("sin(r - 2pi*t)").Let("t", t).Samples(20).Size(160, 120) })`,
}

func TestPlotting(t *testing.T) {
	k := Start(t)
	k.Run(plottingData)
	for _, cell := range plottingCells {
		r := k.Run(cell)
		pictures, texts := r.Pictures(t), r.Data("text/plain")
		if len(pictures) != 1 || inkedShare(pictures[0]) < 0.02 || r.Stream("stderr") != "" {
			t.Errorf("%s\nshows %d pictures, or a blank one, or writes %q", cell, len(pictures), r.Stream("stderr"))
		} else if text := texts[0].(string); strings.Contains(text, "\n") {
			t.Errorf("%s\nis described as %q", cell, text)
		}
	}
	for _, extension := range strings.Fields(".png .svg .gif .stl .obj .ply .glb") {
		k.Run(`fig.Save("fig` + extension + `")`)
		if info, err := os.Stat(filepath.Join(k.Dir, "fig"+extension)); err != nil || info.Size() < 100 {
			t.Errorf("saving %s: %v", extension, err)
		}
	}
	k.Run(`amp := 1.0
wave := func(x, y float64) float64 { return amp * x }
low := lib3d.PlotFunc(wave); amp = 2; high := lib3d.PlotFunc(wave)
lowMesh, _ := low.Color("red").Mesh()
highMesh, _ := high.Mesh()
notebook.Assert(lowMesh.Bounds().Max.Z == 3 && highMesh.Bounds().Max.Z == 6, "each figure keeps its own amplitude")`)
}

// inkedShare returns the share of a picture that is not white.
func inkedShare(picture image.Image) float64 {
	inked, all := 0.0, 0.0
	for y := 0; y < picture.Bounds().Dy(); y += 3 {
		for x := 0; x < picture.Bounds().Dx(); x += 3 {
			if r, g, b, _ := picture.At(x, y).RGBA(); min(r, g, b) < 0xff00 {
				inked++
			}
			all++
		}
	}
	return inked / all
}
