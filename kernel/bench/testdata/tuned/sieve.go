// Counts twin primes by the sieve of Eratosthenes.
package main

import "fmt"

func main() {
	const n = 10_000_000
	composite := make([]bool, n)
	twins, last := 0, 2
	for i := 2; i < n; i++ {
		if composite[i] {
			continue
		}
		if i-last == 2 {
			twins++
		}
		last = i
		for j := i * i; j < n; j += i {
			composite[j] = true
		}
	}
	fmt.Println(twins)
}
