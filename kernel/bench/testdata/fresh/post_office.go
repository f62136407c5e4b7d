// Simulates queues at counters, with a heap of events that are closures.
package main

import (
	"container/heap"
	"fmt"
	"math/rand"
)

type event struct {
	time   float64
	happen func()
}
type agenda []event

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].time < a[j].time }
func (a agenda) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(x any)        { *a = append(*a, x.(event)) }
func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

type office struct {
	agenda      agenda
	random      *rand.Rand
	now, waited float64
	free        int
	queue       []float64
}

func (o *office) after(mean float64, f func()) {
	heap.Push(&o.agenda, event{o.now + mean*o.random.ExpFloat64(), f})
}

func (o *office) serve() {
	if o.free == 0 || len(o.queue) == 0 {
		return
	}
	o.waited += o.now - o.queue[0]
	o.queue = o.queue[1:]
	o.free--
	o.after(7, func() {
		o.free++
		o.serve()
	})
}

func (o *office) arrive() {
	o.queue = append(o.queue, o.now)
	o.serve()
	o.after(1, o.arrive)
}

func main() {
	o := &office{random: rand.New(rand.NewSource(3)), free: 8}
	for o.arrive(); o.now < 150_000; {
		next := heap.Pop(&o.agenda).(event)
		o.now = next.time
		next.happen()
	}
	fmt.Printf("%.3f\n", o.waited/o.now)
}
