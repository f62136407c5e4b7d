package axes

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A wall is a face of the box: the low (−1) or high (+1) end of an axis.
type wall struct {
	axis int
	side float64
}

func (w wall) outward() geom.Vector { return geom.Vector{}.WithComponent(w.axis, w.side) }

var walls = [6]wall{{0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 1}}

// behind reports whether the camera sees the inside of w, so that it stands behind the plot.
func (l *layout) behind(w wall) bool {
	if l.Camera.Parallel {
		return l.Camera.Eye.Sub(l.Camera.Target).Normalize().Dot(w.outward()) < 1e-9
	}
	return l.Camera.Eye.Dot(w.outward()) <= l.Sides.Component(w.axis)/2
}

// An edge of the box runs along an axis, where two walls meet.
type edge struct {
	axis  int
	walls [2]wall
}

func edgesAlong(axis int) [4]edge {
	a, b := (axis+1)%3, (axis+2)%3
	return [4]edge{
		{axis, [2]wall{{a, -1}, {b, -1}}}, {axis, [2]wall{{a, 1}, {b, -1}}},
		{axis, [2]wall{{a, -1}, {b, 1}}}, {axis, [2]wall{{a, 1}, {b, 1}}},
	}
}

// pointOn returns the point of e at a plot coordinate, in the camera's world.
func (l *layout) pointOn(e edge, at float64) geom.Vector {
	corner := e.walls[0].outward().Add(e.walls[1].outward()).Mul(l.Sides).Scale(0.5)
	return corner.WithComponent(e.axis, l.along(e.axis, at))
}

func (l *layout) ends(e edge) (geom.Vector, geom.Vector) {
	return l.pointOn(e, l.Axes[e.axis].Lo), l.pointOn(e, l.Axes[e.axis].Hi)
}

// A rail is an edge on the outline of the box, where nothing in the box can cover its ticks.
type rail struct {
	edge
	from, to geom.Point
	outward  geom.Point // at right angles to it, on the picture
}

// rail returns the lowest or leftmost outline edge along an axis, and false if the axis is seen end on.
func (l *layout) rail(d *draft, axis int) (best rail, found bool) {
	middle, _ := d.projection.Project(geom.Vector{})
	_, up, _ := l.Camera.Axes()
	preference := func(r rail) float64 {
		switch {
		case axis == 2:
			return -r.outward.X
		case math.Abs(up.Z) > 0.25: // the left is taken by z
			return r.outward.Y + 0.2*r.outward.X
		}
		return r.outward.Y - 0.2*r.outward.X
	}
	for _, e := range edgesAlong(axis) {
		if l.behind(e.walls[0]) == l.behind(e.walls[1]) {
			continue
		}
		from, to, ok := d.seen(l.ends(e))
		if !ok || from.Distance(to) < 2.2*tickFont*l.Unit {
			continue
		}
		r := rail{e, from, to, to.Sub(from).Normalize().Perpendicular()}
		if r.outward.Dot(from.Sub(middle)) < 0 {
			r.outward = r.outward.Scale(-1)
		}
		if !found || preference(r) > preference(best) {
			best, found = r, true
		}
	}
	return best, found
}

// draftBox chooses the ticks, and places their labels and the axes' names.
func (l *layout) draftBox(d *draft) {
	var rails []rail
	limits := [3]int{math.MaxInt, math.MaxInt, math.MaxInt}
	for axis := range 3 {
		if r, ok := l.rail(d, axis); ok {
			rails, limits[axis] = append(rails, r), l.railLimit(d, r)
		} else {
			d.rulers[axis] = l.ruler(axis, 3)
		}
	}
	if x, y := l.Axes[0], l.Axes[1]; x.Hi-x.Lo == y.Hi-y.Lo && l.Sides.X == l.Sides.Y && min(limits[0], limits[1]) > 3 {
		limits[0] = min(limits[0], limits[1]) // like axes look best with like steps
		limits[1] = limits[0]
	}
	depths := make([]float64, len(rails))
	for i, r := range rails {
		depths[i] = l.draftTicks(d, r, l.ruler(r.axis, limits[r.axis]))
	}
	for i, r := range rails {
		l.draftName(d, r, depths[i])
	}
}

