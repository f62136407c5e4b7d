package lib3d

import (
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/compose"
)

const spinFrames, spinFPS = 36, 12

// Spin turns the figure once round the z axis in 36 frames and three seconds, starting from its own view.
// It keeps one size and one set of ticks all the way round. In a gallery every figure turns.
func (f *Figure) Spin() *Animation { return f.SpinIn(spinFrames) }

// SpinIn is Spin in a given number of frames, up to 10,000. More are smoother, and make a larger file.
func (f *Figure) SpinIn(frames int) *Animation {
	if err := f.Err(); err != nil {
		return &Animation{err: err}
	}
	steady := f.Steady()
	a := figureAnimation(frames, func(i int) (*Figure, error) { return steady.turned(360 * float64(i) / float64(frames)), nil })
	a.movie.FPS = min(max(spinFPS*float64(frames)/spinFrames, 1), 50)
	return a
}

// turned moves the camera round the upright line through its target.
func (f *Figure) turned(degrees float64) *Figure {
	return f.adjust(func(g *Figure) {
		s, err := g.stage(host.Context())
		if err == nil {
			g.camera, err = g.camera.Turned(s, compose.Angles{Azimuth: degrees})
		}
		g.err = err
	})
}
