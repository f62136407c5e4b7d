package standin

import (
	"bytes"
	"image"
	"io"
	"maps"
	"math/big"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/rt"
)

// sized stands in for the library functions whose arguments say how much they will allocate.
var sized = map[string]any{
	"strings.Repeat": func(s string, count int) string { rt.Reserve(count, len(s)); return strings.Repeat(s, count) },
	"bytes.Repeat":   func(b []byte, count int) []byte { rt.Reserve(count, len(b)); return bytes.Repeat(b, count) },

	"(*strings.Builder).Grow": func(b *strings.Builder, n int) { rt.Reserve(n-(b.Cap()-b.Len()), 1); b.Grow(n) },
	"(*bytes.Buffer).Grow":    func(b *bytes.Buffer, n int) { rt.Reserve(n-b.Available(), 1); b.Grow(n) },
	"(*math/big.Int).Lsh":     func(z, x *big.Int, n uint) *big.Int { rt.Reserve(int(n/8), 1); return z.Lsh(x, n) },

	"image.NewGray": newImage(image.NewGray, 1), "image.NewGray16": newImage(image.NewGray16, 2),
	"image.NewRGBA": newImage(image.NewRGBA, 4), "image.NewRGBA64": newImage(image.NewRGBA64, 8),
	"image.NewNRGBA": newImage(image.NewNRGBA, 4), "image.NewNRGBA64": newImage(image.NewNRGBA64, 8),

	"io.ReadAll": func(r io.Reader) ([]byte, error) { return io.ReadAll(&measuredReader{Reader: r}) },
}

func init() { maps.Copy(Replacements, sized) }

func newImage[T any](create func(image.Rectangle) T, pixelSize int) func(image.Rectangle) T {
	return func(r image.Rectangle) T {
		rt.Reserve(r.Dy(), r.Dx()*pixelSize)
		return create(r)
	}
}

// A measuredReader stops an endless read at an interrupt, or while there is still room to copy what it has read.
type measuredReader struct {
	io.Reader
	read, reserved int
}

func (m *measuredReader) Read(p []byte) (int, error) {
	rt.CurrentTask().Poll()
	if m.read > m.reserved {
		m.reserved = m.read + m.read/8
		rt.Reserve(m.reserved, 1)
	}
	n, err := m.Reader.Read(p)
	m.read += n
	return n, err
}
