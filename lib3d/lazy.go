package lib3d

import (
	"context"
	"sync"
)

// A lazy value is computed when it is first needed. Work that was interrupted is not kept.
type lazy[T any] struct {
	mutex sync.Mutex
	done  bool
	value T
	err   error
}

func (l *lazy[T]) get(ctx context.Context, compute func() (T, error)) (T, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.done {
		value, err := compute()
		if ctx.Err() != nil {
			var none T
			return none, ctx.Err()
		}
		l.value, l.err, l.done = value, err, true
	}
	return l.value, l.err
}
