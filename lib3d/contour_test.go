package lib3d

import (
	"math"
	"slices"
	"testing"
)

func TestLevelCurvesCrossAtASaddle(t *testing.T) {
	for _, f := range []*Figure{Plot("x*y"), Plot("-x*y").Samples(7), Plot("x*y").X(-100, 100).Samples(21)} {
		f = f.ContoursAt(0)
		length := 0.0
		for _, curve := range stageOf(t, f).Pieces[0].Levels[0].Curves {
			for i := 1; i < len(curve); i++ {
				length += curve[i].Distance(curve[i-1])
			}
		}
		if size := meshOf(t, f).Bounds().Size(); !near(length, size.X+size.Y, 1e-3) {
			t.Errorf("%v: the curves are %g long, and the axes %g", f, length, size.X+size.Y)
		}
	}
}

func TestBandsChangeColourExactlyAtTheLevels(t *testing.T) {
	p := stageOf(t, Plot("x*y").X(-1, 1.7).Y(-1.3, 1.5).ContourMap()).Pieces[0]
	ramp := p.Paint.Ramp
	for _, l := range p.Levels {
		place := (l.Z - ramp.Low) / (ramp.High - ramp.Low) * float64(len(ramp.Colors))
		if k := int(math.Round(place)); !near(place, float64(k), 1e-6) || len(slices.Compact(slices.Clone(ramp.Colors[k-1:k+1]))) != 2 {
			t.Errorf("level %g is at step %g", l.Z, place)
		}
	}
}
