// Package encode writes images as PNG, JPEG, animated PNG and GIF.
//
// A PNG is compressed in strips, side by side, by a deflate that works on whole pixels.
// BenchmarkDeflate sets it beside a general one. The bytes do not depend on the number of cores.
package encode

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/lib3d-kernel/lib3d/internal/parallel"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// maxChunk is the most data that is put in one chunk.
	maxChunk = 1 << 24
)

// PNG returns img as a PNG file. It is fastest for an *image.RGBA.
func PNG(img image.Image) ([]byte, error) { return new(EarlyPNG).Finish(img) }

// An EarlyPNG compresses an image's rows while later ones are still being drawn. The file is the one that PNG gives.
type EarlyPNG struct {
	begin sync.Once
	// stream takes the image to be opaque, as most are, and is given up once a strip shows that it is not.
	stream      *stream
	translucent atomic.Bool
	err         error

	// Strips wait for as long as all their colours would fit in a palette.
	mutex   sync.Mutex
	census  census
	waiting []int
}

// Take compresses the strips within some rows from the top, which will not change. Several goroutines may call it at once.
func (e *EarlyPNG) Take(img *image.RGBA, rows int) {
	if e.start(img) == nil {
		e.take(rows)
	}
}

func (e *EarlyPNG) start(img image.Image) error {
	e.begin.Do(func() {
		var p pixels
		if p, e.err = newPixels(img); e.err == nil {
			e.stream = newStream(p, 0)
		}
	})
	return e.err
}

func (e *EarlyPNG) take(rows int) {
	s := e.stream
	for i, ok := s.claim(rows); ok && !e.translucent.Load(); i, ok = s.claim(rows) {
		if !s.crop(s.strip(i)).opaque() {
			e.translucent.Store(true)
			return
		}
		for _, ready := range e.count(i) {
			s.compress(ready)
		}
	}
}

// count takes the colours of strip i, and returns the strips that need wait no longer.
func (e *EarlyPNG) count(i int) (ready []int) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.waiting = append(e.waiting, i)
	if !e.census.add(e.stream.crop(e.stream.strip(i))) {
		ready, e.waiting = e.waiting, nil
	}
	return ready
}

// Finish returns the file, once the image is whole and every Take has returned.
func (e *EarlyPNG) Finish(img image.Image) ([]byte, error) {
	if err := e.start(img); err != nil {
		return nil, err
	}
	p := e.stream.pixels
	// The context never ends, so there is no error.
	_ = parallel.For(context.Background(), min(e.stream.left(), parallel.Workers()), func(int) { e.take(p.height) })
	var data, table []byte
	switch {
	case e.translucent.Load():
		p.alpha = true
		data = p.compress(0)
	case len(e.waiting) > 0:
		table = e.census.number()
		p.indexed, p.census = true, &e.census
		data = p.compress(0)
	default:
		data = e.stream.joined()
	}
	file := appendHeader(make([]byte, 0, len(data)+len(table)+80), p)
	if p.indexed {
		file = appendChunk(file, "PLTE", table)
	}
	for part := range slices.Chunk(data, maxChunk) {
		file = appendChunk(file, "IDAT", part)
	}
	return appendChunk(file, "IEND"), nil
}

// pixels is an image at four bytes a pixel.
type pixels struct {
	pix                   []byte
	stride, width, height int
	premultiplied         bool
	// alpha tells that the file gets an alpha channel, and indexed that each pixel is only an entry of a palette.
	alpha, indexed bool
	// census, if set, has the entries of the pixels, which are still colours.
	census *census
}

// newPixels shares the memory of img if it can.
func newPixels(img image.Image) (pixels, error) {
	size := img.Bounds().Size()
	if size.X < 1 || size.Y < 1 || size.X > 1<<30/size.Y {
		return pixels{}, fmt.Errorf("cannot write an image of %d × %d pixels: it must have from 1 to 2^30 of them", size.X, size.Y)
	}
	switch img := img.(type) {
	case *image.RGBA:
		return pixels{pix: img.Pix, stride: img.Stride, width: size.X, height: size.Y, premultiplied: true}, nil
	case *image.NRGBA:
		return pixels{pix: img.Pix, stride: img.Stride, width: size.X, height: size.Y}, nil
	}
	// Package draw has fast paths only to premultiplied colours, which would lose some of a translucent one.
	var copied draw.Image = image.NewNRGBA(img.Bounds())
	if o, ok := img.(interface{ Opaque() bool }); ok && o.Opaque() {
		copied = image.NewRGBA(img.Bounds())
	}
	draw.Draw(copied, copied.Bounds(), img, img.Bounds().Min, draw.Src)
	return newPixels(copied)
}

func (p pixels) row(y int) []byte { return p.pix[y*p.stride:][:4*p.width] }

// straightRow returns row y without premultiplication, in buffer if that makes a difference.
func (p pixels) straightRow(y int, buffer *[]byte) []byte {
	if !p.alpha || !p.premultiplied {
		return p.row(y)
	}
	row := append((*buffer)[:0], p.row(y)...)
	for pixel := row; len(pixel) >= 4; pixel = pixel[4:] {
		if a := uint32(pixel[3]); a != 0 && a != 0xff {
			for i, c := range pixel[:3] {
				pixel[i] = uint8(min((uint32(c)*0xff+a/2)/a, 0xff))
			}
		}
	}
	*buffer = row
	return row
}

func (p pixels) crop(r image.Rectangle) pixels {
	p.pix, p.width, p.height = p.pix[r.Min.Y*p.stride+4*r.Min.X:], r.Dx(), r.Dy()
	return p
}

func (p pixels) opaque() bool {
	const alphas = 0xff<<24 | 0xff<<56
	for y := range p.height {
		row, all := p.row(y), uint64(alphas)
		for ; len(row) >= 32; row = row[32:] {
			le := binary.LittleEndian
			all &= le.Uint64(row) & le.Uint64(row[8:]) & le.Uint64(row[16:]) & le.Uint64(row[24:])
		}
		for ; len(row) >= 4; row = row[4:] {
			all &= uint64(row[3])<<24 | 0xff<<56
		}
		if all != alphas {
			return false
		}
	}
	return true
}

// channels returns the bytes of a pixel in the file.
func (p pixels) channels() int {
	switch {
	case p.indexed:
		return 1
	case p.alpha:
		return 4
	}
	return 3
}

func appendHeader(file []byte, p pixels) []byte {
	const bitDepth, indexed, trueColor, trueColorWithAlpha = 8, 3, 2, 6
	colorType := [...]byte{1: indexed, 3: trueColor, 4: trueColorWithAlpha}[p.channels()]
	return appendChunk(append(file, pngSignature...), "IHDR", bigEndian(p.width, p.height), []byte{bitDepth, colorType, 0, 0, 0})
}

func appendChunk(file []byte, name string, parts ...[]byte) []byte {
	start := len(file)
	file = append(append(file, 0, 0, 0, 0), name...)
	for _, part := range parts {
		file = append(file, part...)
	}
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-8))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+4:]))
}

func bigEndian(numbers ...int) []byte {
	var b []byte
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint32(b, uint32(n))
	}
	return b
}
