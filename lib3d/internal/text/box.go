package text

import (
	"golang.org/x/image/font/sfnt"

	"example.com/lib3d-kernel/lib3d/geom"
)

// ruleWidth is the thickness of a fraction's bar and of other drawn strokes, in ems.
const ruleWidth = 0.066

// A box is typeset matter, in ems of the label from the left end of its baseline, with y up.
type box struct {
	runs []Run
	// height and depth are how far the ink reaches above and below the baseline.
	width, height, depth float64
	// overhang is the part of the width under which a subscript is tucked, because the last glyph leans.
	overhang float64
	// built tells that the box is more than letters and scripts, so that its ink decides the height of its line.
	built bool
}

// put adds part with its origin at (x, y).
func (b *box) put(part box, x, y float64) {
	for _, run := range part.runs {
		run.Start = run.Start.Add(geom.P(x, y))
		b.runs = append(b.runs, run)
	}
	b.width = max(b.width, x+part.width)
	b.height = max(b.height, y+part.height)
	b.depth = max(b.depth, part.depth-y)
	b.built = b.built || part.built
}

// append adds part at the right end of the baseline.
func (b *box) append(part box) {
	end := b.width + part.width
	b.put(part, b.width, 0)
	b.width, b.overhang = end, part.overhang
}

// putCentred adds part in the middle of the box's width.
func (b *box) putCentred(part box, y float64) { b.put(part, (b.width-part.width)/2, y) }

// onAxis returns the box moved up or down so that its middle is on the axis of text of the given size.
func (b box) onAxis(size float64) box {
	centred := box{overhang: b.overhang, built: true}
	centred.put(b, 0, axisHeight*size-(b.height-b.depth)/2)
	return centred
}

// beside returns the boxes in a row.
func beside(parts ...box) box {
	var row box
	for _, part := range parts {
		row.append(part)
	}
	return row
}

// letters sets text on one baseline.
func letters(text string, face Face, size float64) box {
	if text == "" {
		return box{}
	}
	run := Run{Text: text, Face: face, Size: size}
	ink := geom.EmptyRect()
	var buffer sfnt.Buffer
	var x float64
	for _, r := range text {
		g := face.glyph(r)
		if n := len(run.Glyphs); n > 0 {
			x += kerning(run.Glyphs[n-1].Glyph, g, &buffer)
		}
		run.Glyphs = append(run.Glyphs, Placed{g, x})
		ink = ink.Union(g.ink.Translate(geom.P(x, 0)))
		x += g.Advance
	}
	run.Width = x * size
	b := box{width: run.Width, height: ink.Max.Y * size, depth: -ink.Min.Y * size}
	if face&Italic != 0 {
		// Leaning letters stick out at both ends, where they would touch upright ones.
		run.Start.X = max(-ink.Min.X, 0) * size
		b.overhang = max(ink.Max.X+0.02-x, 0) * size
		b.width += run.Start.X + b.overhang
	}
	b.runs = []Run{run}
	return b
}

// drawn returns a box of the given width round an outline, both in ems of text of the given size.
func drawn(width, size float64, outline ...Contour) box {
	g := &Glyph{Advance: width, Outline: outline, ink: inkOf(outline)}
	run := Run{Face: Drawn, Glyphs: []Placed{{Glyph: g}}, Size: size, Width: width * size}
	return box{runs: []Run{run}, width: run.Width, height: g.ink.Max.Y * size, depth: -g.ink.Min.Y * size, built: true}
}

// drawnWithBar is drawn for an outline with a level stroke that lies on its baseline.
func drawnWithBar(width, size float64, outline ...Contour) box {
	b := drawn(width, size, outline...)
	b.runs[0].Glyphs[0].bar = ruleWidth
	return b
}

// rule returns a bar that lies on its baseline, as thick as suits text of the given size.
func rule(width, size float64) box {
	return drawnWithBar(width/size, size, stroke(ruleWidth, geom.P(0, ruleWidth/2), geom.P(width/size, ruleWidth/2)))
}
