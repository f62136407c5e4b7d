// Kruskal's algorithm, with sort.Slice and a union-find.
package main

import (
	"fmt"
	"sort"
)

type edge struct{ from, to, weight int }
type forest []int

func (f forest) root(i int) int {
	if f[i] != i {
		f[i] = f.root(f[i])
	}
	return f[i]
}

func main() {
	const n = 40_000
	var edges []edge
	for i := range 4 * n {
		edges = append(edges, edge{i % n, i * i % 39_989, i * 7919 % 100_003})
	}
	sort.Slice(edges, func(i, j int) bool { return edges[i].weight < edges[j].weight })
	trees, total := make(forest, n), 0
	for i := range trees {
		trees[i] = i
	}
	for _, e := range edges {
		if a, b := trees.root(e.from), trees.root(e.to); a != b {
			trees[a] = b
			total += e.weight
		}
	}
	fmt.Println(total)
}
