package lib3d

import (
	"errors"
	"fmt"
	"go/token"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/numeric"
)

// maxSamples is the most points that Samples may ask of one layer.
const maxSamples = 30_000_000

// X sets the range of x for every layer so far: a graph's domain, and the limits at which anything else is cut.
func (f *Figure) X(lo, hi float64) *Figure {
	return f.setRange("X", readsX, lo, hi, func(l *layer) *span { return &l.x })
}

// Y sets the range of y, as X does that of x.
func (f *Figure) Y(lo, hi float64) *Figure {
	return f.setRange("Y", readsY, lo, hi, func(l *layer) *span { return &l.y })
}

// Z sets the range of the z axis. Whatever leaves it is cut off cleanly.
func (f *Figure) Z(lo, hi float64) *Figure {
	return f.setRange("Z", readsZ, lo, hi, func(l *layer) *span { return &l.z }).
		adjust(func(g *Figure) { g.space.z = span{lo, hi, true} })
}

// U sets the range of the first parameter of parametric, polar and spherical surfaces.
func (f *Figure) U(lo, hi float64) *Figure {
	return f.setRange("U", readsU, lo, hi, func(l *layer) *span { return &l.u })
}

// V sets the range of the second parameter, as U does that of the first.
func (f *Figure) V(lo, hi float64) *Figure {
	return f.setRange("V", readsV, lo, hi, func(l *layer) *span { return &l.v })
}

// T sets the range of the parameter of curves.
func (f *Figure) T(lo, hi float64) *Figure {
	return f.setRange("T", readsT, lo, hi, func(l *layer) *span { return &l.t })
}

func (f *Figure) setRange(method string, setting inputs, lo, hi float64, field func(*layer) *span) *Figure {
	if err := checkRange(method, lo, hi); err != nil {
		return f.fail(err)
	}
	return f.edit(func(g *Figure) error {
		if setting&(readsU|readsV|readsT) != 0 && g.newestReading(setting) == nil {
			return fmt.Errorf("%s: nothing in the figure has that parameter; a graph's ranges are X, Y and Z", method)
		}
		for i := range g.layers {
			*field(&g.layers[i]) = span{lo, hi, true}
			g.layers[i].changed(setting)
		}
		return nil
	})
}

func checkRange(method string, lo, hi float64) error {
	var fault string
	switch magnitude := max(math.Abs(lo), math.Abs(hi)); {
	case !finite(lo, hi):
		fault = "both ends of a range must be finite numbers"
	case lo == hi:
		fault = "the range is empty"
	case lo > hi:
		fault = "the range is empty, because its lower end must come first"
	case magnitude > maxMagnitude:
		fault = fmt.Sprintf("a range must lie within ±%g", maxMagnitude)
	case hi-lo <= max(1e-12*magnitude, 1/maxMagnitude):
		fault = "the range is too narrow for float64 to divide up"
	default:
		return nil
	}
	return fmt.Errorf("%s(%g, %g): %s", method, lo, hi, fault)
}

// newestReading returns the newest layer that reads a setting, or nil.
func (f *Figure) newestReading(setting inputs) *layer {
	for i := len(f.layers) - 1; i >= 0; i-- {
		if f.layers[i].recipe.reads&setting != 0 {
			return &f.layers[i]
		}
	}
	return nil
}

// Samples fixes the number of samples along each variable, where sampling would otherwise adapt to the function.
// One number serves for all variables. It applies to the newest function and to others with as many variables.
// A layer may have 30 million samples.
func (f *Figure) Samples(counts ...int) *Figure {
	counts = slices.Clone(counts)
	return f.edit(func(g *Figure) error {
		newest := g.newestReading(readsSamples)
		if newest == nil {
			return errors.New("Samples: the figure has no function to sample; data is drawn as it is")
		}
		variables := newest.recipe.dimensions()
		samples, err := sampleCounts(counts, variables)
		for i := range g.layers {
			if l := &g.layers[i]; l.recipe.dimensions() == variables {
				l.samples = samples
				l.changed(readsSamples)
			}
		}
		return err
	})
}

// dimensions returns the number of real variables of the recipe's function.
func (r *recipe) dimensions() int {
	if r.isComplex() {
		return 2
	}
	return len(r.function.variables)
}

