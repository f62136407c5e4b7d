// Generic iterators, one inside another.
package main

import (
	"fmt"
	"iter"
)

func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func Filter[T any](in iter.Seq[T], keep func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := range in {
			if keep(v) && !yield(v) {
				return
			}
		}
	}
}

func main() {
	total := 0
	for n := range Filter(Count(30_000_000), func(n int) bool { return n%3 != 0 }) {
		total += n * n % 7
	}
	fmt.Println(total)
}
