package axes

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// slant is the angle of names along the x axis that have no room to lie level.
const slant = 40

// frameFlat finds the camera, and for a stretchy box the sides, that make a flat frame and its labels fill area.
// It also returns the part that they fill.
func (l *layout) frameFlat(area geom.Rect) (draft, geom.Rect) {
	var border geom.Rect // how far the labels reach past each corner of the frame
	var d draft
	// The labels keep their size while the frame shrinks, so a few rounds settle the border that they need.
	for range 4 {
		room := area.Size().Sub(border.Size())
		size := l.flatSize(geom.P(max(room.X, area.Size().X/4), max(room.Y, area.Size().Y/4)))
		corner := area.Center().Sub(size.Add(border.Size()).Scale(0.5)).Sub(border.Min)
		corner = geom.P(math.Round(corner.X), math.Round(corner.Y))
		frame := geom.Rect{Min: corner, Max: corner.Add(size)}
		d = l.draft(l.cameraOn(frame))
		used := frame.Union(d.text.bounds())
		if l.Style == AtOrigin {
			used = used.Union(frame.Grow(l.overshoot()))
		}
		grown := border.Union(geom.Rect{Min: used.Min.Sub(frame.Min), Max: used.Max.Sub(frame.Max)})
		if grown.Size().Distance(border.Size()) < 0.5 {
			break
		}
		border = grown
	}
	return d, l.outline(&d.projection).Union(d.text.bounds())
}

// flatSize returns the size of the largest frame that fits the room.
func (l *layout) flatSize(room geom.Point) geom.Point {
	room = geom.P(max(1, math.Floor(room.X)), max(1, math.Floor(room.Y)))
	if l.Stretchy {
		l.Sides.X, l.Sides.Y = room.X/max(room.X, room.Y), room.Y/max(room.X, room.Y)
		return room
	}
	return geom.P(l.Sides.X, l.Sides.Y).Scale(min(room.X/l.Sides.X, room.Y/l.Sides.Y))
}

// cameraOn returns the camera that puts the box on a rectangle of the picture.
func (l *layout) cameraOn(frame geom.Rect) scene.Camera {
	camera := l.Camera
	camera.Scale = frame.Size().X / l.Sides.X
	camera.Center = frame.Center().Add(geom.P(camera.Target.X, -camera.Target.Y).Scale(camera.Scale))
	return camera
}

// A flatAxis is x or y as it lies on the picture.
type flatAxis struct {
	index    int
	from, to geom.Point // of its range
	outward  geom.Point // towards its labels
}

// flatAxes returns the lines along which ticks stand: the bottom and left of the frame, or two through the origin.
func (l *layout) flatAxes(d *draft) [2]flatAxis {
	frame := l.outline(&d.projection)
	crossing := geom.P(frame.Min.X, frame.Max.Y)
	if l.Style == AtOrigin {
		crossing, _ = d.projection.Project(l.origin())
	}
	return [2]flatAxis{
		{0, geom.P(frame.Min.X, crossing.Y), geom.P(frame.Max.X, crossing.Y), geom.P(0, 1)},
		{1, geom.P(crossing.X, frame.Max.Y), geom.P(crossing.X, frame.Min.Y), geom.P(-1, 0)},
	}
}

func (l *layout) pixelOn(a flatAxis, at float64) geom.Point {
	return a.from.Lerp(a.to, l.Axes[a.index].Fraction(at))
}

// overshoot is how far the arrows of axes through the origin reach past the plot.
func (l *layout) overshoot() float64 { return 16 * l.Unit }

// draftFlat chooses the ticks, and places their labels and the axes' names.
func (l *layout) draftFlat(d *draft) {
	both := l.flatAxes(d)
	limits := [2]int{l.flatLimit(both[0]), l.flatLimit(both[1])}
	if x, y := l.Axes[0], l.Axes[1]; x.Hi-x.Lo == y.Hi-y.Lo && l.Sides.X == l.Sides.Y {
		limits[0] = min(limits[0], limits[1]) // like axes look best with like steps
		limits[1] = limits[0]
	}
	for axis, limit := range limits {
		d.rulers[axis] = l.ruler(axis, limit)
	}
	for _, a := range both {
		if l.Style == AtOrigin {
			l.draftTipName(d, a)
		}
		depth := l.draftFlatTicks(d, a, both[1-a.index])
		if l.Style != AtOrigin {
			l.draftSideName(d, a, depth)
		}
	}
}

// flatLimit returns the limit of the finest ticks that look right on an axis, and whose labels keep apart.
func (l *layout) flatLimit(a flatAxis) int {
	const most = 11
	spacing := 56.0
	if l.Style == AtOrigin {
		spacing = 72 // these labels stand among the curves
	}
	limit := l.enough(a.index, int(max(3, min(most, 1.5+a.from.Distance(a.to)/(spacing*l.Unit)))))
	for limit > 2 && l.crowded(l.flatLabels(a, l.ruler(a.index, limit), 0), 0, 1) && l.Axes[a.index].Marks != scale.Named {
		limit--
	}
	return limit
}

