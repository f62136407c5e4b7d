package recipe

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// mostBins is the most that are chosen for the user, so that each is a few pixels wide.
const mostBins = 150

// Histogram returns bars that count how many of the samples lie in each bin.
func Histogram(samples []float64) (*Recipe, error) {
	kept := make([]float64, 0, len(samples))
	for _, v := range samples {
		if math.Abs(v) <= scale.MaxMagnitude {
			kept = append(kept, v)
		}
	}
	if len(kept) == 0 {
		return nil, errors.New("there is no finite sample")
	}
	hints := flat
	hints.AxisNames[0] = drawing.Unnamed
	r := &Recipe{
		Name: "histogram of " + phrase.Count(len(kept), "sample"), Reads: ReadsX | ReadsY | ReadsScales | ReadsBins, Hints: hints,
		reach: sync.OnceValue(func() scale.Span { return scale.Between(slices.Min(kept), slices.Max(kept)) }),
	}
	r.draw = func(j *job) (*drawing.Drawing, error) { return drawHistogram(j, kept) }
	if lost := len(samples) - len(kept); lost > 0 {
		r.notes = []string{fmt.Sprintf("left out %d of %d samples that are missing or not finite", lost, len(samples))}
	}
	return r, nil
}

func drawHistogram(j *job, samples []float64) (*drawing.Drawing, error) {
	axis := j.Scales[0]
	places, notes, err := j.samplesInRange(samples)
	if err != nil {
		return nil, err
	}
	edges := j.binEdges(places)
	bars := make([]geom.Rect, len(edges)-1)
	for i, count := range countInBins(places, edges) {
		left, right := axis.ToData(edges[i]), axis.ToData(edges[i+1])
		height := float64(count)
		if j.Density {
			height /= float64(len(samples)) * (right - left)
		}
		bars[i] = geom.Rect{Min: geom.P(left, 0), Max: geom.P(right, height)}
	}
	d := j.drawRectangles(bars, 0.6, len(bars) <= mostBins)
	d.Notes = append(d.Notes, notes...)
	d.AxisNames[1], d.Scales[1].Marks = "count", scale.Whole
	if j.Density {
		d.AxisNames[1], d.Scales[1].Marks = "density", scale.Round
	}
	return d, nil
}

// samplesInRange returns the plot coordinates of the samples that the x axis shows.
func (j *job) samplesInRange(samples []float64) (places []float64, notes []string, err error) {
	axis := j.Scales[0]
	if !axis.Log && !j.X.Set {
		return samples, nil, nil
	}
	lo, hi := j.X.Or(math.SmallestNonzeroFloat64, math.Inf(1))
	for _, v := range samples {
		if lo <= v && v <= hi {
			places = append(places, axis.ToPlot(v))
		}
	}
	switch outside := len(samples) - len(places); {
	case len(places) == 0 && !j.X.Set:
		return nil, nil, scale.NothingForLog(0)
	case outside > 0 && !j.X.Set:
		notes = []string{scale.LeftOutOfLog(0)}
	case outside > 0:
		notes = []string{fmt.Sprintf("%d of %d samples lie outside the range that X sets", outside, len(samples))}
	}
	return places, notes, nil
}

// binEdges returns the user's number of equal bins over the range, or else bins of a round width.
func (j *job) binEdges(places []float64) []float64 {
	axis := j.Scales[0]
	lo, hi := axis.ToPlot(j.X.Lo), axis.ToPlot(j.X.Hi)
	if !j.X.Set {
		lo, hi = slices.Min(places), slices.Max(places)
	}
	whole := !axis.Log && hi-lo < 1e15 && !slices.ContainsFunc(places, func(v float64) bool { return v != math.Trunc(v) })
	if all := (scale.Axis{Lo: lo, Hi: hi}); all.Flat() {
		if whole && math.Abs(lo) < 1e12 {
			return []float64{lo - 0.5, hi + 0.5}
		}
		return []float64{all.Opened().Lo, all.Opened().Hi}
	}
	if j.Bins > 0 {
		edges := make([]float64, j.Bins+1)
		for i := range edges {
			edges[i] = lo + (hi-lo)*float64(i)/float64(j.Bins)
		}
		edges[j.Bins] = hi
		return edges
	}
	width := max(binWidth(places, hi-lo), (hi-lo)/mostBins)
	if whole && width < 1.5 {
		return scale.Steps(lo+0.5, hi+0.5, 1, -0.5) // a bar centred on each number
	}
	edges := scale.Steps(lo, hi, width, 0)
	if last := len(edges) - 1; whole && edges[last] == hi {
		// The last bin would hold one whole number more than the others.
		edges = append(edges, 2*edges[last]-edges[last-1])
	}
	return edges
}

// binWidth is the narrower of the widths that the rules of Sturges, and of Freedman and Diaconis, give.
func binWidth(places []float64, extent float64) float64 {
	const enough = 2000 // to find the quartiles by
	n := float64(len(places))
	width := extent / (1 + math.Log2(max(n, 1)))
	some := make([]float64, min(len(places), enough))
	for i := range some {
		// The golden ratio's steps keep out of step with any period in the data.
		_, share := math.Modf(float64(i) * math.Phi)
		some[i] = places[int(share*n)]
		if len(places) <= enough {
			some[i] = places[i]
		}
	}
	slices.Sort(some)
	if len(some) > 0 && some[len(some)*3/4] > some[len(some)/4] {
		width = min(width, 2*(some[len(some)*3/4]-some[len(some)/4])/math.Cbrt(n))
	}
	return width
}

// countInBins counts a value on an edge in the bin to its right, and one on the last edge in the last bin.
func countInBins(places, edges []float64) []int {
	counts := make([]int, len(edges)-1)
	last := len(counts) - 1
	perWidth := float64(len(counts)) / (edges[last+1] - edges[0])
	for _, v := range places {
		i := min(max(int((v-edges[0])*perWidth), 0), last)
		// Rounding may have put a value on an edge one bin out.
		if i > 0 && v < edges[i] {
			i--
		} else if i < last && v >= edges[i+1] {
			i++
		}
		counts[i]++
	}
	return counts
}
