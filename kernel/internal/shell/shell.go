// Package shell runs a line of the system's shell for %sh.
package shell

import (
	"context"
	"os"
)

// Run returns when the line has ended or ctx has.
func Run(ctx context.Context, line string) error {
	command, endAll := prepare(ctx, line)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Start(); err != nil {
		return err
	}
	defer endAll()
	return command.Wait()
}
