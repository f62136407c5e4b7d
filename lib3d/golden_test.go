package lib3d

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the golden pictures that are missing or differ")

const goldenFolder = "testdata/golden"

// goldens holds a figure for each plot type and style, by the name of its picture.
var goldens = map[string]func() *Figure{}

func addGoldens(figures map[string]func() *Figure) bool {
	for name, figure := range figures {
		goldens[name] = figure
	}
	return true
}

// The tolerance passes rounding that differs between processors, and fails on a missing tick label.
const (
	goldenShades = 24
	goldenPixels = 12
)

func TestGoldenPictures(t *testing.T) {
	for name, figure := range goldens {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := figure()
			if width, _ := f.DisplaySize(); width == 800 {
				f = f.Size(320, 240)
			}
			path := filepath.Join(goldenFolder, name+".png")
			got := imageOf(t, f)
			want, err := readGolden(path)
			if err == nil && got.Rect == want.Rect && differingPixels(got, want, goldenShades) <= goldenPixels {
				return
			}
			if !*update {
				t.Fatalf("the picture differs from %s (%v); if that is meant, run the test with -update and look at it", path, err)
			}
			if err := f.Save(path); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestEveryGoldenPictureHasAFigure(t *testing.T) {
	files, err := os.ReadDir(goldenFolder)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if goldens[strings.TrimSuffix(file.Name(), ".png")] == nil {
			t.Errorf("no figure draws %s", file.Name())
		}
	}
}

func readGolden(path string) (*image.RGBA, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(decoded.Bounds())
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	return img, nil
}
