// Peels convex hulls off a cloud of points.
package main

import (
	"cmp"
	"fmt"
	"slices"
)

type point struct{ x, y int }

func turn(o, a, b point) int { return (a.x-o.x)*(b.y-o.y) - (a.y-o.y)*(b.x-o.x) }

func half(points []point) (chain []point) {
	for _, p := range points {
		for len(chain) > 1 && turn(chain[len(chain)-2], chain[len(chain)-1], p) <= 0 {
			chain = chain[:len(chain)-1]
		}
		chain = append(chain, p)
	}
	return chain
}

func main() {
	var points []point
	for i := range 20_000 {
		points = append(points, point{i * i % 30_011, i * 7919 % 30_013})
	}
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(a.x-b.x, a.y-b.y) })
	for range 60 {
		backwards := slices.Clone(points)
		slices.Reverse(backwards)
		outer := map[point]bool{}
		for _, p := range slices.Concat(half(points), half(backwards)) {
			outer[p] = true
		}
		points = slices.DeleteFunc(points, func(p point) bool { return outer[p] })
	}
	fmt.Println(len(points))
}
