package lib3d

import (
	"fmt"
	"testing"
)

func peakedSurface(samples int, height float64) *Figure {
	return Plot(fmt.Sprint(height, "*cos(r/1.5)*exp(-r/5)")).X(-10, 10).Y(-10, 10).Samples(samples, samples)
}

func TestASurfacesPNGIsNoLargerThanMatplotlibs(t *testing.T) {
	// The sizes are those of matplotlib's plot_surface of the same samples, in viridis, at 800 × 600.
	for samples, limit := range map[int]int{50: 127_472, 200: 146_987, 1000: 128_349} {
		bundle, err := peakedSurface(samples, 5).MIMEBundle()
		if err != nil {
			t.Fatal(err)
		}
		if size := len(bundle["image/png"].([]byte)); size > limit {
			t.Errorf("%d² samples take %d bytes, over %d", samples, size, limit)
		}
	}
}
