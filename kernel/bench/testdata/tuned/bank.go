// Transfers between accounts, each under a lock that a defer releases.
package main

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

type Bank struct {
	mu       sync.Mutex
	balances []int
}

var errPoor = errors.New("insufficient funds")

func (b *Bank) Transfer(from, to, amount int) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.balances[from] < amount {
		return errPoor
	}
	b.balances[from] -= amount
	b.balances[to] += amount
	return nil
}

func main() {
	bank, refused := &Bank{balances: slices.Repeat([]int{500}, 97)}, 0
	for i := range 4_000_000 {
		if err := bank.Transfer(i*7%97, i*i%97, i%61); err == errPoor {
			refused++
		}
	}
	fmt.Println(refused, bank.balances[1])
}
