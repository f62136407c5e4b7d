package encode

import (
	"bytes"
	"image"
	"image/color"
	standardpalette "image/color/palette"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/lib3d-kernel/lib3d/internal/encode/encodetest"
)

// ball returns a shaded disc on white, a little to the right for each shift.
func ball(width, height, shift int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			u, v := 3*float64(x-shift-width/2)/float64(height), 3*float64(y-height/2)/float64(height)
			img.Set(x, y, color.White)
			if w := math.Sqrt(1 - u*u - v*v); w > 0 {
				light := 0.5 + 0.45*max(0.7*w-0.5*u-0.5*v, 0)
				img.Set(x, y, color.RGBA{uint8(light * (130 - 100*v)), uint8(light * (150 - 90*v)), uint8(light * (120 + 30*v)), 255})
			}
		}
	}
	return img
}

// scribble returns runs, repeats and noise: all that the compressor treats differently.
func scribble(random *rand.Rand, width, height int, opaque bool) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := 0; i < len(img.Pix); {
		back, kind := 4*(1+random.IntN(1+i/4)), random.IntN(4)
		for n := 4 * (1 + random.IntN(1<<random.IntN(10))); n > 0 && i < len(img.Pix); n, i = n-1, i+1 {
			switch {
			case opaque && i%4 == 3:
				img.Pix[i] = 255
			case kind == 0 && i >= 4:
				img.Pix[i] = img.Pix[i-4]
			case kind == 1 && i >= back:
				img.Pix[i] = img.Pix[i-back]
			case kind == 3 && width%2 == 0:
				// Few colours, in no order, as in a line drawing.
				img.Pix[i] = uint8(random.IntN(2) * 200)
			case kind == 2 && i >= 4:
				// Lopsided counts make deep Huffman trees.
				img.Pix[i] = img.Pix[i-4] + uint8(random.ExpFloat64()*1.5)
			default:
				img.Pix[i] = uint8(random.Uint32())
			}
		}
	}
	return img
}

func roundTrip(t *testing.T, img image.Image) image.Image {
	t.Helper()
	file, err := PNG(img)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatalf("%T of %v: %v", img, img.Bounds(), err)
	}
	return decoded
}

func TestPNGDecodesToTheSamePixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sizes := []image.Point{{1, 1}, {2, 1}, {1, 300}, {3, 3}, {87, 2}, {88, 2}, {12000, 9}, {40000, 3}, {700, 200}}
	for range 60 {
		sizes = append(sizes, image.Pt(1+random.IntN(300), 1+random.IntN(40)))
	}
	for _, size := range sizes {
		for _, opaque := range []bool{true, false} {
			img := scribble(random, size.X, size.Y, opaque)
			var got []byte
			switch decoded := roundTrip(t, img).(type) {
			case *image.RGBA:
				got = decoded.Pix
			case *image.NRGBA:
				got = decoded.Pix
			case *image.Paletted:
				for _, entry := range decoded.Pix {
					c := decoded.Palette[entry].(color.RGBA)
					got = append(got, c.R, c.G, c.B, c.A)
				}
			}
			if !bytes.Equal(got, img.Pix) {
				t.Fatalf("%v, opaque %v: the pixels differ", size, opaque)
			}
		}
	}
}

// sketch returns a drawing in some number of colours, whose rows repeat wholly or in part.
func sketch(random *rand.Rand, width, height, colors int, opaque bool) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := img.Pix[y*img.Stride:][:img.Stride]
		copy(row, img.Pix[max(y-1, 0)*img.Stride:])
		for x := 0; x < width && (y == 0 || y/3%4 != 1); {
			k, kept := random.IntN(colors), y > 0 && random.IntN(2) == 0
			c := []byte{byte(37 * k), byte(k >> 8 * 50), byte(101 * k), 0xff}
			if !opaque {
				c[3] = byte(100 + k%3)
			}
			for end := min(x+1+random.IntN(1<<random.IntN(9)), width); x < end; x++ {
				if !kept {
					copy(row[4*x:], c)
				}
			}
		}
	}
	return img
}

func FuzzDrawingsDecodeToTheSamePixels(f *testing.F) {
	for seed, width := range []uint16{0, 2, 3, 4, 63, 800, 4000, 8191, 10922, 16384, 32767, 40000} {
		for _, colors := range []uint16{1, 200, 900} {
			f.Add(uint64(seed), width, colors, true)
			f.Add(uint64(seed), width, colors, false)
		}
	}
	f.Fuzz(func(t *testing.T, seed uint64, width, colors uint16, opaque bool) {
		img := sketch(rand.New(rand.NewPCG(seed, 3)), 1+int(width), min(70, 9+50_000/(1+int(width))), 1+int(colors), opaque)
		if off, _ := encodetest.Difference(t, roundTrip(t, img), img); off != 0 {
			t.Errorf("off by %d", off)
		}
	})
}

