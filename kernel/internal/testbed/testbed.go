// Package testbed builds the kernel from this checkout and installs it for a Jupyter of its own,
// apart from the user's kernels and settings. The tests and the benchmark use it.
package testbed

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"

	"example.com/lib3d-kernel/install"
)

// A Testbed is a Jupyter that knows the freshly built kernel.
type Testbed struct {
	Root        string // of the checkout
	Binary      string
	Prefix      string // the kernel is installed under it
	Environment install.Environment
}

// New sets up a Testbed in dir, an absolute path, with a cached environment that meets the requirements.
func New(dir string, wanted install.Requirements, progress io.Writer) (*Testbed, error) {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the checkout with go list: %w", err)
	}
	b := &Testbed{Root: strings.TrimSpace(string(root)), Prefix: dir, Binary: filepath.Join(dir, install.Executable("lib3d-kernel"))}
	built := make(chan error)
	go func() { built <- b.build() }()
	b.Environment, err = install.SetUp(wanted, progress)
	return b, errors.Join(err, <-built)
}

func (b *Testbed) build() error {
	for _, step := range [][]string{
		{"go", "build", "-ldflags=-s -w", "-o", b.Binary, "./kernel/cmd/lib3d-kernel"},
		{b.Binary, "install", "--prefix", b.Prefix},
	} {
		cmd := exec.Command(step[0], step[1:]...)
		cmd.Dir = b.Root
		if output, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", cmd, err, output)
		}
	}
	return nil
}

// Variables returns the environment variables that lead Jupyter to the Testbed.
func (b *Testbed) Variables() []string {
	return []string{
		"JUPYTER_DATA_DIR=" + filepath.Join(b.Prefix, "share", "jupyter"),
		"JUPYTER_CONFIG_DIR=" + filepath.Join(b.Prefix, "config"),
		"JUPYTER_RUNTIME_DIR=" + filepath.Join(b.Prefix, "runtime"),
		"JUPYTER_PATH=",
		"IPYTHONDIR=" + filepath.Join(b.Prefix, "ipython"),
		"PYTHONNOUSERSITE=1",
	}
}

// Command returns a command for one of the programs of the Testbed's environment.
func (b *Testbed) Command(program string, args ...string) *exec.Cmd {
	cmd := b.Environment.Command(program, args...)
	cmd.Env = append(cmd.Env, b.Variables()...)
	return cmd
}
