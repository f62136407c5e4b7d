package rt

import (
	"math/rand/v2"
	"reflect"
	"unsafe"

	"example.com/lib3d-kernel/lib3d/abi"
)

// A channel is one word, and values go by address. An operation that must wait also waits for the
// task to be stopped.

// MakeChannel returns make(chan T, size). Its channels are marked as a cell's, since any other, such
// as a timer's, may become ready by itself.
func MakeChannel(element reflect.Type) func(size int) unsafe.Pointer {
	makeMarked, elementSize := abi.MarkedChannels(element), int(element.Size())
	return func(size int) unsafe.Pointer {
		ReserveRoom(size, elementSize)
		return makeMarked(size)
	}
}

// Close is the built-in close, which does not depend on the element type. Nor do the next two.
func Close(c chan struct{}) { close(c) }

// Queued is len of a channel.
func Queued(c chan struct{}) int { return len(c) }

// Capacity is cap of a channel.
func Capacity(c chan struct{}) int { return cap(c) }

// Send is channel <- *value.
func Send(channel, value unsafe.Pointer) {
	if !abi.TrySend(channel, value) {
		wait([]abi.Case{{Direction: abi.Send, Channel: channel, Value: value}, {}})
	}
}

// Receive is *into, ok = <-channel.
func Receive(channel, into unsafe.Pointer) (ok bool) {
	done, ok := abi.TryReceive(channel, into)
	if !done {
		_, ok = wait([]abi.Case{{Direction: abi.Receive, Channel: channel, Value: into}, {}})
	}
	return ok
}

// Select is the select statement, given its cases and then a spare one. It returns the chosen case or
// -1, and whether a value came.
func Select(cases []abi.Case, blocking bool) (chosen int, ok bool) {
	spare := len(cases) - 1
	if !blocking && spare > 1 { // the default is right only if no case is ready at one moment
		cases[spare] = abi.Case{Direction: abi.Default}
		chosen, ok = abi.Select(cases)
		if chosen == spare {
			return -1, false
		}
		return chosen, ok
	}
	chosen, ok = tryEach(cases[:spare])
	if chosen < 0 && blocking {
		return wait(cases)
	}
	return chosen, ok
}

// tryEach tries cases in a random order, which costs less than locking all their channels.
func tryEach(cases []abi.Case) (chosen int, ok bool) {
	order := [...]uint8{0, 1, 2, 3, 4, 5, 6, 7}
	if len(cases) > len(order) {
		return -1, false
	}
	for left := len(cases); left > 0; left-- {
		next := 0
		if left > 1 {
			next = rand.IntN(left)
		}
		chosen, done := int(order[next]), false
		order[next] = order[left-1]
		if c := &cases[chosen]; c.Direction == abi.Send {
			done = abi.TrySend(c.Channel, c.Value)
		} else {
			done, ok = abi.TryReceive(c.Channel, c.Value)
		}
		if done {
			return chosen, ok
		}
	}
	return -1, false
}

// wait blocks until a case can proceed, and uses the spare last one for the task.
func wait(cases []abi.Case) (chosen int, ok bool) {
	spare, onlyCells := len(cases)-1, true
	for i := range spare {
		onlyCells = onlyCells && (cases[i].Channel == nil || abi.IsMarked(cases[i].Channel))
	}
	cases[spare].Direction, cases[spare].Channel = abi.Receive, CurrentTask().done
	if onlyCells {
		sleeps.Add(1)
		defer wake()
	}
	defer StartWaiting().End()
	chosen, ok = abi.Select(cases)
	if chosen == spare {
		Unwind()
	}
	return chosen, ok
}
