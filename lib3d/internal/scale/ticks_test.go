package scale

import (
	"flag"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	m.Run()
}

func labelsOf(r Ruler) string {
	var labels []string
	for _, tick := range r.Ticks {
		labels = append(labels, tick.Label)
	}
	return r.Caption(strings.Join(labels, " "))
}

func TestRuler(t *testing.T) {
	for _, c := range []struct {
		axis  Axis
		limit int
		want  string
	}{
		{Axis{Lo: -3, Hi: 3}, 7, "−3 −2 −1 0 1 2 3"},
		{Axis{Lo: -3, Hi: 3}, 6, "−2 0 2"},
		{Axis{Lo: 0.1, Hi: 0.1 + 0.2}, 3, "0.1 0.2 0.3"},
		{Axis{Hi: 1e-9}, 3, "0 0.5 1.0 (×10^{−9})"},
		{Axis{Hi: 1e6}, 3, "0 0.5 1.0 (×10^{6})"},
		{Axis{Lo: 4e6, Hi: 4e6 + 9}, 3, "4000000 4000005"},
		{Axis{Lo: -2, Hi: 4, Scale: Scale{Log: true}}, 4, "10^{−2} 10^{0} 10^{2} 10^{4}"},
		{Axis{Lo: 0, Hi: 1.4, Scale: Scale{Log: true}}, 7, "1 2 5 10 20"},
		{Axis{Lo: math.Log10(3), Hi: math.Log10(4), Scale: Scale{Log: true}}, 3, "3.0 3.5 4.0"},
		{Axis{Lo: 0.7, Hi: 0.7}.Opened(), 3, "0.6 0.7 0.8"},
		{Axis{Lo: 1 - 1e-16, Hi: 1 + 2e-16}.Opened(), 3, "0 1 2"},
		{Axis{Lo: -0.98, Hi: 0.99}.Rounded(), 3, "−1 0 1"},
	} {
		if got := labelsOf(c.axis.Ruler(c.limit)); got != c.want {
			t.Errorf("%+v with %d ticks: got %s, want %s", c.axis, c.limit, got, c.want)
		}
	}
}

func TestLabelsSayWhereTheirTicksAre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := math.Pow(10, rapid.Float64Range(-250, 250).Draw(t, "log width"))
		lo := width * rapid.Float64Range(-1, 1).Draw(t, "side") * math.Pow(10, rapid.Float64Range(0, 8).Draw(t, "log offset"))
		a, limit := Axis{Lo: lo, Hi: lo + width}, rapid.IntRange(2, 9).Draw(t, "limit")
		r := a.Ruler(limit)
		if len(r.Ticks) < 2 || len(r.Ticks) > max(limit, 5) {
			t.Fatalf("%d ticks", len(r.Ticks))
		}
		for _, tick := range r.Ticks {
			read, err := strconv.ParseFloat(strings.ReplaceAll(tick.Label, "−", "-")+"e"+strconv.Itoa(r.Power), 64)
			if at := a.Fraction(tick.At); err != nil || math.Abs(read-tick.At) > 1e-6*width || math.Abs(at-0.5) > 0.50001 {
				t.Fatalf("tick at %g reads %g", tick.At, read)
			}
		}
		_, digit := math.Modf(math.Log10(r.Ticks[1].At-r.Ticks[0].At) + 1000.001)
		if !slices.Contains([]float64{1, 2, 5}, math.Round(math.Pow(10, digit))) {
			t.Fatalf("ticks %s are not round", labelsOf(r))
		}
	})
}

func TestLevelsAreAboutAsManyAsAsked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lo := rapid.Float64Range(-20, 20).Draw(t, "lo")
		a := Axis{Lo: lo, Hi: lo + rapid.Float64Range(0.01, 30).Draw(t, "width"), Scale: Scale{Log: rapid.Bool().Draw(t, "log")}}
		n := rapid.IntRange(1, 60).Draw(t, "n")
		levels := a.Levels(n, 0.12)
		allowed := 1 + 0.3*float64(n)
		if a.Log {
			allowed = 1 + 0.7*float64(n)
		}
		if len(levels) == 0 || math.Abs(float64(len(levels)-n)) > allowed {
			t.Fatalf("%d levels", len(levels))
		}
		if !slices.IsSorted(levels) || len(slices.Compact(slices.Clone(levels))) < len(levels) || levels[0] <= a.Lo || levels[len(levels)-1] >= a.Hi {
			t.Fatalf("levels %v", levels)
		}
	})
}
