//go:build unix

package main

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// awaitExit returns when the process that Jupyter named as the kernel's parent has ended.
func awaitExit(pid int) {
	// A dead parent answers signals until it is reaped, but its children are handed on at once.
	// With a wrapper script in between, only the signal can tell.
	direct := os.Getppid() == pid
	for syscall.Kill(pid, 0) != syscall.ESRCH && (!direct || os.Getppid() == pid) {
		time.Sleep(250 * time.Millisecond)
	}
}

// become replaces this process with cmd, so that signals and the exit status are cmd's own.
func become(cmd *exec.Cmd) error { return syscall.Exec(cmd.Path, cmd.Args, cmd.Environ()) }
