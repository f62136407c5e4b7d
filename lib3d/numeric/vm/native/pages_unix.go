//go:build unix

package native

import "golang.org/x/sys/unix"

func mapWritable(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

// makeExecutable relies on the system to bring the instruction cache up to date, as it must for
// pages that have never been executable.
func makeExecutable(memory []byte) error { return unix.Mprotect(memory, unix.PROT_READ|unix.PROT_EXEC) }

func unmap(memory []byte) { _ = unix.Munmap(memory) } // at worst the pages stay
