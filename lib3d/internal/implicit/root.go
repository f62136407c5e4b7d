package implicit

import "math"

// exactly is the precision of a vertex, as a part of its edge.
const exactly = 1e-9

// root returns how far along a way a function changes sign, from at most zero to above it or undefined, and whether it is zero
// there. At a jump it returns the near side. It uses false position after Anderson and Björck, and halving once that proves slow.
func root(low, high, precision float64, at func(share float64) float64) (share float64, real bool) {
	tolerance := precision * -low
	if high >= 0 {
		tolerance = precision * min(high-low, 30*min(-low, high))
	}
	a, b, atA, atB := 0.0, 1.0, low, high
	weightA, weightB := low, high
	for step := 0; b-a > precision; step++ {
		t := a + (b-a)*weightA/(weightA-weightB)
		if step > 10 || !(t > a && t < b) {
			t = (a + b) / 2
		}
		value := at(t)
		switch {
		case math.Abs(value) < tolerance && finite(tolerance):
			return t, true
		case value <= 0:
			weightB *= damping(value, atA)
			a, atA, weightA = t, value, value
		default:
			weightA *= damping(value, atB)
			b, atB, weightB = t, value, value
		}
	}
	// A root is only neared if it is as steep as a cube root, or if the function has some noise.
	if atB <= 0.02*high && finite(high) && atB < -atA {
		return b, true
	}
	return a, -atA <= -0.02*low && finite(low) || atB-atA < 0.1*(high-low) && finite(high-low)
}

// damping is what an end that stays put is weighted by, when the value at the other goes from one number to another.
func damping(now, before float64) float64 {
	if share := 1 - now/before; share > 0 {
		return share
	}
	return 0.5
}
