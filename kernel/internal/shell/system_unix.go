//go:build unix

package shell

import (
	"context"
	"os/exec"
	"syscall"
)

// prepare gives the shell a process group, so that a whole pipeline can be ended.
func prepare(ctx context.Context, line string) (command *exec.Cmd, endAll func()) {
	command = exec.CommandContext(ctx, "/bin/sh", "-c", line)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return command, func() { syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
