// Multiplies out a factorial in digits of base 10⁹, and checks it with math/big.
package main

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

type number []uint32

func (n number) times(k uint32) number {
	carry := uint64(0)
	for i, digit := range n {
		carry += uint64(digit) * uint64(k)
		n[i], carry = uint32(carry%1e9), carry/1e9
	}
	if carry > 0 {
		n = append(n, uint32(carry))
	}
	return n
}

func (n number) String() string {
	var text strings.Builder
	for _, digit := range slices.Backward(n) {
		fmt.Fprintf(&text, "%09d", digit)
	}
	return strings.TrimLeft(text.String(), "0")
}

func main() {
	const last = 9000
	n := number{1}
	for k := uint32(2); k <= last; k++ {
		n = n.times(k)
	}
	fmt.Println(len(n), fmt.Sprint(n) == new(big.Int).MulRange(1, last).String())
}
