package lib3d

import (
	"errors"
	"fmt"
	"go/token"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// maxSamples is the most points that Samples may ask of one layer.
const maxSamples = 30_000_000

// sliver is the width, beside its ends or 1, that a parameter's range gets if they are equal.
const sliver = 1e-6

// X sets the range of x for every layer so far: a graph's domain, and the limits at which anything else is cut.
func (f *Figure) X(lo, hi float64) *Figure {
	return f.setRange("X", recipe.ReadsX, lo, hi, func(l *recipe.Layer) *scale.Span { return &l.X })
}

// Y sets the range of y for every layer so far: a graph's domain, and the limits at which anything else is cut.
func (f *Figure) Y(lo, hi float64) *Figure {
	return f.setRange("Y", recipe.ReadsY, lo, hi, func(l *recipe.Layer) *scale.Span { return &l.Y })
}

// Z sets the range of the z axis. Whatever leaves it is cut off cleanly.
func (f *Figure) Z(lo, hi float64) *Figure {
	return f.setRange("Z", recipe.ReadsZ, lo, hi, func(l *recipe.Layer) *scale.Span { return &l.Z }).
		adjust(func(g *Figure) { g.space.Z = scale.Between(lo, hi) })
}

// U sets the range of a surface's first parameter: u for Parametric, r for Polar, theta for Spherical.
func (f *Figure) U(lo, hi float64) *Figure {
	return f.setRange("U", recipe.ReadsU, lo, hi, func(l *recipe.Layer) *scale.Span { return &l.U })
}

// V sets the range of a surface's second parameter: v for Parametric, theta for Polar and Polar2D, phi for Spherical.
func (f *Figure) V(lo, hi float64) *Figure {
	return f.setRange("V", recipe.ReadsV, lo, hi, func(l *recipe.Layer) *scale.Span { return &l.V })
}

// T sets the range of the parameter of curves. As with U and V, equal ends give a sliver a millionth
// long, so that a curve can grow from nothing in an animation.
// In a figure with no curve, it lays t along the y axis of the newest Plot, if that is in x and t.
//
//	lib3d.Plot("sin(x)cos(t)").T(0, 10)
func (f *Figure) T(lo, hi float64) *Figure {
	timed := false
	graph := f.edit(func(g *Figure) error {
		l := g.newestLayer(isOf(recipe.OfGraph))
		timed = l != nil && g.newestReading(recipe.ReadsT) == nil && l.OverTime()
		return nil
	})
	if timed {
		return graph.setRange("T", recipe.ReadsY, lo, hi, func(l *recipe.Layer) *scale.Span { return &l.Y })
	}
	return f.setRange("T", recipe.ReadsT, lo, hi, func(l *recipe.Layer) *scale.Span { return &l.T })
}

func (f *Figure) setRange(method string, setting recipe.Inputs, lo, hi float64, field func(*recipe.Layer) *scale.Span) *Figure {
	parameter := setting&(recipe.ReadsU|recipe.ReadsV|recipe.ReadsT) != 0
	if parameter && lo == hi {
		hi += sliver * max(1, math.Abs(lo)) // as in the first frame of a curve that grows
	}
	if err := checkRange(method, lo, hi); err != nil {
		return f.fail(err)
	}
	return f.edit(func(g *Figure) error {
		if parameter && g.newestReading(setting) == nil {
			return fmt.Errorf("%s: nothing in the figure has that parameter; a graph's ranges are X, Y and Z, a curve's is T, and theta's is V", method)
		}
		for i := range g.layers {
			*field(g.layers[i]) = scale.Between(lo, hi)
			g.layers[i].Changed(setting)
		}
		return nil
	})
}

func checkRange(method string, lo, hi float64) error {
	var fault string
	switch magnitude := max(math.Abs(lo), math.Abs(hi)); {
	case !scale.Finite(lo, hi):
		fault = "both ends of a range must be finite numbers"
	case lo == hi:
		fault = "the range is empty"
	case lo > hi:
		fault = "the range is empty, because its lower end must come first"
	case magnitude > scale.MaxMagnitude:
		fault = fmt.Sprintf("a range must lie within ±%g", scale.MaxMagnitude)
	case hi-lo <= max(1e-12*magnitude, 1/scale.MaxMagnitude):
		fault = "the range is too narrow for float64 to divide up"
	default:
		return nil
	}
	return fmt.Errorf("%s(%g, %g): %s", method, lo, hi, fault)
}

// Samples fixes the number of samples along each variable, where sampling would otherwise adapt to the function.
// One number serves for all variables. It applies to the newest function and to others with as many variables.
// A layer may have 30 million samples.
func (f *Figure) Samples(counts ...int) *Figure {
	counts = slices.Clone(counts)
	return f.edit(func(g *Figure) error {
		newest := g.newestReading(recipe.ReadsSamples)
		if newest == nil {
			return errors.New("Samples: the figure has no function to sample; data is drawn as it is")
		}
		variables := newest.Recipe.Dimensions()
		samples, err := sampleCounts(counts, variables, newest.Recipe.FewestSamples())
		for i := range g.layers {
			if l := g.layers[i]; l.Recipe.Dimensions() == variables && slices.Min(samples[:variables]) >= l.Recipe.FewestSamples() {
				l.Samples = samples
				l.Changed(recipe.ReadsSamples)
			}
		}
		return err
	})
}

func sampleCounts(counts []int, variables, fewest int) (samples [3]int, err error) {
	if len(counts) != 1 && len(counts) != variables {
		return samples, fmt.Errorf("Samples: got %d counts, but the function takes one, or one for each of its %d variables",
			len(counts), variables)
	}
	total := 1.0
	for i := range variables {
		samples[i] = counts[min(i, len(counts)-1)]
		total *= float64(samples[i])
		if samples[i] < fewest {
			return samples, fmt.Errorf("Samples: got %d, but each variable needs at least %s", samples[i], phrase.Count(fewest, "sample"))
		}
	}
	if total > maxSamples {
		return samples, fmt.Errorf("Samples: %.0f samples are past the limit of %d million", total, maxSamples/1_000_000)
	}
	return samples, nil
}

// Let gives a value to a free name in the formulas of all the figure's layers.
//
//	lib3d.Plot("x^2 + a*y^2").Let("a", -0.5)
func (f *Figure) Let(name string, value float64) *Figure {
	switch {
	case !token.IsIdentifier(name) && !token.IsKeyword(name):
		return f.failf("Let(%q, %g): that is not a name", name, value)
	case !scale.Finite(value):
		return f.failf("Let(%q, %g): the value must be a finite number", name, value)
	}
	return f.edit(func(g *Figure) error {
		taken := 0
		for i := range g.layers {
			if l := g.layers[i]; slices.Contains(l.Recipe.Function.Variables, name) {
				taken++
			} else {
				l.Let(name, value)
			}
		}
		if taken > 0 && taken == len(g.layers) {
			return fmt.Errorf("Let(%q, %g): %[1]s is a variable of the plot, not a free name", name, value)
		}
		return nil
	})
}

// Uncut switches off the search for jumps and poles: samples are joined across them, and poles set the range.
func (f *Figure) Uncut() *Figure {
	return f.edit(func(g *Figure) error {
		for i := range g.layers {
			g.layers[i].Uncut = true
			g.layers[i].Changed(recipe.ReadsSamples)
		}
		return nil
	})
}
