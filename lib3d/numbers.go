package lib3d

import (
	"context"
	"errors"
	"fmt"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

// Integral returns the integral of a formula over the newest plot: by length on a curve, by area on a surface or a
// flat region, and by volume in a solid. The formula is in x, y and z and the plot's parameters, and "1" measures the plot.
//
//	lib3d.Spherical("2").Integral("z^2")
//
// It is taken from the plot's functions, as far as Where and the ranges keep them. It is good to 10⁻⁸ on curves and whole
// patches and to 10⁻⁴ elsewhere, as a share of the integral of the formula's magnitude. Like Column, it panics on
// a mistake, which in a notebook is an error. So does an integral that diverges or cannot be found that well.
func (f *Figure) Integral(formula string) float64 {
	return f.integral(func(l *recipe.Layer) recipe.Function { return l.OnPlot(formula) })
}

// IntegralFunc is Integral for a Go function of the point. On a flat plot, z is 0.
func (f *Figure) IntegralFunc(integrand func(x, y, z float64) float64) float64 {
	return f.integral(func(*recipe.Layer) recipe.Function { return recipe.GoFunction(integrand, recipe.SpaceVariables...) })
}

func (f *Figure) integral(integrand func(*recipe.Layer) recipe.Function) float64 {
	return f.number("Integral", func(ctx context.Context, l *recipe.Layer) (float64, error) {
		fn := integrand(l)
		if fn.Err != nil {
			return 0, fn.Err
		}
		return l.Integral(ctx, f.space.Z, fn)
	})
}

// Work returns the line integral of a field along the newest curve, in the direction that Oriented shows.
// The field has three components, or on a flat plot two. On a flat region it goes anticlockwise round the boundary,
// and on a surface that is Oriented round the rim. Its accuracy and its mistakes are those of Integral.
//
//	lib3d.Curve("cos(t)", "sin(t)", "0").Work("-y", "x", "0")
func (f *Figure) Work(components ...string) float64 {
	return f.number("Work", func(ctx context.Context, l *recipe.Layer) (float64, error) {
		return l.Work(ctx, f.space.Z, components, nil)
	})
}

// WorkFunc is Work for a Go function, which returns the field at a point. On a flat plot, z is 0.
func (f *Figure) WorkFunc(field func(x, y, z float64) (fx, fy, fz float64)) float64 {
	return f.number("Work", func(ctx context.Context, l *recipe.Layer) (float64, error) { return l.Work(ctx, f.space.Z, nil, field) })
}

// Flux returns the flux of a field through the newest surface or flat curve, towards the side that Normals shows,
// or out of the newest solid or flat region. The field has three components, or on a flat plot two.
// Its accuracy and its mistakes are those of Integral.
//
//	lib3d.Spherical("1").Flux("x", "y", "z")
func (f *Figure) Flux(components ...string) float64 {
	return f.number("Flux", func(ctx context.Context, l *recipe.Layer) (float64, error) {
		return l.Flux(ctx, f.space.Z, components, nil)
	})
}

// FluxFunc is Flux for a Go function, which returns the field at a point. On a flat plot, z is 0.
func (f *Figure) FluxFunc(field func(x, y, z float64) (fx, fy, fz float64)) float64 {
	return f.number("Flux", func(ctx context.Context, l *recipe.Layer) (float64, error) { return l.Flux(ctx, f.space.Z, nil, field) })
}

// number takes a number over the newest plot, and panics on a mistake.
func (f *Figure) number(method string, take func(context.Context, *recipe.Layer) (float64, error)) float64 {
	switch {
	case f != nil && f.err != nil:
		panic(f.err)
	case f != nil && f.panels != nil:
		panic(errors.New(method + ": a Row or Gallery has no newest plot; take the number from one of its figures"))
	case f == nil || len(f.layers) == 0:
		panic(errEmpty)
	}
	l := f.newestLayer(func(r *recipe.Recipe) bool { return !r.Subject.Accompanies() })
	if l == nil {
		l = f.layers[len(f.layers)-1]
	}
	value, err := take(host.Context(), l)
	if err != nil {
		panic(fmt.Errorf("%s: %w", method, err))
	}
	return value
}
