package meshfile

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"example.com/lib3d-kernel/lib3d/internal/decimal"
	"example.com/lib3d-kernel/lib3d/internal/input"
)

// words splits a text file at spaces, and counts its lines.
type words struct {
	ctx      context.Context
	text     []byte
	at, line int
}

func newWords(ctx context.Context, text []byte) *words { return &words{ctx: ctx, text: text, line: 1} }

func (w *words) done() bool { return w.at >= len(w.text) }

func (w *words) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", w.line, fmt.Sprintf(format, args...))
}

// nextLine skips the rest of the line. Once the context has ended, it skips the rest of the text.
func (w *words) nextLine() {
	_, w.at = input.LineEnd(w.text, w.at)
	if w.line++; w.line%4096 == 0 && w.ctx.Err() != nil {
		w.at = len(w.text)
	}
}

// inLine returns the next word of the line, or nothing at its end.
func (w *words) inLine() []byte {
	text, i := w.text, w.at
	for i < len(text) && text[i] <= ' ' && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	start := i
	for i < len(text) && text[i] > ' ' {
		i++
	}
	w.at = i
	return text[start:i]
}

// next returns the next word on any line, or nothing at the end of the text.
func (w *words) next() []byte {
	for {
		if word := w.inLine(); len(word) > 0 || w.done() {
			return word
		}
		w.nextLine()
	}
}

// number returns the value of a word.
func (w *words) number(word []byte) (float64, error) {
	if x, n := decimal.Prefix(word, '.'); n > 0 && n == len(word) {
		return x, nil
	}
	// Programs that follow the locale write decimal commas, and C writes "-nan".
	if x, n := decimal.Prefix(word, ','); n > 0 && n == len(word) {
		return x, nil
	}
	if x, err := strconv.ParseFloat(string(bytes.TrimPrefix(word, []byte("-"))), 64); err == nil && x-x != 0 {
		return x, nil
	}
	return 0, w.unexpected(word, "a number")
}

func (w *words) unexpected(word []byte, want string) error {
	switch {
	case w.done() && len(word) == 0:
		return w.errorf("the file is cut off where there should be %s", want)
	case len(word) == 0:
		return w.errorf("the line ends where there should be %s", want)
	}
	return w.errorf("found %s where there should be %s", input.Quote(word), want)
}
