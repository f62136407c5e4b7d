package table

import (
	"bytes"
	"slices"
)

// The layout of a file is judged from its first records, up to the earlier of these bounds.
const (
	sampleRecords = 2000
	sampleCells   = 50000
)

// A sample is the first records of a file that hold cells, split by one separator.
type sample struct {
	dialect
	remarks  bool // whether there are comments at all
	records  []record
	comments []record
	width    int // of most of the records that hold numbers
	digits   int // in the numbers of the records of that width, weighted
	fitting  int // how many records have that width
}

// sampleBest splits the start of the text by each likely separator and keeps the split that
// leaves most digits in cells that are numbers: a wrong one tears or joins them.
func sampleBest(text []byte, at, line int) *sample {
	var best *sample
	for _, separator := range []byte{'\t', ';', ',', '|', spaces} {
		if separator != spaces && bytes.IndexByte(text, separator) < 0 {
			continue
		}
		if s := sampleBy(text, separator, at, line); best == nil || s.beats(best) {
			best = s
		}
	}
	// In a single column, spaces belong to the cells: "height (m)", "1 200".
	if best.width < 2 {
		return sampleBy(text, '\t', at, line)
	}
	return best
}

func sampleBy(text []byte, separator byte, at, line int) *sample {
	s := takeSample(dialect{separator: separator}.scanner(text, at, line))
	if separator != spaces || s.fitting == len(s.records) {
		return s
	}
	// The header may have one name for "2024-03-01 12:30".
	if joined := takeSample(dialect{separator: spaces, joinsTimes: true}.scanner(text, at, line)); joined.fitting > s.fitting {
		return joined
	}
	return s
}

func (s *sample) beats(other *sample) bool {
	if (s.width > 1) != (other.width > 1) {
		return s.width > 1
	}
	// A split that fits every record, header and all, does not yield to one that finds numbers inside labels.
	if other.digits > 0 && other.fitting == len(other.records) && s.fitting < len(s.records) && !slices.ContainsFunc(other.records[0].cells, isNumber) {
		return false
	}
	// Per record, since the samples of a long file hold different numbers of them.
	mine, theirs := s.digits*len(other.records), other.digits*len(s.records)
	if s.digits == 0 && other.digits == 0 {
		return s.fitting > other.fitting
	}
	// Spaces part the cells of many a file with another separator too, so they must do clearly better.
	if s.separator == spaces {
		return float64(mine) > 1.05*float64(theirs)
	}
	return mine > theirs
}

func takeSample(scanner *scanner) *sample {
	s := &sample{dialect: scanner.dialect}
	for cells := 0; (len(s.records) < 8 || len(s.records) < sampleRecords && cells < sampleCells) && scanner.scan(); {
		s.remarks = s.remarks || scanner.comment
		switch {
		case scanner.comment && !scanner.segment && len(s.records) == 0:
			s.comments = append(s.comments[max(len(s.comments)-3, 0):], scanner.keep())
		case !scanner.blank():
			s.records, cells = append(s.records, scanner.keep()), cells+len(scanner.cells)
		}
	}
	s.measure()
	return s
}

func (s *sample) measure() {
	type tally struct{ records, numbers, digits int }
	byWidth := map[int]tally{}
	for _, r := range s.records {
		numbers, digits := s.countNumbers(r)
		// A lone number counts for little, lest a long list of settings outvote a short table.
		if numbers > 1 {
			numbers, digits = 16*numbers, 16*digits
		}
		t := byWidth[len(r.cells)]
		byWidth[len(r.cells)] = tally{t.records + 1, t.numbers + numbers, t.digits + digits}
	}
	var best []int
	for width, t := range byWidth {
		if rank := []int{t.numbers, t.records, width}; slices.Compare(rank, best) > 0 {
			best, s.width, s.digits, s.fitting = rank, width, t.digits, t.records
		}
	}
	if s.separator == ',' || s.separator == ';' { // rows may leave out their last, empty cells
		for width, t := range byWidth {
			if width > 1 && width != s.width {
				s.digits += t.digits
			}
		}
	}
}

func (s *sample) countNumbers(r record) (numbers, digits int) {
	for _, cell := range r.cells {
		// "1,5 200,5" split at commas must not pass for the thousands "5 200".
		torn := s.separator == ',' && bytes.IndexByte(cell, ' ') > 0 && cell[len(cell)-1]-'0' <= 9 || bytes.IndexByte(cell, '\t') >= 0
		if !torn && isNumber(cell) || isMoment(cell) {
			numbers++
			for _, c := range cell {
				if c-'0' <= 9 {
					digits++
				}
			}
		}
	}
	return numbers, digits
}
