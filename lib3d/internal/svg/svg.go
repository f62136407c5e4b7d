// Package svg writes a scene as an SVG file: it is a canvas for package vector.
package svg

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/encode"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
	"example.com/lib3d-kernel/lib3d/internal/vector"
)

// maxMarkers is about as many elements as a browser shows without delay.
const maxMarkers = 50_000

type number = vector.Number

// Write writes the scene, one unit to a nominal pixel.
func Write(ctx context.Context, w io.Writer, s *scene.Scene) error {
	options := vector.Options{ImageScale: vector.SharpScale, MaxMarkers: maxMarkers}
	size := fmt.Sprintf(`width="%d" height="%d"`, s.Width, s.Height)
	if s.PrintWidth > 0 {
		options.ImageScale = vector.PrintScale(s)
		size = fmt.Sprintf(`width="%spt" height="%spt"`, number(s.PrintWidth), number(float64(s.Height)*s.PointsPerPixel()))
	}
	var d document
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" %s viewBox="0 0 %d %d"`, size, s.Width, s.Height)
	d.printf(` font-family="'DejaVu Sans', Verdana, sans-serif" stroke-linejoin="round" xml:space="preserve">` + "\n")
	if err := vector.Draw(ctx, &d, s, options); err != nil {
		return err
	}
	d.printf("</svg>\n")
	_, err := d.WriteTo(w)
	return err
}

type document struct{ bytes.Buffer }

func (d *document) printf(format string, args ...any) { fmt.Fprintf(d, format, args...) }

func (d *document) Enter(origin geom.Point, clip vector.Path) {
	// The name comes from the shape, so that files that are pasted into one page cannot mix up their clips.
	shape := data(clip)
	id := fmt.Sprintf("clip%08x-%d", crc32.ChecksumIEEE(shape), d.Len())
	d.printf(`<clipPath id="%s"><path%s d="%s"/></clipPath>`+"\n", id, rule("clip", clip), shape)
	d.printf(`<g transform="translate(%s %s)" clip-path="url(#%s)">`+"\n", number(origin.X), number(origin.Y), id)
}

func (d *document) Leave() { d.printf("</g>\n") }

func (d *document) Fill(p vector.Path, c color.NRGBA) {
	d.printf(`<path%s%s d="%s"/>`+"\n", rule("fill", p), paint("fill", c), data(p))
}

func (d *document) Stroke(p vector.Path, s scene.Stroke, phase float64) {
	ends := ` stroke-linecap="round"`
	if s.Dashed() {
		ends = fmt.Sprintf(` stroke-dasharray="%s %s" stroke-dashoffset="%s"`, number(s.Dash[0]), number(s.Dash[1]), number(phase))
	}
	d.printf(`<path fill="none"%s%s d="%s"/>`+"\n", pen(s), ends, data(p))
}

func (d *document) Mark(form *scene.Form, at geom.Point, inside, band color.NRGBA) {
	look := paint("fill", inside) + pen(scene.Stroke{Color: band, Width: form.Band})
	if form.Corners == nil {
		d.printf(`<circle cx="%s" cy="%s" r="%s"%s/>`+"\n", number(at.X), number(at.Y), number(form.Radius), look)
	} else {
		d.printf(`<path transform="translate(%s %s)"%s d="%s"/>`+"\n", number(at.X), number(at.Y), look, data(vector.Polygon(form.Corners)))
	}
}

func (d *document) Image(img image.Image, area geom.Rect) error {
	png, err := encode.PNG(img)
	d.printf(`<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" xlink:href="data:image/png;base64,%s"/>`+"\n",
		number(area.Min.X), number(area.Min.Y), number(area.Size().X), number(area.Size().Y), base64.StdEncoding.EncodeToString(png))
	return err
}

// outlined tells the faces that no reader can be expected to have.
func outlined(f text.Face) bool { return f&(text.Ornate|text.Drawn) != 0 }

func (d *document) Label(l scene.Label) {
	outlines := vector.Glyphs(l, outlined)
	runs := l.Runs()
	halo := vector.Halo(l)
	if halo.Visible() && len(runs) > 1 {
		// Each run's own halo would cover its neighbours.
		d.Stroke(vector.Glyphs(l, func(text.Face) bool { return true }), halo, 0)
		halo = scene.Stroke{}
	}
	// A plain label keeps its alignment even where another font, of other widths, must stand in.
	halves := 0
	if len(runs) == 1 {
		halves = min(max(int(math.Round(2*l.Anchor.X)), 0), 2)
	}
	d.printf(`<text transform="translate(%s %s) rotate(%s)"%s`, number(l.At.X), number(l.At.Y), number(-l.Angle), paint("fill", l.Color))
	if halo.Visible() {
		d.printf(` paint-order="stroke"%s`, pen(halo))
	}
	d.printf(` text-anchor="%s">`, [...]string{"start", "middle", "end"}[halves])
	for _, run := range runs {
		if !outlined(run.Face) {
			d.span(run, run.Start.X+run.Width*float64(halves)/2)
		}
	}
	d.printf("</text>\n")
	if len(outlines.Steps) > 0 {
		d.Fill(outlines, l.Color)
	}
}

func (d *document) span(run text.Run, x float64) {
	d.printf(`<tspan x="%s" y="%s" font-size="%s"`, number(x), number(run.Start.Y), number(run.Size))
	if run.Face&text.Bold != 0 {
		d.printf(` font-weight="bold"`)
	}
	if run.Face&text.Italic != 0 {
		d.printf(` font-style="italic"`)
	}
	d.printf(">")
	// Writing to memory cannot fail.
	_ = xml.EscapeText(d, []byte(run.Text))
	d.printf("</tspan>")
}

// paint returns the attributes that give a fill or a stroke its colour.
func paint(property string, c color.NRGBA) string {
	s := fmt.Sprintf(` %s="#%02x%02x%02x"`, property, c.R, c.G, c.B)
	if c.A < 0xff {
		s += fmt.Sprintf(` %s-opacity="%.3f"`, property, float64(c.A)/0xff)
	}
	return s
}

func pen(s scene.Stroke) string {
	if !s.Visible() {
		return ""
	}
	return fmt.Sprintf(`%s stroke-width="%s"`, paint("stroke", s.Color), number(s.Width))
}

func rule(property string, p vector.Path) string {
	if p.EvenOdd {
		return " " + property + `-rule="evenodd"`
	}
	return ""
}

func data(p vector.Path) []byte {
	var b []byte
	add := func(prefix byte, at geom.Point) {
		b = number(at.X).Append(append(b, prefix))
		b = number(at.Y).Append(append(b, ','))
	}
	previous := vector.Move
	for _, step := range p.Steps {
		switch {
		case step.Op == vector.Move:
			add('M', step.To)
		case step.Op == vector.Close:
			b = append(b, 'Z')
		case step.Op == vector.Quad:
			add('Q', step.Control)
			add(' ', step.To)
		case previous == vector.Quad:
			add('L', step.To)
		default:
			add(' ', step.To)
		}
		previous = step.Op
	}
	return b
}
