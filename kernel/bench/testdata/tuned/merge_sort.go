// A merge sort that gives large halves goroutines of their own.
package main

import (
	"fmt"
	"sync"
)

func mergeSort(values, spare []int) {
	if len(values) < 2 {
		return
	}
	half := len(values) / 2
	if half > 10_000 {
		var group sync.WaitGroup
		group.Go(func() { mergeSort(values[:half], spare[:half]) })
		mergeSort(values[half:], spare[half:])
		group.Wait()
	} else {
		mergeSort(values[:half], spare[:half])
		mergeSort(values[half:], spare[half:])
	}
	i, j := 0, half
	for k := range spare {
		if j == len(values) || i < half && values[i] <= values[j] {
			spare[k] = values[i]
			i++
		} else {
			spare[k] = values[j]
			j++
		}
	}
	copy(values, spare)
}

func main() {
	values := make([]int, 500_000)
	for i := range values {
		values[i] = i * i % 1_000_003
	}
	mergeSort(values, make([]int, len(values)))
	fmt.Println(values[len(values)/2])
}