// railLimit returns the limit of the finest ticks that fit on a rail.
func (l *layout) railLimit(d *draft, r rail) int {
	limit := l.steadyLimit(r.axis, d.camera)
	if l.Steady {
		return limit
	}
	for limit = min(limit, l.enough(r.axis, l.tickLimit(1.6*r.from.Distance(r.to)))); limit > 2; limit-- {
		if labels, _ := l.ticksOn(d, r, l.ruler(r.axis, limit)); !l.crowded(labels, 0, 1) {
			break
		}
	}
	return limit
}

// draftTicks labels a rail, thinning the labels if it must, and returns how far out they reach.
func (l *layout) draftTicks(d *draft, r rail, ruler scale.Ruler) (depth float64) {
	labels, marks := l.ticksOn(d, r, ruler)
	d.rulers[r.axis] = ruler
	d.marks = append(append(d.marks, marks...), segment(r.from, r.to, l.stroke(0.75)))

	zero := max(0, slices.IndexFunc(labels, func(p placed) bool { return p.Text == "0" }))
	stride := 1
	for stride < len(labels) && l.crowded(labels, zero%stride, stride) {
		stride++
	}
	along := r.to.Sub(r.from).Normalize()
	for i := zero % stride; i < len(labels); i += stride {
		// Where two rails meet, the end label of the later one gives way a little, or else is left out.
		inward := along.Scale(math.Copysign(1, r.from.Lerp(r.to, 0.5).Sub(labels[i].At).Dot(along)))
		for step := 0.0; step <= 3; step++ {
			if d.text.add(labels[i].moved(inward.Scale(step*l.gap())), 0.75*l.gap()) {
				break
			}
		}
		_, far := labels[i].shadow(r.outward)
		depth = max(depth, far-r.from.Dot(r.outward))
	}
	return depth
}

func (l *layout) crowded(labels []placed, first, stride int) bool {
	for i := first + stride; i < len(labels); i += stride {
		a, b := &labels[i-stride], &labels[i]
		// Numbers side by side need more room than numbers one above the other.
		if a.near(b, 0.75*l.gap()) || math.Abs(a.At.Y-b.At.Y) < 0.8*a.Size && a.near(b, 2*l.gap()) {
			return true
		}
	}
	return false
}

func (l *layout) ticksOn(d *draft, r rail, ruler scale.Ruler) (labels []placed, marks []scene.Shape) {
	direction := l.tickDirection(d, r)
	labels, marks = make([]placed, 0, len(ruler.Ticks)), make([]scene.Shape, 0, len(ruler.Ticks))
	for _, tick := range ruler.Ticks {
		at, ok := d.projection.Project(l.pointOn(r.edge, tick.At))
		if !ok {
			continue
		}
		tip := at.Add(direction.Scale(l.tickLength()))
		label := l.label(tick.Label, tickFont)
		half := label.Extent().Scale(0.5)
		clearance := 0.75*l.gap() + math.Abs(r.outward.X)*half.X + math.Abs(r.outward.Y)*half.Y
		label.At = tip.Add(direction.Scale(clearance / direction.Dot(r.outward)))
		labels, marks = append(labels, place(label)), append(marks, segment(at, tip, l.stroke(0.75)))
	}
	return labels, marks
}

// tickDirection continues the grid lines of the floor where they leave the rail steeply enough.
func (l *layout) tickDirection(d *draft, r rail) geom.Point {
	if r.axis == 2 {
		if math.Abs(r.outward.X) > 0.9 {
			return geom.P(math.Copysign(1, r.outward.X), 0)
		}
		return r.outward
	}
	side := r.walls[0]
	if side.axis == 2 {
		side = r.walls[1]
	}
	a, b := l.ends(r.edge)
	middle := a.Lerp(b, 0.5)
	from, to, _ := d.seen(middle, middle.Add(side.outward().Scale(0.01)))
	if grid := to.Sub(from).Normalize(); grid.Dot(r.outward) > 0.7 {
		return grid
	}
	return r.outward
}

