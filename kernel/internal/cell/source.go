// Package cell parses a cell, which mixes imports, declarations and statements, and knows where
// in it things are.
package cell

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"sync/atomic"
)

// MaxSize is the length in bytes of the longest cell.
const MaxSize = stride - 2*margin

// Each cell has its own range of positions, so that syntax from many cells can be checked together.
const (
	stride = 1 << 24
	margin = 64 // for the package clause and function header that parsing adds
)

// ranges starts above the positions of imported packages.
var ranges atomic.Int64

// A Source is the text of a cell, or of a module's file.
type Source struct {
	Count int // the execution count
	Text  string
	File  *token.File
	// Cell is the whole cell as it was typed, with any commands.
	Cell string
	// Parts has the files that the text was read from, if any.
	Parts []Part
	// IsMain is set if the text followed a %% line.
	IsMain bool
}

// A Part is a file whose text starts at an offset in a source.
type Part struct {
	Name   string
	Offset int
	Path   string // where it is on the disk, if Name does not say
}

func newSource(count int, text string) *Source {
	base := int(ranges.Add(1)+64)*stride + margin
	file := token.NewFileSet().AddFile(fmt.Sprintf("In[%d]", count), base, len(text))
	file.SetLinesForContent([]byte(text))
	return &Source{Count: count, Text: text, File: file}
}

// Range is the same for the positions in one source, and for no others.
func Range(pos token.Pos) int { return int(pos) / stride }

// Offset returns how many bytes into its cell a position is.
func Offset(pos token.Pos) int { return int(pos)%stride - margin }

// Pos is the inverse of Offset.
func (s *Source) Pos(offset int) token.Pos { return token.Pos(s.File.Base() + offset) }

// Contains reports whether pos is in this cell.
func (s *Source) Contains(pos token.Pos) bool { return Range(pos) == Range(s.Pos(0)) }

// Place returns the place at a position in this cell.
func (s *Source) Place(pos token.Pos) Place { return Place{s, min(max(Offset(pos), 0), len(s.Text))} }

// PlaceIn finds a position in whichever of some sources it belongs to.
func PlaceIn(sources []*Source, pos token.Pos) Place {
	for _, source := range sources {
		if source.Contains(pos) {
			return source.Place(pos)
		}
	}
	return Place{}
}

// Between returns the text from one position up to another.
func (s *Source) Between(from, to token.Pos) string {
	return s.Text[s.Place(from).Offset:s.Place(to).Offset]
}

// A Place is a point in a cell. Its Source is nil if it is in no cell.
type Place struct {
	Source *Source
	Offset int
}

// Line returns the number and text of the place's line, and the part of it before the place.
func (p Place) Line() (number int, text, before string) {
	start := strings.LastIndexByte(p.Source.Text[:p.Offset], '\n') + 1
	text, _, _ = strings.Cut(p.Source.Text[start:], "\n")
	return 1 + strings.Count(p.Source.Text[p.part().Offset:start], "\n"), strings.TrimSuffix(text, "\r"), p.Source.Text[start:p.Offset]
}

// part returns the file that the place is in. It is zero in a cell that was typed.
func (p Place) part() (found Part) {
	for _, part := range p.Source.Parts {
		if part.Offset <= p.Offset {
			found = part
		}
	}
	return found
}

// File returns the place's file, which may be a cell, and its line there.
func (p Place) File() (name string, line int) {
	line, _, _ = p.Line()
	return cmp.Or(p.part().Path, p.part().Name, fmt.Sprint("cell ", p.Source.Count)), line
}

func (p Place) String() string {
	name, line := p.File()
	return fmt.Sprintf("%s, line %d", cmp.Or(p.part().Name, name), line)
}

// A Problem is a reason why a cell does not compile, or a doubt about one that does.
type Problem struct {
	Place   Place
	Message string
	Hint    string
}

// Problems is the error of a cell that does not compile.
type Problems []Problem

func (p Problems) Error() string { return p[0].Message }

// Sort puts the problems in reading order.
func (p Problems) Sort() {
	slices.SortStableFunc(p, func(a, b Problem) int { return a.Place.Offset - b.Place.Offset })
}
