package axes

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// smallestLabelled is the least side, in pixels, of a picture that has room for text.
const smallestLabelled = 96

// A layout is a Plot on its way to becoming a view.
type layout struct {
	*Plot
	view   scene.View
	text   page
	notes  []string
	rulers map[[2]int]scale.Ruler // by axis and limit
}

// A draft is the axes as one camera sees them.
type draft struct {
	camera     scene.Camera
	projection scene.Projection
	rulers     [3]scale.Ruler
	marks      []scene.Shape
	text       page
}

// Layout returns the view of an empty plot: its camera, axes and text. No label overlaps another or leaves the picture.
// The notes say what there was no room for.
// It settles the sides of a stretchy box.
func (p *Plot) Layout() (view scene.View, notes []string) {
	l := layout{Plot: p, rulers: map[[2]int]scale.Ruler{}}
	picture := geom.Rect{Max: p.Size}
	area := picture.Grow(-min(p.margin(), 0.04*min(p.Size.X, p.Size.Y)))
	if !l.labelled() {
		p.Title, p.Keys, p.Legend = "", nil, nil
	}
	area = l.addLegend(l.addTitle(area))
	keys := l.measureKeys(area)
	area.Max.X = max(area.Max.X-keys.width, area.Min.X+1)

	d, used := l.frame(area)
	if l.Frame == Flat && l.Title != "" {
		l.centreTitle(l.outline(&d.projection), picture)
	}
	l.addKeys(keys, used, l.outline(&d.projection).Size().Y, l.outline(&d.projection).Center().Y, area)
	if p.Zoom != 1 {
		d.camera.Scale *= p.Zoom
		d = l.draft(d.camera)
	}
	l.view.Camera = d.camera
	l.addAxes(&d)
	whole := p.Zoom <= 1 && !l.closeUp()
	for _, label := range d.text {
		if whole {
			l.text.squeeze(label, picture.Grow(-1))
		} else if label.inside(picture) {
			l.text.add(label, 0)
		}
	}
	l.addAnnotations(&d.projection, picture.Grow(-2))
	for _, label := range l.text {
		if label.Text != "" && label.inside(picture) {
			l.view.Labels = append(l.view.Labels, label.Label)
		}
	}
	return l.view, l.notes
}

func (l *layout) leftOut(what string) {
	l.notes = append(l.notes, "there is no room for "+what+" (Size gives more)")
}

func (l *layout) labelled() bool { return min(l.Size.X, l.Size.Y) >= smallestLabelled }

func (l *layout) ruler(axis, limit int) scale.Ruler {
	r, ok := l.rulers[[2]int{axis, limit}]
	if !ok {
		r = l.Axes[axis].Ruler(limit)
		l.rulers[[2]int{axis, limit}] = r
	}
	return r
}

// tickLimit returns how many ticks look right on an axis so many pixels long.
func (l *layout) tickLimit(length float64) int {
	return int(max(3, min(9, 1.5+length/(42*l.Unit))))
}

func (l *layout) draft(camera scene.Camera) draft {
	d := draft{camera: camera, projection: camera.Projection(geom.Identity())}
	switch {
	case l.Style == None:
	case l.Frame == Flat:
		l.draftFlat(&d)
	case l.Style == AtOrigin:
		l.draftArrows(&d)
	default:
		l.draftBox(&d)
	}
	if !l.labelled() {
		d.text, d.marks = nil, nil
	}
	return d
}

func (l *layout) addAxes(d *draft) {
	switch {
	case l.Style == None:
	case l.Frame == Flat:
		l.addFlat(d)
	case l.Style == AtOrigin:
		l.addArrows(d)
	default:
		l.addBox(d)
	}
}

// hull returns the points of the camera's world that must be in the picture.
func (l *layout) hull() []geom.Vector {
	corners := l.world().Corners()
	points := corners[:]
	if l.Frame == Flat {
		return points
	}
	if l.Style == AtOrigin {
		for axis := range 3 {
			tail, tip := l.arrow(axis)
			points = append(points, tail, tip)
		}
	}
	if !l.Steady {
		return points
	}
	// The circles that the points sweep out, sampled from the camera's side so that every azimuth gives the same.
	right, _, _ := l.Camera.Axes()
	var swept []geom.Vector
	for _, p := range points {
		radius := math.Hypot(p.X, p.Y)
		for turn := 0.0; turn < 360; turn += 15 {
			sin, cos := geom.SinCos(turn)
			swept = append(swept, geom.V(radius*(right.X*cos-right.Y*sin), radius*(right.Y*cos+right.X*sin), p.Z))
		}
	}
	return swept
}

// outline returns the rectangle round the hull on the picture.
func (l *layout) outline(projection *scene.Projection) geom.Rect {
	bounds := geom.EmptyRect()
	for _, p := range l.hull() {
		pixel, _ := projection.Project(p)
		bounds = bounds.Extend(pixel)
	}
	return bounds
}

