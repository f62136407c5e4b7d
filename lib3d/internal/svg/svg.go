// Package svg writes a scene as an SVG file. Shapes, text, markers and lines, with their hidden
// parts removed, are vectors. Shaded surfaces are embedded images.
package svg

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strconv"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/encode"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// Write writes the scene, one unit to a nominal pixel.
func Write(ctx context.Context, w io.Writer, s *scene.Scene) error {
	var d document
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"`, s.Width, s.Height)
	d.printf(` font-family="'DejaVu Sans', Verdana, sans-serif" stroke-linejoin="round" xml:space="preserve">` + "\n")
	if s.Background.A > 0 {
		d.printf(`<rect width="%d" height="%d"%s/>`+"\n", s.Width, s.Height, paint("fill", s.Background))
	}
	for i := range s.Views {
		if err := d.view(ctx, s, i); err != nil {
			return err
		}
	}
	d.printf("</svg>\n")
	_, err := d.WriteTo(w)
	return err
}

type document struct{ bytes.Buffer }

func (d *document) printf(format string, args ...any) { fmt.Fprintf(d, format, args...) }

func (d *document) view(ctx context.Context, s *scene.Scene, index int) error {
	v, port := &s.Views[index], s.Viewport(&s.Views[index])
	d.printf(`<svg x="%d" y="%d" width="%d" height="%d">`+"\n", port.Min.X, port.Min.Y, port.Dx(), port.Dy())
	sp := space{View: v, size: port.Size(), scale: s.PixelScale()}
	if err := d.backdrop(ctx, sp, index); err != nil {
		return err
	}
	if err := d.space(ctx, sp); err != nil {
		return err
	}
	if err := d.shapes(v.Overlay); err != nil {
		return err
	}
	for _, label := range v.Labels {
		d.label(label)
	}
	d.printf("</svg>\n")
	return nil
}

func (d *document) shapes(shapes []scene.Shape) error {
	for _, s := range shapes {
		if s.Image != nil {
			if err := d.image(s.Image, s.Bounds()); err != nil {
				return err
			}
		}
		if s.Fill.A > 0 && len(s.Points) > 2 {
			d.printf(`<path fill-rule="evenodd"%s d="%sZ"/>`+"\n", paint("fill", s.Fill), appendPolyline(nil, s.Points))
		}
		if s.Stroke.Visible() {
			path := s.Outline()
			d.stroke(s.Stroke, appendPolyline(nil, pointsOf(path.Nodes)))
			d.head(path.Head, s.Stroke.Color)
		}
	}
	return nil
}

func (d *document) image(img image.Image, area geom.Rect) error {
	png, err := encode.PNG(img)
	d.printf(`<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" xlink:href="data:image/png;base64,%s"/>`+"\n",
		number(area.Min.X), number(area.Min.Y), number(area.Size().X), number(area.Size().Y), base64.StdEncoding.EncodeToString(png))
	return err
}

func (d *document) stroke(s scene.Stroke, data []byte) {
	if len(data) == 0 {
		return
	}
	ends := ` stroke-linecap="round"`
	if s.Dash[0] > 0 && s.Dash[1] > 0 {
		ends = fmt.Sprintf(` stroke-dasharray="%s %s"`, number(s.Dash[0]), number(s.Dash[1]))
	}
	d.printf(`<path fill="none"%s stroke-width="%s"%s d="%s"/>`+"\n", paint("stroke", s.Color), number(s.Width), ends, data)
}

func (d *document) head(corners []scene.Node, c color.NRGBA) {
	if corners != nil {
		d.printf(`<path%s d="%sZ"/>`+"\n", paint("fill", c), appendPolyline(nil, pointsOf(corners)))
	}
}

func (d *document) label(l scene.Label) {
	runs := l.Runs()
	if len(runs) == 0 {
		return
	}
	d.printf(`<text transform="translate(%s %s) rotate(%s)"%s`, number(l.At.X), number(l.At.Y), number(-l.Angle), paint("fill", l.Color))
	if l.Bold {
		d.printf(` font-weight="bold"`)
	}
	if l.Halo.A > 0 {
		d.printf(` paint-order="stroke" stroke-width="%s"%s`, number(2*l.HaloWidth()), paint("stroke", l.Halo))
	}
	// A plain label keeps its alignment even where another font, of other widths, must stand in.
	halves := 0
	if len(runs) == 1 {
		halves = min(max(int(math.Round(2*l.Anchor.X)), 0), 2)
	}
	d.printf(` text-anchor="%s">`, [...]string{"start", "middle", "end"}[halves])
	for _, run := range runs {
		d.printf(`<tspan x="%s" y="%s" font-size="%s">`, number(run.Start.X+run.Width*float64(halves)/2), number(run.Start.Y), number(run.Size))
		// Writing to memory cannot fail.
		_ = xml.EscapeText(d, []byte(run.Text))
		d.printf("</tspan>")
	}
	d.printf("</text>\n")
}

// paint returns the attributes that give a fill or a stroke its colour.
func paint(property string, c color.NRGBA) string {
	s := fmt.Sprintf(` %s="#%02x%02x%02x"`, property, c.R, c.G, c.B)
	if c.A < 0xff {
		s += fmt.Sprintf(` %s-opacity="%.3f"`, property, float64(c.A)/0xff)
	}
	return s
}

func number(x float64) []byte { return appendNumber(nil, x) }

// appendNumber rounds to a hundredth of a pixel.
func appendNumber(data []byte, x float64) []byte {
	return strconv.AppendFloat(data, math.Round(100*x)/100+0, 'f', -1, 64)
}

func appendPolyline(data []byte, points []geom.Point) []byte {
	for i, p := range points {
		data = appendNumber(append(appendNumber(append(data, "M "[min(i, 1)]), p.X), ','), p.Y)
	}
	return data
}

func pointsOf(nodes []scene.Node) []geom.Point {
	points := make([]geom.Point, len(nodes))
	for i, n := range nodes {
		points[i] = n.Point
	}
	return points
}
