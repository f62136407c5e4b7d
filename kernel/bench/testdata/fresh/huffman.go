// Builds a Huffman code, and sends a text through it bit by bit.
package main

import (
	"bytes"
	"fmt"
	"sort"
)

type tree struct {
	weight int
	symbol byte
	kids   [2]*tree
}

func build(text []byte) *tree {
	var counts [256]int
	for _, c := range text {
		counts[c]++
	}
	var trees []*tree
	for symbol, n := range counts {
		if n > 0 {
			trees = append(trees, &tree{weight: n, symbol: byte(symbol)})
		}
	}
	for len(trees) > 1 {
		sort.SliceStable(trees, func(i, j int) bool { return trees[i].weight < trees[j].weight })
		trees = append(trees[2:], &tree{weight: trees[0].weight + trees[1].weight, kids: [2]*tree{trees[0], trees[1]}})
	}
	return trees[0]
}

func (t *tree) list(prefix string, codes map[byte]string) {
	if t.kids[0] == nil {
		codes[t.symbol] = prefix
		return
	}
	t.kids[0].list(prefix+"0", codes)
	t.kids[1].list(prefix+"1", codes)
}

func main() {
	text := bytes.Repeat([]byte("It was a bright morning, and the 27 boats lay quietly at anchor. "), 15_000)
	root, codes := build(text), map[byte]string{}
	root.list("", codes)
	var sent, received bytes.Buffer
	for _, c := range text {
		sent.WriteString(codes[c])
	}
	at := root
	for _, bit := range sent.Bytes() {
		if at = at.kids[bit-'0']; at.kids[0] == nil {
			received.WriteByte(at.symbol)
			at = root
		}
	}
	fmt.Println(sent.Len()/8, bytes.Equal(text, received.Bytes()))
}
