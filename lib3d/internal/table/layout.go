package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// A layout tells a file's rows of data from the titles, header and totals around them.
type layout struct {
	*sample
	text     []byte
	numeric  []bool   // for each column, whether most of its sampled cells are numbers
	units    []string // for each column, what most of those numbers have beside them
	first    int      // the first row of data, as an index into records
	header   *record  // nil if there is none
	detected bool     // whether the header was looked for, rather than given
	titles   []int    // the lines above the data that are left out
}

func newLayout(text []byte, s *sample, header Header) (*layout, error) {
	l := &layout{sample: s, text: text, detected: header == Detect}
	l.profileColumns()
	switch header {
	case FirstRow:
		l.header, l.first = l.fitHeader(s.records[0]), 1
		if l.header == nil {
			l.header = &s.records[0]
		}
	case Detect:
		l.first = l.findData()
		if err := l.findHeader(); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *layout) profileColumns() {
	l.numeric, l.units = make([]bool, l.width), make([]string, l.width)
	rows := slices.DeleteFunc(slices.Clone(l.records), func(r record) bool {
		return len(r.cells) != l.width || !slices.ContainsFunc(r.cells, isNumber)
	})
	for c := range l.width {
		numbers, words, lead := 0, 0, 0
		for _, r := range slices.Backward(rows) {
			n, ok := anyNumber(r.cells[c])
			switch {
			case !ok && !isMissing(r.cells[c]):
				words++
			case !ok:
			case lead == 0: // the majority vote of Boyer and Moore
				numbers, lead, l.units[c] = numbers+1, 1, n.unit
			case n.unit == l.units[c]:
				numbers, lead = numbers+1, lead+1
			default:
				numbers, lead = numbers+1, lead-1
			}
		}
		l.numeric[c] = numbers > 0 && numbers >= words
	}
}

// count returns how many of r's cells in numeric columns are numbers, and how many are words.
func (l *layout) count(r record) (numbers, words int) {
	for c, cell := range r.cells[:min(len(r.cells), l.width)] {
		if !l.numeric[c] || isMissing(cell) {
			continue
		}
		if n, ok := anyNumber(cell); ok && n.unit == l.units[c] {
			numbers++
		} else {
			words++
		}
	}
	return numbers, words
}

// findData returns the index of the first row of data: it finds a row that surely is data,
// and takes in those above it that have gaps or a bad value.
func (l *layout) findData() int {
	first, most := -1, 0
	for i, r := range l.records {
		// A row must do twice as well to displace an earlier one, as data does after "Rate,1000,,".
		if numbers, words := l.count(r); len(r.cells) == l.width && numbers > words && numbers >= 2*most {
			first, most = i, numbers
		}
	}
	if first < 0 { // no numbers yet: the first full row is the header, unless it is all gaps or has a date
		first = slices.IndexFunc(l.records, func(r record) bool { return len(r.cells) == l.width })
		cells := l.records[first].cells
		if slices.ContainsFunc(cells, func(cell []byte) bool { return !isMissing(cell) }) && !slices.ContainsFunc(cells, isMoment) {
			first++
		}
		return first
	}
	names := slices.IndexFunc(l.records[:first], func(r record) bool {
		numbers, words := l.count(r)
		return numbers == 0 && words > 0 && l.fitHeader(r) != nil
	})
	for first > 0 && l.resemblesData(l.records[first-1], names >= 0 && names < first-1) {
		first--
	}
	if names < 0 && first+1 < len(l.records) && l.labelsColumns(l.records[first], l.records[first+1:]) {
		first++
	}
	return first
}

func (l *layout) resemblesData(r record, belowNames bool) bool {
	numbers, words := l.count(r)
	switch {
	case len(r.cells) != l.width:
		return words == 0 && numbers > 1
	case numbers == 0:
		return words == 0 && !isUnitsRow(r) && (belowNames || r.filled() > 1 || isMissing(r.cells[0]))
	}
	return belowNames || numbers > words || isNumber(r.cells[0])
}

// labelsColumns reports whether a row of numbers is the header of the rows below it.
func (l *layout) labelsColumns(r record, below []record) bool {
	if len(r.cells) < 3 || len(r.cells) != l.width {
		return false
	}
	if !isNumber(r.cells[0]) {
		return !isMoment(r.cells[0]) && l.headsMatrix(r, below)
	}
	// pandas numbers unnamed columns from 0, and writes every float with a point.
	for c, cell := range r.cells {
		whole := func(r record) bool {
			return c < len(r.cells) && len(r.cells[c]) > 0 && !bytes.ContainsAny(r.cells[c], ".,e")
		}
		if string(cell) != fmt.Sprint(c) || slices.ContainsFunc(below, whole) {
			return false
		}
	}
	return true
}

// headsMatrix reports whether r, whose first cell is no number, gives the places of a matrix's columns,
// with those of its rows below that cell. Otherwise it is data with a gap or a bad value.
func (l *layout) headsMatrix(r record, below []record) bool {
	corner, across := r.cells[0], r.cells[1:max(r.filled(), 1)]
	var down [][]byte
	for _, row := range below {
		down = append(down, row.cells[0])
	}
	switch {
	case !monotonic(across):
		return false
	case len(corner) == 0 && string(across[0]) == "0" && string(across[1]) == "1": // as pandas writes
		return !slices.ContainsFunc(down, isMissing)
	case !l.numeric[0]:
		return (len(corner) == 0 || !slices.ContainsFunc(across, notYear) && notYear(below[0].cells[len(below[0].cells)-1])) && !slices.ContainsFunc(down, isMissing)
	}
	named := !isMissing(corner) && !bytes.ContainsAny(corner, "#0123456789")
	return (named || len(corner) == 0 && len(across) > 2) && monotonic(down[:max(len(down)-1, min(len(down), 2))]) // the last may be totals
}

func notYear(cell []byte) bool {
	return len(cell) != 4 || string(cell) < "1800" || string(cell) > "2100" || bytes.ContainsAny(cell, ".,")
}

func monotonic(cells [][]byte) bool {
	values := make([]float64, len(cells))
	for i, cell := range cells {
		n, ok := anyNumber(cell)
		if values[i] = n.value; !ok {
			return false
		}
	}
	return inOrder(values)
}

var summaryWords = []string{"total", "totals", "grandtotal", "sum", "summe", "gesamt", "mean", "average", "median"}

// moreSummaryWords could be names or labels, and so count only under a column of numbers.
var moreSummaryWords = strings.Fields(`min max minimum maximum avg std sd stdev stddev count n
	mittelwert anzahl moyenne somme media promedio suma totale somma gemiddelde totaal`)

// findFooter returns where the data ends: before any last rows of totals or remarks. It returns those too.
func (l *layout) findFooter(dataStart int) (end int, footer [][]byte) {
	end = len(l.text)
	for at := end; len(footer) < 20; {
		lineEnd := len(bytes.TrimRight(l.text[:at], "\r\n"))
		if at = bytes.LastIndexAny(l.text[:lineEnd], "\r\n") + 1; at <= dataStart {
			break
		}
		s := l.scanner(l.text[:lineEnd], at, 0)
		if s.scan(); s.blank() {
			continue
		}
		numbers, words := l.count(s.record)
		remark := numbers == 0 && (words > 0 || len(s.cells) == 1 && l.width > 1 && l.digits > 0) || len(s.cells) != l.width && l.numeric[0] && !isNumber(s.cells[0]) && !isMissing(s.cells[0])
		if len(s.cells) == l.width && !slices.ContainsFunc(s.cells, func(cell []byte) bool { return !isNumber(cell) }) {
			break // a row in other units, which is a mistake and no remark
		}
		label := strings.TrimRight(fold(string(s.cells[0])), ":.")
		summary := slices.Contains(summaryWords, label) || (l.numeric[0] || l.dated()) && slices.Contains(moreSummaryWords, label)
		if l.width == 1 || !remark && !summary || bytes.Count(l.text[at:lineEnd], []byte(`"`))%2 == 1 {
			break
		}
		end, footer = at, slices.Insert(footer, 0, l.text[at:lineEnd])
	}
	return end, footer
}
