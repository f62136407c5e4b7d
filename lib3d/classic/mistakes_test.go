package classic_test

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/classic"
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
)

func on(draw func(*classic.Canvas)) *classic.Canvas {
	c := classic.NewCanvas(50, 50)
	draw(c)
	return c
}

func TestMistakesNameTheirCause(t *testing.T) {
	nan, square := math.NaN(), classic.Rectangle(0, 0, 9, 9)
	for want, picture := range map[string]classic.Picture{
		"0 × 5 pixels":            classic.NewCanvas(0, 5),
		"100000 × 100000 pixels":  classic.Window{PixelWidth: 1e5},
		"NewCanvas":               &classic.Canvas{},
		"cannot draw at (NaN, 1)": on(func(c *classic.Canvas) { c.Clip(square).Line(geom.P(nan, 1), geom.P(2, 2), nil, 1) }),
		"cannot draw at (1e+300":  on(func(c *classic.Canvas) { c.Fill(classic.Rectangle(1e300, 0, 1, 1), nil) }),
		"width of a line is -1":   on(func(c *classic.Canvas) { c.Outline(square, nil, -1) }),
		"needs Stops":             on(func(c *classic.Canvas) { c.FillGradient(square, classic.Gradient{}) }),
		"three Pins":              on(func(c *classic.Canvas) { c.FillTexture(image.Black) }),
		"no pixels":               classic.Cube{Texture: &image.RGBA{}},
		"Window.Depth is -5":      classic.Window{Depth: -5},
		"Window.Horizon is 2":     classic.Window{Horizon: 2},
		"the Eye is (NaN":         classic.Eye{X: nan},
		"corners 0 and 4":         classic.Eye{Model: classic.Wireframe{Corners: classic.Pyramid().Corners, Edges: [][2]int{{0, 4}}}},
		"not in front of the eye": classic.Cube{Side: 600},
		"Cube's turn":             classic.Cube{TurnY: math.Inf(1)},
		"LightAngle is 91":        classic.Cylinder{LightAngle: 91},
		"EyeAngle is -46":         classic.Row(classic.Cube{}, classic.Cylinder{EyeAngle: -46}),
		"Cylinder.Width is -3":    classic.Cylinder{Width: -3},
		"Matrix":                  classic.Cylinder{Matrix: classic.Matrix{}.Rotate(nan)},
		"Values[1] is NaN":        classic.Histogram{Values: []float64{1, nan}},
		"1 Labels for 2 Values":   classic.Histogram{Values: []float64{1, 2}, Labels: []string{"a"}},
		"Histogram.Values is 0":   classic.Histogram{},
		"Extent is 100000":        classic.Horizon{Extent: 1e5},
		"Style is 7":              classic.Horizon{Style: 7},
		"Horizon's eye is (1e+30": classic.Horizon{X: 1e300},
		"all over the grid":       classic.Horizon{F: func(x, y float64) float64 { return nan }},
		"(-11, -11, 1e+200)":      classic.Horizon{F: func(x, y float64) float64 { return 1e200 }},
		"x = -11, y = -11: oops":  classic.Horizon{F: func(x, y float64) float64 { panic("oops") }},
	} {
		if _, err := picture.Image(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := (classic.Horizon{F: func(x, y float64) float64 { panic(io.EOF) }}).Image(); !errors.Is(err, io.EOF) {
		t.Errorf("%v does not wrap the panic's error", err)
	}
}

func TestStrokesCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	host.Set(&host.Host{Context: ctx})
	defer host.Set(nil)
	if _, err := (classic.Window{}).Image(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestExtremeNumbersGiveAPictureOrAnError(t *testing.T) {
	extremes := []float64{0, 0, 1, -1, 0.5, 10, 40, -300, 1e-8, 1e-300, 1e8, -1e8, 1e300, math.Inf(1), math.NaN()}
	random := rand.New(rand.NewPCG(5, 6))
	n := func() float64 { return extremes[random.IntN(len(extremes))] }
	texture, drawn := classic.Checkerboard(), 0
	for range 300 {
		for _, technique := range []interface{ Draw(*classic.Canvas) }{
			classic.Window{Left: n(), Width: n(), Plane: n(), Depth: n(), PixelWidth: 50},
			classic.Eye{X: n(), Y: n(), Z: n(), Width: 50, Height: 50},
			classic.Cube{Side: n(), Focal: n(), X: n(), TurnY: n(), Texture: texture},
			classic.Cylinder{Width: n(), Height: n(), LightAngle: n(), EyeAngle: 20, Matrix: classic.Matrix{M11: n(), M22: n()}},
			classic.Histogram{Values: []float64{n(), n()}, Width: 100, Height: 100},
			classic.Horizon{X: n(), Y: n(), Z: n(), Step: n(), Extent: 2, Width: 50},
		} {
			c := on(technique.Draw)
			if img, err := c.Image(); err == nil {
				if drawn++; !img.(*image.RGBA).Opaque() {
					t.Fatalf("%+v made a hole in the canvas", technique)
				}
			}
		}
	}
	if drawn < 400 {
		t.Errorf("only %d pictures were drawn", drawn)
	}
}
