// Plays out every game of noughts and crosses by minimax.
package main

import "fmt"

type Board [9]byte

var lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

func (b Board) won(player byte) bool {
	for _, line := range lines {
		if b[line[0]] == player && b[line[1]] == player && b[line[2]] == player {
			return true
		}
	}
	return false
}

func best(b Board, player, other byte, visited *int) int {
	*visited++
	if b.won(other) {
		return -1
	}
	score := -2
	for i := range b {
		if b[i] == 0 {
			next := b
			next[i] = player
			score = max(score, -best(next, other, player, visited))
		}
	}
	if score == -2 {
		return 0
	}
	return score
}

func main() {
	visited := 0
	fmt.Println(best(Board{}, 'x', 'o', &visited), best(Board{}, 'o', 'x', &visited), visited)
}
