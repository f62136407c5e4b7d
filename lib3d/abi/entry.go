package abi

import (
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
)

// MaxMethods is the number of entry points in the assembly files.
const MaxMethods = 16384

// A method table holds bare code addresses, but a func value made at run time also needs its closure.
// So entry point i loads the func value in *slots[i] and jumps to it, leaving the arguments alone.
var slots [MaxMethods]*unsafe.Pointer

var entries = struct {
	sync.Mutex
	bySlot  map[*unsafe.Pointer]int
	used    int
	retired []int // oldest first
}{bySlot: map[*unsafe.Pointer]int{}}

// A Slot holds a function that can be replaced. A pointer to it is itself a func value, which calls
// whatever is in the slot at the time.
type Slot struct {
	code   unsafe.Pointer
	Target unsafe.Pointer
}

// NewSlot returns an empty slot.
func NewSlot() *Slot { return &Slot{code: forwardAddress()} }

// Load returns the target, which another goroutine may be storing.
func (s *Slot) Load() unsafe.Pointer { return atomic.LoadPointer(&s.Target) }

func entryPoint(slot *unsafe.Pointer) (offset, error) {
	entries.Lock()
	defer entries.Unlock()
	i, known := entries.bySlot[slot]
	switch {
	case known:
	case entries.used < MaxMethods:
		i = entries.used
		entries.used++
	case len(entries.retired) > 0:
		i = entries.retired[0]
		entries.retired = entries.retired[1:]
	default:
		return 0, fmt.Errorf("more than %d distinct methods have been declared: %%reset frees them", MaxMethods/2)
	}
	slots[i] = slot
	entries.bySlot[slot] = i
	return register(entryAddress(i)), nil
}

// Retire says that a method will not be called again. Its entry point works on until no other is left.
func Retire(slot *unsafe.Pointer) {
	entries.Lock()
	defer entries.Unlock()
	if i, ok := entries.bySlot[slot]; ok {
		delete(entries.bySlot, slot)
		entries.retired = append(entries.retired, i)
	}
}

// forwarderCode is the first word of every Slot.
var forwarderCode = uintptr(forwardAddress())

// Resolve returns the func value that f stands for now, if it is a Slot. Any other it returns as it is.
func Resolve(f unsafe.Pointer) unsafe.Pointer {
	if f != nil && Code(f) == forwarderCode {
		return (*Slot)(f).Load()
	}
	return f
}

// EntryPoints lets generated code look through them. Entry point i is at first + i<<shift, and the
// word i of table points to its func value.
func EntryPoints() (first uintptr, shift int, table unsafe.Pointer) {
	first = uintptr(entryAddress(0))
	return first, bits.TrailingZeros(uint(uintptr(entryAddress(1)) - first)), unsafe.Pointer(&slots)
}
