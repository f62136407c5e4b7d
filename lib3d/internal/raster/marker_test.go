package raster

import (
	"math"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

func TestASymbolCoversTheAreaOfItsOutline(t *testing.T) {
	for symbol := scene.Disc; symbol <= scene.Star; symbol++ {
		want := math.Pi * 20 * 20
		if corners := symbol.Corners(geom.Point{}, 20); corners != nil {
			want = 0
			for i, corner := range corners {
				want += corner.Cross(corners[(i+1)%len(corners)]) / 2
			}
		}
		markers := scene.Markers{Points: []geom.Vector{{X: 0.013, Y: 0.007}}, Symbol: symbol, Size: 40, Color: black}
		img := render(t, fromAbove(scene.View{Markers: []scene.Markers{markers}}))
		var got float64
		for i := 0; i < len(img.Pix); i += 4 {
			got += 1 - float64(img.Pix[i])/255
		}
		if math.Abs(got-want) > 0.01*want {
			t.Errorf("symbol %d covers %.1f pixels, want %.1f", symbol, got, want)
		}
	}
}

func TestAHollowMarkerShowsItsCoreOrWhatIsBehind(t *testing.T) {
	line := scene.Line{Points: []geom.Vector{{X: -1}, {X: 1}}, Stroke: scene.Stroke{Color: red, Width: 4}}
	markers := []scene.Markers{{Points: []geom.Vector{{}}, Symbol: scene.Square, Size: 40, Color: black, Hollow: true}}
	view := scene.View{Lines: []scene.Line{line}, Markers: markers}
	img := render(t, fromAbove(view))
	expect(t, img, 100, 100, red, 0)
	expect(t, img, 114, 100, black, 0)
	markers[0].Core = blue
	expect(t, render(t, fromAbove(view)), 100, 100, blue, 0)
}
