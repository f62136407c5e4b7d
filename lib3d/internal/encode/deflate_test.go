package encode_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	"github.com/klauspost/compress/zlib"

	"example.com/lib3d-kernel/lib3d"
	"example.com/lib3d-kernel/lib3d/internal/encode"
)

// BenchmarkDeflate is the reason for having a deflate of our own, for as long as ours is well ahead; run it with -cpu 1.
// The library gets its rows ready filtered, while our time includes that and the rest of the file.
// With the "sub" filter its files are nearest to ours in size.
func BenchmarkDeflate(b *testing.B) {
	img, err := lib3d.Plot("sin(x) * cos(y)").Image()
	if err != nil {
		b.Fatal(err)
	}
	b.Run("ours", func(b *testing.B) {
		var file []byte
		for b.Loop() {
			file, _ = encode.PNG(img)
		}
		b.ReportMetric(float64(len(file)), "bytes")
	})
	for name, filter := range map[string]byte{"none": 0, "sub": 1, "up": 2} {
		rows := filtered(img, filter)
		for _, level := range []int{zlib.BestSpeed, zlib.DefaultCompression} {
			b.Run(fmt.Sprintf("klauspost/filter=%s/level=%d", name, level), func(b *testing.B) {
				var packed bytes.Buffer
				w, _ := zlib.NewWriterLevel(&packed, level)
				for b.Loop() {
					packed.Reset()
					w.Reset(&packed)
					w.Write(rows)
					w.Close()
				}
				b.ReportMetric(float64(packed.Len()), "bytes")
			})
		}
	}
}

// filtered returns an opaque image's rows under one of PNG's first three filters.
func filtered(img image.Image, filter byte) (rows []byte) {
	back := [...]image.Point{img.Bounds().Max, {X: 1}, {Y: 1}}[filter] // pixels outside the image are 0
	for y := range img.Bounds().Dy() {
		rows = append(rows, filter)
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			r0, g0, b0, _ := img.At(x-back.X, y-back.Y).RGBA()
			rows = append(rows, byte(r-r0), byte(g-g0), byte(b-b0))
		}
	}
	return rows
}
