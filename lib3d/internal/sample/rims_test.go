package sample

import (
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/numeric"
)

func graphOnCube(t *testing.T, formula string) *Surface {
	t.Helper()
	s, err := Graph(t.Context(), compile(t, numeric.Value, formula, "x", "y"), Options{Domain: cube})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTextbookDomainsAndLimitsLeaveNoDoubt(t *testing.T) {
	for _, formula := range []string{
		"x*ln(y^2-x)", "ln(x+y+1)/(x-1)", "ln(x+y+1)", "sqrt(x+y+1)/(x-1)", "asin(x^2+y^2-2)",
		"x^y", "sqrt(9-x^2-y^2)", "ln(9-x^2-9y^2)", "sqrt(x^2-y^2)", "sqrt(y-x^2)/(1-x^2)",
		"sqrt(y)+sqrt(4-x^2-y^2)", "sqrt(1-x^2)-sqrt(1-y^2)", "sqrt(y-x)*ln(y+x)", "ln(x^2+y^2-4)", "(x-y)/(x+y)",
		"ln(x*y)", "acos(x+y)", "1/sqrt(4-x^2-y^2)", "(x^2-y^2)/(x^2+y^2)", "x*y/(x^2+y^2)",
		"x*y^2/(x^2+y^4)", "3x^2*y/(x^2+y^2)", "sin(x^2+y^2)/(x^2+y^2)", "x*y/sqrt(x^2+y^2)", "(x^2+y^2)*ln(x^2+y^2)",
		"(x^2+y^2)/(sqrt(x^2+y^2+1)-1)", "atan(y/x)", "x^3*y/(x^6+y^2)", "(x^2-x*y)/(sqrt(x)-sqrt(y))", "exp(x/y)",
		"x*y*cos(y)/(3x^2+y^2)", "y*ln(x)", "ln(x*y-1)", "x*y/(1+exp(x-y))", "(1+x^2+y^2)/(1-x^2-y^2)",
		"ln(y-x)/sqrt(x)",
		"(x+y)*ln(x+y)", "(x-y)/(x^2-y^2)", "(x^4-y^4)/(x^2-y^2)", "(x*y-y)/((x-1)^2+y^2)", "(sqrt(x)-sqrt(y+1))/(x-y-1)",
	} {
		t.Run(formula, func(t *testing.T) {
			t.Parallel()
			if notes := graphOnCube(t, formula).Notes; hasNote(notes, "budget") || hasNote(notes, "bounded") {
				t.Errorf("notes are %q", notes)
			}
		})
	}
}

func TestRimsThroughTheNodesAreExact(t *testing.T) {
	for formula, area := range map[string]float64{"sqrt(x+y+1)": 23.5, "sqrt(x-y+1)": 23.5, "acos(x+y)": 11, "sqrt(x^2-y^2)": 18} {
		if got := shadowOf(graphOnCube(t, formula).Mesh); math.Abs(got-area) > 1e-6 {
			t.Errorf("%s covers %g, not %g", formula, got, area)
		}
	}
}

func TestWhatLiesBesideARimThroughTheNodesIsFound(t *testing.T) {
	needle := graphOnCube(t, "sqrt(x+y+1) + 9exp(-1e10((x-0.513)^2 + (y+1.509)^2))")
	if top := needle.Bounds.Max.Z; top < 9 {
		t.Errorf("a needle of height 9 reaches %g", top)
	}
	const radius = 0.009 // the island is within one triangle that has a side on the rim
	island := graphOnCube(t, "sqrt(max(x+y+1, 0.009 - hypot(x-0.512, y+1.538)))")
	if got, want := shadowOf(island.Mesh)-23.5, math.Pi*radius*radius; math.Abs(got-want) > want/4 {
		t.Errorf("an island covers %g, not %g", got, want)
	}
}

func TestOnlyAPolesRimIsTakenToTheCut(t *testing.T) {
	// Each gives where the least x lies at which the surface is at its lowest.
	for formula, want := range map[string][2]float64{
		"x*ln(y^2 - x)":                     {0, 0.05},
		"(x + 1)*ln(y)":                     {-1, -0.95},
		"sqrt(x + 2.01) + y + ln(2.01 - x)": {1, 2.01},
		"y + sin(x)^2 + cos(x)^2 + 0sqrt(x + 2.01) + if(x > 1, ln(2.01 - x), 0)": {1, 2.01},
	} {
		s, least := graphOnCube(t, formula), math.Inf(1)
		for _, p := range s.Mesh.Positions {
			if p.Z == s.Bounds.Min.Z {
				least = min(least, p.X)
			}
		}
		if least < want[0] || least > want[1] {
			t.Errorf("%s reaches %g from x = %g, which is outside %g", formula, s.Bounds.Min.Z, least, want)
		}
	}
}
