package lib3d

import (
	"errors"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var errNowhere = errors.New("the Where condition holds nowhere on the plot")

// Where keeps the part of the newest plot where a condition holds, such as "x^2 + y^2 <= 1", and gives it
// a smooth rim. The plot may be of a function, data or a solid. If there are several conditions, all must hold.
func (f *Figure) Where(condition string) *Figure {
	return f.restrict(func(variables []string) function {
		fn := formulas(numeric.Condition, variables, condition)
		if fn.uses("x") || fn.uses("y") || fn.uses("z") {
			// Conditions on a graph's two variables are the faster kind.
			if space := formulas(numeric.Condition, spaceVariables, condition); variables[0] != "x" || fn.uses("z") {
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
			return goFunction(func(x, y, _ float64) bool { return keep(x, y) }, spaceVariables...)
		}
		return goFunction(keep, variables[:min(2, len(variables))]...)
	})
}

// WhereFunc3 keeps the part of the newest plot at whose points keep returns true, and gives it a smooth rim.
func (f *Figure) WhereFunc3(keep func(x, y, z float64) bool) *Figure {
	return f.restrict(func([]string) function { return goFunction(keep, spaceVariables...) })
}

func (f *Figure) restrict(condition func(variables []string) function) *Figure {
	return f.edit(func(g *Figure) error {
		l := g.newestLayer(func(r *recipe) bool { return !r.text })
		if l == nil {
			return errors.New("Where: the figure has no plot to restrict")
		}
		variables := l.recipe.where
		if variables == nil {
			variables = []string{"x", "y"}
		}
		fn := condition(variables)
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

// restricted returns the part of a drawing of data, or of a solid, where the job's condition holds, if it has one.
// Its surfaces and curves are finely divided.
func (d *drawing) restricted(j *job) (*drawing, error) {
	keeps, keepErr := j.keeper()
	out := d.copied()
	for i, m := range sample.TrimMeshes(j.ctx, d.meshes(), keeps) {
		out.surfaces[i].mesh, out.surfaces[i].bounds = m, m.Bounds()
	}
	for i, c := range d.curves {
		line := sample.TrimLine(j.ctx, sample.Line{Points: c.points, Values: c.values}, keeps)
		out.curves[i].points, out.curves[i].values = line.Points, line.Values
	}
	for i, c := range d.dots {
		out.dots[i] = c.keeping(keeps)
	}
	out.arrows = slices.DeleteFunc(out.arrows, func(a arrow) bool { return !keeps(a.from) })
	if err := keepErr(); err != nil {
		return nil, err
	}
	if out.bounds().Empty() {
		return nil, errNowhere
	}
	return out, nil
}
