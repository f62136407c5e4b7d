package e2e

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/lib3d-kernel/install"
	"example.com/lib3d-kernel/kernel/internal/testbed"
	"github.com/chromedp/chromedp"
)

var frontends = flag.Bool("frontends", false, "also fetch Notebook, Voila, Quarto, MyST and conda from conda-forge, and try the kernel with them")

// documentCells are a figure with a note, work long enough for a progress bar, a bar of the cell's own, and each widget.
var documentCells = []string{
	`lib3d.Plot("1/(x^2 + y^2)").Size(200, 150)`,
	`_ = lib3d.Animate(12, func(float64) *lib3d.Figure { time.Sleep(100 * time.Millisecond); return lib3d.Plot("x") })`,
	`bar := notebook.Progress("Counting", 3); for range 3 { time.Sleep(150 * time.Millisecond); bar.Add(1) }`,
	`notebook.Orbit(lib3d.Plot("x*y").Size(200, 150))`,
	`notebook.Interact(func(a float64) *lib3d.Figure { return lib3d.Plot("a*x").Let("a", a).Size(200, 150) }, notebook.Slider("a", 1, 2))`,
}

func wantCount(t *testing.T, text, part string, want int) {
	t.Helper()
	if got := strings.Count(text, part); got != want {
		t.Errorf("%q is there %d times, want %d", part, got, want)
	}
}

func TestLongWorkLeavesNoTraceUnderNbconvert(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	WriteNotebook(t, filepath.Join(dir, "long.ipynb"), documentCells[1])
	wantText(t, Jupyter(t, dir, "jupyter-nbconvert", "--execute", "--to", "notebook", "--stdout", "long.ipynb"), `"outputs": []`)
}

func TestOtherFrontEnds(t *testing.T) {
	needs(t, *frontends, "-frontends")
	wanted := install.Lab()
	wanted.Name = "front-ends"
	wanted.Packages = append(wanted.Packages, "notebook", "voila", "mystmd")
	wanted.CondaOnly = []string{"quarto", "conda"}
	bed, err := testbed.New(t.TempDir(), wanted, os.Stderr)
	Must(t, err)
	for name, test := range map[string]func(*testing.T, *testbed.Testbed){
		"Notebook": testNotebook, "Voila": testVoila, "Quarto": testQuarto, "MyST": testMyST, "conda": testConda,
	} {
		t.Run(name, func(t *testing.T) { test(t, bed) })
	}
}

func testNotebook(t *testing.T, bed *testbed.Testbed) {
	p := page{StartServer(t, bed.Command("jupyter-notebook", append([]string{"--allow-root"}, OfflineLab...)...)), t}
	defer p.screenshot("notebook")
	p.outlivesItsKernel("/notebooks/")
}

func testVoila(t *testing.T, bed *testbed.Testbed) {
	p := page{StartServer(t, bed.Command("jupyter-lab", append([]string{"--allow-root"}, OfflineLab...)...)), t}
	defer p.screenshot("voila")
	WriteNotebook(t, filepath.Join(p.Dir, "app.ipynb"),
		`notebook.Interact(func(n int) *lib3d.Figure {
	fmt.Println("n is", n)
	return lib3d.Plot2D("x^n").Let("n", float64(n)).Size(320, 160)
}, notebook.IntSlider("n", 1, 5))`, documentCells[3])
	p.Do(chromedp.Navigate(p.URL("/voila/render/app.ipynb")))
	const orbit = ".lib3d-orbit img"
	p.reads("#rendered_cells", "n is 3")
	p.changes(orbit, func() { p.drag(orbit, 60, 20) }, ".lib3d-orbit", ".View(-85, 36)")
	p.changes(".widget-image", func() { p.drag(".noUi-handle", 300, 0) }, "#rendered_cells", "n is 5")
	p.Until(`document.body.innerText.split("n is").length === 2 && document.querySelectorAll("#rendered_cells img").length === 2`)
}

func testQuarto(t *testing.T, bed *testbed.Testbed) {
	dir := t.TempDir()
	source := "---\njupyter: lib3d\n---\n"
	for i, cell := range documentCells {
		if i == 0 {
			cell = "//| label: fig-pole\n//| fig-cap: A pole\n" + cell
		}
		source += "\n```{go}\n" + cell + "\n```\n"
	}
	writeText(t, source, dir, "page.qmd")
	// conda-forge's Quarto finds its parts by variables that activating the environment sets.
	cmd := bed.Command("conda", "run", "--prefix", string(bed.Environment), "quarto", "render", "page.qmd", "--to", "html", "--no-execute-daemon")
	cmd.Dir = dir
	Output(t, cmd)
	html := readText(t, dir, "page.html")
	wantText(t, html, "poles are cut", "3/3")
	wantCount(t, html, "<figure", 1+2)
	wantCount(t, html, "<figcaption", 1)
	wantCount(t, html, "<img", 3)
	wantCount(t, html, "cell-output-display", 4)
	wantCount(t, html, "widget", 0)
}

func testMyST(t *testing.T, bed *testbed.Testbed) {
	dir := t.TempDir()
	source := "---\nkernelspec: {name: lib3d, display_name: Go, language: go}\n---\n"
	for _, cell := range documentCells {
		source += "\n```{code-cell} go\n" + cell + "\n```\n"
	}
	writeText(t, source, dir, "page.md")
	writeText(t, `{"ServerApp": {"allow_root": true}}`, bed.Prefix, "config", "jupyter_server_config.json")
	// A site would need a theme from the web. Any export runs the cells, and MyST keeps their outputs.
	cmd := bed.Command("myst", "build", "page.md", "--execute", "--jats")
	cmd.Dir = dir
	log := Output(t, cmd)
	kept, _ := filepath.Glob(filepath.Join(dir, "_build", "execute", "*"))
	if len(kept) != 1 {
		t.Fatalf("the cells were not run:\n%s", log)
	}
	outputs := readText(t, kept[0])
	wantText(t, outputs, "Counting 3/3")
	wantCount(t, outputs, encodedPNG, 3)
	wantCount(t, outputs, `"display_data"`, 3+2)
	wantCount(t, outputs, "widget", 0)
}

func testConda(t *testing.T, bed *testbed.Testbed) {
	tools, cache := t.TempDir(), t.TempDir()
	Must(t, os.Symlink(bed.Command("conda").Path, filepath.Join(tools, "conda")))
	Must(t, os.WriteFile(filepath.Join(tools, "mamba"), []byte("#!/bin/sh\nexit 127\n"), 0o755)) // a dead stub
	lab := func(args ...string) *exec.Cmd {
		cmd := exec.Command(bed.Binary, append([]string{"lab"}, args...)...)
		cmd.Env = append(append(os.Environ(), bed.Variables()...), "PATH="+tools+":/usr/bin:/bin", "XDG_CACHE_HOME="+cache)
		return cmd
	}
	first := lab("--version")
	first.Dir = t.TempDir()
	log, err := first.CombinedOutput() // with no deadline, since this downloads
	if wantText(t, string(log), "That failed", "conda create", "Using the JupyterLab in "+cache); err != nil {
		t.Fatal(err, string(log))
	}
	p := page{StartServer(t, lab(OfflineLab...)), t}
	p.Open("first.ipynb", documentCells[3])
	p.Command("notebook:run-all-cells")
	p.reads(".lib3d-orbit", ".View(")
}
