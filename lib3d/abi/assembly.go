//go:build amd64 || arm64

package abi

import "unsafe"

const supported = true

// entryAddress returns the code address of entry point i.
func entryAddress(i int) unsafe.Pointer

// forwardAddress returns the address of code that jumps to a Slot's Target.
func forwardAddress() unsafe.Pointer

// Goroutine identifies the calling goroutine among those that are alive.
func Goroutine() uintptr

// StackInUse returns how many bytes of its stack the calling goroutine is using.
func StackInUse() uintptr

// Call calls the func value f, which takes and returns everything in registers. The caller must keep
// the arguments' pointers alive, and must be nosplit until it has stored those of the results.
//
//go:noescape
func Call(f unsafe.Pointer, registers *Registers)

// CallWithStack is [Call] for a function that also has size bytes of arguments and results on the stack.
//
//go:noescape
func CallWithStack(f unsafe.Pointer, arguments *Arguments, size uintptr)

// Enter calls generated code, with entry in the closure register and *frame in the frame register:
// R15 on amd64, and R24 on arm64. The pointers must not lead into a goroutine's stack.
func Enter(code, entry uintptr, frame *unsafe.Pointer, limit uintptr, stop *bool)

// Gate returns the code by which generated code calls the func value in the closure register, with
// arguments in Go's registers.
func Gate() uintptr

// MarkingFlag returns the address of a byte that is set while the collector's write barrier is on.
func MarkingFlag() uintptr

// LongWay returns the code that takes a call to [Callback.Handle], with the registers as they came.
func LongWay() uintptr

func callbackAddress() uintptr
