// Counts the partitions of a number by a memoised closure.
package main

import "fmt"

func main() {
	memo := map[[2]int]int{}
	var count func(n, largest int) int
	count = func(n, largest int) int {
		if n == 0 {
			return 1
		}
		if n < 0 || largest == 0 {
			return 0
		}
		if known, ok := memo[[2]int{n, largest}]; ok {
			return known
		}
		ways := (count(n-largest, largest) + count(n, largest-1)) % 1_000_000_007
		memo[[2]int{n, largest}] = ways
		return ways
	}
	fmt.Println(count(700, 700))
}
