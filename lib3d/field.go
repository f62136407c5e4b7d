package lib3d

import (
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const (
	maxFieldArrows = 1_000_000
	maxStreamlines = 1000
)

// Field draws the vector field whose components are formulas in x, y and z, as arrows whose length and colour show its size.
// It fills [-3, 3]³ with 7 × 7 × 5 arrows unless X, Y, Z and Samples say otherwise.
// Samples(15, 15, 1) draws a field in the plane.
func Field(x, y, z string) *Figure {
	return vectorField(formulas(numeric.Value, spaceVariables, x, y, z))
}

// FieldFunc is Field for a Go function, which returns the vector at a point.
// X, Y and Z set the box, which is [-3, 3]³, and Samples the number of arrows each way.
func FieldFunc(f func(x, y, z float64) (fx, fy, fz float64)) *Figure {
	return vectorField(goFunction(f, spaceVariables...))
}

func vectorField(fn function) *Figure {
	return newFigure(&recipe{
		name: "vector field " + fn.String(), function: fn, field: true, equal: true, draw: drawField,
		reads: readsLimits &^ readsLogZ, where: spaceVariables,
	})
}

func drawField(j *job) (*drawing, error) {
	o := j.spaceOptions()
	if o.Samples[0] == 0 {
		o.Samples = [3]int{7, 7, 5}
	}
	if count := o.Samples[0] * o.Samples[1] * o.Samples[2]; count > maxFieldArrows {
		return nil, fmt.Errorf("Samples: %d arrows are past a field's limit of a million", count)
	}
	arrows, notes, err := sample.Arrows(j.ctx, j.function, o)
	if err != nil {
		return nil, err
	}
	return &drawing{
		arrows: mappedSlice(arrows, func(a sample.Arrow) arrow { return arrow{from: a.From, to: a.To, value: a.Size} }),
		extent: j.spaceExtent(), tint: tintValues, valueName: "|F|", notes: notes,
	}, nil
}

// Streamlines adds up to count curves, spread through the box, that follow the newest vector field. The limit is 1000.
func (f *Figure) Streamlines(count int) *Figure {
	if count < 1 || count > maxStreamlines {
		return f.failf("Streamlines(%d): the count must be from 1 to %d", count, maxStreamlines)
	}
	return f.onField("Streamlines", func(j *job) ([][]geom.Vector, error) {
		return sample.SpreadStreamlines(j.ctx, j.function, j.spaceOptions(), count)
	})
}

// StreamlineThrough adds the curve through a point that follows the newest vector field.
func (f *Figure) StreamlineThrough(x, y, z float64) *Figure {
	return f.onField("StreamlineThrough", func(j *job) ([][]geom.Vector, error) {
		lines, err := sample.Streamlines(j.ctx, j.function, j.spaceOptions(), []geom.Vector{geom.V(x, y, z)})
		if err == nil && len(lines) == 0 {
			err = fmt.Errorf("StreamlineThrough(%g, %g, %g): the point is outside the field's domain, or the field is zero or undefined there", x, y, z)
		}
		return lines, err
	})
}

// onField adds lines to the newest vector field, and samples that layer again.
func (f *Figure) onField(method string, trace func(*job) ([][]geom.Vector, error)) *Figure {
	draw := func(j *job, _ *drawing) (*drawing, error) {
		lines, err := trace(j)
		return &drawing{curves: mappedSlice(lines, func(line []geom.Vector) curve { return curve{points: line, width: 1.6} })}, err
	}
	return f.edit(func(g *Figure) error {
		for i, l := range slices.Backward(g.layers) {
			if l.recipe.field {
				g.addPart(i, part{style: style{color: &red}, thin: true, draw: draw})
				g.layers[i].resample()
				return nil
			}
		}
		return fmt.Errorf("%s needs a vector field, from Field or FieldFunc", method)
	})
}
