// LZW compression, with a table of strings.
package main

import (
	"bytes"
	"fmt"
)

func compress(data []byte) (codes []int) {
	table := map[string]int{}
	for i := range 256 {
		table[string([]byte{byte(i)})] = i
	}
	start := 0
	for end := 1; end < len(data); end++ {
		if _, known := table[string(data[start:end+1])]; !known {
			codes = append(codes, table[string(data[start:end])])
			table[string(data[start:end+1])] = len(table)
			start = end
		}
	}
	return append(codes, table[string(data[start:])])
}

func main() {
	var text bytes.Buffer
	for i := range 100_000 {
		fmt.Fprint(&text, i*i%977, " sheep; ")
	}
	fmt.Println(len(compress(text.Bytes())))
}
