package abi

import "unsafe"

// A goroutine's profiler labels are the only storage that Go gives it. Its children inherit them.

// Labels returns what the calling goroutine has stored.
//
//go:linkname Labels runtime/pprof.runtime_getProfLabel
func Labels() unsafe.Pointer

// SetLabels stores a pointer to a struct that starts with [NoLabels].
//
//go:linkname SetLabels runtime/pprof.runtime_setProfLabel
func SetLabels(unsafe.Pointer)

// NoLabels is what the profiler reads as an empty list of labels.
type NoLabels []struct{}
