// Package input brings users' files into memory.
package input

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 2 << 30

// ReadFile returns the bytes of a file. Its errors leave naming the file to the caller.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		full, _ := filepath.Abs(path)
		return nil, fmt.Errorf("%w (looked in %s)", fs.ErrNotExist, filepath.Dir(full))
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder or a device, not a file")
	case info.Size() > MaxBytes:
		return nil, fmt.Errorf("it has %.1f GiB, and the limit is %d GiB", float64(info.Size())/(1<<30), MaxBytes>>30)
	}
	return os.ReadFile(path)
}

// Reader returns a reader of data that fails once ctx has ended, which stops a decoder that takes no context.
func Reader(ctx context.Context, data []byte) io.Reader { return reader{ctx, bytes.NewReader(data)} }

type reader struct {
	ctx  context.Context
	data io.Reader
}

func (r reader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.data.Read(p)
}

// Text returns data as UTF-8 with no byte order mark. The encoding is named as in HTML;
// if it is empty, the data may be UTF-8, UTF-16 with a byte order mark, or Windows-1252.
func Text(data []byte, encoding string) ([]byte, error) {
	if known, _ := charset.Lookup(encoding); known == nil && encoding != "" {
		return nil, fmt.Errorf(`%q is not an encoding such as "utf-8", "utf-16le", "windows-1251" or "shift_jis"`, encoding)
	}
	// The library judges by the first kilobyte it is given, and ASCII, which is UTF-8 already, would tell it nothing.
	telling := skipASCII(data)
	if len(telling) == 0 && encoding == "" {
		return data, nil
	}
	found, _, _ := charset.DetermineEncoding(telling, "text/plain; charset="+encoding)
	text, err := found.NewDecoder().Bytes(data)
	return bytes.TrimPrefix(text, []byte("\uFEFF")), err
}

func skipASCII(b []byte) []byte {
	for len(b) >= 8 && binary.LittleEndian.Uint64(b)&0x8080808080808080 == 0 {
		b = b[8:]
	}
	return bytes.TrimLeftFunc(b, func(r rune) bool { return r < utf8.RuneSelf })
}

// Quote returns a piece of a file, shortened, for an error message.
func Quote(text []byte) string {
	const most = 40
	if utf8.RuneCount(text) > most {
		return fmt.Sprintf("%.*q…", most, text)
	}
	return fmt.Sprintf("%q", text)
}

// LineEnd returns where the line that holds text[i] ends and where the next begins, for any kind of line end.
func LineEnd(text []byte, i int) (end, next int) {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	if end = i; i < len(text) && text[i] == '\n' {
		return end, i + 1
	}
	// Text written twice through Windows' text mode ends its lines with CR CR LF.
	for _, ending := range [...]string{"\r\n", "\r\r\n", "\r"} {
		if len(text)-i >= len(ending) && string(text[i:i+len(ending)]) == ending {
			return end, i + len(ending)
		}
	}
	return end, end
}
