package recipe

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/sweep"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// filling returns a way to draw a graph that makes it the solid down or up to the job's Fill, if that is set.
func filling(draw func(*job) (*drawing.Drawing, error)) func(*job) (*drawing.Drawing, error) {
	return func(j *job) (*drawing.Drawing, error) {
		d, err := draw(j)
		if err != nil {
			return nil, err
		}
		if j.Fill == nil {
			return j.saturated(d, draw)
		}
		level, cut := *j.Fill, d.Extent[2]
		if j.Z.Set {
			level = min(max(level, j.Z.Lo), j.Z.Hi)
		}
		if j.Scales[2].Log && level <= 0 {
			level, _ = cut.Or(decadeBelow(d.LeastPositive(2)), 0)
		}
		if cut.Set {
			// Where the graph is cut off, the solid needs a lid.
			whole, err := draw(j.heldWithin(cut))
			if err != nil {
				return nil, err
			}
			d.Surfaces, d.Endless = whole.Surfaces, !j.Z.Set
			d.Extent[2] = cmp.Or(j.Z, cut.Union(scale.Between(level, level)))
		}
		return filled(d, level)
	}
}

// heldWithin returns the job of a graph whose height stays within a span, and is not cut.
func (j *job) heldWithin(span scale.Span) *job {
	held := *j
	held.Z = scale.Span{}
	formula := "clamp(f, " + literal(span.Lo) + ", " + literal(span.Hi) + ")"
	held.function = numeric.Combine(append(j.function.Names(), "f"), []*numeric.Func{j.function}, formula)
	return &held
}

func filled(graph *drawing.Drawing, level float64) (*drawing.Drawing, error) {
	top := graph.Surfaces[0]
	blocks := sweep.Under(top.Mesh, level)
	if blocks == nil {
		return nil, errors.New("FillTo: there is no solid between the graph and that level, within the ranges")
	}
	d := graph.Copy()
	d.Surfaces, d.Tint, d.Edged = nil, drawing.Plain, true
	walls := 0
	for _, b := range blocks {
		lid := solidFace(b.Top, 0, top.Lattice)
		lid.Samples = top.Samples
		d.Surfaces = append(d.Surfaces, lid, solidFace(b.Floor, 1, top.Lattice))
		for _, wall := range b.Walls {
			d.Surfaces = append(d.Surfaces, solidFace(wall, 2+walls%4, top.Lattice))
			walls++
		}
	}
	d.Surfaces = slices.DeleteFunc(d.Surfaces, func(s drawing.Surface) bool { return len(s.Mesh.Triangles) == 0 })
	return d, nil
}

// filledForm returns that of the solid under a graph.
func (j *job) filledForm(plot *drawing.Drawing) form {
	box := j.boxRound(plot, 3)
	variables := numeric.Combine(SpaceVariables, nil, "x", "y")
	var base *numeric.Func
	if j.recipe.polar {
		radii, angles := rangeOf(j.U.Or(0, 3)), rangeOf(j.V.Or(0, 2*math.Pi))
		middle, half := (angles.Min+angles.Max)/2, (angles.Max-angles.Min)/2
		if radii.Min < 0 || half > math.Pi*(1+1e-12) {
			return j.overlappingForm(plot, box, radii, angles)
		}
		turned := fmt.Sprintf("atan2(y*cos%[1]s - x*sin%[1]s, x*cos%[1]s + y*sin%[1]s)", literal(middle))
		variables = numeric.Combine(SpaceVariables, nil, "r", turned+"+"+literal(middle))
		base = numeric.Combine(SpaceVariables, nil, fmt.Sprintf("%s <= r <= %s && abs(%s) <= %s", literal(radii.Min), literal(radii.Max), turned, literal(half)))
	} else {
		plan := j.plan()
		box = box.Intersect(geom.Box{Min: geom.V(plan.Min.X, plan.Min.Y, box.Min.Z), Max: geom.V(plan.Max.X, plan.Max.Y, box.Max.Z)})
	}
	height, keeps := j.function.Of(variables), j.where
	names, parts := []string{"x", "y", "z", "f"}, []*numeric.Func{height}
	if keeps != nil && keeps.Inputs() == 3 {
		keeps = keeps.Of(numeric.Combine(names, parts, "x", "y", "f"))
	} else if keeps != nil {
		keeps = keeps.Of(variables)
	}
	between := "min(%[1]s, f) <= z <= max(%[1]s, f)"
	if heights := plot.Bounds(); heights.Min.Z >= *j.Fill && !j.Z.Set {
		between = "%[1]s <= z <= f"
	}
	f := solidForm(plot, box, base, keeps, numeric.Combine(names, parts, fmt.Sprintf(between, literal(*j.Fill))))
	if plot.Endless {
		f.volume = []chart{j.upToGraph(plot)}
	}
	return f
}

// upToGraph returns the chart whose third parameter runs from the level to the graph, and so up any pole.
func (j *job) upToGraph(plot *drawing.Drawing) chart {
	bare := *j
	bare.Fill = nil
	c, level := bare.form(plot).charts[0], literal(*j.Fill)
	c.point = combine(3, []*numeric.Func{c.point}, SpaceVariables, "x", "y", level+"+third*(z-"+level+")")
	c.ranges = append(c.ranges, sample.Range{Max: 1})
	return c
}

// overlappingForm is that of a filled polar graph that may reach a point by several angles, or by a negative radius.
func (j *job) overlappingForm(plot *drawing.Drawing, box geom.Box, radii, angles sample.Range) form {
	height := j.function
	if keeps := j.upToGraph(plot).keeps; keeps != nil {
		height = combine(2, []*numeric.Func{height, keeps}, []string{"f", "kept"}, "if(kept == 1, f)")
	}
	inside := sweptBy(SpaceVariables, angles, func(angle, sign string) (*numeric.Func, string) {
		radius := fmt.Sprintf("clamp(%s*r, %s, %s)", sign, literal(radii.Min), literal(radii.Max))
		margin := fmt.Sprintf("max(%[1]s - %[3]s*r, %[3]s*r - %[2]s, min(%[4]s, f) - z, z - max(%[4]s, f))", literal(radii.Min), literal(radii.Max), sign, literal(*j.Fill))
		return height.Of(numeric.Combine(SpaceVariables, nil, radius, angle)), margin
	})
	if inside == nil {
		return form{}
	}
	return solidForm(plot, box, inside)
}
