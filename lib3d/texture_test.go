package lib3d

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/lib3d-kernel/lib3d/host"
)

func TestReadImageTurnsAPhotographUpright(t *testing.T) {
	sideways := image.NewGray(image.Rect(0, 0, 32, 16))
	for y := range 16 {
		copy(sideways.Pix[32*y:], bytes.Repeat([]byte{255}, 16))
	}
	var plain bytes.Buffer
	if err := jpeg.Encode(&plain, sideways, nil); err != nil {
		t.Fatal(err)
	}
	// An Exif segment whose one tag, Orientation, is 6: the left side is the top.
	exif := []byte("\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00")
	path := filepath.Join(t.TempDir(), "photo.jpg")
	tagged := func(exif []byte) image.Image {
		written := os.WriteFile(path, slices.Insert(bytes.Clone(plain.Bytes()), 2, exif...), 0o644)
		img, err := ReadImage(path)
		if err := errors.Join(written, err); err != nil {
			t.Fatal(err)
		}
		return img
	}
	if damaged := tagged(bytes.Replace(exif, []byte{0, 8}, []byte{0xff, 0xff}, 1)); damaged.Bounds() != sideways.Rect {
		t.Errorf("with a damaged tag, got %v", damaged.Bounds())
	}
	img := tagged(exif)
	if top, bottom := brightness(img.At(8, 4)), brightness(img.At(8, 28)); img.Bounds().Dy() != 32 || top < 0.9 || bottom > 0.1 {
		t.Errorf("got %v, with %g at the top and %g at the bottom", img.Bounds(), top, bottom)
	}
}

func TestSolidAndReadImageCanBeInterrupted(t *testing.T) {
	f, dir := Plot("x").Samples(5).Size(40, 30), t.TempDir()
	png, jpg := filepath.Join(dir, "a.png"), filepath.Join(dir, "a.jpg")
	if err := errors.Join(f.Save(png), f.Save(jpg)); err != nil {
		t.Fatal(err)
	}
	m := meshOf(t, f)
	ctx, cancel := context.WithCancel(t.Context())
	host.Set(&host.Host{Context: ctx})
	defer host.Set(nil)
	cancel()
	_, pngErr := ReadImage(png)
	_, jpgErr := ReadImage(jpg)
	_, closeErr := m.Close(ctx, -9)
	for i, err := range []error{pngErr, jpgErr, f.Solid(1).err, closeErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%d: got %v", i, err)
		}
	}
}
