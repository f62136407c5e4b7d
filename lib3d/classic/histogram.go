package classic

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// maxBars keeps a bar wider than a few pixels on the largest canvas.
const maxBars = 1000

// A Histogram is a bar chart of cylinders. Negative values hang below its base line.
type Histogram struct {
	// Values are the heights of the bars, from 1 to 1000 of them.
	Values []float64
	// Labels, if any, go under the bars, one each. Where they would collide, only some are written.
	Labels []string
	// Colors are used for the bars in turn; blue by default.
	Colors []color.Color
	// LightAngle and EyeAngle are as for a Cylinder. If both are zero, they are −40 and 20.
	LightAngle, EyeAngle float64
	// Width and Height are the picture's size; 640 × 360 by default.
	Width, Height int
}

// Draw draws the chart at the top left of a canvas.
func (h Histogram) Draw(c *Canvas) {
	const margin, textSize, textRoom = 12, 13, 22
	if h = h.withDefaults(); !c.ok(h.check()) {
		return
	}
	slot := (float64(h.Width) - 2*margin) / float64(len(h.Values))
	bar := Cylinder{Width: min(0.7*slot, float64(h.Height)/4), LightAngle: h.LightAngle, EyeAngle: h.EyeAngle}
	clearance := bar.EndRadius() + textRoom/2
	top, bottom := margin+clearance, float64(h.Height)-margin-clearance-textRoom
	low, high := min(slices.Min(h.Values), 0), max(slices.Max(h.Values), 0)
	yOf := func(value float64) float64 { return bottom - (bottom-top)*(value-low)/cmp.Or(high-low, 1) }

	c.Line(geom.P(margin, yOf(0)), geom.P(float64(h.Width)-margin, yOf(0)), RGB(170, 170, 170), 1)
	numbers := h.numbers()
	numbersFit := widest(numbers, textSize) <= slot
	labelEvery := floor(widest(h.Labels, textSize)/slot) + 1
	for i, value := range h.Values {
		tint := h.Colors[i%len(h.Colors)]
		bar.DarkColor, bar.LightColor = Mix(tint, color.Black, 0.55), Mix(tint, color.White, 0.55)
		bar.X, bar.Y = margin+slot*(float64(i)+0.5), (yOf(0)+yOf(value))/2
		bar.Height = yOf(min(value, 0)) - yOf(max(value, 0))
		bar.paint(c)
		if y := yOf(value) - clearance; numbersFit {
			if value < 0 {
				y += 2 * clearance
			}
			c.Text(numbers[i], geom.P(bar.X, y), color.Black, textSize)
		}
		if len(h.Labels) > 0 && i%labelEvery == labelEvery/2 {
			c.Text(text.Escape(h.Labels[i]), geom.P(bar.X, float64(h.Height)-margin), color.Black, textSize)
		}
	}
}

func (h Histogram) numbers() []string {
	var numbers []string
	for _, value := range h.Values {
		numbers = append(numbers, strconv.FormatFloat(value, 'g', 6, 64))
	}
	return numbers
}

// widest returns the room that the longest of some texts needs, with a gap beside it.
func widest(texts []string, size float64) (width float64) {
	for _, s := range texts {
		width = max(width, text.Measure(text.Escape(s), size).X+size/3)
	}
	return width
}

// Canvas returns the picture on a canvas of its own.
func (h Histogram) Canvas() *Canvas {
	h = h.withDefaults()
	return drawn(h.Width, h.Height, h.Draw)
}

func (h Histogram) withDefaults() Histogram {
	h.Width, h.Height = cmp.Or(h.Width, 640), cmp.Or(h.Height, 360)
	if h.LightAngle == 0 && h.EyeAngle == 0 {
		h.LightAngle, h.EyeAngle = -40, 20
	}
	if len(h.Colors) == 0 {
		h.Colors = []color.Color{RGB(47, 126, 199)}
	}
	return h
}

func (h Histogram) check() error {
	if len(h.Labels) > 0 && len(h.Labels) != len(h.Values) {
		return fmt.Errorf("the Histogram has %d Labels for %d Values", len(h.Labels), len(h.Values))
	}
	for i, value := range h.Values {
		if err := checkRange(fmt.Sprintf("Histogram.Values[%d]", i), value, -1e300, 1e300); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkRange("the number of Histogram.Values", float64(len(h.Values)), 1, maxBars),
		checkRange("Histogram.Width", float64(h.Width), 100, maxSide),
		checkRange("Histogram.Height", float64(h.Height), 100, maxSide),
		Cylinder{LightAngle: h.LightAngle, EyeAngle: h.EyeAngle}.withDefaults().check(),
	)
}
