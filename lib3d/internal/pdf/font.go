package pdf

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
	"example.com/lib3d-kernel/lib3d/internal/vector"
)

func (p *page) Label(l scene.Label) {
	// The halo is a path and not text, so that a search finds each word once.
	if halo := vector.Halo(l); halo.Visible() {
		p.Stroke(vector.Glyphs(l, func(text.Face) bool { return true }), halo, 0)
	}
	sin, cos := geom.SinCos(l.Angle)
	p.printf("q %.5f %.5f %.5f %.5f %s %s cm\n", cos, -sin, sin, cos, number(l.At.X), number(l.At.Y))
	p.setColor(fillInk, l.Color)
	p.operate("BT")
	for _, run := range l.Runs() {
		if run.Face != text.Drawn {
			p.show(run)
		}
	}
	p.operate("ET Q")
	if drawn := vector.Glyphs(l, func(f text.Face) bool { return f == text.Drawn }); len(drawn.Steps) > 0 {
		p.Fill(drawn, l.Color)
	}
}

func (p *page) show(run text.Run) {
	f := p.fonts[run.Face]
	if f == nil {
		f = &font{face: run.Face, glyphs: []*text.Glyph{{}}, codes: map[rune]int{}}
		p.fonts[run.Face] = f
	}
	p.printf("/F%d %s Tf 1 0 0 -1 %s %s Tm [<", run.Face, number(run.Size), number(run.Start.X), number(run.Start.Y))
	var end float64
	for _, g := range run.Glyphs {
		if kerning := g.X - end; math.Abs(kerning) > 1e-6 {
			p.printf(">%s<", number(-1000*kerning))
		}
		p.printf("%04X", f.code(g.Glyph))
		end = g.X + g.Advance
	}
	p.operate(">] TJ")
}

// A font is the glyphs of one face that a page uses. A glyph's code is its place among them; 0 is for none.
type font struct {
	face   text.Face
	glyphs []*text.Glyph
	codes  map[rune]int
}

func (f *font) code(g *text.Glyph) int {
	if f.codes[g.Rune] == 0 && len(f.glyphs) < math.MaxUint16 {
		f.codes[g.Rune] = len(f.glyphs)
		f.glyphs = append(f.glyphs, g)
	}
	return f.codes[g.Rune]
}

// name starts with six letters that mark a subset. They depend on its glyphs, so that LaTeX cannot take two figures' fonts for one.
func (f *font) name(program []byte) string {
	sum := crc32.ChecksumIEEE(program)
	tag := make([]byte, 6)
	for i := range tag {
		tag[i] = 'A' + byte(sum%26)
		sum /= 26
	}
	family := "DejaVuSans"
	if f.face&text.Ornate != 0 {
		family = "DejaVuMathTeXGyre"
	}
	styles := map[text.Face]string{text.Bold: "-Bold", text.Italic: "-Oblique", text.Bold | text.Italic: "-BoldOblique"}
	return string(tag) + "+" + family + styles[f.face&(text.Bold|text.Italic)]
}

func (f *font) embed(file *file) reference {
	program, bounds := trueType(f.glyphs)
	name := f.name(program)
	thousandths := func(units int16) int { return 1000 * int(units) / text.UnitsPerEm }
	descriptor := file.object(
		"<</Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[%d %d %d %d]/ItalicAngle 0/Ascent 760/Descent -240/CapHeight 729/StemV 90/FontFile2 %s>>",
		name, thousandths(bounds.MinX), thousandths(bounds.MinY), thousandths(bounds.MaxX), thousandths(bounds.MaxY),
		file.stream(fmt.Sprintf("/Length1 %d", len(program)), program))
	widths := make([]number, len(f.glyphs))
	for i, g := range f.glyphs {
		widths[i] = number(1000 * g.Advance)
	}
	glyphs := file.object("<</Type/Font/Subtype/CIDFontType2/BaseFont/%s/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"+
		"/FontDescriptor %s/CIDToGIDMap/Identity/W[0%s]>>", name, descriptor, widths)
	return file.object("<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%s]/ToUnicode %s>>",
		name, glyphs, file.stream("", f.toUnicode()))
}

// toUnicode returns the map from codes to characters, by which text is searched and copied.
func (f *font) toUnicode() []byte {
	const maxBlock = 100
	var b strings.Builder
	b.WriteString("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n" +
		"/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n")
	for block := range slices.Chunk(f.glyphs[1:], maxBlock) {
		fmt.Fprintf(&b, "%d beginbfchar\n", len(block))
		for _, g := range block {
			fmt.Fprintf(&b, "<%04X> <%X>\n", f.codes[g.Rune], bigEndian(utf16.Encode([]rune{g.Rune})))
		}
		b.WriteString("endbfchar\n")
	}
	return []byte(b.String() + "endcmap CMapName currentdict /CMap defineresource pop end end\n")
}
