package rt

import (
	"reflect"
	"runtime"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/abi"
)

// madeInCells has the addresses of channels. Any other, such as a timer's, may become ready by itself.
var madeInCells sync.Map

// MakeChannel is make(chan T, size).
func MakeChannel(element reflect.Type) reflect.Value {
	t := reflect.ChanOf(reflect.BothDir, element)
	return unary(intType, t, func(size reflect.Value) reflect.Value {
		if size.Int() < 0 {
			panic(abi.RuntimeError("makechan: size out of range"))
		}
		ReserveRoom(int(size.Int()), int(element.Size()))
		channel := reflect.MakeChan(t, int(size.Int()))
		madeInCells.Store(channel.Pointer(), true)
		runtime.AddCleanup((*byte)(channel.UnsafePointer()), func(address uintptr) { madeInCells.Delete(address) }, channel.Pointer())
		return channel
	})
}

// Close is the built-in close, which does not depend on the element type. Nor do the next two.
func Close(c chan struct{}) { close(c) }

// Queued is len of a channel.
func Queued(c chan struct{}) int { return len(c) }

// Capacity is cap of a channel.
func Capacity(c chan struct{}) int { return cap(c) }

// Send is c <- value.
func Send(channel reflect.Type) reflect.Value {
	return action(list{channel, channel.Elem()}, func(v values) {
		if !v[0].TrySend(v[1]) {
			wait([]reflect.SelectCase{{Dir: reflect.SelectSend, Chan: v[0], Send: v[1]}})
		}
	})
}

// Receive is <-c, with its second result.
func Receive(channel reflect.Type) reflect.Value {
	return function(list{channel}, list{channel.Elem(), boolType}, func(v values) values {
		value, ok := v[0].TryRecv()
		if !value.IsValid() {
			_, value, ok = wait([]reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: v[0]}})
		}
		return values{value, reflect.ValueOf(ok)}
	})
}

// A Case is one case of a select.
type Case struct {
	Channel reflect.Type
	Sends   bool
}

// Select takes each case's channel, followed by its value if it sends. It returns the chosen case
// or -1, whether a value came, and a value for each case that receives.
func Select(cases []Case, blocking bool) reflect.Value {
	in, out := list{}, list{intType, boolType}
	for _, c := range cases {
		in = append(in, c.Channel)
		if c.Sends {
			in = append(in, c.Channel.Elem())
		} else {
			out = append(out, c.Channel.Elem())
		}
	}
	return function(in, out, func(v values) values {
		choices := make([]reflect.SelectCase, len(cases), len(cases)+1)
		for i, c := range cases {
			choices[i], v = reflect.SelectCase{Dir: reflect.SelectRecv, Chan: v[0]}, v[1:]
			if c.Sends {
				choices[i].Dir, choices[i].Send, v = reflect.SelectSend, v[0], v[1:]
			}
		}
		chosen, received, ok := choose(choices, blocking)
		results := values{reflect.ValueOf(chosen), reflect.ValueOf(ok)}
		for i, c := range cases {
			if i == chosen && !c.Sends {
				results = append(results, received)
			} else if !c.Sends {
				results = append(results, reflect.Zero(c.Channel.Elem()))
			}
		}
		return results
	})
}

func choose(cases []reflect.SelectCase, blocking bool) (chosen int, received reflect.Value, ok bool) {
	if blocking {
		return wait(cases)
	}
	if chosen, received, ok = reflect.Select(append(cases, reflect.SelectCase{Dir: reflect.SelectDefault})); chosen == len(cases) {
		chosen = -1
	}
	return chosen, received, ok
}

// wait blocks until a case can proceed or the task is stopped.
func wait(cases []reflect.SelectCase) (chosen int, received reflect.Value, ok bool) {
	stop := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(CurrentTask().Context().Done())}
	block := func() { chosen, received, ok = reflect.Select(append(cases, stop)) }
	if slices.ContainsFunc(cases, readiesItself) {
		block()
	} else {
		Asleep(block)
	}
	if chosen == len(cases) {
		Unwind()
	}
	return chosen, received, ok
}

func readiesItself(c reflect.SelectCase) bool {
	_, ours := madeInCells.Load(c.Chan.Pointer())
	return !ours && !c.Chan.IsNil()
}
