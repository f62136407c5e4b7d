package recipe

import (
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Graph returns the graph of a function of x and y.
func Graph(fn Function) *Recipe {
	return &Recipe{Name: "graph of " + fn.String(), Subject: OfGraph, Function: fn, Reads: readsLimits | ReadsFill, draw: filling(drawGraph)}
}

// OverTime makes t the second variable of a graph whose formula is in x and t, and reports whether the plot is one.
func (l *Layer) OverTime() bool {
	fn := l.Recipe.Function
	if l.Recipe.Subject != OfGraph || !fn.uses("t") || slices.ContainsFunc([]string{"y", "r", "theta"}, fn.uses) {
		return false
	}
	timed := *l.Recipe
	timed.Function = Formulas(numeric.Value, []string{"x", "t"}, fn.String())
	timed.Function.Variables = fn.Variables
	timed.Hints.AxisNames[1] = "t"
	l.Recipe = &timed
	return true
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
	if j.where == nil && j.Scales.Linear() && endsAllRound(s, j.plan()) {
		j.frameAsShape(d, s.Bounds.Size())
	}
	return d, nil
}

// endsAllRound reports whether a graph is undefined all round, so that it at most touches the edge of its domain.
func endsAllRound(s *sample.Surface, plan geom.Rect) bool {
	if !slices.ContainsFunc(s.Notes, saysUndefined) {
		return false
	}
	var touching [4]geom.Box
	for side := range touching {
		touching[side] = geom.EmptyBox()
	}
	for _, p := range s.Mesh.Positions {
		for side, on := range [...]bool{p.X == plan.Min.X, p.X == plan.Max.X, p.Y == plan.Min.Y, p.Y == plan.Max.Y} {
			if on {
				touching[side] = touching[side].Extend(p.WithComponent(2, 0))
			}
		}
	}
	return !slices.ContainsFunc(touching[:], func(b geom.Box) bool { return !b.Empty() && b.Size().Length() > 0.02*plan.Size().Length() })
}

func saysUndefined(note string) bool { return strings.Contains(note, "undefined on") }

// frameAsShape takes a graph that ends of itself, as a hemisphere does, for a whole shape: nothing is missing
// from it, and unless its heights are of quite another size it has one scale.
func (j *job) frameAsShape(d *drawing.Drawing, size geom.Vector) {
	d.Notes = slices.DeleteFunc(slices.Clone(d.Notes), saysUndefined)
	cutAtPoles := d.Extent[2].Set && !j.Z.Set
	if !cutAtPoles && max(size.X, size.Y, size.Z) <= 2*drawing.MostAngled*min(size.X, size.Y, size.Z) && size.Z <= 2*max(size.X, size.Y) {
		d.Shape = drawing.Angled
	}
}
