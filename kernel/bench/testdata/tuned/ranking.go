// Sorts records by two keys, and looks scores up by binary search.
package main

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
)

type Student struct {
	Name  string
	Score int
}

func main() {
	var class []Student
	for i := range 100_000 {
		class = append(class, Student{"s" + strconv.Itoa(i*7919%100_003), i * i % 1009})
	}
	slices.SortFunc(class, func(a, b Student) int { return cmp.Or(cmp.Compare(a.Score, b.Score), strings.Compare(a.Name, b.Name)) })
	below := 0
	for i := range 100_000 {
		below += sort.Search(len(class), func(k int) bool { return class[k].Score >= i%1009 })
	}
	fmt.Println(class[50_000].Name, below)
}
