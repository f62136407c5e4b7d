package abi

import (
	"runtime"
	"unsafe"
)

// A goroutine's profiler labels are the only storage that Go gives it. Its children inherit them.

// Labels returns what the calling goroutine has stored.
//
//go:linkname Labels runtime/pprof.runtime_getProfLabel
func Labels() unsafe.Pointer

// SetLabels stores a pointer to a struct that starts with [Labelled].
//
//go:linkname SetLabels runtime/pprof.runtime_setProfLabel
func SetLabels(unsafe.Pointer)

// Labelled is the start of what a goroutine stores.
type Labelled struct {
	_ []struct{} // which the profiler reads as an empty list of labels
	// Stop is the flag that interrupts the goroutine. It is here for generated code.
	Stop *bool
}

// LabelsOffset returns where the runtime's record of a goroutine has its labels, or 0 if it cannot tell.
func LabelsOffset() uintptr {
	const within = 416 // the record is larger
	defer SetLabels(Labels())
	probe := unsafe.Pointer(new(Labelled))
	SetLabels(probe)
	for offset := word; offset < within; offset += word {
		if *(*uintptr)(unsafe.Add(thisGoroutine(), offset)) == uintptr(probe) {
			return offset
		}
	}
	return 0
}

type stackRecord struct{ stack []uintptr }

//go:linkname profileGoroutines runtime.pprof_goroutineProfileWithLabels
func profileGoroutines(records []stackRecord, labels []unsafe.Pointer) (n int, ok bool)

// Goroutines yields the labels of each goroutine, and the top of its stack.
func Goroutines(yield func(labels unsafe.Pointer, stack []uintptr) bool) {
	var records []stackRecord
	var labels []unsafe.Pointer
	n, ok := runtime.NumGoroutine(), false
	for !ok {
		room := n + n/8 + 16
		records, labels = make([]stackRecord, room), make([]unsafe.Pointer, room)
		n, ok = profileGoroutines(records, labels)
	}
	for i := range n {
		if !yield(labels[i], records[i].stack) {
			return
		}
	}
}
