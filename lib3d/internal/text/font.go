package text

import (
	"slices"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavumathtexgyre"
	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Measures of DejaVu Sans, in ems.
const (
	capHeight = 0.729
	xHeight   = 0.547
	// axisHeight is the middle of a minus sign, on which fractions and brackets are centred.
	axisHeight = 0.3135
	// slant is that of DejaVu Sans Oblique, whose letters lean about half their height.
	slant, slantPivot = 0.194, 0.33
)

// UnitsPerEm is the fonts' own grid, on which outlines are loaded so that nothing is rounded.
const UnitsPerEm = 2048

// A Face is a set of traits. The zero value is upright DejaVu Sans.
type Face uint8

const (
	Bold Face = 1 << iota
	Italic
	// Ornate is DejaVu Math, which has the big operators and the script letters.
	Ornate
	// tall, with Ornate, is the form of an integral sign that is twice as high and no heavier.
	tall
	// Drawn is no font at all: rules, radicals, arrows and tall brackets are made to measure.
	Drawn
)

// tallOffset leads from an integral sign of DejaVu Math to its tall form: the font has twelve such signs in each size.
const tallOffset = 4 * 12

// A Glyph is the shape of a character, in ems from the left end of its baseline, with y up.
type Glyph struct {
	Rune    rune
	Advance float64
	Outline []Contour

	ink geom.Rect
	// font is nil if no font has the character.
	font  *typeface
	index sfnt.GlyphIndex
	// bar is the thickness of a level stroke that lies on the baseline of a drawn glyph, to be kept sharp.
	bar float64
}

// A typeface is a font file that is not touched until its first use.
type typeface struct {
	file   []byte
	once   sync.Once
	parsed *sfnt.Font
}

var (
	sansFont = typeface{file: dejavusans.TTF}
	boldFont = typeface{file: dejavusansbold.TTF}
	mathFont = typeface{file: dejavumathtexgyre.TTF}
)

func (t *typeface) open() *sfnt.Font {
	t.once.Do(func() { t.parsed = must(sfnt.Parse(t.file)) })
	return t.parsed
}

// fonts returns the fonts in which to seek a character, in order.
func (f Face) fonts() []*typeface {
	switch {
	case f&Ornate != 0:
		return []*typeface{&mathFont, &sansFont}
	case f&Bold != 0:
		return []*typeface{&boldFont, &sansFont, &mathFont}
	}
	return []*typeface{&sansFont, &mathFont}
}

type glyphKey struct {
	face Face
	r    rune
}

var glyphs cache[glyphKey, *Glyph]

// glyph returns the glyph of r, which is an empty box if no font has one.
func (f Face) glyph(r rune) *Glyph {
	return glyphs.get(glyphKey{f, r}, func() *Glyph {
		g := &Glyph{Rune: r}
		var buffer sfnt.Buffer
		source := f.fonts()[0]
		for _, t := range f.fonts() {
			g.index = must(t.open().GlyphIndex(&buffer, r))
			if g.index != 0 {
				source, g.font = t, t
				break
			}
		}
		if f&tall != 0 {
			g.index += tallOffset
		}
		g.Advance = ems(must(source.open().GlyphAdvance(&buffer, g.index, UnitsPerEm, font.HintingNone)))
		g.Outline = contoursOf(must(source.open().LoadGlyph(&buffer, g.index, UnitsPerEm, nil)))
		if f&Italic != 0 {
			// Leaning the upright letters saves two font files, and covers every character that they have.
			for i, c := range g.Outline {
				g.Outline[i] = c.Map(func(p geom.Point) geom.Point { return geom.P(p.X+slant*(p.Y-slantPivot), p.Y) })
			}
		}
		g.ink = inkOf(g.Outline)
		return g
	})
}

func contoursOf(segments []sfnt.Segment) []Contour {
	point := func(p fixed.Point26_6) geom.Point { return geom.P(ems(p.X), -ems(p.Y)) }
	var contours []Contour
	for _, segment := range segments {
		if segment.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, nil)
			continue
		}
		step := Step{point(segment.Args[0]), point(segment.Args[0])}
		if segment.Op == sfnt.SegmentOpQuadTo {
			step.To = point(segment.Args[1])
		}
		last := &contours[len(contours)-1]
		*last = append(*last, step)
	}
	return slices.DeleteFunc(contours, func(c Contour) bool { return len(c) < 2 })
}

// kerning returns what to add to the advance of a when b follows it.
func kerning(a, b *Glyph, buffer *sfnt.Buffer) float64 {
	if a.font == nil || a.font != b.font {
		return 0
	}
	// The error says that the pair has no kerning.
	kern, _ := a.font.open().Kern(buffer, a.index, b.index, UnitsPerEm, font.HintingNone)
	return ems(kern)
}

// Missing returns the characters of a label's text that the fonts lack, each once. They are drawn as empty boxes.
func Missing(text string) []rune {
	var missing []rune
	for _, run := range (Label{Text: text}).layout().runs {
		for _, g := range run.Glyphs {
			if g.font == nil && run.Face != Drawn && !slices.Contains(missing, g.Rune) {
				missing = append(missing, g.Rune)
			}
		}
	}
	return missing
}

func ems(units fixed.Int26_6) float64 { return float64(units) / UnitsPerEm }

// must is for reading the embedded fonts, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic("text: the embedded font is damaged: " + err.Error())
	}
	return value
}
