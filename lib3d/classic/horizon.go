package classic

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Horizon draws the graph of a function in lines, from near to far, and leaves out whatever does
// not rise above or fall below all that is drawn already. z is up, and the eye looks at the origin.
type Horizon struct {
	// F gives the height at x, y; Peak by default. Where it is NaN or infinite no edges are drawn.
	F func(x, y float64) float64
	// X, Y and Z are the eye, which may be anywhere. If all are zero, it is at (45, 25, 15).
	X, Y, Z float64
	// Extent sets the grid: x and y run from Extent down to −(Extent + 1). It is 10 by default, 250 at most.
	Extent int
	// Step multiplies the grid's x and y; 1 by default.
	Step float64
	// Style is Tiles, Net or Wire.
	Style Style
	// Color is the colour of the lines; black by default.
	Color color.Color
	// Width and Height are the picture's size; 320 × 256 by default. The drawing scales with it.
	Width, Height int
	// Zoom magnifies the drawing; 1 by default.
	Zoom float64
}

// A Style says which lines of a Horizon are inked.
type Style int

const (
	// Tiles inks every other edge, which makes separate squares. The rest still hide what is behind them.
	Tiles Style = iota
	// Net inks every edge.
	Net
	// Wire inks every edge and hides nothing.
	Wire
)

// String returns the style's name.
func (s Style) String() string {
	if s < Tiles || s > Wire {
		return fmt.Sprint(int(s))
	}
	return [...]string{"Tiles", "Net", "Wire"}[s]
}

// Project returns where a point lands, in pixels from the bottom left with y up.
// A point behind the eye, or too close to it, lands nowhere, and ok is false.
func (h Horizon) Project(x, y, z float64) (sx, sy float64, ok bool) {
	view, p := h.withDefaults().camera(), geom.V(x, y, z)
	if !(view.near.Distance(p) >= 0) || !p.Finite() {
		return 0, 0, false
	}
	s := view.project(p)
	return s.X, s.Y, true
}

// A camera is a pinhole: three axes at the eye, and a division by depth.
type camera struct {
	eye, right, up, forward geom.Vector
	near                    geom.Plane
	focal, center           geom.Point
}

func (h Horizon) camera() camera {
	eye := geom.V(h.X, h.Y, h.Z)
	forward, right := eye.Scale(-1).Normalize(), geom.V(-h.Y, h.X, 0).Normalize()
	if right == (geom.Vector{}) {
		right = geom.V(1, 0, 0) // straight above or below: the limit as the eye arrives from −y
	}
	// The classic method skips points whose depth, times these two lengths, is under 0.1.
	// Near the z axis the second would vanish, and every point with it.
	nearest := 0.1 / max(eye.Length()*math.Hypot(h.X, h.Y), eye.Length(), 1)
	width, height := float64(h.Width), float64(h.Height)
	return camera{
		eye: eye, right: right, up: right.Cross(forward), forward: forward,
		near:   geom.PlaneThrough(eye.Add(forward.Scale(nearest)), forward),
		focal:  geom.P(400, 500).Scale(h.Zoom * min(width/320, height/256)),
		center: geom.P(width/2, height/2),
	}
}

func (c camera) project(p geom.Vector) geom.Point {
	p = p.Sub(c.eye)
	depth := p.Dot(c.forward)
	return geom.P(c.focal.X*p.Dot(c.right)/depth, c.focal.Y*p.Dot(c.up)/depth).Add(c.center)
}

// Lines returns the pieces of the grid's edges that are inked and not hidden, in space.
func (h Horizon) Lines() ([][2]geom.Vector, error) {
	h = h.withDefaults()
	if err := h.check(); err != nil {
		return nil, err
	}
	g, err := sampleGrid(h.F, h.Extent, h.Step)
	if err != nil {
		return nil, err
	}
	if h.Style == Wire {
		return g.wire(), nil
	}
	columns := columnsPerPixel * ceil(min(h.camera().focal.Y, maxSide))
	return g.visible(geom.V(h.X, h.Y, h.Z), columns, h.Style == Tiles), nil
}

// Draw draws the surface at the top left of a canvas.
func (h Horizon) Draw(c *Canvas) {
	h = h.withDefaults()
	edges, err := h.Lines()
	if !c.ok(err) {
		return
	}
	view := h.camera()
	var lines [][]geom.Point
	for _, edge := range edges {
		if a, b, ok := view.near.ClipSegment(edge[0], edge[1]); ok {
			lines = append(lines, []geom.Point{view.project(a), view.project(b)})
		}
	}
	yUp := Matrix{M11: 1, M22: -1, Dy: float64(h.Height)}
	c.Clip(frame(h.Width, h.Height)).Transform(yUp).Polylines(lines, h.Color, 1)
}

// Canvas returns the picture on a canvas of its own.
func (h Horizon) Canvas() *Canvas {
	h = h.withDefaults()
	return drawn(h.Width, h.Height, h.Draw)
}

func (h Horizon) withDefaults() Horizon {
	if h.F == nil {
		h.F = Peak
	}
	if h.X == 0 && h.Y == 0 && h.Z == 0 {
		h.X, h.Y, h.Z = 45, 25, 15
	}
	h.Extent, h.Step, h.Zoom = cmp.Or(h.Extent, 10), cmp.Or(h.Step, 1), cmp.Or(h.Zoom, 1)
	h.Width = cmp.Or(h.Width, h.Height*320/256, 320)
	h.Height = cmp.Or(h.Height, h.Width*256/320)
	return h
}

func (h Horizon) check() error {
	if h.Style < Tiles || h.Style > Wire {
		return fmt.Errorf("Horizon.Style is %v, but must be classic.Tiles, classic.Net or classic.Wire", h.Style)
	}
	return cmp.Or(
		checkPoints("the Horizon's eye", geom.V(h.X, h.Y, h.Z)),
		checkLength("the distance of the Horizon's eye", geom.V(h.X, h.Y, h.Z).Length()),
		checkRange("Horizon.Extent", float64(h.Extent), 1, 250),
		checkRange("Horizon.Step", h.Step, 1e-6, 1e6),
		checkLength("Horizon.Zoom", h.Zoom),
		checkSize(h.Width, h.Height),
	)
}
