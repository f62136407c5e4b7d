// Three stages joined by channels, with a context to cancel them.
package main

import (
	"context"
	"fmt"
)

func stage(ctx context.Context, in <-chan int, f func(int) int) <-chan int {
	out := make(chan int, 32)
	go func() {
		defer close(out)
		for n := range in {
			select {
			case out <- f(n):
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	numbers := make(chan int, 32)
	go func() {
		for i := range 200_000 {
			numbers <- i
		}
		close(numbers)
	}()
	total := 0
	for n := range stage(ctx, stage(ctx, numbers, func(n int) int { return n * n }), func(n int) int { return n % 1000 }) {
		total += n
	}
	fmt.Println(total)
}
