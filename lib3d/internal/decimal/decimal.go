// Package decimal reads numbers from text files, as exactly as strconv and faster.
package decimal

import (
	"bytes"
	"strconv"
)

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// Prefix reads a number such as -1.5e3, with mark for its decimal point, from the start of b.
// It returns the number and its length, which is 0 if there is none or it is too large for a float64.
func Prefix(b []byte, mark byte) (x float64, length int) {
	start := 0
	if len(b) > 0 && (b[0] == '-' || b[0] == '+') {
		start++
	}
	mantissa, i := digits(b, start, 0)
	count, exponent := i-start, 0
	if i < len(b) && b[i] == mark {
		fraction := i + 1
		mantissa, i = digits(b, fraction, mantissa)
		count, exponent = count+i-fraction, fraction-i
	}
	if count == 0 {
		return 0, 0
	}
	if i+1 < len(b) && b[i]|0x20 == 'e' {
		power, n := Integer(b[i+1:])
		if n > 0 {
			exponent, i = exponent+int(max(min(power, 1e6), -1e6)), i+1+n
		}
	}
	// With both operands exact, one multiplication or division rounds correctly.
	switch {
	case count > 19 || mantissa > 1<<53 || exponent < -22 || exponent > 22:
		return slowly(b[:i], mark)
	case exponent < 0:
		x = float64(mantissa) / powersOfTen[-exponent]
	default:
		x = float64(mantissa) * powersOfTen[exponent]
	}
	if b[0] == '-' {
		x = -x
	}
	return x, i
}

// Integer reads a whole number of up to 18 digits from the start of b.
// It returns the number and its length, which is 0 if there is none.
func Integer(b []byte) (n int64, length int) {
	start := 0
	if len(b) > 0 && (b[0] == '-' || b[0] == '+') {
		start++
	}
	value, end := digits(b, start, 0)
	switch {
	case end == start || end-start > 18:
		return 0, 0
	case b[0] == '-':
		return -int64(value), end
	}
	return int64(value), end
}

// digits appends the digits from b[i] on to value, and returns where they end.
func digits(b []byte, i int, value uint64) (uint64, int) {
	for ; i < len(b) && b[i]-'0' <= 9; i++ {
		value = value*10 + uint64(b[i]-'0')
	}
	return value, i
}

func slowly(number []byte, mark byte) (float64, int) {
	if mark != '.' {
		number = bytes.Replace(number, []byte{mark}, []byte{'.'}, 1)
	}
	x, err := strconv.ParseFloat(string(number), 64)
	if err != nil {
		return 0, 0
	}
	return x, len(number)
}
