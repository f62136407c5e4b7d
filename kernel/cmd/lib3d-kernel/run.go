package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"example.com/lib3d-kernel/kernel/internal/runner"
)

const runUsage = `Usage: lib3d-kernel run [FLAGS] NOTEBOOK...

Executes each notebook, or all those in a folder, and stops at the first cell that fails.
Without --output or --in-place it prints the cells' text and writes no notebook.

`

type runOptions struct {
	output, pictures string
	inPlace, scratch bool
	runner.Options
}

func run(args []string) error {
	var options runOptions
	flags := flag.NewFlagSet("run", flag.ContinueOnError)
	flags.Usage = func() {
		fmt.Fprint(flags.Output(), runUsage)
		flags.PrintDefaults()
	}
	flags.StringVar(&options.output, "output", "", "write the executed notebook to `FILE`")
	flags.BoolVar(&options.inPlace, "in-place", false, "replace each notebook, if all its cells succeed")
	flags.StringVar(&options.pictures, "pictures", "", "write the pictures into `DIR`")
	flags.BoolVar(&options.scratch, "scratch", false, "run cells in an empty temporary folder, not in the notebook's")
	flags.BoolVar(&options.AllowErrors, "allow-errors", false, "go on after a cell fails")
	flags.DurationVar(&options.Timeout, "timeout", 0, "fail a cell that takes longer than this, such as 30s")
	operands, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(operands) == 0 {
		flags.Usage()
		return errUsage
	}
	paths, err := findNotebooks(operands)
	if err != nil {
		return err
	}
	if options.output != "" && (len(paths) > 1 || options.inPlace) {
		return errors.New("--output takes one notebook, and does not go with --in-place")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	pictureNames := runner.PictureNames(paths)
	for i, path := range paths {
		if err := runNotebook(ctx, path, pictureNames[i], options); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func findNotebooks(operands []string) (paths []string, err error) {
	for _, operand := range operands {
		if info, err := os.Stat(operand); err != nil || !info.IsDir() {
			paths = append(paths, operand)
			continue
		}
		err = errors.Join(err, filepath.WalkDir(operand, func(path string, entry fs.DirEntry, err error) error {
			if path != operand && strings.HasPrefix(entry.Name(), ".") && entry.IsDir() {
				return fs.SkipDir
			}
			if filepath.Ext(path) == ".ipynb" {
				paths = append(paths, path)
			}
			return err
		}))
	}
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("no notebooks in %s", strings.Join(operands, ", "))
	}
	return paths, err
}

func runNotebook(ctx context.Context, path, pictureName string, options runOptions) error {
	notebook, err := runner.Read(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	if options.scratch {
		if dir, err = os.MkdirTemp("", "lib3d-run"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	if options.inPlace {
		options.output = path
	}
	replaces := sameFile(options.output, path)
	recorder := &runner.Recorder{}
	if options.output == "" {
		recorder.Echo = os.Stdout
	}
	supervisor, err := startWorker(dir, recorder)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, path)
	options.Progress = os.Stderr
	failure := notebook.Execute(ctx, supervisor, recorder, options.Options)
	supervisor.Close()

	if options.pictures != "" {
		err = notebook.WritePictures(options.pictures, pictureName)
	}
	switch {
	case replaces && failure == nil:
		err = errors.Join(err, notebook.Replace(options.output))
	case !replaces && options.output != "":
		err = errors.Join(err, notebook.Write(options.output))
	}
	return errors.Join(failure, err)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