// closeUp reports whether the eye is so near the box, or in it, that no lens could take it all in.
func (l *layout) closeUp() bool {
	if l.Camera.Parallel {
		return false
	}
	_, _, back := l.Camera.Axes()
	for _, p := range l.hull() {
		if l.Camera.Eye.Sub(p).Normalize().Dot(back) < 0.5 {
			return true
		}
	}
	return false
}

// frame finds the camera that makes the box and its labels fill area. It also returns the part they fill.
func (l *layout) frame(area geom.Rect) (draft, geom.Rect) {
	if l.Frame == Flat {
		return l.frameFlat(area)
	}
	camera := l.Camera
	if l.closeUp() {
		camera.Center, camera.Scale = area.Center(), area.Size().Y/camera.Eye.Distance(camera.Target)
		return l.draft(camera), area
	}
	camera.Center, camera.Scale = geom.Point{}, 1
	projection := camera.Projection(geom.Identity())
	unit, room := l.outline(&projection), area.Size()
	scaleFor := func(border geom.Point) float64 {
		return min(max(room.X-border.X, room.X/4)/unit.Size().X, max(room.Y-border.Y, room.Y/4)/unit.Size().Y)
	}
	// Labels keep their size while the box grows, so a few rounds settle the border that they need.
	var used geom.Rect
	camera.Scale = 0.85 * scaleFor(geom.Point{})
	for round := 0; ; round++ {
		box := geom.Rect{Min: unit.Min.Scale(camera.Scale), Max: unit.Max.Scale(camera.Scale)}
		used = l.withLabels(box, camera)
		best := scaleFor(used.Size().Sub(box.Size()))
		if fits := best >= camera.Scale; fits && (round >= 2 || best < 1.01*camera.Scale) || round == 10 {
			break
		}
		camera.Scale = 0.996 * best
	}
	shift := area.Center().Sub(used.Center())
	camera.Center = geom.P(math.Round(shift.X), math.Round(shift.Y))
	return l.draft(camera), used.Translate(camera.Center)
}

// withLabels returns box grown to hold the labels round it.
func (l *layout) withLabels(box geom.Rect, camera scene.Camera) geom.Rect {
	if !l.Steady {
		return box.Union(l.draft(camera).text.bounds())
	}
	if l.Style == None || !l.labelled() {
		return box
	}
	if l.Style == AtOrigin {
		return box.Grow(2 * nameFont * l.Unit)
	}
	// Any axis may come round to either side, and x or y to the bottom.
	var side, bottom float64
	for axis := range 3 {
		ruler := l.ruler(axis, l.steadyLimit(axis, camera))
		var tick geom.Point
		for _, t := range ruler.Ticks {
			extent := l.label(t.Label, tickFont).Extent()
			tick = geom.P(max(tick.X, extent.X), max(tick.Y, extent.Y))
		}
		name := l.axisName(axis, ruler, 0)
		depth := l.tickLength() + 3.5*l.gap() + name.Extent().Y
		side, bottom = max(side, depth+tick.X+l.gap()), max(bottom, depth+tick.Y)
	}
	return geom.Rect{Min: box.Min.Sub(geom.P(side, l.gap())), Max: box.Max.Add(geom.P(side, bottom))}
}

// steadyLimit is an axis's tick limit, which is the same from every azimuth.
func (l *layout) steadyLimit(axis int, camera scene.Camera) int {
	_, up, _ := camera.Axes()
	seen := 0.95
	if axis == 2 {
		seen = math.Round(100*math.Abs(up.Z)) / 100
	}
	return l.enough(axis, l.tickLimit(seen*l.Sides.Component(axis)*camera.Scale))
}

// enough raises a limit until it gives three ticks.
func (l *layout) enough(axis, limit int) int {
	for limit < 9 && len(l.ruler(axis, limit).Ticks) < 3 {
		limit++
	}
	return limit
}

// axisName returns an axis's caption, fitted to an edge of the given length or to half the picture.
func (l *layout) axisName(axis int, ruler scale.Ruler, length float64) scene.Label {
	name := l.label(ruler.Caption(l.Axes[axis].Name), nameFont)
	return fitted(name, max(length, 0.55*min(l.Size.X, l.Size.Y)))
}

// seen returns the picture of the part of the segment ab that is before the near plane.
func (d *draft) seen(a, b geom.Vector) (from, to geom.Point, ok bool) {
	p := &d.projection
	a, b, ok = p.Near().ClipSegment(p.ToCamera.Apply(a), p.ToCamera.Apply(b))
	return d.pixel(a), d.pixel(b), ok
}

// pixel returns where a point of camera space lands.
func (d *draft) pixel(v geom.Vector) geom.Point {
	s := d.projection.Screen(v)
	return geom.P(s.X, s.Y)
}
