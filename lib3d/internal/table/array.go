package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"codeberg.org/sbinet/npyio/npy"
	"codeberg.org/sbinet/npyio/npy/float16"
)

// readArray reads a NumPy file of one or two dimensions, as a table with no header.
func readArray(data []byte, options Options) (t *Table, err error) {
	defer refuseDamaged("NumPy file", &err)
	rest := bytes.NewReader(data)
	file, err := npy.NewReader(rest)
	if err != nil {
		return nil, fmt.Errorf("it is a NumPy file that cannot be read: %w", err)
	}
	header := file.Header.Descr
	size, err := itemSize(header.Type)
	if err != nil {
		return nil, err
	}
	rows, columns, err := arrayShape(header.Shape)
	if err != nil {
		return nil, err
	}
	if rest.Len() != rows*columns*size {
		return nil, fmt.Errorf("it is cut off, or holds several arrays: its header promises %d bytes of values, and there are %d", rows*columns*size, rest.Len())
	}
	var array npy.Array
	if err := file.Read(&array); err != nil {
		return nil, fmt.Errorf("it is a NumPy file that cannot be read: %w", err)
	}
	t = &Table{Rows: rows, stride: columns, numbered: true, mark: '.', values: floats(array.Data())}
	if header.Fortran {
		t.values = transposed(t.values, rows, columns)
	}
	if blanked := numbersAmong(options.Missing, '.'); blanked != nil {
		for i, x := range t.values {
			if slices.ContainsFunc(blanked, func(b float64) bool { return b == x || size == 4 && float64(float32(b)) == x }) {
				t.values[i] = math.NaN()
			}
		}
	}
	for i := range columns {
		t.Columns = append(t.Columns, Column{Name: strconv.Itoa(i + 1), Unnamed: true, Numbers: rows, place: i})
	}
	t.previewValues()
	t.noteCodes(options)
	return t, nil
}

// refuseDamaged turns the panic with which a library meets a damaged file into an error.
func refuseDamaged(what string, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it is a damaged %s: %v", what, cause)
	}
}

// itemSize returns the bytes that each value takes, if they are real numbers.
func itemSize(dtype string) (int, error) {
	match := regexp.MustCompile(`^'?[<>|=]?[fiub]([1248])'?$`).FindStringSubmatch(dtype)
	if match == nil {
		return 0, fmt.Errorf("it is a NumPy array of %.60s, not of real numbers: save a.astype(float), or a.real, or for named columns pandas.DataFrame(a).to_csv(…)", dtype)
	}
	return strconv.Atoi(match[1])
}

func arrayShape(shape []int) (rows, columns int, err error) {
	sides := slices.Clone(shape)
	for len(sides) > 2 && slices.Contains(sides, 1) {
		i := slices.Index(sides, 1)
		sides = slices.Delete(sides, i, i+1)
	}
	if len(sides) > 2 {
		return 0, 0, fmt.Errorf("it is a NumPy array of shape %v, and a table has two dimensions: save one slice, such as a[0]", shape)
	}
	sides = append(sides, 1, 1)
	switch rows, columns = sides[0], sides[1]; {
	case rows < 1 || columns < 1:
		return 0, 0, errors.New("it is an empty NumPy array")
	case rows > MaxCells/columns:
		return 0, 0, errTooLarge
	}
	return rows, columns, nil
}

// floats converts a slice of any kind of real number, or one such number.
func floats(data any) []float64 {
	if values, ok := data.([]float64); ok {
		return values
	}
	items := reflect.ValueOf(data)
	if items.Kind() != reflect.Slice {
		items = reflect.ValueOf([]any{data})
	}
	halves, _ := data.([]float16.Num)
	values := make([]float64, items.Len())
	for i := range values {
		item := items.Index(i)
		if item.Kind() == reflect.Interface {
			item = item.Elem()
		}
		switch {
		case halves != nil:
			values[i] = float64(halves[i].Float32())
		case item.CanFloat():
			values[i] = item.Float()
		case item.CanInt():
			values[i] = float64(item.Int())
		case item.CanUint():
			values[i] = float64(item.Uint())
		case item.Bool():
			values[i] = 1
		}
	}
	return values
}

// transposed returns values that are given column by column, row by row.
func transposed(values []float64, rows, columns int) []float64 {
	out := make([]float64, len(values))
	for i, x := range values {
		out[i%rows*columns+i/rows] = x
	}
	return out
}

func (t *Table) previewValues() {
	for j := 0; j < t.Rows; j++ {
		if j == PreviewRows {
			j = max(j, t.Rows-PreviewRows)
		}
		row := make([]string, t.stride)
		for i := range row {
			row[i] = strconv.FormatFloat(t.values[j*t.stride+i], 'g', 7, 64)
		}
		t.preview = append(t.preview, row)
	}
}
