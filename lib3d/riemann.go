package lib3d

import (
	"errors"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

const maxBoxes = 100_000

// Riemann takes a count for each variable of the newest graph, and draws so many boxes, or rectangles on a Plot2D,
// from zero to the height at the middle of each cell. The cells divide the axes shown, or on Polar r and theta.
// Their signed sum is written under the plot, and RiemannSum returns it. Boxes below zero have the opposite colour,
// and cells whose middle Where drops get no box. There may be 100,000.
func (f *Figure) Riemann(counts ...int) *Figure {
	call := phrase.Call("Riemann", list.Map(counts, func(n int) float64 { return float64(n) })...)
	boxes := 1.0
	for _, n := range counts {
		boxes *= float64(max(n, 0))
	}
	p := recipe.Riemann(slices.Clone(counts))
	isGraph := func(r *recipe.Recipe) bool { return r.Subject == recipe.OfGraph || r.IsPolar() }
	switch {
	case boxes < 1 || boxes > maxBoxes:
		return f.failf("%s: the number of boxes runs from 1 to %d", call, maxBoxes)
	case f != nil && f.panels != nil:
		return f.eachPanel(func(panel *Figure) *Figure { return panel.Riemann(counts...) })
	case len(counts) == 1:
		return f.onNewest(isOf(recipe.OfFlatGraph), call+": one count needs a Plot2D; a surface takes one each for x and y", always(p))
	case len(counts) != 2 || f.allFlat():
		return f.failf("%s: give one count for a Plot2D, or one each for x and y of a surface", call)
	case f != nil && f.newestLayer(isGraph) != nil:
		f = f.onNewest(isGraph, "", always(p))
	default:
		f = f.onTop(p)
	}
	// A translucent graph is hard to make out among the boxes without its rim.
	return f.restylePlot(func(s *drawing.Style) { s.Rim = true })
}

// SampleAt chooses the height of each box of the newest Riemann sum: "middle", which is the default; "upper", the cell's
// maximum; "lower", its minimum; or a corner, such as "lower left" or "upper right", which on a Plot2D is "left" or "right".
// For "upper" and "lower", the part of a cell where the graph is not drawn counts as zero.
func (f *Figure) SampleAt(rule string) *Figure {
	return f.edit(func(g *Figure) error {
		for i := range slices.Backward(g.layers) {
			if found, err := g.layers[i].SampleAt(rule); found {
				return err
			}
		}
		return errors.New("SampleAt needs a Riemann sum, so call it after Riemann")
	})
}

// RiemannSum returns the signed volume of the boxes that Riemann drew last. It is NaN if the figure has none, or a mistake.
func (f *Figure) RiemannSum() float64 {
	sum := math.NaN()
	p, err := f.picture(host.Context())
	if err != nil {
		return sum
	}
	for _, s := range p.Stages {
		for _, piece := range s.Pieces {
			if r := piece.Reading; r != nil && r.Name == recipe.RiemannSum {
				sum = r.Value
			}
		}
	}
	return sum
}
