//go:build !amd64 && !arm64

package abi

import "unsafe"

// Programs that only plot build for any processor. They have no cells, and so call none of these.

const supported = false

func entryAddress(int) unsafe.Pointer { return nil }
func forwardAddress() unsafe.Pointer  { return nil }

// Goroutine is not known on this processor.
func Goroutine() uintptr { return 0 }

// StackInUse is not known on this processor.
func StackInUse() uintptr { return 0 }

// Call cannot be made on this processor.
func Call(unsafe.Pointer, *Registers) { panic(Check()) }

// CallWithStack cannot be made on this processor.
func CallWithStack(unsafe.Pointer, *Arguments, uintptr) { panic(Check()) }

// Enter has no code to call on this processor.
func Enter(_, _ uintptr, _ *unsafe.Pointer, _ uintptr, _ *bool) { panic(Check()) }

// Gate does not exist on this processor.
func Gate() uintptr { return 0 }

// MarkingFlag is not known on this processor.
func MarkingFlag() uintptr { return 0 }

// LongWay does not exist on this processor.
func LongWay() uintptr { return 0 }

func callbackAddress() uintptr { return 0 }
