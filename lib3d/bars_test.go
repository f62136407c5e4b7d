package lib3d

import (
	"slices"
	"strings"
	"testing"
)

func TestBarsAreCountedInWholeNumbers(t *testing.T) {
	for _, z := range [][][]float64{{{100}}, {{100, 200}, {300, 400}}} {
		texts := textsOf(t, Bars(z))
		if !slices.Contains(texts, "0") || slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(s, ".") }) {
			t.Errorf("the labels are %q", texts)
		}
	}
}

func TestBarsOnALogAxisHaveLogColours(t *testing.T) {
	top := func(f *Figure) any { return colorAbove(t, f.Unlit().View(-90, 90).Parallel().Bare())(1, 0, 1) }
	want := top(Bars([][]float64{{1, 2, 3}}))
	logs := Bars([][]float64{{1, 100, 10000, -5}})
	if got, added := top(logs.LogZ()), top(Text(0, 0, 1, "").LogZ().Add(logs)); got != want || added != want {
		t.Errorf("the middle bar is %v, or %v if added, want %v", got, added, want)
	}
}

func TestBarsCutByZStayClosed(t *testing.T) {
	m := meshOf(t, Bars([][]float64{{0.5, 2, 9}}).Z(1, 3))
	if !m.Watertight() || !near(m.Volume(), 3*0.76*0.76, 1e-9) {
		t.Errorf("the volume is %g", m.Volume())
	}
}
