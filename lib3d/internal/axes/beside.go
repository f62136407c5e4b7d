package axes

import (
	"image"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// compass has the sides of a point on which its text may stand, the best first.
var compass = [...]geom.Point{{X: 1, Y: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1}, {X: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {Y: 1}}

// What counts against a place for text, beside a turn away from the side that it prefers, which counts up to 2.
const (
	costOfRing     = 3 // each step further out, which takes a line back to the point
	costOfCrossing = 2.5
	costOfLeaving  = 4   // the frame of a flat plot
	costOfCrowding = 1.5 // other text, with which it might be read as one
)

// annotatePoint takes the best place round a point that is clear of other text: near it, and off lines if it can.
func (l *layout) annotatePoint(a Annotation, projection *scene.Projection, picture, frame geom.Rect, inked map[image.Point]bool) bool {
	at, _ := projection.Project(a.Points[0])
	label := fitted(l.label(a.Text, nameFont), picture.Size().X)
	label.At, label.Halo = at, l.Paper
	label = a.colored(label)
	if a.Centred && l.text.add(place(label).within(picture), 1) {
		return true
	}
	var preferred geom.Point
	if a.Away != nil {
		from, _ := projection.Project(*a.Away)
		preferred = at.Sub(from).Normalize()
	}
	words := l.words()
	var best placed
	var leader []scene.Shape
	least := math.Inf(1)
	for ring := 0.0; ring < 6 && ring*costOfRing < least; ring++ {
		for rank, side := range compass {
			label.At = at.Add(side.Normalize().Scale(a.Ring/2 + l.Unit*(4+12*ring)))
			label.Anchor = centre.Sub(side.Scale(0.5))
			p := place(label).within(picture)
			cost := ring*costOfRing + 0.02*float64(rank) + 1 - preferred.Dot(side.Normalize()) + l.inkUnder(p.bounds, inked)
			if l.Frame == Flat && l.Style == Ruled && !p.inside(frame) {
				cost += costOfLeaving
			}
			if !words.free(p, 1.5*l.gap()) {
				cost += costOfCrowding
			}
			if cost >= least || p.bounds.Contains(at) || !l.text.free(p, 0.5*l.gap()) {
				continue
			}
			best, least, leader = p, cost, nil
			if ring > 0 {
				leader = []scene.Shape{segment(at, label.At, l.stroke(0.75))}
			}
		}
	}
	if math.IsInf(least, 1) {
		return false
	}
	l.text = append(l.text, best)
	l.view.Overlay = append(l.view.Overlay, leader...)
	return true
}

// words returns what is placed, less the room that is only kept free.
func (l *layout) words() page {
	return slices.DeleteFunc(slices.Clone(l.text), func(p placed) bool { return p.Text == "" })
}

// inkUnder returns the cost of the lines that text would cover.
func (l *layout) inkUnder(bounds geom.Rect, inked map[image.Point]bool) float64 {
	first, last := l.cellOf(bounds.Grow(-l.Unit).Min), l.cellOf(bounds.Grow(-l.Unit).Max)
	count := 0.0
	for y := first.Y; y <= last.Y && len(inked) > 0; y++ {
		for x := first.X; x <= last.X; x++ {
			if inked[image.Pt(x, y)] {
				count++
			}
		}
	}
	return costOfCrossing * count / (count + 1)
}
