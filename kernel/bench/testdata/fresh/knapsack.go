// The most valuable load, by a table of partial answers, and the items that make it up.
package main

import "fmt"

type item struct{ weight, value int }

func pack(items []item, room int) (chosen []int, value int) {
	best := make([][]int32, len(items)+1)
	best[0] = make([]int32, room+1)
	for i, it := range items {
		best[i+1] = make([]int32, room+1)
		for w := range best[i+1] {
			best[i+1][w] = best[i][w]
			if w >= it.weight {
				best[i+1][w] = max(best[i][w], best[i][w-it.weight]+int32(it.value))
			}
		}
	}
	for i, w := len(items), room; i > 0; i-- {
		if best[i][w] != best[i-1][w] {
			chosen = append(chosen, i-1)
			w -= items[i-1].weight
		}
	}
	return chosen, int(best[len(items)][room])
}

func main() {
	var items []item
	for i := range 400 {
		items = append(items, item{1 + i*i%97, 1 + i*37%211})
	}
	for room := 4000; room < 4010; room++ {
		chosen, value := pack(items, room)
		fmt.Println(len(chosen), value)
	}
}
