// Groups anagrams by their counts of letters, and ranks the groups by a map.
package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sort"
)

func letters(word string) (counts [26]uint8) {
	for _, r := range word {
		counts[r-'a']++
	}
	return counts
}

func isPalindrome(word string) bool {
	runes := []rune(word)
	slices.Reverse(runes)
	return string(runes) == word
}

func main() {
	random, groups := rand.New(rand.NewPCG(1, 2)), map[[26]uint8][]string{}
	palindromes := 0
	for range 200_000 {
		word := make([]byte, 3+random.IntN(4))
		for i := range word {
			word[i] = byte('a' + random.IntN(12))
		}
		key := letters(string(word))
		groups[key] = append(groups[key], string(word))
		if isPalindrome(string(word)) {
			palindromes++
		}
	}
	sizes := map[string]int{}
	var names []string
	for _, group := range groups {
		sizes[group[0]] = len(group)
		names = append(names, group[0])
	}
	sort.Slice(names, func(i, j int) bool {
		if a, b := sizes[names[i]], sizes[names[j]]; a != b {
			return a > b
		}
		return names[i] < names[j]
	})
	fmt.Println(len(names), names[:3], palindromes)
}
