// Stores words in a trie, and counts those that match patterns.
package main

import (
	"fmt"
	"strconv"
)

type Trie struct {
	next map[rune]*Trie
	ends bool
}

func (t *Trie) Add(word string) {
	for _, r := range word {
		if t.next[r] == nil {
			if t.next == nil {
				t.next = map[rune]*Trie{}
			}
			t.next[r] = new(Trie)
		}
		t = t.next[r]
	}
	t.ends = true
}

func (t *Trie) Count(pattern []rune) (n int) {
	switch {
	case t == nil:
	case len(pattern) == 0 && t.ends:
		n = 1
	case len(pattern) == 0:
	case pattern[0] == '.':
		for _, child := range t.next {
			n += child.Count(pattern[1:])
		}
	default:
		n = t.next[pattern[0]].Count(pattern[1:])
	}
	return n
}

func main() {
	var words Trie
	for i := range 50_000 {
		words.Add(strconv.FormatInt(int64(i*i%1_000_003), 16))
	}
	total := 0
	for i := range 3000 {
		total += words.Count([]rune(fmt.Sprintf(".%x.%x.", i%16, i/16%16)))
	}
	fmt.Println(total)
}
