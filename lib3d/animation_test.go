package lib3d

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/internal/encode/encodetest"
)

func played(t *testing.T, a *Animation) (frames []encodetest.Frame, bytes int) {
	t.Helper()
	bundle, err := a.MIMEBundle()
	if err != nil {
		t.Fatal(err)
	}
	file := bundle["image/png"].([]byte)
	return encodetest.DecodeAPNG(t, file), len(file)
}

func expectFrame(t *testing.T, frame image.Image, want *Figure) {
	t.Helper()
	img, err := want.Image()
	if err != nil {
		t.Fatal(err)
	}
	if greatest, mean := encodetest.Difference(t, frame, img); mean > 0.01 {
		t.Errorf("the frame is off by up to %d, %.2f on average", greatest, mean)
	}
}

func TestADefaultSpinIsSmallAndStartsWithTheStill(t *testing.T) {
	f := Plot("sin(x) * cos(y)")
	frames, bytes := played(t, f.Spin())
	if len(frames) != 36 || bytes >= 3e6 || frames[0].Delay != 83*time.Millisecond {
		t.Errorf("%d frames of %v in %d bytes", len(frames), frames[0].Delay, bytes)
	}
	expectFrame(t, frames[0], f.Steady())
}

func TestSpinTurnsEachCameraFromWhereItIs(t *testing.T) {
	f := Plot("x*y + x").X(-1, 1).Y(-1, 1).Samples(9, 9).Equal()
	frames, _ := played(t, Row(f.View(10, 20), f.Eye(9, 0, 4)).Size(400, 200).SpinIn(4))
	expectFrame(t, frames[1], Row(f.View(100, 20), f.Eye(0, 9, 4)).Size(400, 200).Steady())
}

func TestAnimateHoldsAxesAndColoursSteady(t *testing.T) {
	var times []float64
	flat := func(height float64) *Figure {
		return Plot("h").Let("h", height).Samples(2, 2).Unlit().Size(240, 180)
	}
	frames, _ := played(t, Animate(4, func(t float64) *Figure {
		times = append(times, t)
		return flat(8 * t)
	}))
	if !slices.Equal(times, []float64{0, 0.25, 0.5, 0.75}) {
		t.Errorf("the function was called with %v", times)
	}
	// Alone, each sheet would be in the middle of its box and of its colour map.
	lastRow, lastGreen := math.MaxInt, -1
	for i, frame := range frames {
		row := 0
		for c := frame.RGBAAt(120, row); max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 40; c = frame.RGBAAt(120, row) {
			row++
		}
		green := int(frame.RGBAAt(120, row+8).G)
		if row >= lastRow || green <= lastGreen {
			t.Errorf("frame %d starts at row %d with green %d, after %d and %d", i, row, green, lastRow, lastGreen)
		}
		lastRow, lastGreen = row, green
	}
}

func TestAnimateForgetsSamplesItCanTakeAgain(t *testing.T) {
	frame := func(int) *Figure { return Plot("x*y").Samples(9, 9).Size(80, 60) }
	r := &reel{frame: frame, bytes: keptFormulaBytes}
	if err := r.add(0); err != nil {
		t.Fatal(err)
	}
	f, _ := r.figure(0)
	img, _ := f.Image()
	expectFrame(t, img, frame(0))
	if r.shots[0].figure.layers[0].Sampled() {
		t.Error("the samples were kept")
	}
}

func TestAnimateNoticesAFunctionThatChangesItsMind(t *testing.T) {
	height := 0.0
	r := &reel{bytes: keptBytes, frame: func(int) *Figure {
		height++
		return Line([]float64{0, 1}, []float64{0, 1}, []float64{0, height})
	}}
	if err := errors.Join(r.add(0), r.add(1)); err != nil {
		t.Fatal(err)
	}
	if _, err := r.figure(1); err == nil || !strings.Contains(err.Error(), "depend only on t") {
		t.Errorf("got %v", err)
	}
}

func TestAnyPicturesCanBeFrames(t *testing.T) {
	f, clear := Sphere(1).Size(60, 50), image.NewNRGBA(image.Rect(0, 0, 60, 50))
	frames, _ := played(t, Frames(f, []image.Image{clear, image.NewGray(clear.Rect)}).FPS(2))
	expectFrame(t, frames[0], f)
	if frames[1].RGBAAt(30, 25).A != 0 || frames[2].RGBAAt(30, 25) != (color.RGBA{A: 255}) || frames[2].Delay != time.Second/2 {
		t.Errorf("got %v, then %v for %v", frames[1].At(30, 25), frames[2].At(30, 25), frames[2].Delay)
	}
	frames, _ = played(t, AnimatePictures(2, func(t float64) any { return f.View(0, 90*t) }))
	expectFrame(t, frames[1], f.View(0, 45))
}

