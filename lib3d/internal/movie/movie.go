// Package movie plays frames into an animated PNG or GIF, one at a time, so that they are never all in memory.
package movie

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"
	"time"

	"example.com/lib3d-kernel/lib3d/atomicfile"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/encode"
)

const (
	// MaxFrames is the most frames that a movie may have.
	MaxFrames = 10000
	// MaxShownBytes is the largest movie that is put in a notebook. A saved one may be any size.
	MaxShownBytes = 100 << 20
	// MinFPS and MaxFPS bound the speed.
	MinFPS, MaxFPS = 0.1, 100

	defaultFPS = 20
	// paletteFrames is the number of frames from which a GIF's colours are chosen.
	paletteFrames = 6
)

// A Movie is a number of frames of one size that repeat for ever.
type Movie struct {
	Frames int
	// FPS is the number of frames to a second. Zero means 20.
	FPS float64
	// Draw returns frame i, counted from 0. It is called from the caller's goroutine, perhaps more than once for a frame.
	Draw func(ctx context.Context, i int) (image.Image, error)
	// Release, if set, is given each frame that has been written.
	Release func(image.Image)
	// Transparent and Budget are as in encode.Animation. Budget applies only to what is shown, not to what is saved.
	Transparent bool
	Budget      int
}

// Check reports a number of frames or a speed that is out of range.
func (m Movie) Check() error {
	if m.Frames < 1 || m.Frames > MaxFrames {
		return fmt.Errorf("an animation needs from 1 to %d frames, not %d", MaxFrames, m.Frames)
	}
	if m.FPS != 0 && !(m.FPS >= MinFPS && m.FPS <= MaxFPS) {
		return fmt.Errorf("an animation shows from %v to %v frames a second, not %v", MinFPS, MaxFPS, m.FPS)
	}
	return nil
}

// Image returns the first frame.
func (m Movie) Image() (image.Image, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	return m.Draw(host.Context(), 0)
}

// MIMEBundle returns the movie as an animated image/png, which a notebook plays.
func (m Movie) MIMEBundle() (map[string]any, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	var file boundedBuffer
	indexed := m.animation()
	indexed.Indexed = true
	err := m.play(encode.NewAPNG(&file, indexed))
	if errors.Is(err, encode.ErrMisfit) {
		file.Reset()
		err = m.play(encode.NewAPNG(&file, m.animation()))
	}
	if err != nil {
		return nil, err
	}
	return map[string]any{"image/png": file.Bytes(), "text/plain": fmt.Sprintf("animation of %d frames", m.Frames)}, nil
}

// Save writes the movie whole or not at all: as an animated PNG if path ends in .png or .apng, or as a GIF if in .gif.
func (m Movie) Save(path string) error {
	if err := m.Check(); err != nil {
		return err
	}
	m.Budget = 0
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png", ".apng":
		return atomicfile.Write(path, func(w io.Writer) error { return m.play(encode.NewAPNG(w, m.animation())) })
	case ".gif":
		return atomicfile.Write(path, m.writeGIF)
	}
	return fmt.Errorf("cannot save %s: the name of an animation must end in .png, .apng or .gif", path)
}

func (m Movie) writeGIF(w io.Writer) error {
	var colors encode.Colors
	// The writer adds the first frame itself.
	for i, n := 1, min(paletteFrames, m.Frames); i < n; i++ {
		if err := m.use(host.Context(), i*m.Frames/n, colors.Add); err != nil {
			return err
		}
	}
	return m.play(encode.NewGIF(w, m.animation(), &colors))
}

func (m Movie) animation() encode.Animation {
	if m.FPS == 0 {
		m.FPS = defaultFPS
	}
	delay := time.Duration(float64(time.Second) / m.FPS).Round(time.Millisecond)
	return encode.Animation{Frames: m.Frames, Delay: delay, Transparent: m.Transparent, Budget: m.Budget}
}

func (m Movie) play(w encode.FrameWriter) error {
	ctx := host.Context()
	return Each(ctx, "Drawing frames", m.Frames, func(i int) error { return m.use(ctx, i, w.WriteFrame) })
}

// use draws frame i and hands it to consume.
func (m Movie) use(ctx context.Context, i int, consume func(image.Image) error) error {
	frame, err := m.Draw(ctx, i)
	if err != nil {
		return err
	}
	if m.Release != nil {
		defer m.Release(frame)
	}
	return consume(frame)
}

// Each calls work for each of n frames in order and shows its progress, until ctx ends or work fails.
func Each(ctx context.Context, task string, n int, work func(i int) error) error {
	defer host.Progress(task, n, n)
	for i := range n {
		if err := ctx.Err(); err != nil {
			return err
		}
		host.Progress(task, i, n)
		if err := work(i); err != nil {
			return err
		}
	}
	return nil
}

type boundedBuffer struct{ bytes.Buffer }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > MaxShownBytes {
		return 0, errors.New("the animation is over 100 MB, too large for a notebook: use fewer or smaller frames, or Save it")
	}
	return b.Buffer.Write(p)
}
