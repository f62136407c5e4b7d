package recipe

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Axes are the z range and the scales that a figure's layers share.
type Axes struct {
	Z      scale.Span
	Scales scale.Scales
}

// Join fits the layers from index first on, which have just been added, to those before them, and those to the new.
// An added layer with no X or Y takes that of the very first; the earlier layers keep their domains.
// It changes the new layers in place. If earlier ones must change too, it returns copies of them all.
// Changed is the index of the first that it may have changed.
func Join(all []*Layer, first int, before, after Axes) (joined []*Layer, changed int) {
	added := all[first:]
	setsNames := slices.ContainsFunc(added, func(l *Layer) bool { return len(l.lets) > 0 })
	hasCategories := slices.ContainsFunc(added, func(l *Layer) bool { return l.Recipe.categories != nil })
	changed = first
	if setsNames || hasCategories || before != after {
		all, changed = list.Map(all, (*Layer).Copy), 0
	}
	for i := max(first, 1); i < len(all); i++ {
		all[i].takeRanges(all[:i])
	}
	if hasCategories {
		seatCategories(all)
	}
	for i := changed; i < len(all); i++ {
		all[i].takeLets(all)
		all[i].adopt(after.Z, after.Scales)
	}
	return all, changed
}

func (l *Layer) takeRanges(earlier []*Layer) {
	if first := earlier[0].X; first.Set && !l.X.Set {
		l.X = first
		l.Changed(ReadsX)
	}
	if first := earlier[0].Y; first.Set && !l.Y.Set {
		l.Y = first
		l.Changed(ReadsY)
	}
	if l.X.Set || l.Recipe.Subject != OfFlatGraph {
		return
	}
	var reach scale.Span
	for i := range earlier {
		if r := earlier[i].Recipe; r.reach != nil && r.categories == nil {
			reach = reach.Union(r.reach())
		}
	}
	if !(scale.Axis{Lo: reach.Lo, Hi: reach.Hi}).Flat() {
		l.Reach = reach
		l.Resample()
	}
}

// takeLets gives the layer each free name that it lacks, from the first of its figure's layers that has set it.
func (l *Layer) takeLets(all []*Layer) {
	for _, formula := range l.Recipe.Function.parsed {
		for _, name := range formula.Free() {
			sets := func(other *Layer) bool { _, has := other.lets[name]; return has }
			for i := 0; i < len(all) && !sets(l); i++ {
				if sets(all[i]) {
					l.Let(name, all[i].lets[name])
				}
			}
		}
	}
}

// adopt fits a layer's samples to the axes of its figure. A flat plot follows their scales, and a graph or bars
// their z range too. A graph keeps the samples of a Go function, which may have changed since; they are cut instead.
func (l *Layer) adopt(z scale.Span, scales scale.Scales) {
	for axis := range scales {
		scales[axis] = scale.Scale{Log: scales[axis].Log} // marks change no sample
	}
	switch r := l.Recipe; {
	case r.Hints.Flat && scales != l.Scales:
		l.Scales = scales
		l.Changed(ReadsScales)
	case r.Hints.Flat || r.Subject != OfGraph && r.Subject != OfCounts:
	case (scales != l.Scales || z.Set && !l.Z.Set) && !l.CallsGo():
		l.Scales, l.Z = scales, z
		l.Resample()
	}
}
