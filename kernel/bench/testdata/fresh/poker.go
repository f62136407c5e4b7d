// Counts the kinds of all hands of five from a short pack.
package main

import "fmt"

type card struct{ rank, suit uint8 }
type kind int

const (
	nothing kind = iota
	pair
	twoPairs
	three
	flush
	fullHouse
	four
)

func judge(hand []card) kind {
	var ranks [13]int
	var groups [5]int
	oneSuit := true
	for _, c := range hand {
		ranks[c.rank]++
		oneSuit = oneSuit && c.suit == hand[0].suit
	}
	for _, n := range ranks {
		groups[n]++
	}
	switch {
	case groups[4] == 1:
		return four
	case groups[3] == 1 && groups[2] == 1:
		return fullHouse
	case oneSuit:
		return flush
	case groups[3] == 1:
		return three
	}
	return nothing + kind(groups[2])
}

func deal(pack, hand []card, visit func([]card)) {
	if len(hand) == 5 {
		visit(hand)
		return
	}
	for i, c := range pack {
		deal(pack[i+1:], append(hand, c), visit)
	}
}

func main() {
	var pack []card
	for i := range uint8(44) {
		pack = append(pack, card{i / 4, i % 4})
	}
	counts := map[kind]int{}
	deal(pack, nil, func(hand []card) { counts[judge(hand)]++ })
	fmt.Println(counts)
}
