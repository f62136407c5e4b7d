package axes

import (
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// An Annotation is text in the plot: beside a point, centred on it, or along a curve.
type Annotation struct {
	Text string
	// Points, in plot coordinates, are one point or a curve.
	Points  []geom.Vector
	Centred bool
	// Color and Halo default to the theme's ink and paper.
	Color, Halo color.NRGBA
}

// addAnnotations places text at points first, since text on a curve has more places to go.
func (l *layout) addAnnotations(world *scene.Projection, picture geom.Rect) {
	projection := *world
	projection.ToCamera = world.ToCamera.Mul(l.Model())
	for _, a := range l.Annotations {
		if at, ok := projection.Project(a.Points[0]); len(a.Points) == 1 && ok && picture.Contains(at) {
			l.annotatePoint(a, at, picture)
		}
	}
	frame := l.outline(world)
	for i, a := range l.Annotations {
		if len(a.Points) > 1 {
			l.annotateCurve(a, i, &projection, frame)
		}
	}
}

func (a Annotation) colored(label scene.Label) scene.Label {
	if a.Color.A > 0 {
		label.Color = a.Color
	}
	if a.Halo.A > 0 {
		label.Halo = a.Halo
	}
	return label
}

// annotatePoint takes the nearest free place round a point.
func (l *layout) annotatePoint(a Annotation, at geom.Point, picture geom.Rect) {
	label := fitted(l.label(a.Text, nameFont), picture.Size().X)
	label.At, label.Halo = at, l.Paper
	label = a.colored(label)
	if a.Centred && l.text.add(place(label).within(picture), 1) {
		return
	}
	for ring := range 6 {
		for _, angle := range [...]float64{-50, -130, -90, 0, 180, 50, 130, 90} {
			sin, cos := geom.SinCos(angle)
			direction := geom.P(cos, sin)
			start := at.Add(direction.Scale(l.Unit * float64(6+12*ring)))
			p := l.beside(label, start, direction).within(picture)
			if p.bounds.Grow(l.gap()).Contains(at) || !l.text.add(p, 0.5*l.gap()) {
				continue
			}
			if ring > 0 {
				l.view.Overlay = append(l.view.Overlay, segment(at, start, l.stroke(0.75)))
			}
			return
		}
	}
}

// annotateCurve writes along the straightest free stretch of a curve, if it has one.
// The n-th curve prefers a different part of its length than the one before, which spreads the labels.
func (l *layout) annotateCurve(a Annotation, n int, projection *scene.Projection, frame geom.Rect) {
	label := a.colored(l.label(a.Text, tickFont-1))
	width := label.Extent().X
	stops := evenStops(a.Points, projection, max(width, 2*label.Size)/4)
	if len(stops) < 12 {
		return
	}
	_, preferred := math.Modf(0.3 + 0.618*float64(n))
	var best placed
	bestCost := math.Inf(1)
	for i := 2; i < len(stops)-2; i++ {
		chord := stops[i+2].Sub(stops[i-2])
		bend := math.Abs(chord.Normalize().Cross(stops[i].Sub(stops[i-2]))) / label.Size
		cost := 4*bend + 0.4*math.Abs(float64(i)/float64(len(stops))-preferred) + 0.2*math.Abs(chord.Normalize().Y)
		if bend > 0.35 || cost >= bestCost {
			continue
		}
		label.At, label.Angle = stops[i], readable(chord)
		if p := place(label); p.inside(frame.Grow(-l.gap())) && l.text.free(p, 2*l.gap()) {
			best, bestCost = p, cost
		}
	}
	if best.Text != "" {
		l.text = append(l.text, best)
	}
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
