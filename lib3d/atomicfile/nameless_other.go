//go:build !linux

package atomicfile

import (
	"errors"
	"os"
)

func createNameless(string) *os.File { return nil }

func giveName(*os.File, string) error { return errors.ErrUnsupported }
