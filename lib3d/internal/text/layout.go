package text

import (
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Vertical measures of a line, in ems.
const (
	ascent  = (1 + capHeight) / 2
	descent = 1 - ascent
	leading = 0.25
)

// A layout is a label's text set at size 1, from the top left corner of its box.
type layout struct {
	runs   []placedRun
	extent geom.Point
}

type placedRun struct {
	Run
	lineWidth float64
}

type layoutKey struct {
	text string
	bold bool
}

var layouts cache[layoutKey, *layout]

func (l Label) layout() *layout {
	return layouts.get(layoutKey{l.Text, l.Bold}, func() *layout {
		result := &layout{}
		for line := range strings.Lines(l.Text) {
			result.addLine(parse(strings.TrimRight(line, "\r\n")), faceOf(l.Bold))
		}
		return result
	})
}

func (l *layout) addLine(spans []span, f *face) {
	above, below := ascent, descent
	for _, s := range spans {
		above, below = max(above, s.rise+ascent*s.size), max(below, descent*s.size-s.rise)
	}
	if l.extent.Y > 0 {
		l.extent.Y += leading
	}
	baseline := l.extent.Y + above
	first := len(l.runs)
	var start, end float64
	for _, s := range spans {
		if !s.stacked {
			start = end
		}
		width := f.walk(s.text, func(glyph, float64) {}) * s.size
		l.runs = append(l.runs, placedRun{Run: Run{s.text, geom.Point{X: start, Y: baseline - s.rise}, s.size, width}})
		end = max(end, start+width)
	}
	for i := range l.runs[first:] {
		l.runs[first+i].lineWidth = end
	}
	l.extent = geom.Point{X: max(l.extent.X, end), Y: baseline + below}
}
