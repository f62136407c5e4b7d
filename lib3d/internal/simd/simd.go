// Package simd holds the innermost loops of sampling, drawing and compressing a picture, each written twice.
//
// The plain Go is the reference, and serves every processor. Where there is AVX2, a twin that takes eight values at a
// time runs in its place. The twins are written by the program in the folder generate, and the tests hold each to the
// very same results. To that end neither approximates, nor fuses a product with a sum where the other does not.
//
// The twins check no bounds, so each function says what its caller must see to.
package simd

import "math"

//go:generate go run ./generate

// Lanes is the number of values in a vector.
const Lanes = 8

// mul rounds a product, which keeps the compiler from fusing it with a sum.
func mul(a, b float32) float32 { return float32(a * b) }

// cross changes only its sign when the two vectors change places.
func cross(ax, ay, bx, by float32) float32 { return mul(ax, by) - mul(ay, bx) }

func dot(ax, ay, az, bx, by, bz float32) float32 { return mul(ax, bx) + mul(ay, by) + mul(az, bz) }

// atLeast and atMost turn NaN into the limit, as the processor's own maximum and minimum do.
func atLeast(x, limit float32) float32 {
	if x > limit {
		return x
	}
	return limit
}

func atMost(x, limit float32) float32 {
	if x < limit {
		return x
	}
	return limit
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// padded repeats the last of n values up to a whole number of vectors.
func padded[T any](values []T, n int) {
	for ; n%Lanes != 0; n++ {
		values[n] = values[n-1]
	}
}
