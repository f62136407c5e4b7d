package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// rampSteps is enough that neighbours in a colour map differ by a level or two.
const rampSteps = 512

// A ramp is a table in which a value's place is (value − low)·scale + offset.
type ramp struct {
	colors             []uint32
	low, scale, offset float64
	cyclic             bool
}

func (v *view) newRamp(source *scene.Ramp) ramp {
	given := source.Colors
	r := ramp{low: source.Low, cyclic: source.Cyclic}
	if source.Banded {
		r.colors = take(&v.ramps, len(given))
		for i, c := range given {
			r.colors[i] = pack(c)
		}
	} else {
		r.colors = take(&v.ramps, rampSteps)
		gaps := len(given) - 1
		if r.cyclic {
			gaps++
		}
		for i := range r.colors {
			// The ends of the table are the end colours exactly.
			place := i * gaps * 256 / (rampSteps - 1)
			r.colors[i] = mix(pack(given[place/256%len(given)]), pack(given[(place/256+1)%len(given)]), uint32(place%256))
		}
	}
	if r.scale = float64(len(r.colors)) / (source.High - source.Low); math.IsInf(r.scale, 0) {
		r.scale, r.offset = 0, float64(len(r.colors))/2
	}
	return r
}

func (s *surface) rampColor(t *mesh.Triangle, w weights) uint32 {
	var a, b, c float64
	if s.values != nil {
		a, b, c = s.values[t[0]], s.values[t[1]], s.values[t[2]]
	} else {
		a, b, c = s.Positions[t[0]].Z, s.Positions[t[1]].Z, s.Positions[t[2]].Z
	}
	r := &s.ramp
	if r.cyclic {
		return r.cyclicColor(a, b, c, w)
	}
	place := (a-r.low+float64(w.b)*(b-a)+float64(w.c)*(c-a))*r.scale + r.offset
	return r.colors[int(clamp(place, 0, float64(len(r.colors)-1)))]
}

func (r *ramp) cyclicColor(a, b, c float64, w weights) uint32 {
	n := float64(len(r.colors))
	place := (a-r.low)*r.scale + r.offset + float64(w.b)*shortWay((b-a)*r.scale, n) + float64(w.c)*shortWay((c-a)*r.scale, n)
	return r.colors[int(clamp(place-n*math.Floor(place/n), 0, n-1))]
}

// shortWay returns the least step that differs from step by whole periods.
func shortWay(step, period float64) float64 { return step - period*math.RoundToEven(step/period) }
