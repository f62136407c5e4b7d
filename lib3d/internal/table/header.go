package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/lib3d-kernel/lib3d/internal/input"
)

// findHeader picks the header from the rows above the data, and lists the others as titles.
func (l *layout) findHeader() error {
	above := l.records[:l.first]
	chosen := -1
	for i := len(above) - 1; i >= max(len(above)-4, 0); i-- {
		header := l.fitHeader(above[i])
		if header != nil && (l.header == nil || isUnitsRow(*l.header) || repeats(*l.header) && !repeats(*header)) {
			l.header, chosen = header, i
		}
	}
	for i, r := range above {
		if i != chosen {
			l.titles = append(l.titles, r.line)
		}
	}
	if chosen >= 0 || len(above) == 0 {
		return nil
	}
	last := above[len(above)-1]
	if l.separator == ',' && l.width == 2 && len(last.cells) == 1 && !bytes.Contains(l.text[l.records[l.first].start:], []byte(".")) {
		return fmt.Errorf(`line %d has one name, but the rows have a comma: for one column with decimal commas, set Separator: ";" in the TableOptions; if the line is a title, set Skip: %d`, last.line, last.line)
	}
	if l.separator != spaces && last.filled() > 1 && !slices.ContainsFunc(last.cells, isNumber) {
		return fmt.Errorf("line %d has %d names, but the rows have %d cells: numbers with decimal commas need quotes or another separator; if the line is a title, set Skip: %d in the TableOptions",
			last.line, last.filled(), l.width, last.line)
	}
	return nil
}

// fitHeader returns r as a header for the table's width, or nil if it cannot be one.
func (l *layout) fitHeader(r record) *record {
	if l.separator == spaces && len(r.cells) > l.width {
		r.cells = l.joinWords(r)
	}
	lastNumeric := l.width - 1
	for lastNumeric > 0 && !l.numeric[lastNumeric] {
		lastNumeric--
	}
	if lastNumeric == l.width-1 && l.lacksIndexName(r) {
		r.cells = slices.Insert(slices.Clone(r.cells), 0, nil)
	}
	named := 0
	for _, cell := range r.cells {
		if len(bytes.Trim(cell, "-=:_ ")) > 0 {
			named++
		}
	}
	if len(r.cells) <= lastNumeric || 2*named <= lastNumeric+1 && named < 2 || l.separator == spaces && len(r.cells) != l.width {
		return nil
	}
	return &r
}

// lacksIndexName reports whether r names all columns but the first, as R and pandas may write it,
// and that column holds labels or whole numbers that never repeat.
func (l *layout) lacksIndexName(r record) bool {
	plausible := l.text[r.start] == '"' || l.width > 2 && l.separator != ',' && !slices.ContainsFunc(r.cells, isNumber)
	if len(r.cells) != l.width-1 || !plausible {
		return false
	}
	seen := map[string]bool{}
	for _, r := range l.records[l.first:] {
		name := string(r.cells[0])
		if len(r.cells) == l.width && (seen[name] || l.numeric[0] && strings.Trim(name, "0123456789") != "") {
			return false
		}
		seen[name] = true
	}
	return true
}

var wideGap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s{2,}|\t`) })

// joinWords rejoins the names of a header whose spaces do not all part columns: "x (m) y (m)", "wind speed   depth".
func (l *layout) joinWords(r record) (names [][]byte) {
	for _, word := range r.cells {
		if last := len(names) - 1; last >= 0 && len(word) > 0 && (word[0] == '(' || word[0] == '[') {
			names[last] = slices.Concat(names[last], []byte(" "), word)
		} else {
			names = append(names, word)
		}
	}
	if len(names) == l.width {
		return names
	}
	end, _ := input.LineEnd(l.text, r.start)
	names = nil
	for _, name := range wideGap().Split(strings.TrimSpace(string(l.text[r.start:end])), -1) {
		names = append(names, []byte(name))
	}
	if len(names) == l.width {
		return names
	}
	return r.cells
}

// commentHeader returns the names in a comment just above the data, where numpy and gnuplot put them.
func (l *layout) commentHeader() (header *record) {
	for _, comment := range slices.Backward(l.comments) {
		at := len(l.text) - len(bytes.TrimLeft(l.text[comment.start:], "#%/` \t"))
		for _, s := range []*scanner{
			l.scanner(l.text, at, comment.line),
			l.scanner(l.text, len(l.text)-len(bytes.TrimLeft(l.text[comment.start:], "#%")), comment.line), // "#" may be a name
			dialect{separator: ','}.scanner(l.text, at, comment.line),
			dialect{separator: spaces}.scanner(l.text, at, comment.line),
		} {
			if !s.scan() || s.blank() || slices.ContainsFunc(s.cells, func(cell []byte) bool { return isNumber(cell) || bytes.ContainsRune(cell, ':') }) {
				continue
			}
			if r := s.keep(); s.separator == spaces && len(r.cells) > l.width {
				s.cells = l.joinWords(r)
			}
			if len(s.cells) == l.width && (header == nil || isUnitsRow(*header)) {
				header = &s.record
			}
		}
	}
	return header
}

var unitWords = strings.Fields(`- -- % ° m mm cm km um µm nm ft in mi s ms us ns sec min h hr d g kg mg t l ml k °c °f degc deg rad
	hz khz mhz ghz v mv kv a ma w kw kwh j kj n kn pa kpa hpa mpa bar psi db ppm mb gb meter meters metre metres seconds degrees`)

// isUnitsRow reports whether r reads like "m, m, kg" or "(m), [s], -".
func isUnitsRow(r record) bool {
	return !r.blank() && !slices.ContainsFunc(r.cells, func(cell []byte) bool {
		unit, _, _ := strings.Cut(strings.ToLower(string(cell)), "/")
		return unit != "" && unit[0] != '(' && unit[0] != '[' && !slices.Contains(unitWords, unit)
	})
}

func repeats(r record) bool {
	seen := map[string]bool{}
	for _, cell := range r.cells {
		if len(cell) > 0 && seen[string(cell)] {
			return true
		}
		seen[string(cell)] = true
	}
	return false
}
