package critical

import (
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

func TestTextbookFunctions(t *testing.T) {
	type counts struct {
		maxima, minima, others int
		spread                 bool
	}
	for variables, cases := range map[int]map[string]counts{
		1: {
			"x^3 - 3x": {1, 1, 0, false}, "x^3": {0, 0, 1, false}, "(x - 0.31)^4": {0, 1, 0, false}, "abs(x - 0.31)": {0, 1, 0, false},
			"x^(2/3)(2 - x)": {1, 1, 0, false}, "sin(10x)": {10, 10, 0, false}, "1/(x - 0.31)^2": {}, "tan(x)": {}, "exp(x)": {}, "frac(x)": {spread: false},
			"7": {spread: true}, "exp(-200x^2)": {1, 0, 0, false}, "x^3 - 0.0001x": {1, 1, 0, false}, "sqrt(4 - x^2)": {1, 0, 0, false},
		},
		2: {
			"x^4 + y^4 - 4x*y + 1": {0, 2, 1, false}, "x^3 - 3x*y^2": {0, 0, 1, false}, "(x - 0.31)^4 + (y + 0.17)^4": {0, 1, 0, false},
			"x^2 + y^3": {0, 0, 1, false}, "(y - x^2)(y - 2x^2)": {0, 0, 1, false}, "x*y*exp(-x^2 - y^2)": {2, 2, 1, false},
			"(1 - x)^2 + 100(y - x^2)^2": {0, 1, 0, false}, "hypot(x - 0.31, y)": {0, 1, 0, false}, "-abs(x) - abs(y - 0.2)": {1, 0, 0, false},
			"x + y": {}, "1/(x^2 + y^2)": {}, "log(hypot(x - 0.31, y))": {}, "(x - y)^2": {spread: true}, "(x^2 + y^2)exp(-x^2 - y^2)": {0, 1, 0, true},
			"x^2*y^2": {spread: true}, "sin(2x)sin(2y)": {8, 8, 9, false}, "exp(-50(x^2 + y^2))": {1, 0, 0, false}, "sqrt(4 - x^2 - y^2)": {1, 0, 0, false},
			"10x^2*y - 5x^2 - 4y^2 - x^4 - 2y^4": {3, 0, 2, false}, "1e6 + x^2 - y^2": {0, 0, 1, false}, "x^2": {spread: true},
		},
	} {
		for text, want := range cases {
			formula, err := numeric.Parse(numeric.Value, text, []string{"x", "y"}[:variables]...)
			if err != nil {
				t.Fatal(err)
			}
			f, _ := numeric.Compile(nil, formula)
			found, err := Find(t.Context(), f, geom.Rect{Min: geom.P(-3, -3), Max: geom.P(3, 3)})
			got := counts{spread: found.Spread}
			for _, p := range found.Points {
				*map[Kind]*int{Maximum: &got.maxima, Minimum: &got.minima, Neither: &got.others}[p.Kind]++
			}
			if got != want || err != nil || found.Crowded {
				t.Errorf("%s has %+v (%v), want %+v: %.4v", text, got, err, want, found.Points[:min(6, len(found.Points))])
			}
			if text == "x^4 + y^4 - 4x*y + 1" && (found.Points[2].At.Distance(geom.P(1, 1)) > 1e-12 || math.Abs(found.Points[2].Value+1) > 1e-12) {
				t.Errorf("the last minimum is %v", found.Points[2])
			}
		}
	}
}
