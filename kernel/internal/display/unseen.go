package display

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// mostSources is how many files' notes a cell shows. It may read thousands in a loop.
const mostSources = 5

type sourceNotes struct {
	source string
	notes  []string
}

// unseen has the notes on the files that the running cell has read, until a table or figure shows them.
var unseen struct {
	sync.Mutex
	sources []sourceNotes
}

// Remember keeps the notes on a file for ShowUnseen. It fits host.Host.Notes.
func Remember(source string, notes []string) {
	const mostKept = 10_000
	unseen.Lock()
	defer unseen.Unlock()
	again := func(s sourceNotes) bool { return s.source == source && slices.Equal(s.notes, notes) }
	if len(unseen.sources) < mostKept && !slices.ContainsFunc(unseen.sources, again) {
		unseen.sources = append(unseen.sources, sourceNotes{source, slices.Clone(notes)})
	}
}

// markSeen forgets the notes of the file last read that has any of those shown.
func markSeen(shown []string) {
	unseen.Lock()
	defer unseen.Unlock()
	isShown := func(note string) bool { return slices.Contains(shown, note) }
	for i, s := range slices.Backward(unseen.sources) {
		if slices.ContainsFunc(s.notes, isShown) {
			unseen.sources[i].notes = slices.DeleteFunc(s.notes, isShown)
			return
		}
	}
}

// TakeUnseen forgets the notes that nothing has shown, and returns them as one line for each file.
func TakeUnseen() (lines []string) {
	unseen.Lock()
	defer unseen.Unlock()
	for _, s := range unseen.sources {
		if len(s.notes) > 0 {
			lines = append(lines, s.source+": "+strings.Join(s.notes, " · "))
		}
	}
	unseen.sources = nil
	if more := len(lines) - mostSources; more > 1 {
		lines = append(lines[:mostSources], fmt.Sprintf("%d more files have notes, which each table's Notes gives", more))
	}
	return lines
}

// ShowUnseen ends a cell with the notes that nothing has shown.
func ShowUnseen() {
	for _, line := range TakeUnseen() {
		Send(noteLine(line))
	}
}
