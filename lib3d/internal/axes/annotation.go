package axes

import (
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// An Annotation is text in the plot: beside a point, centred on it, or in a gap in a curve.
type Annotation struct {
	Text string
	// Points, in plot coordinates, are one point or a curve, which is drawn with Stroke even if it gets no text.
	Points  []geom.Vector
	Stroke  scene.Stroke
	Centred bool
	// Away, if set, is a point from which the text is to stand on the far side of its own, as from an arrow's tail.
	Away *geom.Vector
	// Ring is the diameter of a circle round the point, which shows what the text means even where the point is hidden.
	Ring float64
	// Color defaults to the theme's ink.
	Color color.NRGBA
}

// addAnnotations places text at points first, since text on a curve has more places to go.
func (l *layout) addAnnotations(world *scene.Projection, picture geom.Rect) {
	projection := *world
	projection.ToCamera = world.ToCamera.Mul(l.Model())
	for _, a := range l.Annotations {
		if at, ok := projection.Project(a.Points[0]); ok && a.Ring > 0 && l.labelled() {
			ring := scene.Circle(at, a.Ring/2)
			ring.Stroke = l.stroke(0.7)
			l.view.Overlay = append(l.view.Overlay, ring)
			l.text = append(l.text, placed{corners: ring.Bounds().Grow(-2).Corners(), bounds: ring.Bounds().Grow(-2)})
		}
	}
	frame, inked := l.outline(world), l.inkedCells(&projection)
	l.inkAxes(world, inked)
	for _, a := range l.Annotations {
		at, ok := projection.Project(a.Points[0])
		if len(a.Points) == 1 && ok && picture.Contains(at) && l.labelled() && !l.annotatePoint(a, &projection, picture, frame, inked) {
			l.leftOut("every label")
		}
	}
	busy := busyCells(inked)
	for i, a := range l.Annotations {
		if len(a.Points) == 1 {
			continue
		}
		if label, ok := l.placeOnCurve(a, i, &projection, frame, busy); ok {
			l.text, a.Points = append(l.text, label), withGap(a.Points, &projection, label.Label)
		}
		l.view.Lines = append(l.view.Lines, scene.Line{Points: a.Points, Model: l.Model(), Stroke: a.Stroke, Hidden: scene.Shown})
	}
}

func (l *layout) cellOf(p geom.Point) image.Point {
	return image.Pt(int(p.X/l.gap()), int(p.Y/l.gap()))
}

// inkedCells returns the small squares of the picture that an obstacle passes through.
func (l *layout) inkedCells(projection *scene.Projection) map[image.Point]bool {
	inked := map[image.Point]bool{}
	for _, curve := range l.Obstacles {
		start, _ := projection.Project(curve[0])
		for _, stop := range append(evenStops(curve, projection, l.gap()), start) {
			inked[l.cellOf(stop)] = true
		}
	}
	return inked
}

// inkAxes adds the squares that axes through the origin pass through.
func (l *layout) inkAxes(world *scene.Projection, inked map[image.Point]bool) {
	if l.Style != AtOrigin || len(l.Annotations) == 0 {
		return
	}
	for axis := range 3 {
		tail, tip := l.arrow(axis)
		for _, stop := range evenStops([]geom.Vector{tail, tip}, world, l.gap()) {
			inked[l.cellOf(stop)] = true
		}
	}
}

// busyCells returns the squares that lie near the inked ones.
func busyCells(inked map[image.Point]bool) map[image.Point]bool {
	busy := map[image.Point]bool{}
	for cell := range inked {
		for k := range 25 {
			busy[cell.Add(image.Pt(k%5-2, k/5-2))] = true
		}
	}
	return busy
}

// withGap returns a curve without the part that runs under a centred label.
func withGap(curve []geom.Vector, projection *scene.Projection, label scene.Label) []geom.Vector {
	half := label.Extent().Scale(0.5).Add(geom.P(0.25*label.Size, 0))
	gap := geom.Rect{Min: half.Scale(-1), Max: half}
	sin, cos := geom.SinCos(label.Angle)
	local := func(point geom.Vector) geom.Point {
		pixel, _ := projection.Project(point)
		offset := pixel.Sub(label.At)
		return geom.P(offset.Dot(geom.P(cos, -sin)), offset.Dot(geom.P(sin, cos)))
	}
	kept := []geom.Vector{curve[0]}
	for i, next := range curve[1:] {
		a, b := local(curve[i]), local(next)
		if enter, leave, ok := gap.ClipSegment(a, b); ok {
			if enter != a {
				kept = append(kept, curve[i].Lerp(next, a.Distance(enter)/a.Distance(b)))
			}
			if kept = append(kept, scene.Break); leave == b {
				continue
			}
			kept = append(kept, curve[i].Lerp(next, a.Distance(leave)/a.Distance(b)))
		}
		kept = append(kept, next)
	}
	return kept
}

func (a Annotation) colored(label scene.Label) scene.Label {
	if a.Color.A > 0 {
		label.Color = a.Color
	}
	return label
}

// placeOnCurve finds the straightest free stretch of a curve, if it has one.
// The n-th curve prefers a different part of its length than the one before, which spreads the labels.
func (l *layout) placeOnCurve(a Annotation, n int, projection *scene.Projection, frame geom.Rect, busy map[image.Point]bool) (best placed, ok bool) {
	if a.Text == "" || !l.labelled() {
		return best, false
	}
	label := a.colored(l.label(a.Text, tickFont-1))
	width := label.Extent().X
	stops := evenStops(a.Points, projection, max(width, 2*label.Size)/4)
	if len(stops) < 12 {
		return best, false
	}
	_, preferred := math.Modf(0.3 + 0.618*float64(n))
	bestCost := math.Inf(1)
	for i := 2; i < len(stops)-2; i++ {
		chord := stops[i+2].Sub(stops[i-2])
		bend := math.Abs(chord.Normalize().Cross(stops[i].Sub(stops[i-2]))) / label.Size
		cost := 4*bend + 0.4*math.Abs(float64(i)/float64(len(stops))-preferred) + 0.2*math.Abs(chord.Normalize().Y)
		if bend > 0.35 || cost >= bestCost || slices.ContainsFunc(stops[i-1:i+2], func(p geom.Point) bool { return busy[l.cellOf(p)] }) {
			continue
		}
		label.At, label.Angle = stops[i], readable(chord)
		if p := place(label); p.inside(frame.Grow(-l.gap())) && l.text.free(p, 3*l.gap()) {
			best, bestCost = p, cost
		}
	}
	return best, best.Text != ""
}

// evenStops returns up to 2000 points on the picture of a curve, a step apart along it.
func evenStops(curve []geom.Vector, projection *scene.Projection, step float64) []geom.Point {
	var stops []geom.Point
	from, _ := projection.Project(curve[0])
	ahead := 0.0
	for _, point := range curve[1:] {
		to, ok := projection.Project(point)
		if !ok {
			break
		}
		length := from.Distance(to)
		for ; ahead < length && len(stops) < 2000; ahead += step {
			stops = append(stops, from.Lerp(to, ahead/length))
		}
		from, ahead = to, ahead-length
	}
	return stops
}
