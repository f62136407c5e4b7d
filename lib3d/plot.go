package lib3d

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Plot draws the graph of a formula in x and y, such as "sin(x) * cos(y)", over [-3, 3]² unless X and Y say otherwise.
// Sampling adapts to the function: rims are smooth, jumps stay open and poles are cut.
func Plot(formula string) *Figure { return graph(formulas(numeric.Value, []string{"x", "y"}, formula)) }

// PlotFunc is Plot for a Go function, which returns NaN where it is undefined.
func PlotFunc(f func(x, y float64) float64) *Figure { return graph(goFunction(f, "x", "y")) }

func graph(fn function) *Figure {
	return newFigure(&recipe{
		name: "graph of " + fn.String(), function: fn, graph: true, reads: readsLimits, draw: drawGraph,
	})
}

func drawGraph(j *job) (*drawing, error) {
	o := j.graphOptions()
	s, err := sample.Graph(j.ctx, j.function, o)
	if err != nil {
		return nil, err
	}
	d := found(s.Findings)
	bounds := s.Bounds
	for i, domain := range o.Domain[:2] {
		// An island in the default domain, such as a hemisphere, is framed by itself.
		island := !bounds.Empty() && bounds.Min.Component(i) >= 0.9*domain.Min && bounds.Max.Component(i) <= 0.9*domain.Max
		if !island || [2]span{j.x, j.y}[i].set {
			d.extent[i] = spanOf(domain)
		}
	}
	d.surfaces, d.tint = []surface{{mesh: s.Mesh, bounds: bounds, lattice: latticeXY, faceted: true}}, tintHeight
	return d, nil
}

// options returns the job's settings for sampling over a domain.
func (j *job) options(domain ...sample.Range) sample.Options {
	o := sample.Options{Samples: j.samples, LogZ: j.logZ, Where: j.where, Uncut: j.uncut}
	copy(o.Domain[:], domain)
	for i, limit := range [...]span{j.x, j.y, j.z} {
		o.Limits[i] = rangeOf(limit.or(0, 0))
	}
	return o
}

func (j *job) graphOptions() sample.Options {
	o := j.options(rangeOf(j.x.domain()), rangeOf(j.y.domain()))
	o.Limits[0], o.Limits[1] = sample.Range{}, sample.Range{}
	return o
}

func rangeOf(lo, hi float64) sample.Range { return sample.Range{Min: lo, Max: hi} }

func spanOf(r sample.Range) span {
	if !r.Set() {
		return span{}
	}
	return span{r.Min, r.Max, true}
}

// found returns an empty drawing with the extent and notes that sampling found.
func found(findings sample.Findings) *drawing {
	d := &drawing{notes: findings.Notes}
	for i, r := range findings.Extent {
		d.extent[i] = spanOf(r)
	}
	return d
}

// Text writes a label centred on a point.
//
//	fig.Add(lib3d.Text(0, 0, 1, `\theta = 0`))
func Text(x, y, z float64, text string) *Figure {
	if !finite(x, y, z) {
		return (*Figure)(nil).failf("Text(%g, %g, %g, …): the point must be finite", x, y, z)
	}
	return newFigure(&recipe{name: "text " + text, text: true, draw: ready(&drawing{labels: []label{{geom.V(x, y, z), text, true}}})})
}
