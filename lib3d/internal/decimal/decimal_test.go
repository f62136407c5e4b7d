package decimal

import (
	"bytes"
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

// BenchmarkColumn is the reason for this package, for as long as it is well ahead. strconv must be told where a number ends.
func BenchmarkColumn(b *testing.B) {
	for _, digits := range []int{6, -1} {
		random := rand.New(rand.NewPCG(1, 1))
		var text []byte
		for range 10000 {
			text = append(strconv.AppendFloat(text, 100*random.NormFloat64(), 'f', digits, 64), ',')
		}
		for name, next := range map[string]func([]byte) (float64, int){
			"ours": func(b []byte) (float64, int) { return Prefix(b, '.') },
			"strconv": func(b []byte) (float64, int) {
				n := bytes.IndexByte(b, ',')
				x, _ := strconv.ParseFloat(string(b[:n]), 64)
				return x, n
			},
		} {
			b.Run(name+"/digits="+strconv.Itoa(digits), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					for at := 0; at < len(text); at++ {
						_, n := next(text[at:])
						at += n
					}
				}
			})
		}
	}
}
