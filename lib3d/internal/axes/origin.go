package axes

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// origin returns the point of the box nearest the data's origin, in the camera's world.
func (l *layout) origin() geom.Vector {
	var p geom.Vector
	for i, a := range l.Axes {
		at := min(max(0, a.Lo), a.Hi)
		if a.Log {
			at = a.Lo
		}
		p = p.WithComponent(i, l.along(i, at))
	}
	return p
}

// arrow returns the ends of an axis through the origin. Its tip stands clear of the plot.
func (l *layout) arrow(axis int) (tail, tip geom.Vector) {
	half := l.Sides.Component(axis) / 2
	return l.origin().WithComponent(axis, -half-0.04), l.origin().WithComponent(axis, half+0.16)
}

// draftArrows names the tips of the axes and labels a few ticks on each.
func (l *layout) draftArrows(d *draft) {
	var directions [3]geom.Point
	var limits [3]int
	for axis := range 3 {
		tail, tip, ok := d.seen(l.arrow(axis))
		if !ok || tail.Distance(tip) < 3*tickFont*l.Unit {
			continue
		}
		directions[axis], limits[axis] = tip.Sub(tail).Normalize(), l.tickLimit(0.5*tail.Distance(tip))
		if l.Steady {
			limits[axis] = min(5, l.steadyLimit(axis, d.camera))
		}
		name := l.axisName(axis, l.ruler(axis, limits[axis]), 0)
		if name.Text != "" {
			d.text.add(l.beside(name, tip, directions[axis]), l.gap())
		}
	}
	for axis, direction := range directions {
		if limits[axis] == 0 {
			continue
		}
		across := direction.Perpendicular()
		if across.Y-0.2*across.X < 0 {
			across = across.Scale(-1)
		}
		for _, tick := range l.ruler(axis, limits[axis]).Ticks {
			point := l.origin().WithComponent(axis, l.along(axis, tick.At))
			at, ok := d.projection.Project(point)
			if !ok || point.Distance(l.origin()) < 1e-6 && tick.Label == "0" {
				continue
			}
			if l.Hides != nil && l.Hides(point) {
				continue
			}
			reach := across.Scale(0.6 * l.tickLength())
			if d.text.add(l.beside(l.label(tick.Label, tickFont-1), at.Add(reach), across), l.gap()) {
				d.marks = append(d.marks, segment(at.Sub(reach), at.Add(reach), l.stroke(1)))
			}
		}
	}
}

// beside places a label just clear of a point, in a direction from it, with a halo against the plot.
func (l *layout) beside(label scene.Label, at, direction geom.Point) placed {
	half := label.Extent().Scale(0.5).Add(geom.P(1, 1).Scale(0.75 * l.gap()))
	reach := min(half.X/math.Abs(direction.X), half.Y/math.Abs(direction.Y))
	label.At, label.Halo = at.Add(direction.Scale(reach)), l.Paper
	return place(label)
}

func (l *layout) addArrows(d *draft) {
	for axis := range 3 {
		tail, tip := l.arrow(axis)
		l.view.Lines = append(l.view.Lines, scene.Line{
			Points: []geom.Vector{tail, tip},
			Stroke: scene.Stroke{Color: l.Ink, Width: 1.4 * l.Unit, Head: 11 * l.Unit},
			Hidden: scene.Dashed,
		})
	}
	l.view.Overlay = append(l.view.Overlay, d.marks...)
}
