package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// notebookWith returns a notebook whose first cell is skipped, and has the output "kept".
func notebookWith(metadata, code string) string {
	return fmt.Sprintf(`{"nbformat":4,"nbformat_minor":4,"metadata":{%s},"cells":[
		{"cell_type":"code","source":"slow()","execution_count":9,"metadata":{"tags":["skip-execution"]},"outputs":[{"output_type":"stream","name":"stdout","text":"kept"}]},
		{"cell_type":"code","source":%s,"execution_count":null,"metadata":{},"outputs":[]}]}`, metadata, strconv.Quote(code))
}

func TestRunLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, week := range []string{"w1", "w2"} {
		Must(t, os.Mkdir(filepath.Join(dir, week), 0o755))
		writeText(t, notebookWith(`"kernelspec":{"name":"course","display_name":"Course","language":"go"}`, "lib3d.Cube(1).Size(90, 90)"), dir, week, "lesson.ipynb")
	}
	Output(t, bare(t, dir, "run", "--in-place", "--pictures", "img", "."))
	wantText(t, readText(t, dir, "w1", "lesson.ipynb"), `"kept"`, `"execution_count": 9`, `"name": "course"`, encodedPNG)
	wantEqual(t, pictureSize(t, dir, "img", "w1-lesson-002-1.png"), pictureSize(t, dir, "img", "w2-lesson-002-1.png"))

	writeText(t, notebookWith("", `os.WriteFile("n.ipynb", []byte("edited"), 0o644); 6 * 7`), dir, "n.ipynb")
	wantFailure(t, bare(t, dir, "run", "--in-place", "n.ipynb"), "changed during the run", "n.executed.ipynb")
	wantEqual(t, readText(t, dir, "n.ipynb"), "edited")
	wantText(t, readText(t, dir, "n.executed.ipynb"), `"42"`)

	for _, metadata := range []string{`"language_info":{"name":"python"}`, `"kernelspec":{"name":"python3"}`} {
		writeText(t, notebookWith(metadata, "1"), dir, "p.ipynb")
		wantFailure(t, bare(t, dir, "run", "--in-place", "p.ipynb"), "ython, not Go")
		wantEqual(t, readText(t, dir, "p.ipynb"), notebookWith(metadata, "1"))
	}
}

func TestCtrlCDuringASaveLeavesNoDraft(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C there")
	}
	t.Parallel()
	dir := t.TempDir()
	writeText(t, notebookWith("", `for f := lib3d.Sphere(1); ; { f.Save("ball.obj") }`), dir, "n.ipynb")
	cmd := bare(t, dir, "run", "n.ipynb")
	Must(t, cmd.Start())
	defer cmd.Process.Kill()
	Eventually(t, "a first save", func() bool {
		_, err := os.Stat(filepath.Join(dir, "ball.obj"))
		return err == nil
	})
	Must(t, cmd.Process.Signal(os.Interrupt))
	failure := cmd.Wait()
	if drafts, _ := filepath.Glob(filepath.Join(dir, ".lib3d-*")); failure == nil || drafts != nil {
		t.Errorf("run ended with %v, and left %v", failure, drafts)
	}
}

const saveInPython = `
import gzip, numpy, trimesh
numpy.save("a.npy", numpy.asfortranarray([[1, 2.5], [3, 4]], dtype="f4"))
gzip.open("a.csv.gz", "wt").write("1,2.5\n3,4\n")
trimesh.creation.box([1, 3, 2]).export("box.glb")
`

func TestFilesAreNotMisread(t *testing.T) {
	t.Parallel()
	k := Start(t)
	Jupyter(t, k.Dir, "python", "-c", saveInPython)
	book := excelize.NewFile()
	Must(t, book.SetSheetRow("Sheet1", "A1", &[]float64{1, 2.5}))
	Must(t, book.SetSheetRow("Sheet1", "A2", &[]float64{3, 4}))
	Must(t, book.SaveAs(filepath.Join(k.Dir, "a.xlsx")))
	k.Run(`
func table(text string) *lib3d.Table {
	os.WriteFile("t.txt", []byte(text), 0o644)
	return lib3d.ReadTable("t.txt")
}
func shape(f *lib3d.Figure) string {
	m, err := f.Mesh()
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("%.3g %.3g", m.Area(), m.Bounds().Max)
}`)
	for _, c := range [][2]string{
		{`table("colour,x\n#ff0000,0\n#00ff00,1\nblue,2\nred,3").Column("x")`, "[0 1 2 3]"},
		{`table("lat,x\n33.9S,1\n2N,2").Column("lat")`, "[-33.9 2]"},
		{`table("a,x\n2π,1\n3π,2").Column("a")`, "part of its value"},
		{`table("May\nx,y\n1 m,1\n2 m,2").Column("x")`, `t.txt: skipped line 1 above the data · read "x" without its unit`},
		{`table("z\n20\n-9999\n21\n-9999").Column("z")`, "[20 NaN 21 NaN]"},
		{`shape(table("0 0 0\n2 0 0\n\n0 0 1\n2 0 1\n\n\n0 5 0\n2 5 0\n\n0 5 1\n2 5 1").Surface("x", "y", "z"))`, "4 {2 5 1}"},
		{`table("> a\n0 0 0\n> b\n0 2 2\n4 2 2").Line("x", "y", "z")`, "line through 3 points"},
		{`table("day,x\n1970-01-02,1").Column("day")`, "[86400]"},
		{`table("day,x\n01/02/2024,1").Column("day")`, "order of day and month could be either"},
		{`lib3d.ReadTable("a.xlsx").Column("y")`, "[2.5 4]"},
		{`lib3d.ReadTable("a.npy").Column("y")`, "[2.5 4]"},
		{`lib3d.ReadTable("a.csv.gz").Column("y")`, "[2.5 4]"},
		{`shape(lib3d.ReadMesh("box.glb"))`, "22 {0.5 1 1.5}"},
		{`lib3d.Cone(1, 5).Save("c.glb"); shape(lib3d.ReadMesh("c.glb"))`, "{1 1 2.5}"},
		{`os.WriteFile("b.tif", []byte("II+\x00"), 0o644); lib3d.ReadImage("b.tif")`, "gdal_translate"},
	} {
		result := k.Try(c[0])
		wantText(t, fmt.Sprint(result.Data("text/plain"), result.Failure()), c[1])
	}
	for _, code := range []string{`table("May\nx,y,z\n1,2,3")`, `table("May\nx,y,z\n1,2,3").Points("x", "y", "z")`} {
		wantEqual(t, strings.Count(fmt.Sprint(k.Run(code).Data("text/plain")), "skipped line 1"), 1)
	}
}

func TestAdmeshFindsNothingToMend(t *testing.T) {
	if _, err := exec.LookPath("admesh"); err != nil {
		t.Skip("admesh is not installed")
	}
	t.Parallel()
	k := Start(t)
	k.Run(`lib3d.Sphere(1).Save("ball.stl"); lib3d.Plot("floor(x)+floor(y)").Solid(0.3).Save("stairs.stl")`)
	for _, name := range []string{"ball.stl", "stairs.stl"} {
		report, err := exec.Command("admesh", filepath.Join(k.Dir, name)).Output()
		Must(t, err)
		wantText(t, string(bytes.Join(bytes.Fields(report), []byte(" "))), "Total disconnected facets : 0 0",
			"Degenerate facets : 0 Edges fixed : 0 Facets removed : 0 Facets added : 0 Facets reversed : 0 Backwards edges : 0 Normals fixed : 0")
	}
}