func (r *recipe) isComplex() bool { return slices.Equal(r.function.variables, []string{"z"}) }

func sampleCounts(counts []int, variables int) (samples [3]int, err error) {
	if len(counts) != 1 && len(counts) != variables {
		return samples, fmt.Errorf("Samples: got %d counts, but the function takes one, or one for each of its %d variables",
			len(counts), variables)
	}
	total := 1.0
	for i := range variables {
		samples[i] = counts[min(i, len(counts)-1)]
		if total *= float64(samples[i]); samples[i] < 2 {
			return samples, fmt.Errorf("Samples: got %d, but each variable needs at least 2 samples", samples[i])
		}
	}
	if total > maxSamples {
		return samples, fmt.Errorf("Samples: %.0f samples are past the limit of %d million", total, maxSamples/1_000_000)
	}
	return samples, nil
}

// Let gives a value to a free name in the figure's formulas.
func (f *Figure) Let(name string, value float64) *Figure {
	switch {
	case !token.IsIdentifier(name) && !token.IsKeyword(name):
		return f.failf("Let(%q, %g): that is not a name", name, value)
	case !finite(value):
		return f.failf("Let(%q, %g): the value must be a finite number", name, value)
	}
	return f.edit(func(g *Figure) error {
		taken := 0
		for i := range g.layers {
			if l := &g.layers[i]; slices.Contains(l.recipe.function.variables, name) {
				taken++
			} else {
				l.let(name, value)
			}
		}
		if taken > 0 && taken == len(g.layers) {
			return fmt.Errorf("Let(%q, %g): %[1]s is a variable of the plot, not a free name", name, value)
		}
		return nil
	})
}

// Where keeps the part of the newest function's plot where a condition holds, such as "x^2 + y^2 <= 1",
// and gives it a smooth rim. If there are several conditions, all must hold.
func (f *Figure) Where(condition string) *Figure {
	return f.restrict(func(variables []string) function {
		fn := formulas(numeric.Condition, variables, condition)
		if fn.uses("x") || fn.uses("y") || fn.uses("z") {
			// Conditions on a graph's two variables are the faster kind.
			if space := formulas(numeric.Condition, []string{"x", "y", "z"}, condition); variables[0] != "x" || fn.uses("z") {
				return space
			}
		}
		return fn
	})
}

// WhereFunc is Where for a Go function of the plot's first two variables, or of a curve's x and y.
func (f *Figure) WhereFunc(keep func(x, y float64) bool) *Figure {
	return f.restrict(func(variables []string) function {
		if len(variables) == 1 && keep != nil {
			return goFunction(func(x, y, _ float64) bool { return keep(x, y) }, "x", "y", "z")
		}
		return goFunction(keep, variables[:min(2, len(variables))]...)
	})
}

// WhereFunc3 is Where for a Go function of the point in space.
func (f *Figure) WhereFunc3(keep func(x, y, z float64) bool) *Figure {
	return f.restrict(func([]string) function { return goFunction(keep, "x", "y", "z") })
}

func (f *Figure) restrict(condition func(variables []string) function) *Figure {
	return f.edit(func(g *Figure) error {
		l := g.newestReading(readsWhere)
		if l == nil {
			return errors.New("Where: the figure has no function to restrict; X, Y and Z cut data and solids")
		}
		fn := condition(l.recipe.where)
		if l.recipe.isComplex() && fn.uses("z") {
			return errors.New("Where: a condition is real, so write x, y, r and theta for the parts, modulus and argument of z")
		}
		if len(l.where) > 0 && fn.err == nil && l.where[0].variables[0] != fn.variables[0] {
			return errors.New("Where: a layer's conditions must all be on its parameters, or all on x, y and z")
		}
		l.where = append(slices.Clip(l.where), fn)
		l.resample()
		return fn.err
	})
}

// Uncut switches off the search for jumps and poles: samples are joined across them, and poles set the range.
func (f *Figure) Uncut() *Figure {
	return f.edit(func(g *Figure) error {
		for i := range g.layers {
			g.layers[i].uncut = true
			g.layers[i].changed(readsSamples)
		}
		return nil
	})
}
