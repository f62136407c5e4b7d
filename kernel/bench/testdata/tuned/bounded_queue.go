// Producers and consumers share a generic queue, with a mutex and conditions.
package main

import (
	"fmt"
	"sync"
	"sync/atomic"
)

type queue[T any] struct {
	mutex             sync.Mutex
	notFull, notEmpty *sync.Cond
	items             []T
}

func (q *queue[T]) put(item T) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.items) == 8 {
		q.notFull.Wait()
	}
	q.items = append(q.items, item)
	q.notEmpty.Signal()
}

func (q *queue[T]) take() T {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.items) == 0 {
		q.notEmpty.Wait()
	}
	item := q.items[0]
	q.items = q.items[1:]
	q.notFull.Signal()
	return item
}

func main() {
	q := &queue[int]{}
	q.notFull, q.notEmpty = sync.NewCond(&q.mutex), sync.NewCond(&q.mutex)
	var group sync.WaitGroup
	var total atomic.Int64
	for range 4 {
		group.Go(func() {
			for i := range 60_000 {
				q.put(i)
			}
		})
		group.Go(func() {
			for range 60_000 {
				total.Add(int64(q.take()))
			}
		})
	}
	group.Wait()
	fmt.Println(total.Load())
}
