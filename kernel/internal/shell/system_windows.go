package shell

import (
	"context"
	"os/exec"
	"strconv"
	"syscall"
)

// prepare passes the line as it is, since cmd has its own rules for quotes. What the line
// leaves running ends only with the kernel, unless it is interrupted.
func prepare(ctx context.Context, line string) (command *exec.Cmd, endAll func()) {
	command = exec.CommandContext(ctx, "cmd")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + line + `"`}
	command.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
	return command, func() {}
}
