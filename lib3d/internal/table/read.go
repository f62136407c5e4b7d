package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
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
	Missing   []string // any list, even an empty one, leaves codes such as -9999 alone
	Sheet     string
	DateOrder string
}

func (o Options) check() error {
	switch {
	case len(o.Separator) > 1 || strings.ContainsAny(o.Separator, "\"\r\n"):
		return fmt.Errorf(`the Separator must be one character, such as ",", ";", "\t" or " ", not %q`, o.Separator)
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return fmt.Errorf(`the Decimal mark must be "." or ",", not %q`, o.Decimal)
	case o.DateOrder != "" && !slices.Contains(dateOrders[:], o.DateOrder):
		return fmt.Errorf(`the DateOrder must be "dmy", "mdy" or "ymd", not %q`, o.DateOrder)
	case o.Skip < 0:
		return fmt.Errorf("cannot Skip %d lines", o.Skip)
	}
	return nil
}

// Read reads a table from the bytes of a file: text, an Excel workbook or a NumPy array, packed by gzip or not.
func Read(ctx context.Context, data []byte, options Options) (*Table, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	data, err := input.Unpack(ctx, data)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(ctx, data, options)
	case options.Sheet != "":
		return nil, errors.New("it has no Sheet, as it is not an .xlsx workbook")
	case bytes.HasPrefix(data, []byte("\x93NUMPY")):
		return readArray(data, options)
	}
	if err := checkSignature(data); err != nil {
		return nil, err
	}
	text, err := input.Text(data, options.Encoding)
	if err != nil {
		return nil, err
	}
	if err := checkIsTable(text); err != nil {
		return nil, err
	}
	return readText(ctx, text, options)
}

func readText(ctx context.Context, text []byte, options Options) (*Table, error) {
	terrain := terrainHeader(text)
	if terrain != nil {
		options = terrain.settle(options)
	}
	at, line, separator := skipTop(text, options)
	var s *sample
	if separator == "" {
		s = sampleBest(text, at, line)
	} else {
		s = sampleBy(text, separator[0], at, line)
	}
	if len(s.records) == 0 {
		return nil, errors.New("the file has no rows: it is empty, or all blank lines and comments")
	}
	l, err := newLayout(text, s, options.Header)
	if err == nil && l.admitLabels() && s.remarks {
		l, err = newLayout(text, takeSample(l.scanner(text, at, line)), options.Header)
	}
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

// otherFormats pairs the first bytes of files that hold tables, but cannot be read, with the way round.
var otherFormats = [][2]string{
	{"\xd0\xcf\x11\xe0", "it is an old .xls workbook, or one with a password: save it as .xlsx with none, or as CSV"},
	{"BZh91AY", "it is packed by bzip2: unpack it first, or pack it with gzip"},
	{"\xfd7zXZ", "it is packed by xz: unpack it first, or pack it with gzip"},
	{"\x28\xb5\x2f\xfd", "it is packed by zstd: unpack it first, or pack it with gzip"},
	{"PAR1\x15", "it is a Parquet file: save it as CSV"},
	{"\x89HDF", "it is an HDF5 or netCDF file: save one of its arrays as .npy or CSV"},
	{"CDF\x01", "it is a netCDF file: save one of its arrays as .npy or CSV"},
	{"MATLAB 5", "it is a MATLAB file: save one of its arrays with writematrix"},
	{"II*\x00", "it is a TIFF image: ReadImage reads those"},
	{"MM\x00*", "it is a TIFF image: ReadImage reads those"},
}

func checkSignature(data []byte) error {
	for _, format := range otherFormats {
		if bytes.HasPrefix(data, []byte(format[0])) {
			return errors.New(format[1])
		}
	}
	if len(data) > 262 && string(data[257:262]) == "ustar" && data[99] == 0 {
		return errors.New("it is a tar archive: unpack it first")
	}
	return nil
}

// checkIsTable names the cause when text is of another kind altogether.
func checkIsTable(text []byte) error {
	start := bytes.TrimSpace(text[:min(len(text), 512)])
	begins := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	switch {
	case begins("<!") || begins("<?xml") || begins("<html"):
		return errors.New("it is a web page or XML, not a table: download the raw file")
	case begins(`{"`) || begins("[{") || begins("[[") || begins("{\n") || begins("[\n"):
		return errors.New("it is JSON, not a table: read it with encoding/json, or save it as CSV")
	case bytes.Count(start, []byte{0}) > len(start)/8:
		return errors.New(`it is not text, or is UTF-16 with no byte order mark: for that, set Encoding: "utf-16le" in the TableOptions`)
	}
	return nil
}

// skipTop returns where the lines to be read start, and the separator if the options or the file name one.
func skipTop(text []byte, options Options) (at, line int, separator string) {
	for line = 1; line <= options.Skip && at < len(text); line++ {
		_, at = input.LineEnd(text, at)
	}
	separator = options.Separator
	end, next := input.LineEnd(text, at)
	if hint, ok := bytes.CutPrefix(bytes.Trim(text[at:end], `"`), []byte("sep=")); ok && len(hint) == 1 { // Excel's
		if at, line = next, line+1; separator == "" {
			separator = string(hint)
		}
	}
	return at, line, separator
}
