package e2e

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/lib3d-kernel/install"
)

// bare returns a command for the kernel's binary, run in dir with neither Go nor Python to be found.
func bare(t *testing.T, dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(Testbed(t).Binary, args...)
	cmd.Dir, cmd.Env = dir, []string{"PATH=", "JUPYTER_DATA_DIR=" + filepath.Join(dir, "data"), "HOME=" + dir}
	return cmd
}

func wantFailure(t *testing.T, cmd *exec.Cmd, parts ...string) {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if wantText(t, string(output), parts...); err == nil {
		t.Errorf("%s exited with success", cmd)
	}
}

func wantValidNotebooks(t *testing.T, paths ...string) {
	t.Helper()
	const script = "import json, sys, nbformat\nfor path in sys.argv[1:]: nbformat.validate(json.load(open(path, 'rb')))"
	wantEqual(t, Jupyter(t, "", "python", append([]string{"-c", script}, paths...)...), "")
}

func pictureSize(t *testing.T, path ...string) image.Point {
	t.Helper()
	config, _, err := image.DecodeConfig(strings.NewReader(readText(t, path...)))
	Must(t, err)
	return image.Pt(config.Width, config.Height)
}

func TestInstallAndUninstall(t *testing.T) {
	dir := t.TempDir()
	for dataDir, flags := range map[string][]string{
		"data": nil, "my prefix/share/jupyter": {"--prefix", "my prefix"}, "venv/share/jupyter": {"--sys-prefix"},
	} {
		command := func(name string) *exec.Cmd {
			cmd := bare(t, dir, append([]string{name}, flags...)...)
			cmd.Env = append(cmd.Env, "VIRTUAL_ENV="+filepath.Join(dir, "venv"))
			return cmd
		}
		dataDir := filepath.Join(dir, dataDir)
		Output(t, command("install"))
		wantText(t, readText(t, install.KernelDir(dataDir), "kernel.json"), `"Go (lib3d)"`)
		wantEqual(t, pictureSize(t, install.KernelDir(dataDir), "logo-64x64.png"), image.Pt(64, 64))
		wantText(t, Output(t, exec.Command(install.InstalledBinary(dataDir), "version")), "lib3d-kernel 0.")
		Output(t, command("uninstall"))
		wantFailure(t, command("uninstall"), "not installed")
	}
	wantFailure(t, bare(t, dir, "install", "--sys-prefix", "--prefix", "x"), "only one")
	wantFailure(t, bare(t, dir, "instal"), "unknown command", "Usage")
	wantFailure(t, bare(t, dir, "lab"), "micromamba, mamba, conda or Python")
}

func TestRunWritesANotebookAndPictures(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	input := filepath.Join(dir, "lesson.ipynb")
	WriteNotebook(t, input, `fmt.Println("<a> & é"); 6 * 7`, "", `lib3d.Plot("x*y").Size(300, 200)`)
	before := readText(t, input)
	wantText(t, Output(t, bare(t, dir, "run", "lesson.ipynb")), "[2/2]", "<a> & é\n42\n")
	Output(t, bare(t, dir, "run", "lesson.ipynb", "--output", "out.ipynb", "--pictures", "pictures"))
	wantEqual(t, readText(t, input), before)
	wantText(t, readText(t, dir, "out.ipynb"), `"<a> & é\n"`, `"42"`, encodedPNG)
	wantEqual(t, pictureSize(t, dir, "pictures", "lesson-003-1.png"), image.Pt(300, 200))
	Output(t, bare(t, dir, "run", "--in-place", "lesson.ipynb"))
	wantEqual(t, readText(t, input), readText(t, dir, "out.ipynb"))
	wantValidNotebooks(t, input)
}

func TestRunNamesTheFailingCellAndSparesItsInput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	input := filepath.Join(dir, "n.ipynb")
	WriteNotebook(t, input, "n := 0", "7 / n", "for {}")
	before := readText(t, input)
	for _, output := range []string{"./n.ipynb", "out.ipynb"} {
		wantFailure(t, bare(t, dir, "run", "n.ipynb", "--output", output), "cell 2", "7 / n", "divide by zero")
	}
	wantEqual(t, readText(t, input), before)
	wantText(t, readText(t, dir, "out.ipynb"), `"output_type": "error"`)
	wantValidNotebooks(t, filepath.Join(dir, "out.ipynb"))
	wantText(t, Output(t, bare(t, dir, "run", "n.ipynb", "--allow-errors", "--timeout", "1s")), "[3/3]", "took longer than 1s")
	wantFailure(t, bare(t, dir, "run", "absent.ipynb"), "absent.ipynb")
}

func TestLib3dWorksAsADependency(t *testing.T) {
	t.Parallel()
	dir, root := t.TempDir(), Testbed(t).Root
	const module = "module example.org/user\ngo 1.26.0\nrequire example.com/lib3d-kernel v0.0.0\nreplace example.com/lib3d-kernel => %q\n"
	writeText(t, fmt.Sprintf(module, root), dir, "go.mod")
	writeText(t, readText(t, root, "go.sum"), dir, "go.sum")
	writeText(t, `package main
import "example.com/lib3d-kernel/lib3d"
func main() { if err := lib3d.Plot("x*y").Save("saddle.png"); err != nil { panic(err) } }`, dir, "main.go")
	cmd := exec.Command("go", "run", "-mod=mod", ".")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off")
	Output(t, cmd)
	wantEqual(t, pictureSize(t, dir, "saddle.png"), image.Pt(800, 600))
}
