package install

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// Requirements describe a Python environment.
type Requirements struct {
	Name      string
	Packages  []string // named alike on conda-forge and PyPI
	CondaOnly []string
	PipOnly   []string
}

// Lab returns the requirements of JupyterLab with the kernel's widgets.
func Lab() Requirements {
	return Requirements{Name: "lab", Packages: []string{"jupyterlab", "ipywidgets", "anywidget"}}
}

// An Environment is the folder of a conda or virtual environment.
type Environment string

// SetUp returns an environment in the user's cache that meets the requirements, and makes it first
// if need be, saying so on progress. Several processes may call it at once.
func SetUp(wanted Requirements, progress io.Writer) (Environment, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256(fmt.Append(nil, wanted))
	dir := filepath.Join(cache, fmt.Sprintf("%s-%x", wanted.Name, digest[:4]))
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Unlock()
	// An environment cannot be moved, so it is made in place, and this file says that it was finished.
	finished := filepath.Join(dir, ".finished")
	if _, err := os.Stat(finished); err == nil {
		return Environment(dir), nil
	}
	if err := Environment(dir).create(wanted, progress); err != nil {
		return "", err
	}
	return Environment(dir), os.WriteFile(finished, nil, 0o644)
}

// create tries each tool on PATH in turn, since some that are there do not work: a version manager's
// stub with nothing behind it, Windows' advertisement for the Store, or a Python without venv.
func (e Environment) create(wanted Requirements, progress io.Writer) error {
	var recipes [][][]string
	for _, conda := range allOnPath("micromamba", "mamba", "conda") {
		create := []string{conda, "create", "--yes", "--quiet", "--prefix", string(e), "--override-channels", "--channel", "conda-forge", "python=3.12"}
		recipes = append(recipes, [][]string{slices.Concat(create, wanted.Packages, wanted.CondaOnly)})
	}
	for _, python := range pythons() {
		pip := []string{filepath.Join(e.scripts(), Executable("python")), "-m", "pip", "install", "--quiet"}
		recipes = append(recipes, [][]string{{python, "-m", "venv", string(e)}, slices.Concat(pip, wanted.Packages, wanted.PipOnly)})
	}
	if recipes == nil {
		return errors.New("setting up Jupyter needs micromamba, mamba, conda or Python 3 on PATH; install one of them")
	}
	fmt.Fprintf(progress, "Setting up Jupyter in %s. This is done once and takes a minute or two.\n", e)
	var failures []error
	for _, steps := range recipes {
		if err := os.RemoveAll(string(e)); err != nil {
			return err
		}
		err := runSteps(steps, progress)
		if err == nil {
			return nil
		}
		fmt.Fprintf(progress, "That failed: %v.\n", err)
		failures = append(failures, fmt.Errorf("setting up Jupyter with %s: %w", steps[0][0], err))
	}
	return errors.Join(failures...)
}

func runSteps(steps [][]string, progress io.Writer) error {
	for _, step := range steps {
		fmt.Fprintln(progress, " ", strings.Join(step, " "))
		cmd := exec.Command(step[0], step[1:]...)
		cmd.Stdout, cmd.Stderr = progress, progress
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	return nil
}

func (e Environment) scripts() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(string(e), "Scripts")
	}
	return filepath.Join(string(e), "bin")
}

// Command returns a command for one of the environment's programs, with the environment first on its PATH.
func (e Environment) Command(program string, args ...string) *exec.Cmd {
	dirs := []string{e.scripts()}
	if runtime.GOOS == "windows" { // where conda keeps Python and its libraries
		dirs = append(dirs, string(e), filepath.Join(string(e), "Library", "bin"))
	}
	var paths []string
	for _, dir := range dirs {
		paths = append(paths, filepath.Join(dir, program))
	}
	path := firstOnPath(paths...)
	if path == "" {
		path = paths[0] // so that running it names what is missing
	}
	cmd := exec.Command(path, args...)
	cmd.Env = append(os.Environ(), "PATH="+strings.Join(append(dirs, os.Getenv("PATH")), string(os.PathListSeparator)))
	return cmd
}
