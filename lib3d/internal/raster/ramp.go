package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// rampSteps is enough that neighbours in a colour map differ by less than a level.
const rampSteps = 1024

// A ramp is a table in which a value's place is (value − low)·scale + offset.
type ramp struct {
	colors             []blend
	low, scale, offset float64
	cyclic             bool
}

func (v *view) newRamp(source *scene.Ramp) ramp {
	r := ramp{low: source.Low, cyclic: source.Cyclic}
	given := func(i int) blend { return unpack(pack(source.Colors[i%len(source.Colors)])) }
	if source.Banded {
		r.colors = take(&v.ramps, len(source.Colors))
		for i := range r.colors {
			r.colors[i] = given(i)
		}
	} else {
		r.colors = take(&v.ramps, rampSteps)
		gaps := len(source.Colors) - 1
		if r.cyclic {
			gaps++
		}
		for i := range r.colors {
			// The ends of the table are the end colours exactly.
			gap, share := i*gaps/(rampSteps-1), float32(i*gaps%(rampSteps-1))/(rampSteps-1)
			r.colors[i] = blend{}.plus(given(gap), 1-share).plus(given(gap+1), share)
		}
	}
	if r.scale = float64(len(r.colors)) / (source.High - source.Low); math.IsInf(r.scale, 0) {
		r.scale, r.offset = 0, float64(len(r.colors))/2
	}
	return r
}

func (s *surface) rampColors(fragments []fragment) {
	r := &s.ramp
	size := float64(len(r.colors))
	for i := range fragments {
		f := &fragments[i]
		var a, b, c float64
		if s.values != nil {
			a, b, c = s.values[f.a], s.values[f.b], s.values[f.c]
		} else {
			a, b, c = s.Positions[f.a].Z, s.Positions[f.b].Z, s.Positions[f.c].Z
		}
		place, toB, toC := (a-r.low)*r.scale+r.offset, (b-a)*r.scale, (c-a)*r.scale
		if r.cyclic {
			place += float64(f.weights.b)*shortWay(toB, size) + float64(f.weights.c)*shortWay(toC, size)
			place -= size * math.Floor(place/size)
		} else {
			place += float64(f.weights.b)*toB + float64(f.weights.c)*toC
		}
		f.color = r.colors[int(clamp(place, 0, size-1))]
	}
}

// shortWay returns the least step that differs from step by whole periods.
func shortWay(step, period float64) float64 { return step - period*math.RoundToEven(step/period) }
