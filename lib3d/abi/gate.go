package abi

import (
	"reflect"
	"unsafe"
)

// Generated code runs on the frame of [Enter], and calls Go through the [Gate], which keeps its frame
// register. These are the words above its stack pointer.
const (
	GateLimit   = 8  // the limit that Enter was given; 0 if Go has since set the stop flag, or switched the write barrier
	GateMarking = 16 // not 0 if the collector's write barrier was on when Go last ran
	GateStop    = 24 // the address of the stop flag
	GateFrame   = 32 // the address that the frame register came from
	GateReturn  = 40 // where the code must put the address that it was called from, before it uses the gate
	GateFree    = 48 // the first of 34 that are the code's own
)

// StackGuard is the offset of the word in a goroutine that the runtime makes negative to have it yield.
const StackGuard = 16

// gateSpill is the room that the gate gives a callee to spill its arguments.
const gateSpill = 256

// SuitsGate reports whether Go passes all the values of a func type in registers.
func SuitsGate(signature reflect.Type) bool {
	_, _, stack := Places(signature)
	spill := uintptr(0)
	for param := range signature.Ins() {
		spill += roundUp(param.Size(), word)
	}
	return stack == 0 && spill <= gateSpill
}

//go:linkname gcWriteBarrier2 runtime.gcWriteBarrier2
func gcWriteBarrier2()

// WriteBarrier returns the code that compiled Go calls for room to show the collector two pointers.
// It keeps the integer registers, apart from the one that it answers in.
func WriteBarrier() uintptr { return Code(FuncPointer(gcWriteBarrier2)) }

//go:linkname cmpstring runtime.cmpstring
func cmpstring(a, b string) int

// CompareStrings returns the code of [strings.Compare]'s core. That is assembly, which never yields,
// so it may be called without the gate.
func CompareStrings() uintptr { return Code(FuncPointer(cmpstring)) }

// thisGoroutine returns the runtime's record of it, which never moves.
func thisGoroutine() unsafe.Pointer {
	address := Goroutine()
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

// stackGuardHolds looks for the guard just above the bottom of the stack, unless it is asking to yield.
func stackGuardHolds() bool {
	const anyGuard = 16 << 10
	g := thisGoroutine()
	bottom, guard := *(*int)(g), *(*int)(unsafe.Add(g, StackGuard))
	return guard < 0 || guard > bottom && guard < bottom+anyGuard
}

// Marking reports whether the collector's write barrier is on.
//
//go:nocheckptr
func Marking() bool { return marking != 0 && **(**bool)(unsafe.Pointer(&marking)) }

var marking = MarkingFlag()
