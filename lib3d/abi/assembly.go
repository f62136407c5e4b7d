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
