package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// UserDataDir returns the folder in which Jupyter looks for the user's own kernels.
func UserDataDir() (string, error) {
	home, err := os.UserHomeDir()
	dir := userDataDir(runtime.GOOS, home, os.Getenv)
	if err != nil && !filepath.IsAbs(dir) {
		return "", err
	}
	return filepath.Abs(dir)
}

// userDataDir follows jupyter_data_dir in jupyter_core.
func userDataDir(system, home string, getenv func(string) string) string {
	if dir := getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir
	}
	platformDirs := !slices.Contains([]string{"", "no", "n", "false", "off", "0", "0.0"}, strings.ToLower(getenv("JUPYTER_PLATFORM_DIRS")))
	switch {
	case system == "darwin" && platformDirs:
		return filepath.Join(home, "Library", "Application Support", "Jupyter")
	case system == "darwin":
		return filepath.Join(home, "Library", "Jupyter")
	case system == "windows" && platformDirs:
		return filepath.Join(getenv("LOCALAPPDATA"), "Jupyter")
	case system == "windows" && getenv("APPDATA") != "":
		return filepath.Join(getenv("APPDATA"), "jupyter")
	case system == "windows":
		return filepath.Join(cmp.Or(getenv("JUPYTER_CONFIG_DIR"), filepath.Join(home, ".jupyter")), "data")
	}
	return filepath.Join(cmp.Or(getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter")
}

// PrefixDataDir returns the folder in which the Jupyter installed under prefix looks for kernels.
func PrefixDataDir(prefix string) (string, error) {
	return filepath.Abs(filepath.Join(prefix, "share", "jupyter"))
}

// SysPrefix returns the folder of the active virtual or conda environment, or else of the Python on PATH.
func SysPrefix() (string, error) {
	if prefix := cmp.Or(os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")); prefix != "" {
		return prefix, nil
	}
	failure := errors.New("no Python environment is active and no Python is on PATH; use --prefix")
	for _, python := range pythons() {
		prefix, err := exec.Command(python, "-X", "utf8", "-c", "import sys; print(sys.prefix, end='')").Output()
		if err == nil {
			return string(prefix), nil
		}
		failure = fmt.Errorf("asking %s for its prefix: %w", python, err)
	}
	return "", failure
}

// cacheDir makes the kernel's folder in the user's cache.
func cacheDir() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "lib3d-kernel")
	return dir, os.MkdirAll(dir, 0o755)
}

func pythons() []string {
	if runtime.GOOS == "windows" { // where python3 is usually an advertisement for the Store
		return allOnPath("python", "py")
	}
	return allOnPath("python3", "python")
}

// allOnPath returns every installed copy of each program in turn, in the order of PATH.
func allOnPath(programs ...string) (paths []string) {
	var seen []string
	for _, program := range programs {
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			path, err := exec.LookPath(filepath.Join(dir, program))
			if err != nil || !filepath.IsAbs(path) {
				continue
			}
			folder, _ := filepath.EvalSymlinks(dir) // /bin is often /usr/bin
			if file := filepath.Join(folder, program); !slices.Contains(seen, file) {
				seen = append(seen, file)
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// firstOnPath returns the path of the first of the programs that is installed, or "".
func firstOnPath(programs ...string) string {
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil {
			return path
		}
	}
	return ""
}
