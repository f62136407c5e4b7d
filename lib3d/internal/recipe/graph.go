package recipe

import (
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Graph returns the graph of a function of x and y.
func Graph(fn Function) *Recipe {
	return &Recipe{Name: "graph of " + fn.String(), Subject: OfGraph, Function: fn, Reads: readsLimits, draw: drawGraph}
}

func drawGraph(j *job) (*drawing.Drawing, error) {
	o := j.graphOptions()
	s, err := sample.Graph(j.ctx, j.function, o)
	if err != nil {
		return nil, err
	}
	d := j.drawSampled(s, drawing.LatticeXY)
	for i, domain := range o.Domain[:2] {
		// An island in the default domain, such as a hemisphere, is framed by itself.
		own := scale.LimitsOf(s.Bounds)[i]
		island := own.Set && own.Lo >= 0.9*domain.Min && own.Hi <= 0.9*domain.Max
		if !island || j.limits()[i].Set {
			d.Extent[i] = spanOf(domain)
		}
	}
	return d, nil
}
