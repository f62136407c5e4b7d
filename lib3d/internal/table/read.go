package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// MaxCells is the most cells, rows times columns, that a table may have.
const MaxCells = 200_000_000

// Header says where a table's column names are.
type Header int

// The places for a header.
const (
	Detect   Header = iota // wherever the file seems to have one
	FirstRow               // the first row that is not blank or a comment
	None
)

// Options settle what Read would otherwise work out. The zero value settles nothing.
type Options struct {
	Separator string
	Decimal   string
	Encoding  string
	Skip      int
	Header    Header
	Missing   []string
}

func (o Options) check() error {
	switch {
	case len(o.Separator) > 1 || strings.ContainsAny(o.Separator, "\"\r\n"):
		return fmt.Errorf(`the Separator must be one character, such as ",", ";", "\t" or " ", not %q`, o.Separator)
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return fmt.Errorf(`the Decimal mark must be "." or ",", not %q`, o.Decimal)
	case o.Skip < 0:
		return fmt.Errorf("cannot Skip %d lines", o.Skip)
	}
	return nil
}

// Read reads a table from the bytes of a file.
func Read(ctx context.Context, data []byte, options Options) (*Table, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	text, err := input.Text(data, options.Encoding)
	if err != nil {
		return nil, err
	}
	if err := checkIsTable(text); err != nil {
		return nil, err
	}
	terrain := terrainHeader(text)
	if terrain != nil {
		options = terrain.settle(options)
	}
	s := sampleText(text, options)
	if len(s.records) == 0 {
		return nil, errors.New("the file has no rows: it is empty, or all blank lines and comments")
	}
	l, err := newLayout(text, s, options.Header)
	if err != nil {
		return nil, err
	}
	if l.first >= len(l.records) {
		return nil, fmt.Errorf("there are no rows of data after the header on line %d", l.records[l.first-1].line)
	}
	t, err := readRows(ctx, l, options)
	if err == nil {
		t.terrain = terrain
	}
	return t, err
}

// checkIsTable names the cause when a file is of another kind altogether.
func checkIsTable(text []byte) error {
	start := bytes.TrimSpace(text[:min(len(text), 512)])
	begins := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	switch {
	case begins("PK\x03\x04") || begins("ÐÏ\x11"):
		return errors.New("it is a spreadsheet workbook or a zip archive, not text: save the sheet as CSV")
	case begins("\x1f"):
		return errors.New("it is compressed: unpack it first")
	case begins("<!") || begins("<?xml") || begins("<html"):
		return errors.New("it is a web page or XML, not a table: download the raw file")
	case begins(`{"`) || begins("[{") || begins("[[") || begins("{\n") || begins("[\n"):
		return errors.New("it is JSON, not a table: read it with encoding/json, or save it as CSV")
	case bytes.Count(start, []byte{0}) > len(start)/8:
		return errors.New(`it is not text, or is UTF-16 with no byte order mark: for that, set Encoding: "utf-16le" in the TableOptions`)
	}
	return nil
}

func sampleText(text []byte, options Options) *sample {
	at, line := 0, 1
	for ; line <= options.Skip && at < len(text); line++ {
		_, at = input.LineEnd(text, at)
	}
	separator := options.Separator
	end, next := input.LineEnd(text, at)
	if hint, ok := bytes.CutPrefix(bytes.Trim(text[at:end], `"`), []byte("sep=")); ok && len(hint) == 1 { // Excel's
		if at, line = next, line+1; separator == "" {
			separator = string(hint)
		}
	}
	if separator == "" {
		return sampleBest(text, at, line)
	}
	return takeSample(newScanner(text, separator[0], at, line))
}
