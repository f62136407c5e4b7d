package decimal

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestPrefixGivesWhatStrconvGives(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50000 {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))
		text := strconv.FormatFloat(x, "efg"[random.IntN(3)], random.IntN(21)-1, 64)
		want, _ := strconv.ParseFloat(text, 64)
		for _, mark := range []string{".", ","} {
			got, n := Prefix([]byte(strings.Replace(text, ".", mark, 1)+" rest"), mark[0])
			if math.Float64bits(got) != math.Float64bits(want) || n != len(text) {
				t.Fatalf("%s gave %v and length %d", text, got, n)
			}
		}
	}
}

func FuzzPrefix(f *testing.F) {
	for _, seed := range []string{"1", "-.5e-3x", "5.", "1e", "+", "1e999", "18446744073709551617", "0e99999999999", "9007199254740993.0", "0.000000000000000000000000", "4503599627370496.500", "0.12345678:"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, n := Prefix([]byte(text), '.')
		if want, err := strconv.ParseFloat(text[:n], 64); n > 0 && (err != nil || got != want) {
			t.Errorf("%q gave %v; strconv gives %v, %v", text[:n], got, want, err)
		}
	})
}
