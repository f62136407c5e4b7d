package lib3d

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/movie"
	"example.com/lib3d-kernel/lib3d/internal/raster"
)

// shownBytes is the size that an animation of figures aims at in a notebook, for every 36 frames of 800 × 600.
const shownBytes = 2_850_000

// An Animation is frames that repeat for ever. It shows in a notebook as an animated PNG, whose first frame is
// what a program that knows only still ones shows. Like a Figure, it never changes, and carries its first mistake.
// Frames are drawn one at a time when it is shown or saved.
type Animation struct {
	err   error
	movie movie.Movie
	// first is the first frame, if it is a figure.
	first *Figure
	notes tally
}

// figureAnimation returns the animation of n figures, whose mistakes are found only when they are drawn.
func figureAnimation(n int, frame func(i int) (*Figure, error)) *Animation {
	a := &Animation{movie: movie.Movie{Frames: n}}
	if a.err = a.movie.Check(); a.err != nil {
		return a
	}
	if a.first, a.err = frame(0); a.err != nil {
		return a
	}
	a.movie.Draw = func(ctx context.Context, i int) (image.Image, error) {
		f, err := frame(i)
		if err != nil {
			return nil, err
		}
		return f.render(ctx)
	}
	a.movie.Release = func(img image.Image) { raster.Release(img.(*image.RGBA)) }
	width, height := a.first.DisplaySize()
	scale := max(a.first.look.Resolution, 1)
	a.movie.Budget = int(shownBytes * max(1, float64(n)/spinFrames) * max(1, float64(width*height)*scale*scale/(800*600)))
	return a
}

// FPS sets the number of frames to a second, from 0.1 to 100. Spin starts with 12, and the others with 20.
func (a *Animation) FPS(framesPerSecond float64) *Animation {
	if a.Err() != nil {
		return a
	}
	b := *a
	if b.movie.FPS = framesPerSecond; framesPerSecond == 0 || b.movie.Check() != nil {
		b.err = fmt.Errorf("FPS(%g): the speed must be from %g to %d frames a second", framesPerSecond, movie.MinFPS, movie.MaxFPS)
	}
	return &b
}

// Err returns the animation's first mistake.
func (a *Animation) Err() error {
	switch {
	case a == nil || a.err == nil && a.movie.Draw == nil:
		return errors.New("the animation is empty: make one with Spin, Animate or Frames")
	case a.err == nil && a.first != nil:
		return a.first.Err()
	}
	return a.err
}

// Settle is Err. A notebook calls it to report a mistake at the statement that made it.
func (a *Animation) Settle() error { return a.Err() }

// Len returns the number of frames.
func (a *Animation) Len() int {
	if a.Err() != nil {
		return 0
	}
	return a.movie.Frames
}

// Image draws the first frame.
func (a *Animation) Image() (image.Image, error) {
	if err := a.Err(); err != nil {
		return nil, err
	}
	return a.movie.Image()
}

// MIMEBundle returns what a notebook shows for the animation: an animated PNG and a line of text, by media type.
func (a *Animation) MIMEBundle() (map[string]any, error) {
	if err := a.Err(); err != nil {
		return nil, err
	}
	bundle, err := a.movie.MIMEBundle()
	if err == nil {
		bundle["text/plain"] = a.String()
	}
	return bundle, err
}

// Save writes an animated PNG if path ends in .png or .apng, or a GIF if it ends in .gif.
// If it fails, a file already there stays whole.
func (a *Animation) Save(path string) error {
	if err := a.Err(); err != nil {
		return err
	}
	return a.movie.Save(path)
}

// DisplaySize returns the size at which the animation is shown, or zeros if it has a mistake.
func (a *Animation) DisplaySize() (width, height int) {
	if a != nil && a.first != nil {
		return a.first.DisplaySize()
	}
	img, err := a.Image()
	if err != nil {
		return 0, 0
	}
	return img.Bounds().Dx(), img.Bounds().Dy()
}

// Notes says what was cut, dropped or capped to draw the frames. Where that varies, it gives one frame's and counts the rest.
func (a *Animation) Notes() []string {
	if a.Err() != nil || a.first == nil {
		return nil
	}
	return a.notes.with(a.first.Notes())
}

// String describes the animation in one line.
func (a *Animation) String() string {
	switch {
	case a == nil || a.err != nil || a.movie.Draw == nil:
		cause, _, _ := strings.Cut(a.Err().Error(), "\n")
		return "Animation with a mistake: " + cause
	case a.first == nil:
		return fmt.Sprintf("Animation of %d frames", a.movie.Frames)
	}
	return fmt.Sprintf("Animation of %d frames: %s", a.movie.Frames, a.first)
}
