package install

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

func TestUserDataDirFollowsJupyter(t *testing.T) {
	for _, c := range []struct{ system, variables, want string }{
		{"linux", "", "/home/.local/share/jupyter"},
		{"linux", "XDG_DATA_HOME=/xdg", "/xdg/jupyter"},
		{"linux", "XDG_DATA_HOME=/xdg JUPYTER_DATA_DIR=/chosen", "/chosen"},
		{"darwin", "XDG_DATA_HOME=/xdg JUPYTER_PLATFORM_DIRS=Off", "/home/Library/Jupyter"},
		{"darwin", "JUPYTER_PLATFORM_DIRS=1", "/home/Library/Application Support/Jupyter"},
		{"windows", "APPDATA=/roaming", "/roaming/jupyter"},
		{"windows", "LOCALAPPDATA=/local JUPYTER_PLATFORM_DIRS=1", "/local/Jupyter"},
		{"windows", "", "/home/.jupyter/data"},
	} {
		variables := map[string]string{}
		for pair := range strings.FieldsSeq(c.variables) {
			name, value, _ := strings.Cut(pair, "=")
			variables[name] = value
		}
		if got := filepath.ToSlash(userDataDir(c.system, "/home", func(name string) string { return variables[name] })); got != c.want {
			t.Errorf("%s with %s: got %s, want %s", c.system, c.variables, got, c.want)
		}
	}
}

func TestCopyMissingKeepsTheUsersFiles(t *testing.T) {
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "tour"), []byte("edited"), 0o644)
	if err := CopyMissing(dir, fstest.MapFS{"tour": {Data: []byte("new")}, "course/one": {Data: []byte("new")}}); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"tour": "edited", "course/one": "new"} {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

// fakePrograms makes shell scripts the only programs on PATH, and gives the user an empty cache.
// It returns a function that tells how they were called.
func fakePrograms(t *testing.T, scripts map[string]string) (calls func() string) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	dir := t.TempDir()
	for _, name := range []string{"PATH", "HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, dir)
	}
	for name, script := range scripts {
		os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nPATH=/bin:/usr/bin\necho \"${0##*/} $*\" >>\"$HOME/calls\"\n"+script), 0o755)
	}
	return func() string {
		text, _ := os.ReadFile(filepath.Join(dir, "calls"))
		return string(text)
	}
}

const fakeConda = `mkdir -p "$5"`

func TestEnvironmentIsMadeOnceForManyCallers(t *testing.T) {
	calls := fakePrograms(t, map[string]string{"conda": fakeConda, "python3": ""})
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			if _, err := SetUp(Lab(), io.Discard); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	if got := calls(); strings.Count(got, "\n") != 1 || !strings.HasSuffix(got, "conda-forge python=3.12 jupyterlab ipywidgets anywidget\n") {
		t.Errorf("calls:\n%s", got)
	}
}

func TestFailedEnvironmentIsMadeAgain(t *testing.T) {
	calls := fakePrograms(t, map[string]string{"micromamba": fakeConda + "; exit 1"})
	for range 2 {
		if _, err := SetUp(Lab(), io.Discard); err == nil || !strings.Contains(err.Error(), "micromamba") {
			t.Errorf("got %v", err)
		}
	}
	if got := calls(); strings.Count(got, "\n") != 2 {
		t.Errorf("calls:\n%s", got)
	}
}

const fakePython = `[ "$2" = pip ] || { [ ! -e "$3" ] && mkdir -p "$3/bin" && cp "$0" "$3/bin/python"; }`

func TestBrokenToolsArePassedOver(t *testing.T) {
	calls := fakePrograms(t, map[string]string{"conda": fakeConda + "; exit 127", "python3": "exit 49"})
	behind := t.TempDir()
	os.WriteFile(filepath.Join(behind, "python3"), []byte("#!/bin/sh\nPATH=/bin:/usr/bin\n"+fakePython), 0o755)
	t.Setenv("PATH", os.Getenv("PATH")+":"+behind)
	environment, err := SetUp(Lab(), io.Discard)
	if err != nil || environment.Command("python", "-m", "pip").Run() != nil || strings.Count(calls(), "\n") != 2 {
		t.Errorf("%v; calls:\n%s", err, calls())
	}
}

func TestWithoutCondaPipIsUsed(t *testing.T) {
	calls := fakePrograms(t, map[string]string{"python3": fakePython})
	_, err := SetUp(Lab(), io.Discard)
	if got := calls(); err != nil || !strings.HasSuffix(got, "\npython -m pip install --quiet jupyterlab ipywidgets anywidget\n") {
		t.Errorf("%v; calls:\n%s", err, got)
	}
}

func TestLabSaysWhatItUsesAndWhatIsMissing(t *testing.T) {
	for listing, want := range map[string]string{
		"echo nothing": "pip install ipywidgets anywidget ",
		"echo @jupyter-widgets/jupyterlab-manager": "pip install anywidget ",
		"exit 127": "Setting up Jupyter",
	} {
		fakePrograms(t, map[string]string{"jupyter-lab": "", "jupyter-labextension": listing, "mamba": fakeConda})
		var said strings.Builder
		if _, err := LabCommand(&said); err != nil || !strings.Contains(said.String(), want) {
			t.Errorf("%s: %v\n%s", listing, err, &said)
		}
	}
}
