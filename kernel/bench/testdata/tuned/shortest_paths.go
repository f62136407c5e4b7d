// Dijkstra's algorithm on a grid, with container/heap and maps keyed by structs.
package main

import (
	"container/heap"
	"fmt"
)

type point struct{ x, y int }
type visit struct {
	at   point
	cost int
}
type queue []visit

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(visit)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

func (p point) neighbours(size int) (inside []point) {
	for _, d := range []point{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		if n := (point{p.x + d.x, p.y + d.y}); n.x >= 0 && n.y >= 0 && n.x < size && n.y < size {
			inside = append(inside, n)
		}
	}
	return inside
}

func main() {
	const size = 350
	costs, open := map[point]int{{}: 0}, &queue{{}}
	for open.Len() > 0 {
		v := heap.Pop(open).(visit)
		for _, n := range v.at.neighbours(size) {
			cost := v.cost + 1 + (n.x*n.x+n.y*7)%9
			if known, ok := costs[n]; !ok || cost < known {
				costs[n] = cost
				heap.Push(open, visit{n, cost})
			}
		}
	}
	fmt.Println(costs[point{size - 1, size - 1}])
}