func TestPNGHasAPaletteOnlyIfThatIsExact(t *testing.T) {
	for _, colors := range []int{1, 255, 256, 257} {
		// The colours come a few to a strip, and the last of them in the last pixel.
		img := image.NewRGBA(image.Rect(0, 0, 403, 700))
		for i := range len(img.Pix) / 4 {
			k := (i + 1) * (colors - 1) / (len(img.Pix) / 4)
			copy(img.Pix[4*i:], []byte{byte(k), byte(k >> 8), 7, 0xff})
		}
		decoded := roundTrip(t, img)
		if _, indexed := decoded.(*image.Paletted); indexed != (colors <= 256) {
			t.Errorf("%d colours gave a %T", colors, decoded)
		}
		if off, _ := encodetest.Difference(t, decoded, img); off != 0 {
			t.Errorf("%d colours are off by %d", colors, off)
		}
	}
}

func TestPNGTakesAnyImage(t *testing.T) {
	source := scribble(rand.New(rand.NewPCG(2, 2)), 50, 40, false)
	bounds := image.Rect(-5, 3, 30, 35)
	for _, img := range []draw.Image{image.NewRGBA(bounds), image.NewGray(bounds), image.NewNRGBA64(bounds), image.NewPaletted(bounds, standardpalette.Plan9)} {
		draw.Draw(img, bounds, source, image.Point{}, draw.Src)
		if d, _ := encodetest.Difference(t, img, roundTrip(t, img)); d > 1 {
			t.Errorf("%T is off by %d", img, d)
		}
	}
	part := ball(90, 90, 0).SubImage(image.Rect(20, 30, 71, 90))
	if d, _ := encodetest.Difference(t, part, roundTrip(t, part)); d > 0 {
		t.Errorf("a part of an image is off by %d", d)
	}
}

func TestPNGRefusesEmptyAndEndlessImages(t *testing.T) {
	for _, img := range []image.Image{image.NewRGBA(image.Rect(0, 0, 0, 5)), image.Black} {
		if _, err := PNG(img); err == nil {
			t.Errorf("%T of %v was accepted", img, img.Bounds())
		}
	}
}

func TestPNGIsTheSameOnAnyNumberOfCores(t *testing.T) {
	img := ball(400, 400, 0)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want, _ := PNG(img)
	runtime.GOMAXPROCS(5)
	if got, _ := PNG(img); !bytes.Equal(got, want) {
		t.Error("the bytes differ")
	}
}

func TestPNGIsTheSameWhenBegunEarly(t *testing.T) {
	for _, corner := range []color.RGBA{{255, 255, 255, 255}, {}} {
		whole := ball(400, 500, 0)
		whole.SetRGBA(399, 499, corner)
		want, _ := PNG(whole)
		var file EarlyPNG
		img := image.NewRGBA(whole.Rect)
		for rows := 0; rows < 500; rows += 61 {
			copy(img.Pix, whole.Pix[:rows*whole.Stride])
			file.Take(img, rows)
		}
		copy(img.Pix, whole.Pix)
		if got, _ := file.Finish(img); !bytes.Equal(got, want) {
			t.Errorf("with a corner of %v, the bytes differ", corner)
		}
	}
}

func TestPNGIsNearlyAsSmallAsTheStandardLibrarys(t *testing.T) {
	img := ball(400, 300, 0)
	var standard bytes.Buffer
	if err := png.Encode(&standard, img); err != nil {
		t.Fatal(err)
	}
	if file, _ := PNG(img); len(file) > standard.Len()*3/2 {
		t.Errorf("%d bytes, against %d", len(file), standard.Len())
	}
}

func TestJPEGLaysTransparencyOnWhite(t *testing.T) {
	var file bytes.Buffer
	if err := JPEG(&file, image.NewRGBA(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	img, err := jpeg.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := img.At(3, 3).RGBA(); min(r, g, b) < 0xfe00 {
		t.Errorf("got %v", img.At(3, 3))
	}
}

func BenchmarkPNG(b *testing.B) {
	img := ball(800, 600, 0)
	var file []byte
	for b.Loop() {
		file, _ = PNG(img)
	}
	b.ReportMetric(float64(len(file)), "bytes")
}
