// Applies events of several types to accounts, through JSON and back.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
)

type Event interface{ Apply(map[string]int) error }

type Deposit struct {
	Account string `json:"account"`
	Amount  int    `json:"amount"`
}

type Withdrawal struct{ Deposit }

var errOverdrawn = errors.New("overdrawn")

func (d Deposit) Apply(balances map[string]int) error {
	balances[d.Account] += d.Amount
	return nil
}

func (w Withdrawal) Apply(balances map[string]int) error {
	if balances[w.Account] < w.Amount {
		return fmt.Errorf("%s: %w", w.Account, errOverdrawn)
	}
	balances[w.Account] -= w.Amount
	return nil
}

func main() {
	var entries []Deposit
	for i := range 20_000 {
		entries = append(entries, Deposit{fmt.Sprint("a", i%101), i * i % 503})
	}
	text, _ := json.Marshal(entries)
	if err := json.Unmarshal(text, &entries); err != nil {
		panic(err)
	}
	balances, refused := map[string]int{}, 0
	for round := range 20 {
		for i, entry := range entries {
			var event Event = entry
			if (i+round)%2 == 0 {
				event = Withdrawal{entry}
			}
			if errors.Is(event.Apply(balances), errOverdrawn) {
				refused++
			}
		}
	}
	fmt.Println(refused, balances["a7"])
}
