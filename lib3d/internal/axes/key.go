package axes

import (
	"image"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A Key is a colour bar.
type Key struct {
	scale.Axis
	Ramp *scene.Ramp
}

// keyColumns is the room that the keys need, side by side.
type keyColumns struct {
	columns []keyColumn
	width   float64
}

type keyColumn struct {
	Key
	Ticks            []scale.Tick
	name             scene.Label
	tickWidth, width float64
}

func (l *layout) barWidth() float64 { return math.Round(16 * l.Unit) }
func (l *layout) keyGap() float64   { return 20 * l.Unit }

func (l *layout) measureKeys(area geom.Rect) keyColumns {
	var keys keyColumns
	height := 0.62 * area.Size().Y
	for _, key := range l.Keys {
		limit := l.tickLimit(1.2 * height)
		if key.Marks == scale.OfPi {
			limit = 5 // quarter turns
		}
		ruler := key.Ruler(limit)
		c := keyColumn{Key: key, name: fitted(l.label(ruler.Caption(key.Name), nameFont), area.Size().Y*0.9)}
		c.Ticks = ruler.Ticks
		for _, tick := range c.Ticks {
			c.tickWidth = max(c.tickWidth, l.label(tick.Label, tickFont).Extent().X)
		}
		c.width = l.keyGap() + l.barWidth() + l.tickLength() + l.gap() + c.tickWidth
		if extent := c.name.Extent(); extent.X > 3.2*c.name.Size {
			c.name.Angle = 90
			c.width += 2*l.gap() + extent.Y
		}
		if keys.width+c.width < area.Size().X/2 {
			keys.columns, keys.width = append(keys.columns, c), keys.width+c.width
		} else {
			l.leftOut("a colour bar")
		}
	}
	return keys
}

// addKeys draws the keys to the right of the part of area that the plot uses.
// Beside a flat map they are as high as its frame.
func (l *layout) addKeys(keys keyColumns, used geom.Rect, boxHeight, boxMiddle float64, area geom.Rect) {
	height, middle := 0.62*area.Size().Y, area.Center().Y
	if l.Frame == Flat {
		height, middle = max(boxHeight, height), boxMiddle
	}
	left := min(used.Max.X, area.Max.X)
	for _, c := range keys.columns {
		corner := geom.P(math.Round(left+l.keyGap()), math.Round(middle-height/2))
		bar := geom.Rect{Min: corner, Max: corner.Add(geom.P(l.barWidth(), math.Round(height)))}
		bar.Min.Y = max(bar.Min.Y, math.Round(area.Min.Y)+l.headroom(c))
		l.addKey(c, bar)
		left += c.width
	}
}

func (l *layout) addKey(c keyColumn, bar geom.Rect) {
	shape := scene.Rectangle(bar)
	shape.Image, shape.Stroke = rampImage(c.Ramp), l.stroke(0.6)
	l.view.Overlay = append(l.view.Overlay, shape)
	labelsLeft := bar.Max.X + l.tickLength() + l.gap()
	for _, tick := range c.Ticks {
		y := bar.Max.Y - c.Fraction(tick.At)*bar.Size().Y
		l.view.Overlay = append(l.view.Overlay,
			segment(geom.P(bar.Max.X, y), geom.P(bar.Max.X+l.tickLength(), y), l.stroke(0.75)))
		label := l.label(tick.Label, tickFont)
		label.At, label.Anchor = geom.P(labelsLeft, y), geom.P(0, 0.5)
		l.text.add(place(label), 1)
	}
	name := c.name
	name.At, name.Anchor = geom.P(bar.Center().X, bar.Min.Y-l.headroom(c)), geom.P(0.5, 0)
	if name.Angle != 0 {
		name.At = geom.P(labelsLeft+c.tickWidth+2*l.gap(), bar.Center().Y)
	}
	if name.Text != "" {
		l.text.add(place(name), 1)
	}
}

// headroom returns the height that a key's name takes above its bar.
func (l *layout) headroom(c keyColumn) float64 {
	if c.name.Angle != 0 || c.name.Text == "" {
		return 0
	}
	return math.Round(c.name.Extent().Y + 0.6*tickFont*l.Unit + l.gap())
}

// rampImage returns a column of a ramp's colours, the highest on top.
func rampImage(ramp *scene.Ramp) image.Image {
	n, repeat := len(ramp.Colors), 1
	if ramp.Banded {
		repeat = 1 + 1024/n // so that stretching leaves the bands' edges sharp
	}
	img := image.NewNRGBA(image.Rect(0, 0, 1, n*repeat))
	for y := range n * repeat {
		img.SetNRGBA(0, y, ramp.Colors[n-1-y/repeat])
	}
	return img
}
