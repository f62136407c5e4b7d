package classic_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/classic"
	"example.com/lib3d-kernel/lib3d/geom"
)

// A distanceMap is a surface drawn by the depth-buffered renderer, in a grey that tells its distance from the eye.
type distanceMap struct {
	figure            *lib3d.Figure
	pixels            image.Image
	eye               geom.Vector
	nearest, farthest float64
}

func newDistanceMap(t *testing.T, f func(x, y float64) float64, eye geom.Vector) distanceMap {
	m := distanceMap{eye: eye, nearest: eye.Length() - 17, farthest: eye.Length() + 17}
	m.figure = lib3d.PlotFunc(f).X(-11, 10).Y(-11, 10).Samples(22, 22).Uncut().
		ColorByFunc(func(x, y, z float64) float64 { return eye.Distance(geom.V(x, y, z)) }).
		ColormapOf("black", "red").ColorRange(m.nearest, m.farthest).Unlit().
		Equal().Eye(eye.X, eye.Y, eye.Z).Bare().Size(600, 600)
	var err error
	if m.pixels, err = m.figure.Image(); err != nil {
		t.Fatal(err)
	}
	return m
}

// sees reports whether the renderer shows p, and whether the pixels round p leave no doubt of it.
func (m distanceMap) sees(p geom.Vector) (visible, sure bool) {
	x, y := m.figure.Project(p.X, p.Y, p.Z)
	least, most := math.Inf(1), math.Inf(-1)
	for i := range 9 {
		r, background, _, _ := m.pixels.At(int(x)+i%3-1, int(y)+i/3-1).RGBA()
		if background > 0 {
			return false, false
		}
		ahead := m.eye.Distance(p) - m.nearest - (m.farthest-m.nearest)*float64(r)/0xffff
		least, most = min(least, ahead), max(most, ahead)
	}
	visible = -0.3 < least && most < 0.3
	return visible, visible || least > 1.5
}

func TestHorizonAgreesWithTheDepthBuffer(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	eyes := append([]geom.Vector{}, awkwardEyes[:10]...)
	for range 50 {
		eyes = append(eyes, geom.Direction(360*random.Float64(), 35*random.NormFloat64()).Scale(25+40*random.Float64()))
	}
	judged := map[bool]int{}
	for i, eye := range eyes {
		h := classic.Horizon{F: surfaces[i%len(surfaces)], X: eye.X, Y: eye.Y, Z: eye.Z, Style: classic.Net}
		shown, oracle, differ := lines(t, h), newDistanceMap(t, h.F, eye), 0
		h.Style = classic.Wire
		for _, edge := range lines(t, h) {
			p := edge[0].Lerp(edge[1], 0.2+0.6*random.Float64())
			if visible, sure := oracle.sees(p); sure {
				if judged[visible]++; covers(shown, p) != visible {
					differ++
				}
			}
		}
		// The renderer folds each cell along a diagonal, which can hide a little that the grid's lines do not.
		if differ > 3 {
			t.Errorf("from %v, %d of 924 edges differ", eye, differ)
		}
	}
	if judged[true] < 15000 || judged[false] < 4000 {
		t.Errorf("too few points were judged: %v", judged)
	}
}
