package lib3d

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A tally gathers the notes of an animation's frames. Those of one kind mostly differ in their numbers, and
// would contradict each other side by side, so it keeps one frame's and counts the rest.
type tally struct {
	frames int
	kinds  []noteKind
}

type noteKind struct {
	key    string
	notes  []string // those of the first frame that has any
	first  int
	frames int
	varies bool
}

// noteKey is the same for notes of one kind: their first words, without numbers and plurals, and any advice in brackets at the end.
func noteKey(note string) string {
	const opening = 3
	words := func(text string) []string {
		singular := strings.ReplaceAll(text+" ", "s ", " ")
		return strings.FieldsFunc(singular, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	key := words(note)
	key = key[:min(len(key), opening)]
	if i := strings.LastIndex(note, " ("); i >= 0 && strings.HasSuffix(note, ")") {
		key = append(key, words(note[i:])...)
	}
	return strings.Join(key, " ")
}

// add counts the notes of the next frame.
func (t *tally) add(notes []string) {
	t.frames++
	for len(notes) > 0 {
		key := noteKey(notes[0])
		var alike, others []string
		for _, note := range notes {
			if noteKey(note) == key {
				alike = append(alike, note)
			} else {
				others = append(others, note)
			}
		}
		t.count(key, alike)
		notes = others
	}
}

func (t *tally) count(key string, notes []string) {
	i := t.index(key)
	if i < 0 {
		t.kinds = append(t.kinds, noteKind{key: key, notes: notes, first: t.frames, frames: 1})
		return
	}
	t.kinds[i].frames++
	t.kinds[i].varies = t.kinds[i].varies || !slices.Equal(t.kinds[i].notes, notes)
}

func (t *tally) index(key string) int {
	return slices.IndexFunc(t.kinds, func(kind noteKind) bool { return kind.key == key })
}

// with returns one note of each kind, followed by those of the given ones that are of no kind counted.
func (t *tally) with(others []string) (notes []string) {
	const mostKinds = 8 // a note may quote a formula that is new in every frame
	for _, kind := range t.kinds[:min(len(t.kinds), mostKinds)] {
		text := strings.Join(kind.notes, "; ")
		switch {
		case kind.frames == t.frames && !kind.varies:
			notes = append(notes, kind.notes...)
		case kind.frames == 1:
			notes = append(notes, fmt.Sprintf("in frame %d: %s", kind.first, text))
		case !kind.varies:
			notes = append(notes, fmt.Sprintf("in %d of %d frames: %s", kind.frames, t.frames, text))
		default:
			notes = append(notes, fmt.Sprintf("in frame %d, and likewise in %d more: %s", kind.first, kind.frames-1, text))
		}
	}
	for _, note := range others {
		if t.index(noteKey(note)) < 0 {
			notes = append(notes, note)
		}
	}
	return notes
}
