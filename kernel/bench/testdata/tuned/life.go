// Conway's Life on a set of points.
package main

import "fmt"

type Point struct{ X, Y int }

func step(alive map[Point]bool) map[Point]bool {
	neighbours := map[Point]int{}
	for p := range alive {
		for dx := -1; dx <= 1; dx++ {
			for dy := -1; dy <= 1; dy++ {
				if dx != 0 || dy != 0 {
					neighbours[Point{p.X + dx, p.Y + dy}]++
				}
			}
		}
	}
	next := map[Point]bool{}
	for p, n := range neighbours {
		if n == 3 || n == 2 && alive[p] {
			next[p] = true
		}
	}
	return next
}

func main() {
	alive := map[Point]bool{{1, 0}: true, {2, 0}: true, {0, 1}: true, {1, 1}: true, {1, 2}: true}
	for range 600 {
		alive = step(alive)
	}
	fmt.Println(len(alive))
}
