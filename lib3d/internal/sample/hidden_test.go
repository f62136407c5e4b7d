package sample

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

func curveBox(t *testing.T, formula string) (geom.Box, []string) {
	c := must(Graph2D(t.Context(), compile(t, numeric.Value, formula, "x"), Options{Domain: cube}))
	return geom.BoxOf(slices.Concat(c.Pieces...)...), c.Notes
}

func graphOf(t *testing.T, formula string) *Surface {
	return must(Graph(t.Context(), compile(t, numeric.Value, formula, "x", "y"), Options{Domain: cube}))
}

func TestPulsesAndHairsBesideZeroOverZeroAreDrawn(t *testing.T) {
	for formula, want := range map[string]float64{
		"if(abs(x - 0.3) < 1e-8, 5, 0)":                     5,
		"x + 5(abs(x - 0.1234) < 1e-11)":                    5.1234,
		"floor(x) + 9(abs(x - 1.000001) < 1e-9)":            10,
		"(1 - cos(x))/x^2 + 3exp(-1e14(x - 0.001)^2)":       3.5,
		"(1 + x^2)^(1/x^2) + 3exp(-1e14(x - 0.001)^2)":      3 + math.E,
		"(sin(x) + 0.003exp(-1e14(x - 0.001)^2)*1000x^2)/x": 1.003,
	} {
		box, notes := curveBox(t, formula)
		if wantNear(t, formula, box.Max.Y, want, 1e-3); hasNote(notes, "missing") {
			t.Errorf("%s has notes %q", formula, notes)
		}
	}
	for formula, want := range map[string]float64{
		"y + 5(abs(x + 0.3y - 0.31) < 1e-8)":                                             8,
		"y/9 + (x - 1)/(x + sin(x - 1) - 1) + 3exp(-1e14((x - 1.0003)^2 + (y - 0.9)^2))": 3.6,
		"y + 5(hypot(x - 0.31, y - 0.2) < 1e-8)":                                         5.2,
		"(x^2 - y^2)/(x - y) + 9exp(-1e12((x - 1.003)^2 + (y - 1.002)^2))":               11.005,
		"(x^2 - y^2)/(x^2 + y^2) + 3exp(-1e14((x - 0.0003)^2 + (y - 0.0004)^2))":         2.72,
	} {
		s := graphOf(t, formula)
		if wantNear(t, formula, s.Bounds.Max.Z, want, 1e-3); s.Notes != nil {
			t.Errorf("%s has notes %q", formula, s.Notes)
		}
	}
}

func TestQuotientsWithLimitsHaveTheirRangesAndNoNotes(t *testing.T) {
	for formula, want := range map[string]Range{
		"(1 - cos(x*y))/(x^2 y^2)": {0, 0.5}, "(x^4 - 1)/(x^2 - 1)": {1, 10}, "(1 - cos(r))/r^2": {0.0807, 0.5}, "x cot(x)": {-21.046, 1},
		"x^2 y/(x^4 + y^2)": {-0.5, 0.5}, "x*y/(x^2 + y^2)": {-0.5, 0.5}, "abs(x)/x": {-1, 1},
	} {
		s := graphOf(t, formula)
		wantNear(t, "the bottom of "+formula, s.Bounds.Min.Z, want.Min, 1e-3)
		if wantNear(t, "the top of "+formula, s.Bounds.Max.Z, want.Max, 1e-3); s.Notes != nil {
			t.Errorf("%s has notes %q", formula, s.Notes)
		}
	}
}

func TestWhatCannotBeDrawnOrRuledOutGetsANote(t *testing.T) {
	for formula, want := range map[string]string{
		"if(abs(x + 0.3y - 0.31) < 1e-8 || x > 2, y)": "strip or a slit",
		"if(abs(x + 0.3y - 0.31) > 1e-8, y)":          "strip or a slit",
		"(x - y)/(x + sin(x - y) - y)":                "could not be bounded near (",
		"(sin(x + 1e-6) - sin(x))/1e-6*y":             "budget for bounds",
	} {
		if s := graphOf(t, formula); !hasNote(s.Notes, want) {
			t.Errorf("%s has notes %q", formula, s.Notes)
		}
	}
}

