// A pool of workers measures Collatz chains.
package main

import "fmt"

type result struct{ start, steps int }

func work(jobs <-chan int, results chan<- result) {
	for start := range jobs {
		steps := 0
		for n := start; n != 1; steps++ {
			if n%2 == 0 {
				n /= 2
			} else {
				n = 3*n + 1
			}
		}
		results <- result{start, steps}
	}
}

func main() {
	const count = 150_000
	jobs, results := make(chan int, 100), make(chan result, 100)
	for range 4 {
		go work(jobs, results)
	}
	go func() {
		defer close(jobs)
		for i := range count {
			jobs <- i + 1
		}
	}()
	longest := 0
	for range count {
		longest = max(longest, (<-results).steps)
	}
	fmt.Println(longest)
}
