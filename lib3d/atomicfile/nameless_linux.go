package atomicfile

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// createNameless returns nil if the folder's file system, or the lack of /proc, rules it out.
func createNameless(folder string) *os.File {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, 0o666)
	if err != nil {
		return nil
	}
	if _, err := os.Stat(procPath(file)); err != nil {
		file.Close()
		return nil
	}
	return file
}

func giveName(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, procPath(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func procPath(file *os.File) string { return fmt.Sprintf("/proc/self/fd/%d", file.Fd()) }
