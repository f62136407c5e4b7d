package lib3d

import (
	"errors"

	"example.com/lib3d-kernel/lib3d/internal/recipe"
)

// Where keeps the part of the newest plot where a condition holds, such as "x^2 + y^2 <= 1", and gives it
// a smooth rim. The plot may be of a function, data or a solid. If there are several conditions, all must hold.
func (f *Figure) Where(condition string) *Figure {
	return f.restrict(func(variables []string) recipe.Function { return recipe.Condition(condition, variables) })
}

// WhereFunc is Where for a Go function of the plot's first two variables, or of a curve's x and y.
func (f *Figure) WhereFunc(keep func(x, y float64) bool) *Figure {
	return f.restrict(func(variables []string) recipe.Function {
		if len(variables) == 1 && keep != nil {
			return recipe.GoFunction(func(x, y, _ float64) bool { return keep(x, y) }, recipe.SpaceVariables...)
		}
		return recipe.GoFunction(keep, variables[:min(2, len(variables))]...)
	})
}

// WhereFunc3 keeps the part of the newest plot at whose points keep returns true, and gives it a smooth rim.
func (f *Figure) WhereFunc3(keep func(x, y, z float64) bool) *Figure {
	return f.restrict(func([]string) recipe.Function { return recipe.GoFunction(keep, recipe.SpaceVariables...) })
}

func (f *Figure) restrict(condition func(variables []string) recipe.Function) *Figure {
	return f.edit(func(g *Figure) error {
		l := g.newestLayer(func(r *recipe.Recipe) bool { return r.Subject != recipe.OfText })
		if l == nil {
			return errors.New("Where: the figure has no plot to restrict")
		}
		return l.Restrict(condition)
	})
}
