package recipe

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/critical"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// The most critical points that are named, and that are named with their coordinates.
const (
	mostNamed   = 16
	mostLocated = 4
)

var criticalKinds = map[critical.Kind]struct {
	name  string
	color color.NRGBA
}{
	critical.Maximum: {"maximum", red},
	critical.Minimum: {"minimum", blue},
	critical.Neither: {"saddle", orange},
}

// CriticalPoints returns a dot at each critical point of a graph, coloured and named by its kind.
func CriticalPoints() Part { return Part{Thin: true, draw: drawCritical} }

func drawCritical(j *job, plot *drawing.Drawing) (*drawing.Drawing, error) {
	height := j.function.Inputs()
	domain := j.shownPlan(plot)
	keeps, keepErr := j.keeper()
	found, err := critical.Find(j.ctx, j.function, domain)
	d, dots := new(drawing.Drawing), drawing.Dots{}
	var names []string
	for _, p := range found.Points {
		at := geom.V(p.At.X, p.At.Y, 0).WithComponent(height, p.Value)
		if !keeps(at) {
			continue
		}
		if foot := plot.Bounds().Min.Component(height); j.Scales[height].Log && !j.limits()[height].Set && p.Value >= 0 {
			at = at.WithComponent(height, max(p.Value, foot)) // a zero lies below any log axis
		}
		kind := criticalKinds[p.Kind]
		if p.Kind == critical.Neither && height == 1 {
			kind.name = "inflection"
		}
		dots.Points, dots.Colors, names = append(dots.Points, at), append(dots.Colors, kind.color), append(names, kind.name)
	}
	d.Dots = []drawing.Dots{dots}
	for i, name := range names {
		if at := dots.Points[i]; len(names) <= mostLocated {
			size := plot.Bounds().Size()
			name += fmt.Sprintf(" (%s, %s)", fewDigits(at.X, size.X), fewDigits(at.Y, size.Y))
		}
		if len(names) <= mostNamed {
			d.Labels = append(d.Labels, drawing.Label{At: dots.Points[i], Text: name})
		}
	}
	switch {
	case len(names) > mostNamed:
		d.Notes = append(d.Notes, fmt.Sprintf("the %d critical points are too many to name: maxima are red, minima blue and the rest orange", len(names)))
	case len(names) == 0 && !found.Spread:
		d.Notes = append(d.Notes, "the function has no critical point in this domain")
	}
	if found.Spread {
		d.Notes = append(d.Notes, "critical points that fill a curve or an area are not marked")
	}
	if found.Crowded {
		d.Notes = append(d.Notes, "the critical points lie so close that some may be missing (narrow the ranges)")
	}
	return d, cmp.Or(err, keepErr())
}

// fewDigits writes a coordinate as well as an axis of some length shows it.
func fewDigits(x, length float64) string {
	step := math.Pow(10, 3-math.Floor(math.Log10(max(length, 1e-12*math.Abs(x), 1e-290))))
	return scale.Number(math.Round(x*step)/step + 0)
}

// shownPlan returns the ranges of x and y that a graph's axes span.
func (j *job) shownPlan(plot *drawing.Drawing) geom.Rect {
	spans := [2]scale.Span{spanOf(j.domain(0)), spanOf(j.domain(1))}
	for axis, own := range scale.LimitsOf(plot.Bounds()) {
		if axis >= j.function.Inputs() || plot.Extent[axis].Set || own.Lo >= own.Hi || !slices.Contains([]Subject{OfGraph, OfFlatGraph}, j.recipe.Subject) {
			continue
		}
		shown := scale.Axis{Lo: own.Lo, Hi: own.Hi}
		if !plot.Flat {
			shown = shown.Rounded()
		}
		spans[axis] = scale.Between(max(shown.Lo, spans[axis].Lo), min(shown.Hi, spans[axis].Hi))
	}
	return geom.Rect{Min: geom.P(spans[0].Lo, spans[1].Lo), Max: geom.P(spans[0].Hi, spans[1].Hi)}
}
