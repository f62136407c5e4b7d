// Package pdf writes a scene as a PDF file of one page: it is a canvas for package vector.
//
// Text is embedded in fonts that hold only the glyphs used, and can be searched and copied.
// A file holds no date and nothing random, so the same scene gives the same bytes.
package pdf

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
	"example.com/lib3d-kernel/lib3d/internal/vector"
)

// maxMarkers is about as many as a reader draws in a few seconds.
const maxMarkers = 250_000

type number = vector.Number

// Write writes the scene on a page of its printed size.
func Write(ctx context.Context, w io.Writer, s *scene.Scene) error {
	p := page{paper: s.Background, fonts: map[text.Face]*font{}, states: map[string]string{}}
	if p.paper.A == 0 {
		p.paper = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	}
	scale := s.PointsPerPixel()
	width, height := scale*float64(s.Width), scale*float64(s.Height)
	p.printf("%.6f 0 0 %.6f 0 %.3f cm 1 j\n", scale, -scale, height)
	if err := vector.Draw(ctx, &p, s, vector.Options{ImageScale: vector.PrintScale(s), MaxMarkers: maxMarkers}); err != nil {
		return err
	}
	contents, resources := p.file.stream("", p.content.Bytes()), p.resources()
	// A page and its parent name each other.
	pages := p.file.next() + 1
	only := p.file.object("<</Type/Page/Parent %s/MediaBox[0 0 %.3f %.3f]/Resources%s/Contents %s>>", pages, width, height, resources, contents)
	p.file.object("<</Type/Pages/Kids[%s]/Count 1>>", only)
	return p.file.finish(w, p.file.object("<</Type/Catalog/Pages %s>>", pages))
}

// A page is the operators that draw it, and what they name.
type page struct {
	file    file
	content bytes.Buffer
	paper   color.NRGBA
	fonts   map[text.Face]*font
	images  []reference
	// states holds the entry of each opacity, by its name.
	states map[string]string
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(&p.content, format, args...) }

// operate writes an operator after its points.
func (p *page) operate(operator string, points ...geom.Point) {
	b := p.content.AvailableBuffer()
	for _, point := range points {
		b = append(number(point.X).Append(b), ' ')
		b = append(number(point.Y).Append(b), ' ')
	}
	p.content.Write(append(append(b, operator...), '\n'))
}

func (p *page) resources() string {
	var b strings.Builder
	b.WriteString("<</Font<<")
	for _, face := range slices.Sorted(maps.Keys(p.fonts)) {
		fmt.Fprintf(&b, "/F%d %s", face, p.fonts[face].embed(&p.file))
	}
	b.WriteString(">>/XObject<<")
	for i, img := range p.images {
		fmt.Fprintf(&b, "/I%d %s", i, img)
	}
	b.WriteString(">>/ExtGState<<")
	for _, name := range slices.Sorted(maps.Keys(p.states)) {
		fmt.Fprintf(&b, "/%s<<%s>>", name, p.states[name])
	}
	return b.String() + ">>>>"
}

// An ink is the operator that sets a colour, and the key that sets its opacity.
type ink struct{ color, alpha string }

var fillInk, strokeInk = ink{"rg", "ca"}, ink{"RG", "CA"}

func (p *page) setColor(ink ink, c color.NRGBA) {
	// Four places make sure that a reader that rounds down, as some do, finds the same level of 255.
	share := func(level uint8) float64 { return min((float64(level)+0.05)/0xff, 1) }
	p.printf("%.4f %.4f %.4f %s\n", share(c.R), share(c.G), share(c.B), ink.color)
	if c.A < 0xff {
		name := fmt.Sprint(ink.alpha, c.A)
		p.states[name] = fmt.Sprintf("/%s %.4f", ink.alpha, share(c.A))
		p.printf("/%s gs\n", name)
	}
}

func (p *page) trace(path vector.Path) {
	var at geom.Point
	for _, step := range path.Steps {
		switch step.Op {
		case vector.Move:
			p.operate("m", step.To)
		case vector.Line:
			p.operate("l", step.To)
		case vector.Quad:
			p.operate("c", at.Lerp(step.Control, 2.0/3), step.To.Lerp(step.Control, 2.0/3), step.To)
		case vector.Close:
			p.operate("h")
		}
		at = step.To
	}
}

// traceCircle traces four cubic curves round the origin.
func (p *page) traceCircle(radius float64) {
	const handle = 0.5523
	from := geom.P(radius, 0)
	p.operate("m", from)
	for range 4 {
		to := from.Perpendicular()
		p.operate("c", from.Add(to.Scale(handle)), to.Add(from.Scale(handle)), to)
		from = to
	}
	p.operate("h")
}

// byRule returns the form of a filling or clipping operator that suits the path.
func byRule(operator string, path vector.Path) string {
	if path.EvenOdd {
		return operator + "*"
	}
	return operator
}

func (p *page) Enter(origin geom.Point, clip vector.Path) {
	p.printf("q 1 0 0 1 %s %s cm\n", number(origin.X), number(origin.Y))
	p.trace(clip)
	p.operate(byRule("W", clip) + " n")
}

func (p *page) Leave() { p.operate("Q") }

func (p *page) Fill(path vector.Path, c color.NRGBA) {
	p.operate("q")
	p.setColor(fillInk, c)
	p.trace(path)
	p.operate(byRule("f", path) + " Q")
}

func (p *page) Stroke(path vector.Path, s scene.Stroke, phase float64) {
	p.printf("q %s w ", number(s.Width))
	if s.Dashed() {
		p.printf("[%s %s] %s d ", number(s.Dash[0]), number(s.Dash[1]), number(phase))
	} else {
		p.printf("1 J ")
	}
	p.setColor(strokeInk, s.Color)
	p.trace(path)
	p.operate("S Q")
}

// Mark draws round a moved origin, so that markers repeat each other's bytes and compress to almost nothing.
func (p *page) Mark(form *scene.Form, at geom.Point, inside, band color.NRGBA) {
	p.printf("q 1 0 0 1 %s %s cm\n", number(at.X), number(at.Y))
	p.setColor(fillInk, inside)
	paint := "f Q"
	if form.Band > 0 {
		p.printf("%s w ", number(form.Band))
		p.setColor(strokeInk, band)
		paint = "B Q"
	}
	if form.Corners == nil {
		p.traceCircle(form.Radius)
	} else {
		p.trace(vector.Polygon(form.Corners))
	}
	p.operate(paint)
}

func (p *page) Image(img image.Image, area geom.Rect) error {
	object, err := p.file.image(img, p.paper)
	p.printf("q %s 0 0 %s %s %s cm /I%d Do Q\n", number(area.Size().X), number(-area.Size().Y), number(area.Min.X), number(area.Max.Y), len(p.images))
	p.images = append(p.images, object)
	return err
}
