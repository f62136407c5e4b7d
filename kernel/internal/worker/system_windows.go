package worker

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// bequeath lets cmd inherit files, and returns the numbers by which it will know them.
func bequeath(cmd *exec.Cmd, files ...*os.File) []uintptr {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	var numbers []uintptr
	for _, file := range files {
		handle := syscall.Handle(file.Fd())
		cmd.Err = errors.Join(cmd.Err, syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT))
		cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, handle)
		numbers = append(numbers, uintptr(handle))
	}
	return numbers
}

func duplicate(file *os.File) (uintptr, error) {
	var handle windows.Handle
	self := windows.CurrentProcess()
	err := windows.DuplicateHandle(self, windows.Handle(file.Fd()), self, &handle, 0, false, windows.DUPLICATE_SAME_ACCESS)
	return uintptr(handle), err
}

// adopt opens an inherited pipe, and keeps it from the programs that cells start.
func adopt(number uintptr, name string) *os.File {
	syscall.CloseOnExec(syscall.Handle(number))
	return os.NewFile(number, name)
}

// adoptPolled is adopt: Windows cannot poll an anonymous pipe.
func adoptPolled(number uintptr, name string) *os.File { return adopt(number, name) }

// A processGroup is a job that holds a child and its descendants. They end when its handle is
// closed, as it is when the parent dies.
type processGroup windows.Handle

func startGroup(cmd *exec.Cmd) (processGroup, error) {
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	job, err := newJob(cmd.Process)
	if err != nil {
		cmd.Process.Kill()
		cmd.Wait()
	}
	return processGroup(job), err
}

func newJob(member *os.Process) (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	var assignErr error
	handleErr := member.WithHandle(func(handle uintptr) { assignErr = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	if err = errors.Join(err, handleErr, assignErr); err != nil {
		windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

func (g processGroup) close() { windows.CloseHandle(windows.Handle(g)) }

// exitWithDescendants leaves the descendants to the job.
func exitWithDescendants() { os.Exit(0) }

func widen(uintptr) {}

func volunteerForOOMKiller() {}

// hasUnreadBytes need not look: Windows hands what is written straight to a blocked reader.
func hasUnreadBytes(syscall.RawConn) bool { return false }
