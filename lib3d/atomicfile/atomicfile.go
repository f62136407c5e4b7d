// Package atomicfile saves a file whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"context"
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
	if err := replace(host.Context(), target, write); err != nil {
		return fmt.Errorf("cannot save %s: %w", path, withoutName(err))
	}
	return nil
}

// withoutName takes the draft's name, which would only puzzle the user, out of the system's error.
func withoutName(err error) error {
	switch err := err.(type) {
	case *fs.PathError:
		return err.Err
	case *os.LinkError:
		return err.Err
	}
	return err
}

func replace(ctx context.Context, path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return errors.New("a folder or a device has that name")
	}
	if exists && old.Mode().Perm()&0o222 == 0 {
		return errors.New("the file is read-only") // renaming over it would succeed
	}
	d, err := newDraft(filepath.Dir(path))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s (os.MkdirAll makes one): %w", filepath.Dir(path), fs.ErrNotExist)
	} else if err != nil {
		return err
	}
	defer d.discard()
	// The host may end the process soon after an interrupt, and write may not notice in time.
	if d.named {
		stop := context.AfterFunc(ctx, d.discard)
		defer stop()
	}
	err = fill(interruptible{ctx, d.file}, write)
	if err == nil && exists {
		err = d.file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = d.become(path)
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

func fill(w io.Writer, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(w, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

type interruptible struct {
	ctx  context.Context
	file *os.File
}

func (w interruptible) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.file.Write(p)
	return n, withoutName(err)
}
