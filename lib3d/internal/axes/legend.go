package axes

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// An Entry is an item of the legend. Its swatch is whichever of a patch, a line and a marker are set.
type Entry struct {
	Text   string
	Fill   color.NRGBA
	Stroke scene.Stroke
	Marker *scene.Markers // with no points
}

// addTitle heads area with the title, and returns what is left.
func (l *layout) addTitle(area geom.Rect) geom.Rect {
	if l.Title == "" {
		return area
	}
	title := place(l.Heading(l.Title, area))
	l.text = append(l.text, title)
	area.Min.Y = min(title.bounds.Max.Y+2*l.gap(), area.Center().Y)
	return area
}

// centreTitle moves the title, which is the first text, to stand just over a frame.
func (l *layout) centreTitle(frame, picture geom.Rect) {
	title := l.text[0]
	drop := max(0, frame.Min.Y-3*l.gap()-title.bounds.Max.Y)
	if l.Style == AtOrigin {
		drop = 0 // the name of y is there
	}
	l.text[0] = title.moved(geom.P(math.Round(frame.Center().X-title.At.X), math.Round(drop))).within(picture)
}

// Heading returns a title at the top of area.
func (t Theme) Heading(text string, area geom.Rect) scene.Label {
	title := fitted(t.label(text, titleFont), area.Size().X)
	title.At, title.Anchor = geom.P(area.Center().X, area.Min.Y), geom.P(0.5, 0)
	return title
}

// addLegend lays the entries in centred rows at the foot of area, where they cover nothing, and returns what is left.
func (l *layout) addLegend(area geom.Rect) geom.Rect {
	if len(l.Legend) == 0 {
		return area
	}
	swatch, spacing := 22*l.Unit, 18*l.Unit
	if l.Frame == Flat {
		swatch *= 1.5 // enough to tell dashes from dots
	}
	type row struct {
		labels []scene.Label
		width  float64
	}
	var rows []row
	var height float64
	for _, entry := range l.Legend {
		label := fitted(l.label(entry.Text, tickFont+1), area.Size().X-swatch-1.5*l.gap())
		width := swatch + 1.5*l.gap() + label.Extent().X
		if len(rows) == 0 || rows[len(rows)-1].width+spacing+width > area.Size().X {
			rows = append(rows, row{width: -spacing})
		}
		last := &rows[len(rows)-1]
		last.labels, last.width = append(last.labels, label), last.width+spacing+width
		height = max(height, label.Extent().Y+1.5*l.gap())
	}
	if most := int(area.Size().Y / 2 / height); len(rows) > most {
		rows = rows[:most]
		l.leftOut("part of the legend")
	}
	area.Max.Y -= float64(len(rows)) * height
	entries := l.Legend
	for i, r := range rows {
		at := geom.P(area.Center().X-r.width/2, area.Max.Y+(float64(i)+0.6)*height)
		for _, label := range r.labels {
			l.view.Overlay = append(l.view.Overlay, l.swatch(entries[0], at, swatch)...)
			label.At, label.Anchor = at.Add(geom.P(swatch+1.5*l.gap(), 0)), geom.P(0, 0.5)
			p := place(label)
			l.text, entries, at.X = append(l.text, p), entries[1:], p.bounds.Max.X+spacing
		}
	}
	area.Max.Y -= l.gap()
	return area
}

func (l *layout) swatch(e Entry, left geom.Point, width float64) (shapes []scene.Shape) {
	if e.Fill.A > 0 {
		patch := scene.Rectangle(geom.Rect{Min: left.Sub(geom.P(0, 6*l.Unit)), Max: left.Add(geom.P(width, 6*l.Unit))})
		patch.Fill = e.Fill
		shapes = append(shapes, patch)
	}
	middle := left.Add(geom.P(0.7*width, 0))
	if e.Stroke.Visible() {
		shapes = append(shapes, segment(left, left.Add(geom.P(width, 0)), e.Stroke))
		middle = left.Add(geom.P(0.5*width, 0))
	}
	if e.Marker != nil {
		shapes = append(shapes, l.markerSwatch(e.Marker, middle))
	}
	return shapes
}

func (l *layout) markerSwatch(m *scene.Markers, at geom.Point) scene.Shape {
	radius := 4.5 * l.Unit
	shape := scene.Circle(at, radius)
	if corners := m.Symbol.Corners(at, radius); corners != nil {
		shape.Points = corners
	}
	shape.Fill = m.Color
	if m.Hollow {
		shape.Fill = m.Core
		shape.Stroke = scene.Stroke{Color: m.Color, Width: 1.4 * l.Unit}
	}
	return shape
}
