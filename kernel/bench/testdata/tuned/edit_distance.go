// The edit distance between two long strands, by dynamic programming.
package main

import "fmt"

func strand(n, seed int) string {
	letters := make([]byte, n)
	for i := range letters {
		seed = seed * 48271 % 2147483647
		letters[i] = "ACGT"[seed%4]
	}
	return string(letters)
}

func main() {
	a, b := strand(4000, 1), strand(4000, 2)
	above, row := make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range above {
		above[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			row[j+1] = min(above[j]+cost, above[j+1]+1, row[j]+1)
		}
		above, row = row, above
	}
	fmt.Println(above[len(b)])
}
