package abi

import "fmt"

// A RuntimeError is a panic of the language's own that compiled code cannot be made to raise. Its
// text is the runtime's.
type RuntimeError string

// Error returns the text.
func (e RuntimeError) Error() string { return string(e) }

// RuntimeError makes e a [runtime.Error].
func (RuntimeError) RuntimeError() {}

// Failures that have no operands.
const (
	ErrNil           = RuntimeError(prefix + "invalid memory address or nil pointer dereference")
	ErrDivide        = RuntimeError(prefix + "integer divide by zero")
	ErrNegativeShift = RuntimeError(prefix + "negative shift amount")
)

const prefix = "runtime error: "

// Bounds words the failure of a check that 0 <= value <= limit, as formats over the two.
type Bounds struct{ tooLarge, negative string }

// Failure returns the panic for a value that is out of range.
func (b *Bounds) Failure(value, limit uint64, unsigned bool) RuntimeError {
	switch {
	case b == &ShiftCount:
		return ErrNegativeShift
	case b == &MadeLength && value > 1<<48:
		return prefix + "makeslice: len out of range"
	case b == &MadeLength:
		return prefix + "makeslice: cap out of range"
	case int64(value) < 0 && !unsigned:
		return RuntimeError(fmt.Sprintf(prefix+b.negative, int64(value)))
	}
	return RuntimeError(fmt.Sprintf(prefix+b.tooLarge, value, limit))
}

// The checks that have one form.
var (
	ShiftCount  = Bounds{}
	IndexBounds = Bounds{"index out of range [%d] with length %d", "index out of range [%d]"}
	// MadeLength checks the length given to make against the capacity.
	MadeLength = Bounds{}
	// ArrayLength checks the length of an array against that of a slice that is converted to it.
	ArrayLength = Bounds{tooLarge: "cannot convert slice with length %[2]d to array or pointer to array with length %[1]d"}
)

const outOfRange = "slice bounds out of range "

var (
	highPastLength   = Bounds{outOfRange + "[:%d] with length %d", outOfRange + "[:%d]"}
	highPastCapacity = Bounds{outOfRange + "[:%d] with capacity %d", outOfRange + "[:%d]"}
	lowPastHigh      = Bounds{outOfRange + "[%d:%d]", outOfRange + "[%d:]"}

	maxPastLength   = Bounds{outOfRange + "[::%d] with length %d", outOfRange + "[::%d]"}
	maxPastCapacity = Bounds{outOfRange + "[::%d] with capacity %d", outOfRange + "[::%d]"}
	highPastMax     = Bounds{outOfRange + "[:%d:%d]", outOfRange + "[:%d:]"}
	lowPastHighOf3  = Bounds{outOfRange + "[%d:%d:]", outOfRange + "[%d::]"}
)

// SliceBounds returns the checks of x[low:high:max], which are made from the last to the first.
// The runtime speaks of a slice's capacity where it would of an array's or a string's length.
func SliceBounds(ofSlice, hasMax bool) (low, high, limit *Bounds) {
	switch {
	case hasMax && ofSlice:
		return &lowPastHighOf3, &highPastMax, &maxPastCapacity
	case hasMax:
		return &lowPastHighOf3, &highPastMax, &maxPastLength
	case ofSlice:
		return &lowPastHigh, &highPastCapacity, nil
	}
	return &lowPastHigh, &highPastLength, nil
}
