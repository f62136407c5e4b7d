package lib3d

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/lib3d-kernel/lib3d/geom"
)

func TestOrbitedGoesOnFromEachView(t *testing.T) {
	saddle := Plot("x^2 - y^2").Samples(9, 9).Size(160, 120)
	flat := saddle.ContourMap()
	near := saddle.Eye(6, -5, 12).Steady()
	for name, pair := range map[string][2]*Figure{
		"a row": {
			Row(saddle.View(10, 20), Row(flat, saddle.View(100, 80))).Orbited(5, 15, 1.5),
			Row(saddle.View(15, 35).Zoom(1.5).Steady(), Row(flat, saddle.View(105, 90).Zoom(1.5).Steady())),
		},
		"an eye, there and back": {near.Orbited(40, 20, 1).Orbited(-40, -20, 1), near},
		"an eye, by a hair":      {near.Orbited(1e-7, 1e-7, 1), near},
		"one window": {
			Row(Row(saddle, flat), flat).WindowOf(2, 0, 1, 2, 3),
			Row(Row(saddle, flat.Window(0, 1, 2, 3)), flat),
		},
	} {
		if n := differingPixels(imageOf(t, pair[0]), imageOf(t, pair[1]), 8); n > 0 {
			t.Errorf("%s: %d pixels differ", name, n)
		}
	}
	before, _ := near.Angles()
	if azimuth, elevation := near.Orbited(30, 200, 1).Angles(); math.Abs(azimuth-before-30)+math.Abs(elevation-89.9) > 1e-6 {
		t.Errorf("an eye moved from %v to %v, %v", before, azimuth, elevation)
	}
	for _, f := range []*Figure{saddle.Orbited(math.NaN(), 0, 1), saddle.Orbited(0, 0, 0), saddle.Orbited(0, 0, 1e9), Row(flat).WindowOf(2, 0, 1, 0, 1)} {
		if f.Err() == nil {
			t.Error("a mistake was accepted")
		}
	}
}

func TestViewsTellWhereTheAxesAre(t *testing.T) {
	curve := Plot2D("x^2").X(1, 100).LogX()
	views, err := Row(curve, Plot("x*y").View(10, 20)).Size(600, 300).views()
	if err != nil || len(views) != 2 {
		t.Fatal(views, err)
	}
	if v := views[1]; v.Flat || v.Azimuth != 10 || v.Area.Min != geom.P(300, 0) {
		t.Errorf("the surface has %+v", v)
	}
	v := views[0]
	x, y := curve.Size(300, 300).Project(v.Window[0], v.Window[3], 0)
	if !v.Flat || v.Log != [2]bool{true, false} || v.Window[1] != 100 || v.Frame.Min.Distance(geom.P(x, y)) > 1e-6 {
		t.Errorf("the curve has %+v, and its top left corner at %v, %v", v, x, y)
	}
}

func TestReadingsAreWrittenAsTheAxesAre(t *testing.T) {
	day := float64(time.Date(2024, 3, 5, 12, 0, 0, 0, time.UTC).Unix())
	prices := filepath.Join(t.TempDir(), "prices.csv")
	os.WriteFile(prices, []byte("date,price\n2024-01-01,1\n2024-12-31,3\n"), 0o644)
	dated := ReadTable(prices).Line2D("date", "price")
	for _, c := range []struct {
		figure *Figure
		x, y   float64
		want   string
	}{
		{Plot2D("x").X(0, 4), 1, 3, "x = 1, y = 3"},
		{Plot2D("x").Window(1000, 1000.001, 0, 4), 1000.000125, 3, "x = 1000.000125, y = 3"},
		{dated, day, 2.5, "x = 2024-03-05, y = 2.5"},
		{Bars2D([]string{"oak", "elm"}, []float64{4, 8}), 1, 2, "x = elm, y = 2"},
	} {
		if got := c.figure.reading(geom.P(c.figure.Project(c.x, c.y, 0))); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAnimationHasOneNoteOfAKind(t *testing.T) {
	holes := func(count int) *Figure {
		zs := []float64{1, 2, 3, 4, 5}
		for i := range count {
			zs[i] = math.NaN()
		}
		return Points([]float64{1, 2, 3, 4, 5}, []float64{5, 3, 1, 2, 4}, zs)
	}
	pole := func(t float64) *Figure { return Plot("(a - 0.4)/(x^2 + y^2)").Let("a", t) }
	for want, frame := range map[string]func(float64) *Figure{
		"left out 2 of 5":                                           func(float64) *Figure { return holes(2) },
		"in frame 4: left out 1 of 5":                               func(t float64) *Figure { return holes(int(t + 0.25)) },
		"in 2 of 4 frames: left out 1 of 5":                         func(t float64) *Figure { return holes(int(2 * t)) },
		"in frame 2, and likewise in 2 more: left out 1 of 5":       func(t float64) *Figure { return holes(int(4 * t)) },
		"in frame 1, and likewise in 3 more: " + pole(0).Notes()[0]: pole,
	} {
		if notes := Animate(4, frame).Notes(); len(notes) != 1 || !strings.HasPrefix(notes[0], want) {
			t.Errorf("got %q, want %q", notes, want)
		}
	}
}
