package lib3d

// The limits are those of a PDF's page, in points.
const minPrintWidth, maxPrintWidth = 3, 14400

// PrintWidth sets the width on paper of a saved PDF, SVG or PNG, in "cm", "mm", "in" or "pt". The height follows
// from Size. Text is kept to at least 8 points, unless TextSize is set.
func (f *Figure) PrintWidth(width float64, unit string) *Figure {
	points, ok := map[string]float64{"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}[unit]
	if !ok {
		return f.failf(`PrintWidth(%g, %q): the unit must be "cm", "mm", "in" or "pt"`, width, unit)
	}
	if !(width*points >= minPrintWidth && width*points <= maxPrintWidth) {
		return f.failf("PrintWidth(%g, %q): the width runs from %.3g to %.5g %[2]s", width, unit, minPrintWidth/points, maxPrintWidth/points)
	}
	g := f.clone()
	g.look.PrintWidth = width * points
	return g
}

// TextSize sets the size of the axes' names, in points on paper. Tick labels are a little smaller and the title larger,
// and lines and markers keep in proportion. Without PrintWidth, 96 pixels make an inch.
func (f *Figure) TextSize(points float64) *Figure {
	if !(points >= 1 && points <= 1000) {
		return f.failf("TextSize(%g): the size runs from 1 to 1000 points", points)
	}
	g := f.clone()
	g.look.TextSize = points
	return g
}
