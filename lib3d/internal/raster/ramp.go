package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// rampSteps is enough that neighbours in a colour map differ by less than a level.
const rampSteps = 1024

// A ramp is a table in which a value's place is (value − low)·scale + offset.
type ramp struct {
	colors             []simd.Quad
	low, scale, offset float64
	cyclic             bool
}

func (v *view) newRamp(source *scene.Ramp) ramp {
	r := ramp{low: source.Low, cyclic: source.Cyclic}
	given := func(i int) blend { return unpack(pack(source.Colors[i%len(source.Colors)])) }
	if source.Banded {
		r.colors = take(&v.ramps, len(source.Colors))
		for i := range r.colors {
			r.colors[i] = given(i).quad()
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
			r.colors[i] = blend{}.plus(given(gap), 1-share).plus(given(gap+1), share).quad()
		}
	}
	if r.scale = float64(len(r.colors)) / (source.High - source.Low); math.IsInf(r.scale, 0) {
		r.scale, r.offset = 0, float64(len(r.colors))/2
	}
	return r
}

// placeOf returns a value's place in the table, within what a float32 can interpolate.
func (r *ramp) placeOf(value float64) float32 {
	place := (value-r.low)*r.scale + r.offset
	if r.cyclic {
		size := float64(len(r.colors))
		place -= size * math.Floor(place/size)
	}
	return float32(clamp(place, -1e30, 1e30))
}
