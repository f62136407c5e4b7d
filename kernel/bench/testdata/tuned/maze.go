// The cheapest way across a field, with container/heap.
package main

import (
	"container/heap"
	"fmt"
	"math"
	"slices"
)

type entry struct{ cell, cost int }
type queue []entry

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(entry)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func main() {
	const n = 450
	best := slices.Repeat([]int{math.MaxInt}, n*n)
	open := &queue{{0, 0}}
	for open.Len() > 0 {
		at := heap.Pop(open).(entry)
		for _, to := range [...]int{at.cell - n, at.cell + n, at.cell - 1, at.cell + 1} {
			if cost := at.cost + 1 + to*to%13; to >= 0 && to < n*n && cost < best[to] {
				best[to] = cost
				heap.Push(open, entry{to, cost})
			}
		}
	}
	fmt.Println(best[n*n/2+n/2])
}