func TestPolesAreCutBeyondThePeaksOnTheirFlanks(t *testing.T) {
	if box, notes := curveBox(t, "1/x^2 + 300exp(-1e10(x - 0.1)^2)"); box.Max.Y < 400 || box.Max.Y > 600 || !hasNote(notes, "poles") {
		t.Errorf("the curve is cut at %g, with notes %q", box.Max.Y, notes)
	}
	if s := graphOf(t, "1/r^2 + 100exp(-1e8((x - 0.2)^2 + (y - 0.01)^2))"); s.Bounds.Max.Z < 125 || s.Bounds.Max.Z > 200 {
		t.Errorf("the graph is cut at %g", s.Bounds.Max.Z)
	}
}

func TestAPoleThatSwingsIsCut(t *testing.T) {
	if box, _ := curveBox(t, "sin(1/x)/x"); box.Size().Y > 200 {
		t.Errorf("the curve spans %v", box)
	}
	if s := graphOf(t, "cos(1/r)/r"); s.Bounds.Size().Z > 200 || !hasNote(s.Notes, "poles") {
		t.Errorf("the graph spans %v, with notes %q", s.Bounds, s.Notes)
	}
}

func TestAPhaseThatTheModulusGivesNoSignOfIsFollowed(t *testing.T) {
	// The first keeps step with the grid, and the second lies between its nodes.
	for _, formula := range []string{"exp(40pi*i*x)", "exp(3i*exp(-(((x - 0.325)^2 + (y - 0.125)^2)/0.015^2)^4))"} {
		s := must(Modulus(t.Context(), compile(t, numeric.Complex, formula, "z"), Options{Domain: cube}))
		if most := slices.Max(s.Phases); most < 2.7 {
			t.Errorf("the phase of %s reaches only %g", formula, most)
		}
	}
}

func TestWavesAlongOneVariableAreNotDividedBelowAPixel(t *testing.T) {
	if s := graphOf(t, "sin(1/x)"); len(s.Notes) != 1 || !hasNote(s.Notes, "band") || s.Needles != nil || s.Bounds.Size().Z < 1.999 {
		t.Errorf("got the bounds %v, %d needles and notes %q", s.Bounds, len(s.Needles), s.Notes)
	}
}

func TestHairsAtAnyDistanceFromZeroOverZeroAreDrawnOrNoted(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range *trials {
		quotient := []string{"(x^2 - y^2)/(x - y)/6", "x*y/(x^2 + y^2)", "sin(x*y)/(x^2 + y^2)", "(x - y)/(x + sin(x - y)/2 - y)", "sin(4x)/sin(x)/4"}[random.IntN(5)]
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		distance := math.Pow(10, -4+3*random.Float64())
		formula := fmt.Sprintf("%s + 4exp(-1e16((x - (%.17f))^2 + (y - (%.17f))^2))", quotient, distance*cos, distance*sin)
		if s := graphOf(t, formula); s.Bounds.Max.Z < 3 && !hasNote(s.Notes, "may be missing") {
			t.Errorf("%s reaches only %g, with notes %q", formula, s.Bounds.Max.Z, s.Notes)
		}
	}
}

func TestNothingHidesBetweenTheNodesOfAnAnalyticFunction(t *testing.T) {
	modulus := func(formula string, domain [3]Range) *Surface {
		return must(Modulus(t.Context(), compile(t, numeric.Complex, formula, "z"), Options{Domain: domain}))
	}
	if most := slices.Max(modulus("exp(40pi*i*z)", [3]Range{{-3, 3}, {0, 0.001}}).Phases); most < 2.7 {
		t.Errorf("a phase that keeps step with the grid reaches only %g", most)
	}
	for _, residue := range []string{"1e-2", "1e-4", "1e-6"} {
		if s := modulus("z + "+residue+"/(z - 0.3217 - 0.1234i)", cube); !hasNote(s.Notes, "pole") {
			t.Errorf("a pole with the residue %s gets the notes %q", residue, s.Notes)
		}
	}
}
