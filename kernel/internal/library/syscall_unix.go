//go:build unix

package library

import (
	"syscall"

	"golang.org/x/sys/unix"
)

func systemConstants() map[string]any {
	// These share a number with another name on some systems.
	constants := map[string]any{"EWOULDBLOCK": syscall.EWOULDBLOCK, "ENOTSUP": syscall.ENOTSUP, "EOPNOTSUPP": syscall.EOPNOTSUPP}
	for number := range 256 {
		constants[unix.ErrnoName(syscall.Errno(number))] = syscall.Errno(number)
		constants[unix.SignalName(syscall.Signal(number))] = syscall.Signal(number)
	}
	delete(constants, "")
	return constants
}
