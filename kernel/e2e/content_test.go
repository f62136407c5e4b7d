package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/lib3d-kernel/notebooks"
)

func TestEveryNotebookRuns(t *testing.T) {
	t.Parallel()
	root := filepath.Join(Testbed(t).Root, "notebooks")
	var stored []string
	Must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) != ".ipynb" || strings.Contains(name, ".ipynb_checkpoints") {
			return err
		}
		path := filepath.Join(root, name)
		stored = append(stored, path)
		t.Run(name, func(t *testing.T) {
			_, err := fs.Stat(notebooks.Files, name)
			Must(t, err)
			dir := t.TempDir()
			run := bare(t, dir, "run", "--scratch", "--output", "out.ipynb", path)
			if strings.Contains(readText(t, path), "%require") {
				run.Env = nil // it needs Go, and the user's cache of modules
			}
			Output(t, run)
			fresh := readText(t, dir, "out.ipynb")
			if strings.Contains(fresh, `"name": "stderr"`) {
				t.Error("a cell wrote to stderr")
			}
			if got, want := strings.Count(readText(t, path), encodedPNG), strings.Count(fresh, encodedPNG); got != want {
				t.Errorf("it is stored with %d pictures but draws %d; run go generate ./notebooks", got, want)
			}
		})
		return err
	}))
	wantText(t, strings.Join(stored, " "), notebooks.Tour)
	wantValidNotebooks(t, stored...)
}

func TestLabDrawsTheTour(t *testing.T) {
	l := StartLab(t)
	tour := filepath.Join(l.Dir, "notebooks", notebooks.Tour)
	wantEqual(t, readText(t, tour), readText(t, Testbed(t).Root, "notebooks", notebooks.Tour))
	l.Visit("/")
	const panel = "jupyterapp.shell.currentWidget"
	const picture = `[...document.querySelectorAll(".jp-OutputArea img")].some(image => image.naturalWidth > 100)`
	wantEqual(t, l.Eval(panel+".context.path"), any("notebooks/"+notebooks.Tour))
	l.Command("notebook:clear-all-cell-outputs")
	l.Until("!" + picture)
	l.Command("notebook:run-all-cells")
	l.Until(picture)
	outputs := panel + ".model.toJSON().cells.flatMap(cell => cell.outputs ?? [])"
	wantEqual(t, l.Eval(outputs+`.filter(output => output.ename).map(output => output.evalue).join()`), "")
	wantEqual(t, l.Eval(outputs+`.filter(output => output.data?.["image/png"]).length >= 3`), true)
}