// draftName puts an axis's name beyond its tick labels: upright if it is short, else along the rail.
func (l *layout) draftName(d *draft, r rail, depth float64) {
	length := r.from.Distance(r.to)
	if l.Steady {
		length = 0 // so that the name keeps its size as the rail turns
	}
	name := l.axisName(r.axis, d.rulers[r.axis], length)
	if name.Text == "" {
		return
	}
	if name.Extent().X > 2.2*name.Size {
		name.Angle = readable(r.to.Sub(r.from))
	}
	name.At = r.from.Lerp(r.to, 0.5)
	p := place(name)
	near, _ := p.shadow(r.outward)
	p = p.moved(r.outward.Scale(r.from.Dot(r.outward) + depth + 2*l.gap() - near))
	for range 100 {
		if d.text.add(p, l.gap()) {
			return
		}
		p = p.moved(r.outward.Scale(l.gap()))
	}
}

// addBox draws the walls behind the plot, their grid and edges, and the ticks.
func (l *layout) addBox(d *draft) {
	for _, w := range walls {
		if l.behind(w) {
			l.addWall(d, w)
		}
	}
	// Seen square on, the plot reaches the outline, which must then be drawn over it.
	outline := &l.view.Backdrop
	if _, _, back := l.Camera.Axes(); l.Camera.Parallel && math.Abs(back.Z) > 1-1e-9 {
		outline = &l.view.Overlay
	}
	for axis := range 3 {
		for _, e := range edgesAlong(axis) {
			first, second := l.behind(e.walls[0]), l.behind(e.walls[1])
			from, to, ok := d.seen(l.ends(e))
			switch {
			case !ok || from == to:
			case first && second:
				l.view.Backdrop = append(l.view.Backdrop, segment(from, to, l.stroke(0.22)))
			case first || second:
				*outline = append(*outline, segment(from, to, l.stroke(0.32)))
			}
		}
	}
	*outline = append(*outline, d.marks...)
}

func (l *layout) addWall(d *draft, w wall) {
	a, b := (w.axis+1)%3, (w.axis+2)%3
	across := func(axis, other int) (low, high edge) {
		return edge{axis, [2]wall{w, {other, -1}}}, edge{axis, [2]wall{w, {other, 1}}}
	}
	low, high := across(a, b)
	corners := make([]geom.Vector, 4)
	corners[0], corners[1] = l.ends(low)
	corners[3], corners[2] = l.ends(high)
	for i, corner := range corners {
		corners[i] = d.projection.ToCamera.Apply(corner)
	}
	pane := scene.Shape{Fill: l.wash([3]float64{0.03, 0.02, 0.05}[w.axis]), Closed: true}
	for _, corner := range d.projection.Near().ClipPolygon(corners) {
		pane.Points = append(pane.Points, d.pixel(corner))
	}
	if p := pane.Points; len(p) < 3 || math.Abs(p[1].Sub(p[0]).Cross(p[2].Sub(p[0]))) < 1 {
		return
	}
	l.view.Backdrop = append(l.view.Backdrop, pane)
	for _, axes := range [2][2]int{{a, b}, {b, a}} {
		low, high := across(axes[0], axes[1])
		for _, tick := range d.rulers[axes[0]].Ticks {
			if math.Abs(l.Axes[axes[0]].Fraction(tick.At)-0.5) > 0.499 {
				continue
			}
			if from, to, ok := d.seen(l.pointOn(low, tick.At), l.pointOn(high, tick.At)); ok {
				l.view.Backdrop = append(l.view.Backdrop, segment(from, to, l.stroke(0.13)))
			}
		}
	}
}
