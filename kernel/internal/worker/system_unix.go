//go:build unix

package worker

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// bequeath lets cmd inherit files, and returns the numbers by which it will know them.
func bequeath(cmd *exec.Cmd, files ...*os.File) []uintptr {
	const firstExtra = 3
	cmd.ExtraFiles = files
	numbers := make([]uintptr, len(files))
	for i := range numbers {
		numbers[i] = uintptr(firstExtra + i)
	}
	return numbers
}

func duplicate(file *os.File) (uintptr, error) {
	number, err := syscall.Dup(int(file.Fd()))
	return uintptr(number), err
}

// adopt opens an inherited pipe, and keeps it from the programs that cells start.
func adopt(number uintptr, name string) *os.File {
	syscall.CloseOnExec(int(number))
	return os.NewFile(number, name)
}

// adoptPolled is adopt for a pipe that is mostly waited on. A blocking read would keep a processor
// from the cell until the scheduler noticed.
func adoptPolled(number uintptr, name string) *os.File {
	syscall.SetNonblock(int(number), true)
	return adopt(number, name)
}

// A processGroup is a child and its descendants.
type processGroup int

func startGroup(cmd *exec.Cmd) (processGroup, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return processGroup(cmd.Process.Pid), nil
}

// close ends the group. Call it before waiting for the child, while the number cannot be another's.
func (g processGroup) close() { syscall.Kill(-int(g), syscall.SIGKILL) }

func exitWithDescendants() { processGroup(os.Getpid()).close() }

// widen lets a whole picture into a pipe, so that its writer need not wait for the reader several times. Only Linux can.
func widen(pipe uintptr) {
	const setPipeSize, bytes = 1031, 256 << 10
	if runtime.GOOS == "linux" {
		unix.FcntlInt(pipe, setPipeSize, bytes)
	}
}

// volunteerForOOMKiller has Linux end this process, not Jupyter, when a cell takes all the memory.
func volunteerForOOMKiller() {
	if runtime.GOOS == "linux" {
		os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	}
}

func hasUnreadBytes(pipe syscall.RawConn) (unread bool) {
	pipe.Control(func(fd uintptr) {
		for {
			ready, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
			if err != unix.EINTR { // the runtime's own signals cause that
				unread = ready > 0
				return
			}
		}
	})
	return unread
}
