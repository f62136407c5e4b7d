package sample

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// ErrUndefined says that the function has no value to draw.
var ErrUndefined = errors.New("the function is undefined everywhere that it was sampled: each value is NaN or infinite")

// ErrNowhere says that nothing is left to sample.
var ErrNowhere = errors.New("the Where condition holds nowhere in the domain")

// whyEmpty says why no node is defined.
func (v *survey) whyEmpty() error {
	switch g := v.first.grid; {
	case g.offLogScale() > 0:
		return errors.New("the function is nowhere above zero, so a log scale has nothing to show")
	case g.excluded == g.nodes():
		return ErrNowhere
	case g.excluded > 0:
		return errors.New("the function is undefined everywhere that the Where condition holds")
	}
	return ErrUndefined
}

// BudgetNote says that detail was left out for the work that it would take.
const BudgetNote = "sampling stopped at its budget, so the finest detail is missing (narrow the ranges, or set Samples)"

const blindNote = "the budget for bounds on the function ran out, so something that lies wholly between samples may be missing"

const hairlineNote = "a strip or a slit under a millionth of the domain wide is not drawn (narrow the ranges to see it)"

// A report is what was met on the way to a result.
type report struct {
	jumps     bool
	exhausted bool
	bands     bool     // somewhere only the band that waves fill is drawn
	bounds    geom.Box // of the result, if the survey has fenced any pole
}

// voids counts the undefined nodes that are not merely on a line or a point.
func (v *survey) voids() (count int) {
	g := v.grid
	for node := 0; node < g.nodes() && v.undefined > 0; node++ {
		if !g.defined(node) && !g.defined(min(node+1, g.nodes()-1)) && !g.defined(min(node+g.nu, g.nodes()-1)) {
			count++
		}
	}
	return max(count-2, 0) // the last nodes have no neighbours to be tried
}

// whyVoid says what is wrong with the function at most of the nodes where it has no value.
func (v *survey) whyVoid() string {
	var overflows func(x, y, z float64) bool
	if b := v.function.Bounder(); b != nil {
		overflows = b.Overflows
	}
	voids, tooLarge := 0, 0
	for k := 0; k < 4096 && voids < 32; k++ {
		p := v.grid.node(v.grid.scattered(k))
		in := v.inputs(p.uv)
		if p.defined() || v.excludesInputs(in) {
			continue
		}
		voids++
		if overflows != nil && overflows(in.X, in.Y, 0) || overflows == nil && math.IsInf(p.at.X+p.at.Y+p.at.Z, 0) && v.linear() {
			tooLarge++
		}
	}
	if tooLarge > voids/2 {
		return "overflows (a term passes 1.8e308, the largest float64)"
	}
	return "is undefined"
}

func (v *survey) findings(r report) Findings {
	found := Findings{Extent: v.Limits}
	note := func(format string, args ...any) { found.Notes = append(found.Notes, fmt.Sprintf(format, args...)) }
	g, lo, hi := v.first.grid, v.inData(r.bounds.Min), v.inData(r.bounds.Max)
	var cuts []string
	var logCut [3]bool
	for _, h := range v.fenced {
		axis, limit := h.axis(), h.far(v.limits)
		if h.far(r.bounds) != limit {
			continue
		}
		found.Extent[axis] = Range{lo.Component(axis), hi.Component(axis)}
		switch {
		case h.sign > 0:
			cuts = append(cuts, fmt.Sprintf("%c > %.6g", "xyz"[axis], hi.Component(axis)))
		case v.Log[axis]:
			logCut[axis] = true
			note("the log axis is cut at %c = %.6g, as the function reaches zero (%c shows more)", "xyz"[axis], lo.Component(axis), "XYZ"[axis])
		default:
			cuts = append(cuts, fmt.Sprintf("%c < %.6g", "xyz"[axis], lo.Component(axis)))
		}
	}
	if cuts != nil {
		note("poles are cut where %s (a wider range shows more; Uncut cuts nothing)", strings.Join(cuts, " or "))
	}
	if r.jumps {
		note("jumps are left open (Uncut joins them)")
	}
	for axis, count := range g.nonPositive {
		if count > g.nodes()/50 || count > 0 && !logCut[axis] {
			note("%c ≤ 0 is left out of the log scale", "xyz"[axis])
		}
	}
	if share := 100 * float64(v.first.voids()-g.excluded-g.offLogScale()) / float64(g.nodes()); share >= 1 {
		note("the function %s on about %.0f%% of the domain", v.first.whyVoid(), min(share, 99))
	}
	if v.banded || r.bands && !r.exhausted {
		note(bandNote)
	}
	if v.onlyRounding {
		note("the values are rounding errors, and are drawn as 0 (Uncut shows them)")
	}
	if v.hairlines {
		note(hairlineNote)
	}
	if r.exhausted {
		note(BudgetNote)
	} else if v.blind() {
		note(blindNote)
	} else if v.doubt != nil {
		note("the function could not be bounded near %s, so a spike thinner than a pixel may be missing there", v.placeName(*v.doubt))
	}
	return found
}

// placeName gives the function's variables at a place, to about a pixel.
func (v *survey) placeName(uv geom.Point) string {
	var parts []string
	for k, at := range []float64{uv.X, uv.Y}[:min(v.grid.nv, 2)] {
		step := math.Pow(10, math.Ceil(math.Log10(4*pixel*v.Domain[k].size())))
		parts = append(parts, fmt.Sprintf("%.6g", v.variable(k, math.Round(at/step)*step+0)))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// NegativeShare returns about the share of the domain on which a function of two variables is below zero by more than rounding.
// It heeds only a condition on those variables.
func NegativeShare(ctx context.Context, f *numeric.Func, o Options) (float64, error) {
	const samples = 1000
	if o.Where != nil && o.Where.Inputs() == 3 {
		o.Where = nil
	}
	field := newField(ctx, &source{Options: Options{Domain: o.Domain, Where: o.Where}, function: f})
	corner, _ := field.corners()
	values, most := make([]float64, samples), 0.0
	for k := range values {
		u, v := scatter(k)
		p, _ := field.near(corner, geom.P(u, v))
		values[k], most = p.at.Z, largest(p.at.Z, most)
	}
	values = slices.DeleteFunc(values, func(value float64) bool { return !(value < -1e-12*most) })
	return float64(len(values)) / samples, field.failure()
}
