// A game search that passes the whole board by value.
package main

import "fmt"

type board struct {
	cells   [6][7]int8
	heights [7]int
	player  int8
}

func (b board) play(column int) board {
	b.cells[b.heights[column]][column] = b.player
	b.heights[column]++
	b.player = -b.player
	return b
}

func (b board) wonAt(column int) bool {
	row := b.heights[column] - 1
	for _, d := range [][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
		run := 1
		for _, sign := range []int{1, -1} {
			r, c := row+sign*d[0], column+sign*d[1]
			for r >= 0 && r < 6 && c >= 0 && c < 7 && b.cells[r][c] == -b.player {
				run++
				r, c = r+sign*d[0], c+sign*d[1]
			}
		}
		if run >= 4 {
			return true
		}
	}
	return false
}

func wins(b board, depth int) (count int) {
	for column := range 7 {
		if b.heights[column] == 6 {
			continue
		}
		if next := b.play(column); next.wonAt(column) {
			count++
		} else if depth > 1 {
			count += wins(next, depth-1)
		}
	}
	return count
}

func main() { fmt.Println(wins(board{player: 1}, 7)) }
