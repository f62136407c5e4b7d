package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readText(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(text)
}

func writeText(t testing.TB, text string, path ...string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(filepath.Join(path...)), 0o755))
	Must(t, os.WriteFile(filepath.Join(path...), []byte(text), 0o644))
}

const encodedPNG = "iVBORw0KGgo" // how every PNG begins, in base64

// assignment returns a notebook with one answer and one test, worth three points.
func assignment(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "slope.ipynb")
	WriteNotebook(t, path,
		"func slope(x float64) float64 {\n\t// BEGIN SOLUTION\n\treturn 2 * x\n\t// END SOLUTION\n}",
		"fmt.Println(slope(1))\nnotebook.AssertClose(slope(0), 0, 1e-9)\n// BEGIN HIDDEN TESTS\nnotebook.Assert(slope(3) == 6, \"the slope at 3\")\n// END HIDDEN TESTS")
	text := readText(t, path)
	for _, role := range []Object{
		{"grade_id": "answer", "solution": true, "grade": false, "locked": false, "schema_version": 3},
		{"grade_id": "check", "solution": false, "grade": true, "locked": true, "points": 3, "schema_version": 3},
	} {
		metadata, _ := json.Marshal(Object{"nbgrader": role})
		text = strings.Replace(text, `"metadata":{}`, `"metadata":`+string(metadata), 1)
	}
	return text
}

func TestNbgraderRound(t *testing.T) {
	t.Parallel()
	course := t.TempDir()
	writeText(t, readText(t, Testbed(t).Root, "install", "nbgrader_config.py"), course, "nbgrader_config.py")
	writeText(t, assignment(t), course, "source", "week1", "slope.ipynb")
	Jupyter(t, course, "nbgrader", "generate_assignment", "week1")
	released := readText(t, course, "release", "week1", "slope.ipynb")
	if wantText(t, released, "// YOUR CODE HERE"); strings.Contains(released, "2 * x") || strings.Contains(released, "slope(3)") {
		t.Errorf("the release gives the answer away:\n%s", released)
	}
	const stub = `panic(\"not implemented\")`
	for student, answer := range map[string]string{"right": "println(x); return x + x", "wrong": "return x * x", "absent": stub} {
		writeText(t, strings.Replace(released, stub, answer, 1), course, "submitted", student, "week1", "slope.ipynb")
	}
	Jupyter(t, course, "nbgrader", "autograde", "week1")
	Jupyter(t, course, "nbgrader", "export")
	grades := readText(t, course, "grades.csv")
	for student, score := range map[string]string{"right": "3.0", "wrong": "0.0", "absent": "0.0"} {
		if !regexp.MustCompile(`(?m),` + student + `,.*,` + score + `,3.0\r?$`).MatchString(grades) {
			t.Errorf("%s did not get %s of 3:\n%s", student, score, grades)
		}
	}
}

func TestNbconvertExportsPicturesAndHighlighting(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	WriteNotebook(t, filepath.Join(dir, "n.ipynb"), "func f(x, y float64) float64 { return x * y }", "lib3d.PlotFunc(f)")
	Jupyter(t, dir, "jupyter-execute", "--inplace", "n.ipynb")
	Jupyter(t, dir, "jupyter-nbconvert", "--to", "html", "n.ipynb")
	wantText(t, readText(t, dir, "n.html"), "data:image/png;base64,"+encodedPNG, `<span class="kd">func</span>`)
}

func TestThoroughJupytextRoundTrip(t *testing.T) {
	needs(t, *thorough, "-thorough")
	t.Parallel()
	dir := t.TempDir()
	WriteNotebook(t, filepath.Join(dir, "n.ipynb"), "func even(n int) bool {\n\treturn n%2 == 0\n}", "%time even(2)", "!even(3)")
	for _, format := range []string{"go:percent", "md"} {
		script := "n." + strings.TrimSuffix(format, ":percent")
		Jupyter(t, dir, "jupytext", "--to", format, "n.ipynb")
		Jupyter(t, dir, "jupytext", "--to", "ipynb", "--output", "back.ipynb", script)
		wantText(t, readText(t, dir, "back.ipynb"), `"\treturn n%2 == 0\n"`, `"%time even(2)"`, `"!even(3)"`, `"name": "lib3d"`)
	}
}

func TestPapermillSetsParameters(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "n.ipynb")
	WriteNotebook(t, path, `n, height, title, grid, xs := 1, 1.5, "", false, []float64{0}`, `fmt.Println(n+1, height/4, title, grid, xs[1]/4)`)
	writeText(t, strings.Replace(readText(t, path), `"metadata":{}`, `"metadata":{"tags":["parameters"]}`, 1), path)
	Jupyter(t, dir, "papermill", "-l", "python", "n.ipynb", "out.ipynb",
		"-p", "n", "3", "-p", "height", "2", "-p", "title", "café", "-p", "grid", "True", "-y", "xs: [1, 3]")
	wantText(t, readText(t, dir, "out.ipynb"), "4 0.5 café true 0.75")
}

const hubSettings = `
c.JupyterHub.bind_url = "http://127.0.0.1:%s"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:%s"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:%s"
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.Authenticator.allowed_users = {"student"}
c.JupyterHub.api_tokens = {%q: "student"}
c.SimpleLocalProcessSpawner.home_dir_template = %q
c.Spawner.environment = {"JUPYTER_PATH": %q}
c.Spawner.args = ["--allow-root"]
c.Spawner.http_timeout = 120
`

func TestThoroughKernelRunsUnderJupyterHub(t *testing.T) {
	needs(t, *thorough, "-thorough")
	unixOnly(t)
	t.Parallel()
	bed, dir, port, token := Testbed(t), t.TempDir(), FreePort(t), rand.Text()
	settings := fmt.Sprintf(hubSettings, port, FreePort(t), FreePort(t), token, filepath.Join(dir, "home"), filepath.Join(bed.Prefix, "share", "jupyter"))
	writeText(t, settings, dir, "jupyterhub_config.py")
	hub, url := bed.Command("jupyterhub"), "http://127.0.0.1:"+port
	hub.Dir = dir
	Serve(t, hub, url+"/hub/health")
	wantText(t, Jupyter(t, "testdata", "python", "hub.py", url, token), encodedPNG)
}
