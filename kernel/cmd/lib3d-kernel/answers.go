package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"example.com/lib3d-kernel/install"
	"example.com/lib3d-kernel/notebooks"
)

const answersUsage = `Usage: lib3d-kernel answers FOLDER

Writes the lessons into FOLDER with their model answers, for teachers and nbgrader.
Files that exist are kept.
`

func answers(args []string) error {
	flags := flag.NewFlagSet("answers", flag.ContinueOnError)
	flags.Usage = func() { fmt.Fprint(flags.Output(), answersUsage) }
	operands, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(operands) != 1 {
		flags.Usage()
		return errUsage
	}
	dir := operands[0]
	// Those would all be kept, and the teacher would get nothing.
	if _, err := os.Stat(filepath.Join(dir, notebooks.Tour)); err == nil {
		return errors.New(dir + " has the students' lessons; name another folder")
	}
	lessons, err := notebooks.Answered()
	if err != nil {
		return err
	}
	if err := install.CopyMissing(dir, lessons); err != nil {
		return err
	}
	fmt.Printf("The lessons with their answers are in %s.\n", dir)
	return nil
}
