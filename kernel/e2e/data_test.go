package e2e

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const measureInTrimesh = `
import sys, trimesh
for name in sys.argv[1:]:
    m = trimesh.load(name, force="mesh")
    if name.endswith(".glb"):
        m.vertices = m.vertices[:, [0, 2, 1]] * [1, -1, 1]
    low = m.bounds[0]
    m.apply_translation(-low)
    print(m.is_volume, m.volume, *low, m.extents[2])
`

const colorsInTrimesh = `
import trimesh
for name in "red.obj", "red.ply":
    print(*trimesh.load(name).visual.vertex_colors[0])
print(len(trimesh.load("points.ply").vertices), len(trimesh.load("points.glb").geometry.popitem()[1].vertices))
`

func TestSavedMeshesOpenInTrimesh(t *testing.T) {
	k := Start(t)
	k.Run(`
for name, f := range map[string]*lib3d.Figure{
	"dome":     lib3d.Plot("sqrt(1 - x^2 - y^2)").X(-1, 1).Y(-1, 1).Solid(1),
	"terraces": lib3d.Plot("floor(x) + floor(y)").X(0.5, 2.5).Y(0.5, 2.5).Solid(1),
	"survey":   lib3d.Grid([]float64{5e5, 5e5 + 0.3}, []float64{4e6, 4e6 + 0.1}, [][]float64{{7, 8}, {7, 8}}).Solid(1),
	"red":      lib3d.Cylinder(1, 2).Color("#ff3300"),
} {
	for _, extension := range []string{".stl", ".obj", ".ply", ".glb"} {
		f.Save(name + extension)
	}
}
cloud := lib3d.Points([]float64{0, 1, 2}, []float64{0, 1, 0}, []float64{3, 1, 2})
cloud.Save("points.ply")
cloud.Save("points.glb")`)

	type measures struct{ volume, x, y, z, height float64 }
	var files []string
	var wants []measures
	for name, want := range map[string]measures{
		"dome":     {math.Pi * 5 / 3, -1, -1, -1, 2},
		"terraces": {12, 0.5, 0.5, -1, 5},
		"survey":   {0.045, 5e5, 4e6, 6, 2},
		"red":      {2 * math.Pi, -1, -1, -1, 2},
	} {
		for _, extension := range []string{".stl", ".obj", ".ply", ".glb"} {
			files, wants = append(files, name+extension), append(wants, want)
		}
	}
	lines := strings.Split(Jupyter(t, k.Dir, "python", append([]string{"-c", measureInTrimesh}, files...)...), "\n")
	for i, want := range wants {
		var solid string
		var got measures
		_, err := fmt.Sscan(lines[i], &solid, &got.volume, &got.x, &got.y, &got.z, &got.height)
		off := max(math.Abs(got.volume/want.volume-1), math.Abs(got.x-want.x), math.Abs(got.y-want.y), math.Abs(got.z-want.z), math.Abs(got.height-want.height))
		if err != nil || solid != "True" || off > 0.01 {
			t.Errorf("%s: trimesh says %q; want a solid with %+v", files[i], lines[i], want)
		}
	}
	if got := strings.Fields(Jupyter(t, k.Dir, "python", "-c", colorsInTrimesh)); strings.Join(got, " ") != "255 51 0 255 255 51 0 255 3 3" {
		t.Errorf("colours and point counts: %v", got)
	}
}

func TestTablesInCells(t *testing.T) {
	k := Start(t)
	for name, content := range map[string]string{"survey.csv": "May\nEast;North;<b>Height\n0;0;1,5\n1;0;2\n0;1;3\n", "doubt.tsv": "a\tb\n1,234\t2\n"} {
		if err := os.WriteFile(filepath.Join(k.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	shown := fmt.Sprint(k.Run("t := lib3d.ReadTable(\"survey.csv\")\nt").Outputs)
	if !strings.Contains(shown, "<th>&lt;b&gt;Height</th>") || !strings.Contains(shown, "skipped line 1") {
		t.Errorf("the table shows as %s", shown)
	}
	if n := len(k.Run(`t.Surface("east", "north", "<b>height")`).Pictures(t)); n != 1 {
		t.Errorf("got %d pictures", n)
	}
	for code, want := range map[string]string{
		`u := lib3d.ReadTable("absent.csv")`:     "does not exist",
		`u := lib3d.ReadTable("doubt.tsv")`:      "is ambiguous",
		`up := t.Column("up")`:                   "the columns are",
		`f := t.Points("east", "north", "up")`:   "the columns are",
		`m := lib3d.ReadMesh("survey.csv")`:      "not a mesh format",
		`lib3d.Cube(1).Save("nowhere/cube.stl")`: "nowhere",
	} {
		if got := k.Try(code).Failure(); !strings.Contains(got, want) {
			t.Errorf("%s gave %q, want %q", code, got, want)
		}
	}
}
