package abi

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

// rwMutex is the layout of a [sync.RWMutex].
type rwMutex struct {
	_       sync.Mutex
	_       [2]uint32
	readers atomic.Int32 // less writerMark, while a writer has the lock or waits for it
}

const writerMark = 1 << 30

// Locked reports whether a mutex is locked, without touching it.
func Locked(m *sync.Mutex) bool { return atomic.LoadInt32((*int32)(unsafe.Pointer(m)))&1 != 0 }

// Holders reports whether a writer, and whether any reader, has a lock or waits for it.
func Holders(m *sync.RWMutex) (writer, reader bool) {
	readers := (*rwMutex)(unsafe.Pointer(m)).readers.Load()
	return readers < 0, readers != 0 && readers != -writerMark
}

// Finished reports whether a group's counter is zero, which is the upper half of its first word.
func Finished(group *sync.WaitGroup) bool {
	return (*atomic.Uint64)(unsafe.Pointer(group)).Load()>>32 == 0
}

// condition is the layout of a [sync.Cond].
type condition struct {
	_               sync.Locker
	tickets, called uint32 // the start of the runtime's list of those that wait
}

//go:linkname notifyListAdd sync.runtime_notifyListAdd
func notifyListAdd(list *uint32) uint32

//go:linkname notifyListWait sync.runtime_notifyListWait
func notifyListWait(list *uint32, ticket uint32)

// JoinQueue is the part of [sync.Cond.Wait] before it unlocks. Its ticket must go to [AwaitTurn].
func JoinQueue(c *sync.Cond) (ticket uint32) {
	return notifyListAdd(&(*condition)(unsafe.Pointer(c)).tickets)
}

// AwaitTurn is the part before it locks again.
func AwaitTurn(c *sync.Cond, ticket uint32) {
	notifyListWait(&(*condition)(unsafe.Pointer(c)).tickets, ticket)
}

func conditionsHold() bool {
	c := sync.NewCond(new(sync.Mutex))
	if list, _ := reflect.TypeFor[sync.Cond]().FieldByName("notify"); list.Offset != unsafe.Offsetof(condition{}.tickets) {
		return false
	}
	ticket := JoinQueue(c)
	c.Signal()
	return ticket == 0 && (*condition)(unsafe.Pointer(c)).called == 1
}

func groupsHold() bool {
	var idle, busy sync.WaitGroup
	busy.Add(1)
	return Finished(&idle) && !Finished(&busy)
}

func locksHold() bool {
	var free, locked sync.Mutex
	var read, written sync.RWMutex
	locked.Lock()
	read.RLock()
	written.Lock()
	defer locked.Unlock()
	defer read.RUnlock()
	defer written.Unlock()
	readWriter, readReader := Holders(&read)
	writtenWriter, writtenReader := Holders(&written)
	return !Locked(&free) && Locked(&locked) && !readWriter && readReader && writtenWriter && !writtenReader
}
