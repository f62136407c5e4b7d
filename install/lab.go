package install

import (
	_ "embed"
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

//go:embed jupyter_server_config.py
var serverSettings []byte

// LabCommand returns a command that runs the JupyterLab on PATH, or else one in the user's cache.
// It says on progress what it found and what that lacks.
func LabCommand(progress io.Writer) (*exec.Cmd, error) {
	cmd, err := findLab(progress)
	if err != nil {
		return nil, err
	}
	settings, err := writeSettings()
	if err != nil {
		fmt.Fprintf(progress, "JupyterLab's \"Export as HTML\" will need \"Sanitize\" turned off: %v.\n", err)
		return cmd, nil
	}
	const variable = "JUPYTER_CONFIG_PATH"
	paths := append(filepath.SplitList(os.Getenv(variable)), settings)
	cmd.Env = append(cmd.Environ(), variable+"="+strings.Join(paths, string(os.PathListSeparator)))
	return cmd, nil
}

// writeSettings returns a folder of settings that Jupyter reads besides the user's.
func writeSettings() (string, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "settings")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	return dir, update(filepath.Join(dir, "jupyter_server_config.py"), serverSettings)
}

func findLab(progress io.Writer) (*exec.Cmd, error) {
	for _, lab := range allOnPath("jupyter-lab") {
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
