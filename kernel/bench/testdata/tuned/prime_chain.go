// A chain of goroutines, each of which filters out one prime's multiples.
package main

import "fmt"

func filter(in <-chan int, out chan<- int, prime int) {
	defer close(out)
	for n := range in {
		if n%prime != 0 {
			out <- n
		}
	}
}

func main() {
	first := make(chan int)
	go func() {
		defer close(first)
		for n := 2; n < 6000; n++ {
			first <- n
		}
	}()
	count := 0
	for numbers := first; ; count++ {
		prime, ok := <-numbers
		if !ok {
			break
		}
		next := make(chan int)
		go filter(numbers, next, prime)
		numbers = next
	}
	fmt.Println(count)
}
