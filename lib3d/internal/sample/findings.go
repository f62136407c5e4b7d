package sample

import (
	"errors"
	"fmt"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
)

// ErrUndefined says that the function has no value to draw.
var ErrUndefined = errors.New("the function is undefined everywhere that it was sampled: each value is NaN or infinite")

// ErrNowhere says that nothing is left to sample.
var ErrNowhere = errors.New("the Where condition holds nowhere in the domain")

// whyEmpty says why no node is defined.
func (v *survey) whyEmpty() error {
	switch g := v.grid; {
	case g.offLogScale() > 0:
		return errors.New("the function is nowhere above zero, so a log scale has nothing to show")
	case g.excluded == g.nodes():
		return ErrNowhere
	case g.excluded > 0:
		return errors.New("the function is undefined everywhere that the Where condition holds")
	}
	return ErrUndefined
}

const budgetNote = "sampling stopped at its budget, so the finest detail is missing (narrow the ranges, or set Samples)"

// A report is what was met on the way to a result.
type report struct {
	jumps     bool
	exhausted bool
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

func (v *survey) findings(r report) Findings {
	found := Findings{Extent: v.Limits}
	note := func(format string, args ...any) { found.Notes = append(found.Notes, fmt.Sprintf(format, args...)) }
	g, lo, hi := v.grid, v.inData(r.bounds.Min), v.inData(r.bounds.Max)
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
	if share := 100 * float64(v.voids()-g.excluded-g.offLogScale()) / float64(g.nodes()); share >= 1 {
		note("the function is undefined on about %.0f%% of the domain", min(share, 99))
	}
	if v.onlyRounding {
		note("the values are rounding errors, and are drawn as 0 (Uncut shows them)")
	}
	if r.exhausted {
		note(budgetNote)
	}
	return found
}