func TestAnimationsSaveAsAPNGAndGIF(t *testing.T) {
	a, dir := Plot("x*y").Samples(9, 9).Size(160, 120).SpinIn(5), t.TempDir()
	if err := errors.Join(a.Save(filepath.Join(dir, "a.png")), a.Save(filepath.Join(dir, "a.GIF"))); err != nil {
		t.Fatal(err)
	}
	apng, _ := os.ReadFile(filepath.Join(dir, "a.png"))
	file, _ := os.ReadFile(filepath.Join(dir, "a.GIF"))
	decoded, err := gif.DecodeAll(strings.NewReader(string(file)))
	if err != nil || len(decoded.Image) != 5 {
		t.Fatalf("got %v, %v", decoded, err)
	}
	if _, mean := encodetest.Difference(t, decoded.Image[0], encodetest.DecodeAPNG(t, apng)[0]); mean > 1 {
		t.Errorf("the GIF is off by %.2f on average", mean)
	}
}

func TestAnAnimationReportsProgressAndCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var reports []int
	host.Set(&host.Host{Context: ctx, Progress: func(_ string, done, _ int) {
		if reports = append(reports, done); done == 2 {
			cancel()
		}
	}})
	defer host.Set(nil)
	dir := t.TempDir()
	err := Sphere(1).Size(40, 40).Spin().Save(filepath.Join(dir, "a.png"))
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || !slices.Equal(reports, []int{0, 1, 2, 36}) || len(left) > 0 {
		t.Errorf("got %v after %v, leaving %v", err, reports, left)
	}
}

func TestMistakesInAnimationsNameTheirCause(t *testing.T) {
	f := Sphere(1).Size(40, 40)
	for cause, a := range map[string]*Animation{
		"not 0":           f.SpinIn(0),
		"not 10001":       Animate(10001, func(float64) *Figure { return f }),
		"function is nil": Animate(3, nil),
		"frame 2: ":       Animate(2, func(t float64) *Figure { return f.Opacity(4 * t) }),
		"frame 1: ":       Animate(2, func(float64) *Figure { return nil }),
		"FPS(NaN)":        f.Spin().FPS(math.NaN()),
		"a string is not": Frames(f, "a.png"),
		"picture is nil":  Frames(f, (*image.RGBA)(nil)),
		"50 × 40 pixels":  Frames(f, f.Size(50, 40)),
		"is empty":        nil,
		"mauvish":         f.Color("mauvish").Spin(),
	} {
		if _, err := a.MIMEBundle(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if err := f.Spin().Save("a.mp4"); err == nil || !strings.Contains(err.Error(), ".gif") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSpin(b *testing.B) {
	for b.Loop() {
		if _, err := Plot("sin(x) * cos(y)").Spin().MIMEBundle(); err != nil {
			b.Fatal(err)
		}
	}
}

func TestASpinOfLinesIsSmallToo(t *testing.T) {
	f := Plot("sin(x) * cos(y)").HiddenLine().Size(400, 300)
	a := f.SpinIn(6)
	_, exact := played(t, a)
	a.movie.Budget = 1
	frames, bytes := played(t, a)
	want, _ := f.Steady().turned(120).Image()
	if greatest, _ := encodetest.Difference(t, frames[2], want); greatest > 5 || bytes > min(exact*2/3, 130_000) {
		t.Errorf("off by %d in %d bytes, against %d", greatest, bytes, exact)
	}
}

func TestASpinOfColouredLinesKeepsItsColours(t *testing.T) {
	f := Plot("sin(x) * cos(y)").Wireframe().Size(400, 300)
	a := f.SpinIn(4)
	_, exact := played(t, a)
	a.movie.Budget = 1
	frames, bytes := played(t, a)
	want, _ := f.Steady().turned(180).Image()
	if greatest, _ := encodetest.Difference(t, frames[2], want); greatest > 5 || bytes > exact {
		t.Errorf("off by %d in %d bytes, against %d", greatest, bytes, exact)
	}
}

func TestColoursThatComeLaterAreNotLostToAPalette(t *testing.T) {
	f := Plot("x*y").Size(120, 90)
	a := Frames(f.HiddenLine(), f)
	a.movie.Budget = 1
	frames, _ := played(t, a)
	want, _ := f.Image()
	if greatest, _ := encodetest.Difference(t, frames[1], want); greatest > 5 {
		t.Errorf("off by %d", greatest)
	}
}
