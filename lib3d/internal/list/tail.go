package list

import "sync/atomic"

// A Tail is the spare room of an array whose prefixes are slices that never change. The first of them to
// grow takes the room, so that growing one in a loop is linear, though every step's slice stays as it was.
type Tail[T any] struct {
	first *T
	used  atomic.Int64
}

// holds reports whether a slice is a prefix of the tail's array. A nil Tail holds none.
func (t *Tail[T]) holds(s []T) bool { return t != nil && len(s) > 0 && &s[0] == t.first }

// Append returns s with more after it, and the tail of the result. Only the new elements may be changed.
func (t *Tail[T]) Append(s []T, more ...T) ([]T, *Tail[T]) {
	length := len(s) + len(more)
	if len(more) == 0 || t.holds(s) && length <= cap(s) && t.used.CompareAndSwap(int64(len(s)), int64(length)) {
		return append(s, more...), t
	}
	grown := make([]T, 0, length+len(s))
	grown = append(grown, s...)
	grown = append(grown, more...)
	t = &Tail[T]{first: &grown[0]}
	t.used.Store(int64(length))
	return grown, t
}
