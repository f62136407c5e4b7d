// Package decimal reads numbers from text files, as exactly as strconv and faster.
package decimal

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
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
		mantissa, i = eightsOfDigits(b, fraction, mantissa)
		mantissa, i = digits(b, i, mantissa)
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
	for k := start; count > 19 && (b[k] == '0' || b[k] == mark); k++ {
		if b[k] == '0' {
			count--
		}
	}
	// With both operands exact, one multiplication or division rounds correctly.
	switch exact := mantissa <= 1<<53; {
	case count > 19 || exponent < -27 || exponent > 22 || exponent > 0 && !exact:
		return slowly(b[:i], mark)
	case exponent >= 0:
		x = float64(mantissa) * powersOfTen[exponent]
	case exact && exponent >= -22:
		x = float64(mantissa) / powersOfTen[-exponent]
	default:
		x = divide(mantissa, -exponent)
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

// eightsOfDigits is digits for as long as there are eight in a row, which it takes at once.
func eightsOfDigits(b []byte, i int, value uint64) (uint64, int) {
	const ones = 0x0101010101010101
	for ; len(b)-i >= 8; i += 8 {
		d := binary.LittleEndian.Uint64(b[i:]) ^ '0'*ones
		if (d|(d+(0x80-10)*ones))&(0x80*ones) != 0 {
			break
		}
		d = (d*10 + d>>8) & 0x00ff00ff00ff00ff
		d = (d*100 + d>>16) & 0x0000ffff0000ffff
		value = value*1e8 + (d*10000+d>>32)&0xffffffff
	}
	return value, i
}

var powersOfFive = func() (powers [28]uint64) {
	powers[0] = 1
	for k := 1; k < len(powers); k++ {
		powers[k] = 5 * powers[k-1]
	}
	return powers
}()

// divide returns n/10ᵏ, correctly rounded: it divides by 5ᵏ to more bits than a float64 has,
// and sets the last if anything remains, so that converting cannot mistake the result for a tie.
func divide(n uint64, k int) float64 {
	up, down := bits.LeadingZeros64(n), bits.LeadingZeros64(powersOfFive[k])
	n <<= up
	quotient, remainder := bits.Div64(n>>2, n<<62, powersOfFive[k]<<down)
	return float64(int64(quotient|min(remainder, 1))) * math.Float64frombits(uint64(1023+down-up-62-k)<<52)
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
