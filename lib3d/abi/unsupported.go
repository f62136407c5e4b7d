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

func callbackAddress() uintptr { return 0 }
