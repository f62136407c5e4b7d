package recipe

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/implicit"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/sweep"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// Revolution returns the solid that the region under a function of x, or between two, sweeps round the job's Axis.
func Revolution(fn Function) *Recipe {
	return &Recipe{
		Name: "solid of revolution of " + fn.String(), Subject: OfRevolution, Function: fn, Reads: ReadsX | ReadsWhere | ReadsAxis,
		Hints: drawing.Hints{Shape: drawing.Formed}, where: SpaceVariables, draw: drawRevolution, form: revolutionForm,
	}
}

// ParseAxis reads "x" or "y" for that axis, or a line such as "y = -1" or "x = pi".
func ParseAxis(text string) (sweep.Axis, error) {
	name, place, isLine := strings.Cut(text, "=")
	name = strings.ToLower(strings.TrimSpace(name))
	if name != "x" && name != "y" {
		return sweep.Axis{}, errors.New(`give "x" or "y" for that axis, or a line such as "y = -1" or "x = 2"`)
	}
	if !isLine {
		return sweep.Axis{Upright: name == "y"}, nil
	}
	constant := Formulas(numeric.Value, []string{"t"}, place)
	f, err := constant.compile(nil)
	if constant.Err != nil || err != nil || constant.uses("t") || !(math.Abs(f.Evaluator().At(0, 0, 0)) <= 1e150) {
		return sweep.Axis{}, fmt.Errorf("the line must be at a number, as in %q", name+" = 2")
	}
	return sweep.Axis{Upright: name == "x", At: f.Evaluator().At(0, 0, 0)}, nil
}

func revolutionForm(j *job, plot *drawing.Drawing) form {
	p, _ := j.profile() // it has been drawn
	f := solidForm(plot, roomy(plot.Bounds()), p.inside(), j.where)
	sections, _, err := j.sections(p)
	if j.where != nil || plot.Endless || err != nil {
		return f
	}
	turn, share := rangeOf(0, 2*math.Pi), rangeOf(0, 1)
	for _, s := range sections {
		first, last := literal(s.Min), literal(s.Max)
		f.volume = append(f.volume, chart{point: p.swept(3, "first", "third"), ranges: []sample.Range{s.Range, turn, share}})
		f.faces = append(f.faces,
			p.face(p.swept(2, "first", "0"), s.Range, 1), p.face(p.swept(2, "first", "1"), s.Range, -1),
			p.face(p.swept(2, first, "first"), share, -1), p.face(p.swept(2, last, "first"), share, 1))
	}
	return f
}

// roomy returns a box with some room all round.
func roomy(box geom.Box) geom.Box {
	room := box.Size().Scale(0.03)
	return geom.Box{Min: box.Min.Sub(room), Max: box.Max.Add(room)}
}

func drawRevolution(j *job) (*drawing.Drawing, error) {
	p, err := j.profile()
	if err != nil {
		return nil, err
	}
	sections, notes, err := j.sections(p)
	if err != nil {
		return nil, err
	}
	d, size := &drawing.Drawing{Notes: notes, Edged: true, Endless: slices.Contains(notes, poleNote)}, boundsOf(sections).Size()
	for _, s := range sections {
		for n, side := range s.sides {
			if side[0] == side[len(side)-1] {
				continue
			}
			if m := p.Round(side, size, drawing.FullDetail); m != nil {
				d.Surfaces = append(d.Surfaces, solidFace(m, [4]int{0, 1, 2, 1}[n], drawing.LatticeUV))
			}
		}
	}
	if j.where == nil {
		return d, nil
	}
	// What Where leaves is closed again, as a region.
	cut, err := j.drawRegion(p.inside(), implicit.Options{Box: roomy(d.Finished().Bounds()), Where: j.where})
	if err != nil {
		return nil, err
	}
	cut.Extent, cut.Endless, cut.Notes = d.Extent, d.Endless, list.AppendNew(notes, cut.Notes...)
	return cut, nil
}
