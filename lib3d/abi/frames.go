package abi

import (
	"runtime"
	"unsafe"
)

// inlinedFunc is the form of a [runtime.Func] that is not in the program's own tables.
type inlinedFunc struct {
	ones            uint32
	entry           uintptr
	name, file      string
	line, startLine int32
}

// NewFunc returns a function that reports a name, and one line for every address.
func NewFunc(entry uintptr, name, file string, line int) *runtime.Func {
	return (*runtime.Func)(unsafe.Pointer(&inlinedFunc{ones: ^uint32(0), entry: entry, name: name, file: file, line: int32(line)}))
}

func funcsHold() bool {
	f := NewFunc(1, "name", "file", 2)
	file, line := f.FileLine(1)
	return f.Entry() == 1 && f.Name() == "name" && file == "file" && line == 2
}
