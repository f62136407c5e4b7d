package scene

import (
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

const (
	// headWidth is the width of an arrowhead over its length.
	headWidth = 0.7
	// headShare is the most of a line that its arrowhead takes.
	headShare = 0.6
)

// A Node is a corner of a path on the picture.
type Node struct {
	geom.Point
	// Nearness is as in Projection.Screen.
	Nearness float64
	Color    color.NRGBA
}

// Lerp returns the node a fraction t of the way from a to b, in the colour of the closer one.
func (a Node) Lerp(b Node, t float64) Node {
	between := Node{a.Point.Lerp(b.Point, t), a.Nearness + (b.Nearness-a.Nearness)*t, a.Color}
	if t > 0.5 {
		between.Color = b.Color
	}
	return between
}

// Clip returns the part of the stretch from a to b that is inside area, and false if there is none.
func Clip(a, b Node, area geom.Rect) (from, to Node, ok bool) {
	p, q, ok := area.ClipSegment(a.Point, b.Point)
	from, to = a, b
	if length := a.Distance(b.Point); ok {
		if p != a.Point {
			from = a.Lerp(b, a.Distance(p)/length)
		}
		if q != b.Point {
			to = a.Lerp(b, a.Distance(q)/length)
		}
	}
	return from, to, ok
}

// A Path is a polyline on the picture, with the triangle of its arrowhead, tip first, if it has one.
type Path struct{ Nodes, Head []Node }

// Paths projects the line and visits each polyline in front of the camera. The nodes last only for the visit.
func (l *Line) Paths(camera Camera, visit func(Path)) {
	projection := camera.Projection(l.Model)
	near := projection.Near()
	nodes := make([]Node, 0, min(len(l.Points), 64))
	add := func(v geom.Vector, i int) {
		s := projection.Screen(v)
		node := Node{geom.Point{X: s.X, Y: s.Y}, s.Z, l.Color}
		if l.Colors != nil {
			node.Color = l.Colors[i]
		}
		if len(nodes) == cap(nodes) {
			// Append would copy a long line many times over.
			nodes = slices.Grow(nodes, min(7*len(nodes), len(l.Points)-i))
		}
		nodes = append(nodes, node)
	}
	finish := func(head float64) {
		if len(nodes) > 1 {
			visit(arrow(nodes, head))
		}
		nodes = nodes[:0]
	}
	previous := Break
	for i, point := range l.Points {
		v := projection.ToCamera.Apply(point)
		if !v.Finite() {
			finish(l.Head)
			v = Break
		} else if a, b, ok := near.ClipSegment(previous, v); ok {
			if len(nodes) == 0 {
				add(a, i-1)
			}
			if add(b, i); b != v {
				finish(0)
			}
		}
		previous = v
	}
	finish(l.Head)
}

// Outline returns the path that the shape's stroke follows.
func (s *Shape) Outline() Path {
	nodes := make([]Node, len(s.Points), len(s.Points)+1)
	for i, p := range s.Points {
		nodes[i] = Node{Point: p, Color: s.Stroke.Color}
	}
	if s.Closed && len(nodes) > 0 {
		nodes = append(nodes, nodes[0])
	}
	return arrow(nodes, s.Stroke.Head)
}

// arrow turns the last stretch of nodes into a head of the given length.
func arrow(nodes []Node, length float64) Path {
	if length <= 0 || len(nodes) < 2 {
		return Path{Nodes: nodes}
	}
	var total float64
	for i := 1; i < len(nodes); i++ {
		total += nodes[i].Distance(nodes[i-1].Point)
	}
	tip := nodes[len(nodes)-1]
	left := min(length, headShare*total)
	for i, node := range slices.Backward(nodes[1:]) {
		step := node.Distance(nodes[i].Point)
		if step <= left {
			left -= step
			continue
		}
		base := node.Lerp(nodes[i], left/step)
		wing := tip.Sub(base.Point).Perpendicular().Scale(headWidth / 2)
		head := []Node{tip, base, base}
		head[1].Point, head[2].Point = base.Add(wing), base.Sub(wing)
		return Path{append(nodes[:i+1], base), head}
	}
	return Path{Nodes: nodes}
}

// Faint returns the stroke for the hidden parts of a Dashed line.
func (s Stroke) Faint() Stroke {
	unit := math.Max(s.Width, 1)
	s.Width, s.Dash = 0.7*s.Width, [2]float64{3 * unit, 3 * unit}
	s.Color.A -= s.Color.A / 3
	return s
}
