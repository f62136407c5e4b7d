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
	// clearance is the room between the ink of a fraction, root or the like and the edge of its line.
	clearance = 0.06
)

// A layout is a label's text set at size 1, from the top left corner of its box, with y down.
type layout struct {
	runs   []lineRun
	extent geom.Point
	// fine tells that gaps of a fraction of a pixel matter, as they do in a formula.
	fine bool
	// mistake is the first one between dollar signs.
	mistake error
}

type lineRun struct {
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
		c := context{size: 1, display: true}
		if l.Bold {
			c.face = Bold
		}
		for line := range strings.Lines(joinEnvironments(withDollars(l.Text))) {
			p := parser{mistake: result.mistake}
			b := p.set(strings.TrimRight(line, "\r\n"), c)
			result.addLine(b)
			result.mistake, result.fine = p.mistake, result.fine || p.sawFormula || b.built
		}
		return result
	})
}

func (l *layout) addLine(line box) {
	// Letters count as equally tall, so that labels in a row share a baseline whatever they say.
	above, below := ascent, descent
	for _, run := range line.runs {
		if run.Face&(Ornate|Drawn) == 0 {
			above = max(above, run.Start.Y+ascent*run.Size)
			below = max(below, descent*run.Size-run.Start.Y)
		}
	}
	if line.built {
		above, below = max(above, line.height+clearance), max(below, line.depth+clearance)
	}
	if l.extent.Y > 0 {
		l.extent.Y += leading
	}
	baseline := l.extent.Y + above
	for _, run := range line.runs {
		run.Start.Y = baseline - run.Start.Y
		l.runs = append(l.runs, lineRun{run, line.width})
	}
	l.extent = geom.Point{X: max(l.extent.X, line.width), Y: baseline + below}
}

// Check returns the first mistake in the formulas of a label's text, such as an unknown command.
// Outside dollar signs only a lost backslash is a mistake. A label with one is still drawn, with that part as typed.
func Check(text string) error {
	text = withDollars(text)
	if err := checkQuotes(text); err != nil || !strings.Contains(text, "$") {
		return err
	}
	return Label{Text: text}.layout().mistake
}
