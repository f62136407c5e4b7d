// Package lazy holds values that are computed once, when they are first needed.
package lazy

import (
	"context"
	"sync"
)

// A Value is a result that is not computed until it is asked for. Work that was interrupted is not kept.
type Value[T any] struct {
	mutex sync.Mutex
	done  bool
	value T
	err   error
}

// Get returns the result of compute, which it calls unless an earlier call ran to its end.
func (v *Value[T]) Get(ctx context.Context, compute func() (T, error)) (T, error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.done {
		return v.value, v.err
	}
	value, err := compute()
	if ctx.Err() != nil {
		var none T
		return none, ctx.Err()
	}
	v.value, v.err = value, err
	v.done = true
	return value, err
}

// Done reports whether the result is held.
func (v *Value[T]) Done() bool {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.done
}
