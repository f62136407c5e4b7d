package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// widgetExtensions pairs each package that widgets need with the JupyterLab extension that it brings.
var widgetExtensions = [][2]string{{"ipywidgets", "@jupyter-widgets/jupyterlab-manager"}, {"anywidget", "anywidget"}}

// LabCommand returns a command that runs the JupyterLab on PATH, or else one in the user's cache.
// It says on progress what it found and what that lacks.
func LabCommand(progress io.Writer) (*exec.Cmd, error) {
	if lab := firstOnPath("jupyter-lab"); lab != "" {
		// This also exposes a version manager's stub with no JupyterLab behind it.
		extensions, err := exec.Command(filepath.Join(filepath.Dir(lab), "jupyter-labextension"), "list").CombinedOutput()
		if err == nil {
			fmt.Fprintf(progress, "Using %s.\n%s", lab, widgetAdvice(string(extensions)))
			return exec.Command(lab), nil
		}
		fmt.Fprintf(progress, "Not using %s, which does not run: %v.\n", lab, err)
	}
	environment, err := SetUp(Lab(), progress)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(progress, "Using the JupyterLab in %s.\n", environment)
	return environment.Command("jupyter-lab"), nil
}

func widgetAdvice(extensions string) string {
	var missing []string
	for _, pair := range widgetExtensions {
		if !strings.Contains(extensions, pair[1]) {
			missing = append(missing, pair[0])
		}
	}
	if missing == nil {
		return ""
	}
	return fmt.Sprintf("Sliders and dragging need more in that Jupyter's environment; until then they show as still pictures:\n"+
		"  pip install %[1]s    (or: conda install -c conda-forge %[1]s)\n", strings.Join(missing, " "))
}

// CopyMissing writes into dir those of the files that it lacks. It never changes a file that is there.
func CopyMissing(dir string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(path, 0o755)
		}
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return update(path, content)
	})
}
