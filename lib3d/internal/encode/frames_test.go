package encode

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/lib3d-kernel/lib3d/internal/encode/encodetest"
)

func writeAll(t *testing.T, w FrameWriter, frames []image.Image) {
	t.Helper()
	for _, frame := range frames {
		if err := w.WriteFrame(frame); err != nil {
			t.Fatal(err)
		}
	}
}

func balls(shifts ...int) (frames []image.Image) {
	for _, shift := range shifts {
		frames = append(frames, ball(200, 150, shift))
	}
	return frames
}

func TestAPNGPlaysBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, frames := range [][]image.Image{balls(0), balls(0, 9, 9, -20), {scribble(random, 30, 20, false), scribble(random, 30, 20, true)}} {
		var file bytes.Buffer
		writeAll(t, NewAPNG(&file, Animation{Frames: len(frames), Delay: 40 * time.Millisecond}), frames)
		for i, got := range encodetest.DecodeAPNG(t, file.Bytes()) {
			if d, _ := encodetest.Difference(t, got, frames[i]); d > 0 || got.Delay != 40*time.Millisecond {
				t.Errorf("frame %d is off by %d and lasts %v", i, d, got.Delay)
			}
		}
	}
}

func TestABudgetShrinksLaterFramesWithinTheTolerance(t *testing.T) {
	frames := append(balls(0, 3, 6, 9, 12, 15, 18), scribble(rand.New(rand.NewPCG(5, 5)), 200, 150, true))
	var exact, small bytes.Buffer
	writeAll(t, NewAPNG(&exact, Animation{Frames: len(frames)}), frames)
	writeAll(t, NewAPNG(&small, Animation{Frames: len(frames), Budget: 1}), frames)
	if small.Len() > exact.Len()*9/10 {
		t.Errorf("%d bytes, against %d", small.Len(), exact.Len())
	}
	for i, got := range encodetest.DecodeAPNG(t, small.Bytes()) {
		if d, _ := encodetest.Difference(t, got, frames[i]); d > min(i, MaxTolerance) {
			t.Errorf("frame %d is off by %d", i, d)
		}
		if i < 7 && got.RGBAAt(199, 75) != (color.RGBA{255, 255, 255, 255}) {
			t.Errorf("the background of frame %d is %v", i, got.RGBAAt(199, 75))
		}
	}
}

func TestFramesThatDoNotFitAreRefused(t *testing.T) {
	for cause, second := range map[string]image.Image{"9 × 9 pixels": ball(9, 9, 0), "transparent": image.NewRGBA(image.Rect(0, 0, 200, 150))} {
		for _, w := range []FrameWriter{NewAPNG(io.Discard, Animation{Frames: 2}), NewGIF(io.Discard, Animation{Frames: 2}, new(Colors))} {
			writeAll(t, w, balls(0))
			if err := w.WriteFrame(second); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%T: got %v, want %s", w, err, cause)
			}
		}
	}
}

func TestGIFPlaysBackClosely(t *testing.T) {
	magenta := ball(200, 150, 0)
	draw.Draw(magenta, image.Rect(0, 0, 50, 50), image.NewUniform(color.RGBA{255, 0, 255, 255}), image.Point{}, draw.Src)
	frames := append(balls(0, 10, 10), magenta)
	var file bytes.Buffer
	writeAll(t, NewGIF(&file, Animation{Frames: len(frames), Delay: 50 * time.Millisecond}, new(Colors)), frames)
	decoded, err := gif.DecodeAll(&file)
	if err != nil || len(decoded.Image) != len(frames) || decoded.Delay[0] != 5 || decoded.LoopCount != 0 {
		t.Fatalf("got %+v, %v", decoded, err)
	}
	screen := image.NewRGBA(magenta.Rect)
	for i, part := range decoded.Image {
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
		if greatest, mean := encodetest.Difference(t, screen, frames[i]); greatest > 16 || mean > 0.5 || screen.RGBAAt(199, 0).B != 255 {
			t.Errorf("frame %d is off by up to %d, %.2f on average", i, greatest, mean)
		}
	}
}

func TestGIFKeepsFewColoursAndTransparencyExactly(t *testing.T) {
	few := image.NewNRGBA(image.Rect(0, 0, 20, 20))
	for i := range 255 {
		few.Set(i%20, i/20, color.NRGBA{uint8(i), uint8(i / 2), 7, 255})
	}
	for _, img := range []image.Image{few, image.NewRGBA(few.Rect)} {
		if d, _ := encodetest.Difference(t, throughGIF(t, img), img); d > 0 {
			t.Errorf("off by %d", d)
		}
	}
}

func TestGIFOfMoreColoursThanAreCounted(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 400, 400))
	for i := range 400 * 400 {
		img.Set(i%400, i/400, color.RGBA{uint8(i % 400 * 255 / 399), uint8(i / 400 * 255 / 399), uint8(i%2 + 2*(i/400%2)), 255})
	}
	if _, mean := encodetest.Difference(t, throughGIF(t, img), img); mean > 5 {
		t.Errorf("off by %.2f on average", mean)
	}
}

func throughGIF(t *testing.T, img image.Image) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := GIF(&file, img); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestGIFLaysTranslucentPixelsOnWhite(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	img.Set(0, 0, color.NRGBA{0, 0, 255, 102})
	decoded := throughGIF(t, img)
	if got := color.RGBAModel.Convert(decoded.At(0, 0)); got != (color.RGBA{153, 153, 255, 255}) || decoded.At(1, 0) != (color.RGBA{}) {
		t.Errorf("got %v and %v", got, decoded.At(1, 0))
	}
}
