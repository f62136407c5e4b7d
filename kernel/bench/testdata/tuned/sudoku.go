// Solves a puzzle with few clues by backtracking.
package main

import "fmt"

type Grid [9][9]int8

func (g *Grid) allows(row, column int, digit int8) bool {
	for i := range 9 {
		if g[row][i] == digit || g[i][column] == digit || g[row/3*3+i/3][column/3*3+i%3] == digit {
			return false
		}
	}
	return true
}

func (g *Grid) solve(at int) bool {
	if at == 81 {
		return true
	}
	row, column := at/9, at%9
	if g[row][column] != 0 {
		return g.solve(at + 1)
	}
	for digit := int8(1); digit <= 9; digit++ {
		if g.allows(row, column, digit) {
			g[row][column] = digit
			if g.solve(at + 1) {
				return true
			}
		}
	}
	g[row][column] = 0
	return false
}

func main() {
	var g Grid
	for range 8 {
		for i, c := range "800000000003600000070090200050007000000045700000100030001000068008500010090000400" {
			g[i/9][i%9] = int8(c - '0')
		}
		g.solve(0)
	}
	fmt.Println(g[0])
}
