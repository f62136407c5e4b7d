package recipe

import (
	"fmt"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/numeric"
)

const (
	maxFieldArrows  = 1_000_000
	streamlineWidth = 1.6
)

// Field returns the arrows of a vector field in space.
func Field(fn Function) *Recipe {
	return &Recipe{
		Name: "vector field " + fn.String(), Subject: OfField, Function: fn, Reads: readsLimits &^ ReadsScales,
		Hints: drawing.Hints{Shape: drawing.Formed}, where: fn.Variables, draw: drawField,
	}
}

func drawField(j *job) (*drawing.Drawing, error) {
	o := j.spaceOptions()
	if o.Samples[0] == 0 {
		o.Samples = [3]int{7, 7, 5}
	}
	if err := checkArrows(o.Samples); err != nil {
		return nil, err
	}
	arrows, notes, err := sample.Arrows(j.ctx, j.function, o)
	if err != nil {
		return nil, err
	}
	return &drawing.Drawing{
		Arrows: list.Map(arrows, func(a sample.Arrow) drawing.Arrow { return drawing.Arrow{From: a.From, To: a.To, Value: a.Size} }),
		Extent: j.spaceExtent(), Tint: drawing.ByValue, ValueName: "|F|", Notes: notes,
	}, nil
}

func checkArrows(samples [3]int) error {
	if count := samples[0] * samples[1] * samples[2]; count > maxFieldArrows {
		return fmt.Errorf("Samples: %d arrows are past a field's limit of a million", count)
	}
	return nil
}

// asFlow returns the job's field in space, and the settings for following it.
func (j *job) asFlow() (*numeric.Func, sample.Options) {
	if j.function.Inputs() == 2 {
		return j.planeField(), j.options(j.domain(0), j.domain(1), rangeOf(-1, 1))
	}
	return j.function, j.spaceOptions()
}

// Streamlines returns up to count curves, spread through the box, that follow a field.
func Streamlines(count int) Part {
	return flowPart(func(j *job) (*sample.Curves, error) {
		return sample.SpreadStreamlines(j.ctx, j.function, j.spaceOptions(), count)
	})
}

// StreamlineThrough returns the curve through a point that follows a field.
func StreamlineThrough(p geom.Vector) Part {
	return flowPart(func(j *job) (*sample.Curves, error) {
		field, o := j.asFlow()
		lines, err := sample.Streamlines(j.ctx, field, o, []geom.Vector{p})
		if err == nil && len(lines.Pieces) == 0 {
			call := phrase.Call("StreamlineThrough", p.X, p.Y, p.Z)
			return nil, fmt.Errorf("%s: the point is outside the field's domain, or the field is zero or undefined there", call)
		}
		return lines, err
	})
}

func flowPart(trace func(*job) (*sample.Curves, error)) Part {
	draw := func(j *job, _ *drawing.Drawing) (*drawing.Drawing, error) {
		lines, err := trace(j)
		if err != nil {
			return nil, err
		}
		return &drawing.Drawing{Curves: curvesOf(lines.Pieces, streamlineWidth), Notes: lines.Notes}, nil
	}
	return Part{Style: drawing.Style{Color: &red}, Thin: true, Lined: true, draw: draw}
}
