// Visits every position of the eight puzzle, nearest first.
package main

import "fmt"

type tiles [9]byte

func (t tiles) moves(yield func(tiles) bool) {
	gap := 0
	for t[gap] != 0 {
		gap++
	}
	for _, to := range [...]int{gap - 3, gap + 3, gap - 1, gap + 1} {
		if to < 0 || to > 8 || to/3 != gap/3 && to%3 != gap%3 {
			continue
		}
		next := t
		next[gap], next[to] = next[to], 0
		if !yield(next) {
			return
		}
	}
}

func main() {
	start := tiles{1, 2, 3, 4, 5, 6, 7, 8, 0}
	distance, farthest := map[tiles]int{start: 0}, 0
	for queue := []tiles{start}; len(queue) > 0; queue = queue[1:] {
		farthest = distance[queue[0]]
		for next := range queue[0].moves {
			if _, seen := distance[next]; !seen {
				distance[next] = farthest + 1
				queue = append(queue, next)
			}
		}
	}
	fmt.Println(len(distance), farthest)
}
