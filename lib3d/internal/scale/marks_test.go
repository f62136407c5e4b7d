package scale

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func seconds(t *testing.T, text string) float64 {
	moment, err := time.Parse(time.DateTime, text)
	if err != nil {
		t.Fatal(err)
	}
	return float64(moment.Unix())
}

func TestMarkedRulers(t *testing.T) {
	dates := func(from, to string) Axis {
		return Axis{Lo: seconds(t, from), Hi: seconds(t, to), Scale: Scale{Marks: Dates}}
	}
	pi := func(lo, hi float64) Axis { return Axis{Lo: lo, Hi: hi, Scale: Scale{Marks: OfPi}} }
	for want, axis := range map[string]Axis{
		"−π −π/2 0 π/2 π":                            pi(-math.Pi, math.Pi),
		"0 π/8 π/4 3π/8 π/2":                         pi(0, math.Pi/2),
		"0 10π 20π 30π":                              pi(0, 100),
		"0 0.02 0.04":                                pi(0, 0.05),
		"Feb Mar Apr May (2024)":                     dates("2024-01-10 00:00:00", "2024-05-20 00:00:00"),
		"Nov 2023 Dec Jan 2024 Feb":                  dates("2023-10-10 00:00:00", "2024-02-20 00:00:00"),
		"1970 1980 1990 2000":                        dates("1962-01-01 00:00:00", "2008-01-01 00:00:00"),
		"27 Feb 28 Feb 29 Feb 1 Mar (2024)":          dates("2024-02-26 12:00:00", "2024-03-01 12:00:00"),
		"18:00 1 Mar 06:00 12:00 (from 29 Feb 2024)": dates("2024-02-29 15:00:00", "2024-03-01 13:00:00"),
		"09:00 09:30 10:00 10:30":                    {Lo: 9 * hour, Hi: 10.7 * hour, Scale: Scale{Marks: Times}},
		"b c":                                        {Lo: 0.5, Hi: 9, Scale: Scale{Marks: Named, Names: &[]string{"a", "b", "c"}}},
	} {
		if got := labelsOf(axis.Ruler(5)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarkedTicksAscendWithinTheirAxis(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lo := rapid.Float64Range(-1e12, 1e12).Draw(t, "lo")
		width := math.Pow(10, rapid.Float64Range(0, 13).Draw(t, "width"))
		a := Axis{Lo: lo, Hi: lo + width, Scale: Scale{Marks: rapid.SampledFrom([]Marks{OfPi, Dates, Times}).Draw(t, "marks")}}
		ticks := a.Ruler(7).Ticks
		if len(ticks) < 2 || len(ticks) > 9 {
			t.Fatalf("%d ticks", len(ticks))
		}
		for i, tick := range ticks {
			if f := a.Fraction(tick.At); f < -1e-3 || f > 1+1e-3 || i > 0 && tick.At <= ticks[i-1].At {
				t.Fatalf("tick %v of %v", tick, ticks)
			}
		}
	})
}
