package display

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

type point struct{ X, y float64 }

type node struct {
	Value int
	Next  *node
}

func TestSmallValuesPrintAsFmtDoes(t *testing.T) {
	for _, value := range []any{
		nil, 3, -0.1, float32(0.1), 1e21, math.NaN(), true, 'a', 1 + 2i, []byte("hi"), []int(nil), [0]int{},
		[]string{"a", "b"}, [][]float64{{1, 2}, {}}, point{1, 2}, &point{1, 2}, []any{1, nil, point{}},
		map[string]int{"b": 2, "a": 1}, map[int]bool{10: true, 9: false, -1: true}, map[point]int{{10, 0}: 1, {2, 1}: 2, {2, 0}: 3},
		map[[2]int]int{{10, 0}: 1, {2, 1}: 2}, map[any]int{10: 1, 9: 2}, map[bool]int{true: 1, false: 0}, map[string]int(nil),
		time.Second, []time.Month{1}, errors.New("no"), struct{ d time.Duration }{5},
		(*node)(nil), (func())(nil), make([]int, maxElements),
	} {
		if got, want := Text(value), fmt.Sprintf("%+v", value); got != want {
			t.Errorf("%T: got %s, want %s", value, got, want)
		}
	}
}

func TestTextDepartsFromFmt(t *testing.T) {
	ring := &node{Value: 1}
	ring.Next = &node{2, ring}
	selfMap, selfSlice, shared := map[string]any{}, []any{nil}, &node{Value: 5}
	selfMap["self"], selfSlice[0] = selfMap, selfSlice
	for want, value := range map[string]any{
		"7":     big.NewInt(7),
		`"a\n"`: "a\n",
		"&{Value:1 Next:&{Value:2 Next:<cycle>}}":       ring,
		"map[self:<cycle>]":                             selfMap,
		"[<cycle>]":                                     selfSlice,
		"func(float64) float64":                         math.Sin,
		"[&{Value:5 Next:<nil>} &{Value:5 Next:<nil>}]": []*node{shared, shared},
	} {
		if got := Text(value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHugeValuesAreAbridged(t *testing.T) {
	counting, table, square := make([]int, 1e6), map[int]int{}, make([][]int, 1e5)
	for i := range counting {
		counting[i] = i
	}
	for i := range square {
		table[i], square[i] = -i, counting
	}
	var chain *node
	var doubling any = 0
	for i := range 1000 {
		chain, doubling = &node{i, chain}, []any{doubling, doubling}
	}
	for want, value := range map[string]any{
		" 96 … 999997 999998 999999] (1000000 elements)": counting,
		" 98:-98 99:-99 …] (100000 entries)":             table,
		" …] (100000 elements)":                          square,
		`€"… (3000000 bytes)`:                            strings.Repeat("€", 1e6),
		"…}}}":                                           chain,
		"…] (2 elements)":                                doubling,
	} {
		got := Text(value)
		if !strings.Contains(got, want) || len(got) > 2*maxText || !utf8.ValidString(got) {
			t.Errorf("%T: %d bytes ending %q; want %q in it", value, len(got), got[max(0, len(got)-80):], want)
		}
	}
}

func BenchmarkTextOfHugeMap(b *testing.B) {
	table := map[int]int{}
	for i := range 1_000_000 {
		table[i] = i
	}
	for b.Loop() {
		Text(table)
	}
}
