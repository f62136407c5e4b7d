// Sums a tree of tasks, with a goroutine for each.
package main

import (
	"fmt"
	"sync"
)

func sum(from, to int) int {
	if to-from < 64 {
		total := 0
		for i := from; i < to; i++ {
			total += i * i % 7
		}
		return total
	}
	var group sync.WaitGroup
	var left int
	group.Add(1)
	go func() {
		defer group.Done()
		left = sum(from, (from+to)/2)
	}()
	right := sum((from+to)/2, to)
	group.Wait()
	return left + right
}

func main() {
	total := 0
	for i := range 100 {
		total += sum(i, 60_000)
	}
	fmt.Println(total)
}
