package recipe

import (
	"maps"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// Join returns layers with others after them, all fitted to each other and to the z range and scales that they share.
// An added layer with no X or Y takes that of the first. The earlier layers keep their domains.
func Join(layers, added []Layer, z scale.Span, scales scale.Scales) []Layer {
	all := append(layers, added...)
	for i := max(len(layers), 1); i < len(all); i++ {
		all[i].takeRanges(all[:i])
	}
	shareLets(all)
	if slices.ContainsFunc(added, func(l Layer) bool { return l.Recipe.categories != nil }) {
		seatCategories(all)
	}
	for i := range all {
		all[i].adopt(z, scales)
	}
	return all
}

func (l *Layer) takeRanges(earlier []Layer) {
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
	for _, other := range earlier {
		if other.Recipe.reach != nil && other.Recipe.categories == nil {
			reach = reach.Union(other.Recipe.reach())
		}
	}
	if !(scale.Axis{Lo: reach.Lo, Hi: reach.Hi}).Flat() {
		l.Reach = reach
		l.Resample()
	}
}

// shareLets gives each layer the free names that it lacks and another has set.
func shareLets(layers []Layer) {
	known := map[string]float64{}
	for _, l := range slices.Backward(layers) {
		maps.Copy(known, l.lets)
	}
	for name, value := range known {
		for i := range layers {
			l := &layers[i]
			if _, has := l.lets[name]; !has && l.Recipe.Function.leavesFree(name) {
				l.Let(name, value)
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
