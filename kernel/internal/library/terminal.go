//go:build linux || darwin

package library

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/sys/unix"
)

// Package unix is mostly assembly. Loggers and progress bars import it to ask about the terminal, so that part is built in.

const unixStub = `// Package unix has this system's errors, signals and terminal calls. The rest of it is not in the kernel.
package unix

import "syscall"

type Errno = syscall.Errno
type Signal = syscall.Signal

// IoctlGetTermios returns a terminal's settings.
func IoctlGetTermios(fd int, req uint) (*Termios, error)

// IoctlSetTermios changes them.
func IoctlSetTermios(fd int, req uint, value *Termios) error

// IoctlGetWinsize returns a terminal's size.
func IoctlGetWinsize(fd int, req uint) (*Winsize, error)

func Read(fd int, p []byte) (n int, err error)
func Write(fd int, p []byte) (n int, err error)
`

func init() { partial["golang.org/x/sys/unix"] = writtenPackage{readUnixStub, unixSymbols} }

func unixSymbols() map[string]any {
	return map[string]any{
		"Termios": (*unix.Termios)(nil), "Winsize": (*unix.Winsize)(nil), "Read": unix.Read, "Write": unix.Write,
		"IoctlGetTermios": unix.IoctlGetTermios, "IoctlSetTermios": unix.IoctlSetTermios, "IoctlGetWinsize": unix.IoctlGetWinsize,
	}
}

func readUnixStub() []byte {
	stub := appendSystemConstants([]byte(unixStub))
	constants := map[string]int{
		"TIOCGWINSZ": unix.TIOCGWINSZ, "VMIN": unix.VMIN, "VTIME": unix.VTIME,
		"BRKINT": unix.BRKINT, "ICRNL": unix.ICRNL, "IGNBRK": unix.IGNBRK, "IGNCR": unix.IGNCR, "INLCR": unix.INLCR,
		"ISTRIP": unix.ISTRIP, "IXON": unix.IXON, "PARMRK": unix.PARMRK, "OPOST": unix.OPOST,
		"CS8": unix.CS8, "CSIZE": unix.CSIZE, "PARENB": unix.PARENB,
		"ECHO": unix.ECHO, "ECHONL": unix.ECHONL, "ICANON": unix.ICANON, "IEXTEN": unix.IEXTEN, "ISIG": unix.ISIG,
	}
	maps.Copy(constants, terminalRequests)
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		stub = fmt.Appendf(stub, "const %s = %d\n", name, constants[name])
	}
	for _, t := range []reflect.Type{reflect.TypeFor[unix.Termios](), reflect.TypeFor[unix.Winsize]()} {
		stub = fmt.Appendf(stub, "type %s struct {\n", t.Name())
		for field := range t.Fields() {
			stub = fmt.Appendf(stub, "%s %s\n", field.Name, field.Type)
		}
		stub = append(stub, "}\n"...)
	}
	return stub
}
