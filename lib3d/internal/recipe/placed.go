package recipe

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A move is the transform that a layer had when a part was drawn on it. A part that is placed is drawn on its plot where
// that then is, so that its equations are those of the axes and its right angles are true. Only later transforms move it.
type move struct {
	matrix, back geom.Matrix
	unmoved      *drawing.Drawing // the plot before it
}

// drawPlaced draws a part, on the moved plot if it is placed, and moves it back, for the stage to move with the rest of the layer.
func (j *job) drawPlaced(p Part, plot *drawing.Drawing) (*drawing.Drawing, error) {
	back, invertible := p.matrix.Inverse()
	if !invertible {
		return p.draw(j, plot)
	}
	moved := *j
	moved.move = &move{p.matrix, back, plot}
	d, err := p.draw(&moved, plot.Transformed(p.matrix))
	if err != nil {
		return nil, err
	}
	return d.Finished().Transformed(back), nil
}

// unmoved returns the plot as its recipe drew it.
func (j *job) unmoved(plot *drawing.Drawing) *drawing.Drawing {
	if j.move == nil {
		return plot
	}
	return j.move.unmoved
}

// placedForm is form for a part that is drawn in place. Its box is not moved.
func (j *job) placedForm(plot *drawing.Drawing) form {
	f := j.form(j.unmoved(plot))
	if j.move == nil {
		return f
	}
	f.back = j.move.back
	for _, set := range [...]**numeric.Func{&f.level, &f.inside} {
		if *set != nil {
			*set = (*set).Of(affine(f.back))
		}
	}
	for i, c := range f.charts {
		if c.facing == nil {
			c.facing = constant(1, sense(j.move.unmoved))
		}
		mirror := literal(math.Copysign(1, j.move.matrix.Determinant()))
		c.facing = combine(len(c.ranges), []*numeric.Func{c.facing}, []string{"f"}, mirror+"*f")
		c.point = affine(j.move.matrix).Of(c.point)
		f.charts[i] = c
	}
	return f
}
