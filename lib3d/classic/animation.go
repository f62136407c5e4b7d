package classic

import (
	"context"
	"image"

	"example.com/lib3d-kernel/lib3d/internal/movie"
)

// turnFrames makes a full turn last three seconds.
const turnFrames = 60

// An Animation is a turning Cube. It plays when it ends a notebook cell.
type Animation struct {
	cube    Cube
	tumbles bool
}

// Spin returns a full turn about the y axis, starting from the cube as it is.
func (cube Cube) Spin() Animation { return Animation{cube: cube} }

// Tumble returns a full turn about all three axes at once, starting from the cube as it is.
func (cube Cube) Tumble() Animation { return Animation{cube: cube, tumbles: true} }

func (a Animation) movie() movie.Movie {
	return movie.Movie{Frames: turnFrames, Draw: func(_ context.Context, frame int) (image.Image, error) {
		cube, angle := a.cube, 360*float64(frame)/turnFrames
		cube.TurnY += angle
		if a.tumbles {
			cube.TurnX, cube.TurnZ = cube.TurnX+angle, cube.TurnZ+angle
		}
		return cube.Image()
	}}
}

// Image returns the first frame.
func (a Animation) Image() (image.Image, error) { return a.movie().Image() }

// Save writes the animation to a .png or .gif file.
func (a Animation) Save(path string) error { return a.movie().Save(path) }

// MIMEBundle gives the forms in which a notebook shows the animation.
func (a Animation) MIMEBundle() (map[string]any, error) { return a.movie().MIMEBundle() }
