package recipe

import (
	"errors"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

var errNowhere = errors.New("the Where condition holds nowhere on the plot")

// PlaneVariables and SpaceVariables name the coordinates of a point.
var (
	PlaneVariables = []string{"x", "y"}
	SpaceVariables = []string{"x", "y", "z"}
)

// Condition parses a condition on a plot's own variables, or on the point in space if it names x, y or z.
func Condition(text string, variables []string) Function {
	fn := Formulas(numeric.Condition, variables, text)
	// Conditions on the plot's own variables are the faster kind.
	foreign := SpaceVariables
	if slices.Equal(variables, []string{"x"}) {
		foreign = []string{"y", "z", "r", "theta"}
	} else if variables[0] == "x" {
		foreign = []string{"z"}
	}
	if slices.ContainsFunc(foreign, fn.uses) {
		return Formulas(numeric.Condition, SpaceVariables, text)
	}
	return fn
}

// Restrict keeps the part of the plot where a condition holds, which is made for the plot's own variables.
func (l *Layer) Restrict(condition func(variables []string) Function) error {
	variables := l.Recipe.where
	if variables == nil {
		variables = PlaneVariables
	}
	fn := condition(variables)
	switch {
	case fn.Err != nil:
		return fn.Err
	case l.Recipe.Subject == OfComplex && fn.uses("z"):
		return errors.New("Where: a condition is real, so write x, y, r and theta for the parts, modulus and argument of z")
	case len(l.where) > 0 && l.where[0].Variables[0] != fn.Variables[0]:
		return errors.New("Where: a layer's conditions must all be on its parameters, or all on x, y and z")
	}
	l.where = append(slices.Clip(l.where), fn)
	l.Resample()
	return nil
}

// restricted returns the part of a drawing of data, or of a solid, where the job's condition holds, if it has one.
// Its surfaces and curves are finely divided.
func (j *job) restricted(d *drawing.Drawing) (*drawing.Drawing, error) {
	keeps, keepErr := j.keeper()
	out := d.Copy()
	var bounds *numeric.Bounder
	if j.where != nil {
		bounds = j.where.Bounder()
	}
	for i, m := range sample.TrimMeshes(j.ctx, d.Meshes(), bounds, keeps) {
		out.Surfaces[i].Mesh, out.Surfaces[i].Bounds = m, m.Bounds()
	}
	for i, c := range d.Curves {
		line := sample.TrimLine(j.ctx, sample.Line{Points: c.Points, Values: c.Values}, keeps)
		out.Curves[i].Points, out.Curves[i].Values = line.Points, line.Values
	}
	for i, c := range d.Dots {
		out.Dots[i] = c.Keeping(keeps)
	}
	out.Arrows = slices.DeleteFunc(out.Arrows, func(a drawing.Arrow) bool { return !keeps(a.From) })
	if err := keepErr(); err != nil {
		return nil, err
	}
	if out.Bounds().Empty() {
		return nil, errNowhere
	}
	return out, nil
}
