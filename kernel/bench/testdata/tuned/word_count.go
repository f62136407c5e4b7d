// Counts pairs of words in a text.
package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

func main() {
	var text []string
	for i, seed := 0, 1; i < 400_000; i++ {
		seed = seed * 48271 % 2147483647
		text = append(text, "w"+strconv.Itoa(seed%(1+seed%200)))
	}
	words, counts := strings.Fields(strings.Join(text, " ")), map[string]int{}
	for i := range len(words) - 1 {
		counts[words[i]+" "+words[i+1]]++
	}
	fmt.Println(len(counts), slices.Max(slices.Collect(maps.Values(counts))))
}
