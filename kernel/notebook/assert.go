package notebook

import (
	"fmt"
	"math"
	"strings"
)

// An AssertionError is what a failed [Assert] or [AssertClose] panics with.
type AssertionError struct{ Message string }

// Error returns the message.
func (e *AssertionError) Error() string { return e.Message }

// ErrorName is the heading under which the notebook reports the failure.
func (e *AssertionError) ErrorName() string { return "AssertionError" }

// Assert ends the cell with an error unless ok is true. The message is optional, and its parts
// are joined as fmt.Println joins them.
//
//	notebook.Assert(n == 3, "want three critical points, got", n)
func Assert(ok bool, message ...any) {
	if !ok {
		fail("assertion failed", message)
	}
}

// AssertClose ends the cell with an error unless |got − want| ≤ tolerance. NaN is close to
// nothing, and an infinity only to itself. The message is optional, as for [Assert].
func AssertClose(got, want, tolerance float64, message ...any) {
	gap := math.Abs(got - want)
	switch {
	case !(tolerance >= 0):
		fail(fmt.Sprintf("the tolerance is %v; it must be zero or more", tolerance), message)
	case got == want:
	case !(gap <= tolerance) || math.IsInf(gap, 0):
		fail(fmt.Sprintf("got %v, want %v within %v", got, want, tolerance), message)
	}
}

func fail(finding string, message []any) {
	if len(message) > 0 {
		finding += ": " + strings.TrimSuffix(fmt.Sprintln(message...), "\n")
	}
	panic(&AssertionError{finding})
}
