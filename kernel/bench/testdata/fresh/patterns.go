// Matches names against patterns with * and ?, by backtracking.
package main

import "fmt"

func matches(pattern, name string) bool {
	switch {
	case pattern == "":
		return name == ""
	case pattern[0] == '*':
		return matches(pattern[1:], name) || name != "" && matches(pattern, name[1:])
	}
	return name != "" && (pattern[0] == '?' || pattern[0] == name[0]) && matches(pattern[1:], name[1:])
}

func main() {
	var names []string
	for i := range 25_000 {
		names = append(names, fmt.Sprintf("data/run%d/sample_%d.csv", i%97, i*i%1009))
	}
	for _, pattern := range []string{"*1*2*.csv", "data/run?/*", "*/*/*_7*", "*a*a*a*9.c?v", "*.txt"} {
		count := 0
		for _, name := range names {
			if matches(pattern, name) {
				count++
			}
		}
		fmt.Println(pattern, count)
	}
}
