package standin

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"maps"
	"math/big"
	oldrand "math/rand"
	"math/rand/v2"
	"os"
	"strings"

	"example.com/lib3d-kernel/kernel/internal/rt"
)

// sized stands in for the library functions whose arguments say how much they will allocate, or that may never stop.
var sized = map[string]any{
	"strings.Repeat": func(s string, count int) string { rt.Reserve(count, len(s)); return strings.Repeat(s, count) },
	"bytes.Repeat":   func(b []byte, count int) []byte { rt.Reserve(count, len(b)); return bytes.Repeat(b, count) },

	"(*strings.Builder).Grow":        func(b *strings.Builder, n int) { makeRoom(b, n); b.Grow(n) },
	"(*strings.Builder).Write":       func(b *strings.Builder, p []byte) (int, error) { makeRoom(b, len(p)); return b.Write(p) },
	"(*strings.Builder).WriteString": func(b *strings.Builder, s string) (int, error) { makeRoom(b, len(s)); return b.WriteString(s) },
	"(*bytes.Buffer).Grow":           func(b *bytes.Buffer, n int) { makeRoomInBuffer(b, n); b.Grow(n) },
	"(*bytes.Buffer).Write":          func(b *bytes.Buffer, p []byte) (int, error) { makeRoomInBuffer(b, len(p)); return b.Write(p) },
	"(*bytes.Buffer).WriteString":    func(b *bytes.Buffer, s string) (int, error) { makeRoomInBuffer(b, len(s)); return b.WriteString(s) },

	"fmt.Fprint":   func(w io.Writer, a ...any) (int, error) { return fmt.Fprint(measured(w), a...) },
	"fmt.Fprintf":  func(w io.Writer, format string, a ...any) (int, error) { return fmt.Fprintf(measured(w), format, a...) },
	"fmt.Fprintln": func(w io.Writer, a ...any) (int, error) { return fmt.Fprintln(measured(w), a...) },

	"math/rand.Perm":      func(n int) []int { rt.Reserve(n, 8); return oldrand.Perm(n) },
	"math/rand/v2.Perm":   func(n int) []int { rt.Reserve(n, 8); return rand.Perm(n) },
	"(*math/big.Int).Lsh": func(z, x *big.Int, n uint) *big.Int { rt.Reserve(int(n/8), 1); return z.Lsh(x, n) },

	"image.NewGray": newImage(image.NewGray, 1), "image.NewGray16": newImage(image.NewGray16, 2),
	"image.NewRGBA": newImage(image.NewRGBA, 4), "image.NewRGBA64": newImage(image.NewRGBA64, 8),
	"image.NewNRGBA": newImage(image.NewNRGBA, 4), "image.NewNRGBA64": newImage(image.NewNRGBA64, 8),

	"io.ReadAll": func(r io.Reader) ([]byte, error) { return io.ReadAll(&measuredReader{Reader: stoppable{r}}) },
	"io.Copy":    copyUntilStopped,
	"io.CopyN":   func(w io.Writer, r io.Reader, n int64) (int64, error) { return io.CopyN(measured(w), stoppable{r}, n) },
}

func init() { maps.Copy(Replacements, sized) }

func newImage[T any](create func(image.Rectangle) T, pixelSize int) func(image.Rectangle) T {
	return func(r image.Rectangle) T {
		rt.Reserve(r.Dy(), r.Dx()*pixelSize)
		return create(r)
	}
}

func makeRoom(b *strings.Builder, n int) {
	if n > b.Cap()-b.Len() {
		rt.Reserve(b.Cap()+b.Cap()/4+n, 1)
	}
}

func makeRoomInBuffer(b *bytes.Buffer, n int) {
	if n > b.Available() {
		rt.Reserve(max(2*b.Cap(), b.Len()+n), 1)
	}
}

// measured makes a writer that keeps its text in memory ask for room.
func measured(w io.Writer) io.Writer {
	switch b := w.(type) {
	case *strings.Builder:
		return measuredBuilder{b}
	case *bytes.Buffer:
		return measuredBuffer{b}
	}
	return w
}

type (
	measuredBuilder struct{ b *strings.Builder }
	measuredBuffer  struct{ b *bytes.Buffer }
)

func (m measuredBuilder) Write(p []byte) (int, error) {
	makeRoom(m.b, len(p))
	return m.b.Write(p)
}

func (m measuredBuffer) Write(p []byte) (int, error) {
	makeRoomInBuffer(m.b, len(p))
	return m.b.Write(p)
}

// A stoppable reader ends a library's loop when the task stops. Such a loop spends its time in the
// system, where it cannot be told from one that waits.
type stoppable struct{ io.Reader }

func (s stoppable) Read(p []byte) (int, error) {
	rt.CurrentTask().Poll()
	return s.Reader.Read(p)
}

func copyUntilStopped(w io.Writer, r io.Reader) (int64, error) {
	_, copiesItself := r.(io.WriterTo)
	if _, isFile := r.(*os.File); copiesItself && !isFile {
		return io.Copy(w, r)
	}
	return io.Copy(measured(w), stoppable{r})
}

// A measuredReader stops an endless read while there is still room to copy what it has read.
type measuredReader struct {
	io.Reader
	read, reserved int
}

func (m *measuredReader) Read(p []byte) (int, error) {
	if m.read > m.reserved {
		m.reserved = m.read + m.read/8
		rt.Reserve(m.reserved, 1)
	}
	n, err := m.Reader.Read(p)
	m.read += n
	return n, err
}
