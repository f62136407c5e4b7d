// Package atomicfile saves a file whole or not at all.
package atomicfile

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/lib3d-kernel/lib3d/host"
)

// Write makes path hold what write writes. If anything fails, a file already there stays whole.
// A file that is replaced keeps its permissions, and a symbolic link keeps pointing at it.
// The writer is buffered, and fails once the host has interrupted the work.
func Write(path string, write func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	err := replace(target, write)
	if err == nil {
		return nil
	}
	// The name of the temporary file would only puzzle the user.
	if pathErr, ok := err.(*fs.PathError); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot save %s: %w", path, err)
}

func replace(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return errors.New("a folder or a device has that name")
	}
	if exists && old.Mode().Perm()&0o222 == 0 {
		return errors.New("the file is read-only") // renaming over it would succeed
	}
	// os.CreateTemp would make the file private, whatever the user's umask.
	draft := filepath.Join(filepath.Dir(path), ".lib3d-"+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s (os.MkdirAll makes one): %w", filepath.Dir(path), fs.ErrNotExist)
	} else if err != nil {
		return err
	}
	defer os.Remove(draft)
	defer file.Close()
	if err := fill(file, write); err != nil {
		return err
	}
	if exists {
		if err := os.Chmod(draft, old.Mode().Perm()); err != nil {
			return err
		}
	}
	return os.Rename(draft, path)
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(interruptible{host.Context(), file}, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

type interruptible struct {
	ctx  context.Context
	file *os.File
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.file.Write(p)
}
