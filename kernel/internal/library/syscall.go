package library

import (
	"fmt"
	"maps"
	"slices"
	"syscall"
)

// A writtenPackage has a stub that is not generated.
type writtenPackage struct {
	stub    func() []byte
	symbols func() map[string]any
}

var partial = map[string]writtenPackage{"syscall": {readSyscallStub, syscallSymbols}}

// IsPartial reports whether only a part of a package is built in.
func IsPartial(importPath string) bool { return partial[importPath].stub != nil }

// Package syscall differs too much between systems for a generated stub. But much portable code names its
// errors and signals, so that part is written here, with the numbers of the system that the kernel runs on.

const syscallStub = `// Package syscall has this system's errors and signals. The rest of Go's package is not in the kernel.
package syscall

// An Errno is an error from the system.
type Errno uintptr

func (e Errno) Error() string
func (e Errno) Is(target error) bool
func (e Errno) Temporary() bool
func (e Errno) Timeout() bool

// A Signal is an os.Signal.
type Signal int

func (s Signal) Signal()
func (s Signal) String() string
`

func syscallSymbols() map[string]any {
	return map[string]any{"Errno": (*syscall.Errno)(nil), "Signal": (*syscall.Signal)(nil)}
}

func readSyscallStub() []byte { return appendSystemConstants([]byte(syscallStub)) }

func appendSystemConstants(stub []byte) []byte {
	constants := systemConstants()
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		kind := "Errno"
		if _, ok := constants[name].(syscall.Signal); ok {
			kind = "Signal"
		}
		stub = fmt.Appendf(stub, "const %s %s = %d\n", name, kind, constants[name])
	}
	return stub
}
