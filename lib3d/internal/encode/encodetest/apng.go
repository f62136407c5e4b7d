// Package encodetest reads animated PNG files back, for tests.
package encodetest

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"testing"
	"time"
)

// A Frame is the whole picture while one frame shows.
type Frame struct {
	*image.RGBA
	Delay time.Duration
}

// DecodeAPNG plays a file whose frames each replace a rectangle. It leaves the pixels to package image/png.
func DecodeAPNG(t testing.TB, file []byte) []Frame {
	t.Helper()
	be := binary.BigEndian
	var frames []Frame
	var header, palette, control []byte
	var declared, sequence uint32
	for rest := file[8:]; len(rest) > 0; rest = rest[12+be.Uint32(rest):] {
		name, data := string(rest[4:8]), rest[8:][:be.Uint32(rest)]
		if !bytes.HasPrefix(rest, chunk(name, data)) {
			t.Fatalf("the checksum of %s is wrong", name)
		}
		if name == "fcTL" || name == "fdAT" {
			if sequence++; be.Uint32(data) != sequence-1 {
				t.Fatalf("%s is out of sequence", name)
			}
			data = data[4:]
		}
		switch name {
		case "IHDR":
			header = data
		case "PLTE":
			palette = chunk(name, data)
		case "acTL":
			declared = be.Uint32(data)
		case "fcTL":
			control = data
		case "IDAT", "fdAT":
			still := slices.Concat(file[:8], chunk("IHDR", slices.Concat(control[:8], header[8:])), palette, chunk("IDAT", data), chunk("IEND", nil))
			part, err := png.Decode(bytes.NewReader(still))
			if err != nil {
				t.Fatalf("frame %d: %v", len(frames), err)
			}
			whole := image.NewRGBA(image.Rect(0, 0, int(be.Uint32(header)), int(be.Uint32(header[4:]))))
			if len(frames) > 0 {
				copy(whole.Pix, frames[len(frames)-1].Pix)
			}
			draw.Draw(whole, part.Bounds().Add(image.Pt(int(be.Uint32(control[8:])), int(be.Uint32(control[12:])))), part, image.Point{}, draw.Src)
			frames = append(frames, Frame{whole, time.Second * time.Duration(be.Uint16(control[16:])) / time.Duration(be.Uint16(control[18:]))})
		}
	}
	if len(frames) != int(declared) || !bytes.HasSuffix(file, chunk("IEND", nil)) {
		t.Fatalf("the file declares %d frames and has %d, or lacks its end", declared, len(frames))
	}
	return frames
}

func chunk(name string, data []byte) []byte {
	body := append([]byte(name), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

// Difference returns the greatest and the mean difference between the premultiplied channels of two images, from 0 to 255.
func Difference(t testing.TB, a, b image.Image) (greatest int, mean float64) {
	t.Helper()
	if a.Bounds().Size() != b.Bounds().Size() {
		t.Fatalf("sizes are %v and %v", a.Bounds().Size(), b.Bounds().Size())
	}
	pix := func(img image.Image) []byte {
		copied := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
		draw.Draw(copied, copied.Rect, img, img.Bounds().Min, draw.Src)
		return copied.Pix
	}
	total, other := 0, pix(b)
	for i, c := range pix(a) {
		d := max(int(c)-int(other[i]), int(other[i])-int(c))
		greatest, total = max(greatest, d), total+d
	}
	return greatest, float64(total) / float64(len(other))
}
