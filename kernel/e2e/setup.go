// Package e2e tests the built kernel through real Jupyter programs and a real browser.
//
// The first run sets up a Jupyter in the user's cache, in the way that "lib3d-kernel lab" does.
package e2e

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/lib3d-kernel/install"
	"example.com/lib3d-kernel/kernel/internal/testbed"
)

// Patience is how long a test waits for what should take a moment.
const Patience = 90 * time.Second

var scratch string // removed when the tests end

var sharedTestbed = sync.OnceValues(func() (bed *testbed.Testbed, err error) {
	if scratch, err = os.MkdirTemp("", "lib3d-e2e"); err != nil {
		return nil, err
	}
	wanted := install.Lab()
	wanted.Name = "test"
	wanted.Packages = append(wanted.Packages,
		"jupyter_kernel_test", "jupyter_console", "nbgrader", "jupytext", "papermill", "jupyterhub", "trimesh", "pexpect")
	wanted.PipOnly = []string{"configurable-http-proxy"}
	if bed, err = testbed.New(scratch, wanted, os.Stderr); err != nil {
		return nil, err
	}
	// go test reuses a result unless a file that the test looked at has changed, and it cannot see what go build read.
	return bed, filepath.WalkDir(bed.Root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
})

// Main runs the tests and cleans up after them.
func Main(m *testing.M) {
	m.Run()
	client.stop()
	os.RemoveAll(scratch)
}

// Testbed returns the built kernel and its Jupyter. They are set up once for all tests.
func Testbed(t testing.TB) *testbed.Testbed {
	t.Helper()
	bed, err := sharedTestbed()
	Must(t, err)
	return bed
}

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Output runs cmd and returns all that it printed. It ends the test if cmd fails or hangs.
func Output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var output strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, time.Second
	Must(t, cmd.Start())
	ctx, cancel := context.WithTimeout(t.Context(), 3*Patience)
	defer cancel()
	defer context.AfterFunc(ctx, func() { cmd.Process.Kill() })()
	if err := cmd.Wait(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &output)
	}
	return output.String()
}

// Jupyter runs a program of the tests' Jupyter, such as python or nbgrader, in dir, and returns all that it printed.
func Jupyter(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	cmd := Testbed(t).Command(program, args...)
	cmd.Dir = dir
	return Output(t, cmd)
}

// Eventually waits until condition holds, and ends the test if it never does.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(25 * time.Millisecond) {
		if time.Since(start) > Patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
