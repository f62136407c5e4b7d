// Suggests words that are at most two edits from a misspelt one.
package main

import "fmt"

func edits(word string) (list []string) {
	for i := range len(word) + 1 {
		head, tail := word[:i], word[i:]
		for c := 'a'; c <= 'z'; c++ {
			list = append(list, head+string(c)+tail)
			if tail != "" {
				list = append(list, head+string(c)+tail[1:])
			}
		}
		if tail != "" {
			list = append(list, head+tail[1:])
		}
	}
	return list
}

func main() {
	known := map[string]bool{}
	for _, word := range []string{"surface", "service", "gradient", "radiant", "integral", "interval", "vector", "sector", "tangent"} {
		known[word] = true
	}
	for _, word := range []string{"surfice", "gradiant", "intergal", "vecter", "tanjent"} {
		found := map[string]bool{}
		for _, once := range edits(word) {
			for _, twice := range edits(once) {
				if known[twice] {
					found[twice] = true
				}
			}
		}
		fmt.Println(word, len(found))
	}
}
