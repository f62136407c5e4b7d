package abi

import (
	"reflect"
	"sync"
	"unsafe"
)

// A channel is one word, and knows the type of its elements. Values go in and out by address.

// A Direction says what a case of a select does.
type Direction int

// The directions.
const (
	Send    = Direction(reflect.SelectSend)
	Receive = Direction(reflect.SelectRecv)
	Default = Direction(reflect.SelectDefault)
)

// A Case is one case of a select. A receive drops its value if Value is nil.
type Case struct {
	Direction      Direction
	_              unsafe.Pointer
	Channel, Value unsafe.Pointer
}

// Select is the select statement.
//
//go:linkname Select reflect.rselect
//go:noescape
func Select(cases []Case) (chosen int, received bool)

//go:linkname chansend reflect.chansend0
//go:noescape
func chansend(channel, value unsafe.Pointer, atOnce bool) bool

//go:linkname chanrecv reflect.chanrecv
//go:noescape
func chanrecv(channel unsafe.Pointer, atOnce bool, into unsafe.Pointer) (done, received bool)

//go:linkname makechan reflect.makechan
func makechan(t *Type, size int) unsafe.Pointer

// TrySend sends if it need not wait.
func TrySend(channel, value unsafe.Pointer) (done bool) { return chansend(channel, value, true) }

// TryReceive receives if it need not wait.
func TryReceive(channel, into unsafe.Pointer) (done, received bool) {
	return chanrecv(channel, true, into)
}

// markedHash is that of the element types of marked channels.
const markedHash = 0x6d61726b

var markedChannels sync.Map // element type to channel type

// MarkedChannels returns make for channels that [IsMarked] knows. The mark is a private copy of the
// element's descriptor, and so costs a channel nothing.
func MarkedChannels(element reflect.Type) func(size int) unsafe.Pointer {
	known, ok := markedChannels.Load(element)
	if !ok {
		marked := allocate(element, element.String(), "", 0)
		marked.hash = markedHash
		channel := allocate(reflect.TypeFor[chan int](), "chan "+element.String(), "", 0)
		*at[*header](channel.header, headerSize) = marked.header
		known, _ = markedChannels.LoadOrStore(element, TypeOf(channel.reflectType()))
	}
	t := known.(*Type)
	return func(size int) unsafe.Pointer { return makechan(t, size) }
}

// channelHead is how the runtime's channel starts.
type channelHead struct {
	queued, capacity uint
	buffer           unsafe.Pointer
	elementSize      uint16
	closed           uint32
	timer            unsafe.Pointer
	element          *header
}

// IsMarked reports whether [MarkedChannels] made a channel, which must not be nil.
func IsMarked(channel unsafe.Pointer) bool { return (*channelHead)(channel).element.hash == markedHash }

func channelsHold() bool {
	plain := Words(make(chan int16)).Data
	if *(*uintptr)(unsafe.Add(plain, unsafe.Offsetof(channelHead{}.element))) != uintptr(unsafe.Pointer(headerOf(reflect.TypeFor[int16]()))) {
		return false
	}
	channel, sent, got := MarkedChannels(reflect.TypeFor[int]())(1), 7, 0
	TrySend(channel, unsafe.Pointer(&sent))
	chosen, received := Select([]Case{{Direction: Default}, {Direction: Receive, Channel: channel, Value: unsafe.Pointer(&got)}})
	return IsMarked(channel) && chosen == 1 && received && got == sent
}
