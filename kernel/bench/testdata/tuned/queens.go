// Counts the ways to place eleven queens, by backtracking.
package main

import "fmt"

const n = 11

var column, rising, falling [2 * n]bool

func place(row int) (ways int) {
	if row == n {
		return 1
	}
	for c := range n {
		if column[c] || rising[row+c] || falling[row-c+n] {
			continue
		}
		column[c], rising[row+c], falling[row-c+n] = true, true, true
		ways += place(row + 1)
		column[c], rising[row+c], falling[row-c+n] = false, false, false
	}
	return ways
}

func main() { fmt.Println(place(0) + place(0) + place(0)) }
