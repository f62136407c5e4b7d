package text

import (
	"slices"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Heights of DejaVu Sans, in ems.
const (
	capHeight = 0.729
	xHeight   = 0.547
)

// unitsPerEm is the size at which outlines are loaded: the font's own, so nothing is rounded.
const unitsPerEm = 2048

type glyph struct {
	index   sfnt.GlyphIndex
	advance float64 // in ems
	outline []sfnt.Segment
}

// A face is a font that is parsed on first use and remembers its glyphs.
type face struct {
	font   func() (*sfnt.Font, error)
	glyphs cache[rune, glyph]
}

var regular, bold = newFace(dejavusans.TTF), newFace(dejavusansbold.TTF)

func newFace(ttf []byte) *face {
	return &face{font: sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(ttf) })}
}

func faceOf(isBold bool) *face {
	if isBold {
		return bold
	}
	return regular
}

// glyph returns the glyph of r, which is an empty box with index 0 if the font has none.
func (f *face) glyph(r rune) glyph {
	return f.glyphs.get(r, func() glyph {
		parsed := must(f.font())
		var buffer sfnt.Buffer
		index := must(parsed.GlyphIndex(&buffer, r))
		advance := must(parsed.GlyphAdvance(&buffer, index, unitsPerEm, font.HintingNone))
		outline := must(parsed.LoadGlyph(&buffer, index, unitsPerEm, nil))
		return glyph{index, ems(advance), slices.Clone(outline)}
	})
}

// walk calls visit with each glyph of s and its offset in ems, and returns the width of s.
func (f *face) walk(s string, visit func(g glyph, x float64)) float64 {
	var x float64
	var previous sfnt.GlyphIndex
	var buffer sfnt.Buffer
	for _, r := range s {
		g := f.glyph(r)
		if previous != 0 {
			// The error says that the pair has no kerning.
			kern, _ := must(f.font()).Kern(&buffer, previous, g.index, unitsPerEm, font.HintingNone)
			x += ems(kern)
		}
		visit(g, x)
		x, previous = x+g.advance, g.index
	}
	return x
}

// Missing returns the characters of a label's text that the font lacks, each once. They are drawn as empty boxes.
func Missing(text string) []rune {
	var missing []rune
	for _, run := range (Label{Text: text}).layout().runs {
		for _, r := range run.Text {
			if regular.glyph(r).index == 0 && !slices.Contains(missing, r) {
				missing = append(missing, r)
			}
		}
	}
	return missing
}

func ems(units fixed.Int26_6) float64 { return float64(units) / unitsPerEm }

// must is for reading the embedded fonts, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic("text: the embedded font is damaged: " + err.Error())
	}
	return value
}