// flatLabels places the label of each tick beside an axis.
func (l *layout) flatLabels(a flatAxis, ruler scale.Ruler, angle float64) []placed {
	labels := make([]placed, len(ruler.Ticks))
	for i, tick := range ruler.Ticks {
		label := fitted(l.label(tick.Label, tickFont), 0.3*min(l.Size.X, l.Size.Y))
		label.At = l.pixelOn(a, tick.At).Add(a.outward.Scale(l.tickLength() + 0.75*l.gap()))
		label.Anchor = centre.Sub(a.outward.Scale(0.5))
		if angle != 0 {
			label.Angle, label.Anchor = angle, geom.P(1, 0.25)
		}
		if l.Style == AtOrigin {
			label.Halo = l.Paper
		}
		labels[i] = place(label)
	}
	return labels
}

// draftFlatTicks labels an axis, slanting and thinning the labels if it must, and returns how far out they reach.
func (l *layout) draftFlatTicks(d *draft, a, other flatAxis) (depth float64) {
	ruler := d.rulers[a.index]
	labels := l.flatLabels(a, ruler, 0)
	crowded := func(stride int) bool { return l.crowded(labels, 0, stride) }
	if a.index == 0 && l.Axes[0].Marks == scale.Named && crowded(1) {
		labels = l.flatLabels(a, ruler, slant)
		crowded = func(stride int) bool { return labels[0].near(&labels[stride], 0.25*l.gap()) }
	}
	stride := 1
	for stride < len(labels) && crowded(stride) {
		stride++
	}
	for i := 0; i < len(labels); i += stride {
		at := l.pixelOn(a, ruler.Ticks[i].At)
		if l.Style == AtOrigin && other.passes(at) {
			continue
		}
		d.marks = append(d.marks, l.tickMark(a, at, 1))
		d.text.add(labels[i], 0)
		_, far := labels[i].shadow(a.outward)
		depth = max(depth, far-at.Dot(a.outward))
	}
	for _, at := range ruler.Minor {
		d.marks = append(d.marks, l.tickMark(a, l.pixelOn(a, at), 0.55))
	}
	return depth
}

// passes reports whether the axis runs through a point, and on past it to the side of the other's labels.
func (a flatAxis) passes(p geom.Point) bool {
	return math.Abs(p.Sub(a.from).Dot(a.outward)) < 1 && p.Distance(a.from) > 1
}

func (l *layout) tickMark(a flatAxis, at geom.Point, share float64) scene.Shape {
	reach := a.outward.Scale(share * l.tickLength())
	if l.Style == AtOrigin {
		return segment(at.Sub(reach.Scale(0.7)), at.Add(reach.Scale(0.7)), l.stroke(1))
	}
	return segment(at, at.Add(reach), l.stroke(0.75))
}

// draftSideName puts an axis's name beyond its tick labels: upright if it is short, else along the axis.
func (l *layout) draftSideName(d *draft, a flatAxis, depth float64) {
	name := l.axisName(a.index, d.rulers[a.index], a.from.Distance(a.to))
	if name.Text == "" {
		return
	}
	if a.index == 1 && name.Extent().X > 2.2*name.Size {
		name.Angle = 90
	}
	name.At = a.from.Lerp(a.to, 0.5)
	p := place(name)
	near, _ := p.shadow(a.outward)
	d.text.add(p.moved(a.outward.Scale(a.from.Dot(a.outward)+depth+2*l.gap()-near)), 0)
}

// draftTipName puts an axis's name at the tip of its arrow.
func (l *layout) draftTipName(d *draft, a flatAxis) {
	name := l.axisName(a.index, d.rulers[a.index], 0)
	if name.Text != "" {
		onward := a.to.Sub(a.from).Normalize()
		d.text.add(l.beside(name, a.to.Add(onward.Scale(l.overshoot())), onward), 0)
	}
}

// addFlat draws the grid behind the plot, and the frame or the arrows and their ticks over it.
func (l *layout) addFlat(d *draft) {
	both := l.flatAxes(d)
	if l.Style == AtOrigin {
		stroke := l.stroke(1)
		stroke.Head = 10 * l.Unit
		for _, a := range both {
			beyond := a.to.Sub(a.from).Normalize().Scale(l.overshoot())
			l.view.Overlay = append(l.view.Overlay, segment(a.from, a.to.Add(beyond), stroke))
		}
		l.view.Overlay = append(l.view.Overlay, d.marks...)
		return
	}
	for _, a := range both {
		other := both[1-a.index]
		l.addGridLines(a, other.to.Sub(other.from), d.rulers[a.index])
	}
	frame := scene.Rectangle(l.outline(&d.projection))
	frame.Stroke = l.stroke(0.75)
	l.view.Overlay = append(l.view.Overlay, frame)
	l.view.Overlay = append(l.view.Overlay, d.marks...)
}

// addGridLines rules the frame across from each tick. The line at zero is the strongest.
func (l *layout) addGridLines(a flatAxis, across geom.Point, ruler scale.Ruler) {
	axis := l.Axes[a.index]
	if axis.Marks == scale.Named {
		return
	}
	for _, tick := range ruler.Ticks {
		strength := 0.1
		if tick.Label == "0" {
			strength = 0.4
		}
		if math.Abs(axis.Fraction(tick.At)-0.5) < 0.499 {
			from := l.pixelOn(a, tick.At)
			l.view.Backdrop = append(l.view.Backdrop, segment(from, from.Add(across), l.stroke(strength)))
		}
	}
}
