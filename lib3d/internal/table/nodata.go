package table

import (
	"fmt"
	"math"
	"slices"
)

// The numbers that instruments and map programs write for "no data". Those in doubt are often data too.
var (
	noDataCodes  = []float64{-999, -999.25, -999.9, -999.99, -9999, -9999.9, -9999.99, -99999, -999999, -32767, -32768}
	codesInDoubt = []float64{999, 999.9, 9999, 9999.9, 99999}
)

func isCode(x float64) bool {
	if size := math.Abs(x); size < 1e6 {
		return size >= 999 && (slices.Contains(noDataCodes, x) || slices.Contains(codesInDoubt, x))
	}
	// These come rounded to any number of digits: the largest float32, and the codes of Surfer and netCDF.
	near := func(x, code float64) bool { return math.Abs(x/code-1) < 1e-3 }
	return near(math.Abs(x), math.MaxFloat32) || near(x, 1.70141e38) || near(x, 9.96921e36)
}

// A spread is the range of some values that are not codes, and the codes among them.
type spread struct {
	low, high float64
	count     int
	codes     map[float64]int
}

// spreads returns the spread of each of the file's columns.
func (t *Table) spreads() []spread {
	all := slices.Repeat([]spread{{low: math.Inf(1), high: math.Inf(-1)}}, t.stride)
	for row := range slices.Chunk(t.values, t.stride) {
		for i, x := range row {
			switch s, size := &all[i], math.Abs(x); {
			case !(size <= math.MaxFloat64):
			case size < 999 || !isCode(x):
				s.count++
				if x < s.low {
					s.low = x
				}
				if x > s.high {
					s.high = x
				}
			case s.codes == nil:
				s.codes = map[float64]int{x: 1}
			default:
				s.codes[x]++
			}
		}
	}
	return all
}

func together(columns []Column) spread {
	all := spread{low: math.Inf(1), high: math.Inf(-1)}
	for _, c := range columns {
		all.low = min(all.low, c.spread.low)
		all.high = max(all.high, c.spread.high)
		all.count += c.spread.count
	}
	return all
}

// isFar reports whether a code lies so far from the values that it is unlikely to be one of them.
// The more values there are, the better their range is known.
func (s spread) isFar(code float64) bool {
	gap, span := max(s.low-code, code-s.high), s.high-s.low
	otherSign := code < 0 && s.low >= 0
	switch {
	case s.count == 0 || gap < math.Abs(code)/2:
		return false
	case s.count >= 100 && otherSign:
		return true
	case s.count >= 10 || otherSign:
		return gap > span
	}
	return gap > 2*span
}

// findCodes sets each column's holes to the codes that lie far from the rest, and returns notes on them.
// The rest is the column's own values, unless it has none or the columns are pooled, as those of a matrix are.
func findCodes(columns []Column, pooled bool) (notes []string) {
	all := together(columns)
	var found []float64
	cells, first := map[float64]int{}, map[float64]string{}
	for i := range columns {
		c := &columns[i]
		rest := c.spread
		if pooled || rest.count == 0 {
			rest = all
		}
		c.holes = nil
		for code, n := range c.spread.codes {
			if !rest.isFar(code) {
				continue
			}
			if !slices.Contains(codesInDoubt, code) {
				c.holes = append(c.holes, code)
			}
			if cells[code] == 0 {
				found = append(found, code)
				first[code] = c.Name
			}
			cells[code] += n
		}
		slices.Sort(c.holes)
	}
	slices.Sort(found)
	for _, code := range found[:min(len(found), 5)] {
		where := fmt.Sprintf("in column %q", first[code])
		if cells[code] > 1 {
			where = fmt.Sprintf("in %d cells, first in column %q", cells[code], first[code])
		}
		if slices.Contains(codesInDoubt, code) {
			notes = append(notes, fmt.Sprintf(`%g lies far from the rest %s (if it means "no data", set Missing: []string{"%[1]g"})`, code, where))
		} else {
			notes = append(notes, fmt.Sprintf(`took %g for "no data" %s (Missing: []string{} keeps it)`, code, where))
		}
	}
	return notes
}

// noteCodes looks for codes, unless the user or the file has said what stands for a missing value.
func (t *Table) noteCodes(options Options) {
	if options.Missing != nil {
		return
	}
	spreads := t.spreads()
	for i, c := range t.Columns {
		t.Columns[i].spread = spread{low: math.Inf(1), high: math.Inf(-1)}
		if c.Kind == Number && c.Err == nil {
			t.Columns[i].spread = spreads[c.place]
		}
	}
	t.codeNotes = findCodes(t.Columns, false)
	t.Notes = append(t.Notes, t.codeNotes...)
}

// value returns the number in a row of a column, or NaN if it is missing.
func (t *Table) value(row int, c *Column) float64 {
	x := t.values[row*t.stride+c.place]
	if slices.Contains(c.holes, x) {
		return math.NaN()
	}
	return x
}
