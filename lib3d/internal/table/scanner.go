package table

import (
	"bytes"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// spaces is the separator that stands for any run of spaces and tabs.
const spaces = ' '

// A record is one line of the file, or several if a quoted cell holds line ends.
type record struct {
	cells   [][]byte // trimmed and unquoted; they point into the text
	comment bool     // if so, there are no cells
	segment bool     // whether the comment is the ">" with which GMT starts a line
	line    int      // counted from 1
	start   int      // in the text
}

// blank reports whether r holds nothing but separators.
func (r *record) blank() bool { return r.filled() == 0 }

// filled returns the number of cells up to the last that is not empty.
func (r *record) filled() int {
	n := len(r.cells)
	for n > 0 && len(r.cells[n-1]) == 0 {
		n--
	}
	return n
}

// A scanner splits text into records. Unlike encoding/csv it knows runs of spaces,
// lone carriage returns and blank lines, and it copies nothing.
type scanner struct {
	record
	dialect
	text     []byte
	ends     [256]bool // the bytes that end a cell
	at       int
	nextLine int
}

// A dialect is how a file's lines are split.
type dialect struct {
	separator  byte
	joinsTimes bool              // whether spaces leave a date and the time after it in one cell
	isRow      func(record) bool // if set, it tells a row that starts as a comment does from a comment
}

func (d dialect) scanner(text []byte, at, line int) *scanner {
	s := &scanner{text: text, dialect: d, at: at, nextLine: line}
	s.ends['\t'] = d.separator == spaces
	s.ends[d.separator], s.ends['\n'], s.ends['\r'] = true, true, true
	return s
}

// scan moves to the next record, whose cells are good until the next call.
func (s *scanner) scan() bool {
	if s.at >= len(s.text) {
		return false
	}
	s.cells, s.line, s.start = s.cells[:0], s.nextLine, s.at
	s.skipPadding()
	from := s.at
	s.segment = s.startsSegment()
	s.comment = s.segment || startsComment(s.text[s.at:])
	if !s.comment || s.isRow != nil {
		s.scanCells()
	}
	if s.comment && s.isRow != nil {
		if s.isRow(s.record) {
			s.comment, s.segment = false, false
		} else {
			s.cells, s.at, s.nextLine = s.cells[:0], from, s.line
		}
	}
	_, s.at = input.LineEnd(s.text, s.at)
	s.nextLine++
	return true
}

// startsSegment tells GMT's "> -Z100" from a value such as ">100".
func (s *scanner) startsSegment() bool {
	rest, marked := bytes.CutPrefix(s.text[s.at:], []byte(">"))
	if marked && s.separator != spaces && s.separator != '\t' {
		rest = bytes.TrimLeft(rest, " ")
	}
	return marked && (len(rest) == 0 || rest[0]-'0' > 9 && rest[0] != '=')
}

func (s *scanner) scanCells() {
	for {
		if s.separator == spaces && (s.at == len(s.text) || s.ends[s.text[s.at]] || len(s.cells) > 0 && startsRemark(s.text[s.at:])) {
			return
		}
		cell, ok := s.quotedCell()
		if !ok {
			cell = s.plainCell()
		}
		if s.joinsTimes && !ok {
			cell = s.withTime(cell)
		}
		s.cells = append(s.cells, cell)
		if s.at == len(s.text) || s.text[s.at] == '\n' || s.text[s.at] == '\r' {
			return
		}
		s.at++
		s.skipPadding()
	}
}

func (s *scanner) padding(c byte) bool { return c == ' ' || c == '\t' && s.separator != '\t' }

func (s *scanner) skipPadding() {
	for s.at < len(s.text) && s.padding(s.text[s.at]) {
		s.at++
	}
}

func (s *scanner) plainCell() []byte {
	rest, n := s.text[s.at:], 0
	for n < len(rest) && !s.ends[rest[n]] {
		n++
	}
	s.at += n
	for n > 0 && rest[n-1] <= ' ' { // also the NUL and Ctrl-Z that old programs leave
		n--
	}
	return rest[:n]
}

// withTime returns the cell just read, together with the next if that is its time of day.
func (s *scanner) withTime(cell []byte) []byte {
	end := s.at
	s.skipPadding()
	if next := s.plainCell(); bytes.IndexByte(next, ':') > 0 {
		if both := s.text[end-len(cell) : s.at]; isMoment(both) {
			return both
		}
	}
	s.at = end
	return cell
}

// quotedCell reads a cell in quotes. A quote that is not closed at the end of a cell is
// an ordinary character, so that a stray one cannot swallow the rows after it.
func (s *scanner) quotedCell() (cell []byte, ok bool) {
	if s.at == len(s.text) || s.text[s.at] != '"' && s.text[s.at] != '\'' {
		return nil, false
	}
	quote, rest, lines := s.text[s.at], s.text[s.at+1:], 0
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == '\n' || c == '\r':
			if quote != '"' { // an apostrophe, more likely
				return nil, false
			}
			_, next := input.LineEnd(rest, i)
			i, lines = next-1, lines+1
		case c != quote:
		case i > 0 && rest[i-1] == '\\' && i+1 < len(rest) && !s.ends[rest[i+1]]: // as R escapes it
		case i+1 < len(rest) && rest[i+1] == quote:
			i++
		default:
			end := i + 1
			for end < len(rest) && !s.ends[rest[end]] && s.padding(rest[end]) {
				end++
			}
			if end < len(rest) && !s.ends[rest[end]] {
				return nil, false
			}
			s.at, s.nextLine = s.at+1+end, s.nextLine+lines
			return bytes.TrimSpace(rest[:i]), true
		}
	}
	return nil, false
}

// keep returns a copy of the current record that outlives the next scan.
func (s *scanner) keep() record {
	r := s.record
	r.cells = slices.Clone(r.cells)
	return r
}

// startsRemark reports whether a comment starts after a row's cells, and not a colour such as #ff8000.
func startsRemark(rest []byte) bool {
	if rest[0] != '#' {
		return false
	}
	after := bytes.TrimLeft(rest[1:], "0123456789abcdefABCDEF")
	colour := len(rest)-len(after) == len("#ff8000") && (len(after) == 0 || after[0] <= ' ')
	return !colour && startsComment(rest)
}

func startsComment(line []byte) bool {
	if len(line) == 0 {
		return false
	}
	switch line[0] {
	case '#':
		return !slices.ContainsFunc(spreadsheetErrors, func(e string) bool { return bytes.HasPrefix(line, []byte(e)) })
	case '%':
		return true
	case '/', '`':
		return len(line) > 1 && line[1] == line[0]
	}
	return false
}
