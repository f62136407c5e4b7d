package vm

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPowMatchesMathPow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		x, y := math.Ldexp(random.NormFloat64(), random.IntN(140)-70), float64(random.IntN(41)-20)
		if got, want := Pow(x, y), math.Pow(x, y); math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%v^%v is %v, want %v", x, y, got, want)
		}
	}
}
