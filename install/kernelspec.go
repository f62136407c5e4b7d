// Package install puts the kernel where Jupyter finds it, and finds or sets up Jupyter itself.
package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"example.com/lib3d-kernel/lib3d/atomicfile"
)

// The kernel's name in notebook files, and the name that users see.
const (
	KernelName  = "lib3d"
	DisplayName = "Go (lib3d)"
)

const specFile = "kernel.json"

// KernelDir returns the kernel's folder in one of Jupyter's data folders.
func KernelDir(dataDir string) string { return filepath.Join(dataDir, "kernels", KernelName) }

// InstalledBinary returns the path of the copy of the kernel in one of Jupyter's data folders.
func InstalledBinary(dataDir string) string {
	return filepath.Join(KernelDir(dataDir), Executable("lib3d-kernel"))
}

// Executable returns the file name of a program on this system.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// Kernel copies binary into dataDir, an absolute path, beside a kernelspec that runs the copy.
func Kernel(dataDir, binary string) error {
	dir, installed := KernelDir(dataDir), InstalledBinary(dataDir)
	program, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv":           []string{installed, "serve", "{connection_file}"},
		"display_name":   DisplayName,
		"language":       "go",
		"interrupt_mode": "message", // Windows has no signals
		"metadata":       map[string]any{"debugger": true},
	}, "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := update(installed, program); err != nil {
		return err
	}
	// The kernelspec comes last, so that Jupyter never lists half a kernel.
	return errors.Join(
		os.Chmod(installed, 0o755),
		update(filepath.Join(dir, "logo-svg.svg"), logoSVG()),
		update(filepath.Join(dir, "logo-32x32.png"), logoPNG(32)),
		update(filepath.Join(dir, "logo-64x64.png"), logoPNG(64)),
		update(filepath.Join(dir, specFile), append(spec, '\n')),
	)
}

// update leaves a file alone if it is up to date: Windows cannot replace a program that is running.
func update(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Remove deletes the kernel's folder from dataDir.
func Remove(dataDir string) error {
	dir := KernelDir(dataDir)
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the kernel is not installed in %s", dir)
	}
	return os.RemoveAll(dir)
}
