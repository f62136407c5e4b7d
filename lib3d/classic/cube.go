package classic

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Cube is drawn solid with no depth buffer, by leaving out the faces that are turned away.
// x runs right, y up and z away, and the eye is at (0, 0, −Focal).
type Cube struct {
	// Side is the length of an edge; 100 by default. On the plane z = 0, a unit is a pixel.
	Side float64
	// Focal is the distance from the eye to that plane; 300 by default.
	Focal float64
	// TurnX, TurnY and TurnZ turn the cube about its centre: first about y, like a turntable, then x, then z.
	TurnX, TurnY, TurnZ float64
	// X, Y and Z are its centre.
	X, Y, Z float64
	// Color is the colour of all faces in full light. By default each has its own.
	Color color.Color
	// Texture, if set, covers each face instead.
	Texture image.Image
	// Affine maps the texture as the classic method does, ignoring depth.
	Affine bool
	// CullByNormal picks faces as the classic method does, before projection, which is wrong in perspective.
	CullByNormal bool
	// Width and Height are the picture's size. By default it holds the cube however it is turned.
	Width, Height int
}

// A Face is one side of a Cube, as it is turned and placed.
type Face struct {
	// Name is "front", "back", "left", "right", "top" or "bottom", as it was before any turn.
	Name string
	// Corners run clockwise from the top left, seen from outside.
	Corners [4]geom.Vector
	// Normal is of length 1 and points out of the cube.
	Normal geom.Vector

	color color.RGBA
}

// String returns the face's name.
func (f Face) String() string { return f.Name }

// cubeFaces index the corners of a geom.Box.
var cubeFaces = [6]struct {
	name    string
	corners [4]int
	color   color.RGBA
}{
	{"front", [4]int{2, 3, 1, 0}, color.RGBA{235, 80, 70, 255}},
	{"back", [4]int{7, 6, 4, 5}, color.RGBA{250, 150, 50, 255}},
	{"left", [4]int{6, 2, 0, 4}, color.RGBA{80, 190, 100, 255}},
	{"right", [4]int{3, 7, 5, 1}, color.RGBA{70, 140, 240, 255}},
	{"top", [4]int{6, 7, 3, 2}, color.RGBA{250, 215, 70, 255}},
	{"bottom", [4]int{0, 1, 5, 4}, color.RGBA{170, 110, 220, 255}},
}

// Project returns where a point lands, from the middle of the picture with y up.
// It does not turn or move the point. One level with the eye or behind it lands nowhere.
func (cube Cube) Project(x, y, z float64) (sx, sy float64, ok bool) {
	f := cube.withDefaults().Focal
	if f+z <= 0 || !geom.V(x, y, z).Finite() {
		return 0, 0, false
	}
	return x * f / (f + z), y * f / (f + z), true
}

// Faces returns all six faces.
func (cube Cube) Faces() []Face {
	half := geom.V(1, 1, 1).Scale(cube.withDefaults().Side / 2)
	corners := geom.Box{Min: half.Scale(-1), Max: half}.Corners()
	turn := geom.RotateZ(cube.TurnZ).Mul(geom.RotateX(cube.TurnX)).Mul(geom.RotateY(cube.TurnY))
	place := geom.Translate(geom.V(cube.X, cube.Y, cube.Z)).Mul(turn)
	var faces []Face
	for _, plan := range cubeFaces {
		face := Face{Name: plan.name, color: plan.color}
		for i, corner := range plan.corners {
			face.Corners[i] = place.Apply(corners[corner])
		}
		a, b := face.Corners[1].Sub(face.Corners[0]), face.Corners[2].Sub(face.Corners[1])
		face.Normal = a.Cross(b).Normalize()
		faces = append(faces, face)
	}
	return faces
}

// VisibleFaces returns the faces that are drawn: those that still run clockwise once projected.
// A cube that cannot be drawn, such as one that reaches the eye, has none.
func (cube Cube) VisibleFaces() []Face {
	if cube.check() != nil {
		return nil
	}
	var visible []Face
	for _, face := range cube.Faces() {
		p := cube.outline(face)
		a, b := p[1].Sub(p[0]), p[2].Sub(p[1])
		facing := a.Cross(b) < 0
		if cube.CullByNormal {
			facing = face.Normal.Z < 0
		}
		if facing {
			visible = append(visible, face)
		}
	}
	return visible
}

func (cube Cube) outline(face Face) []geom.Point {
	points := make([]geom.Point, len(face.Corners))
	for i, p := range face.Corners {
		points[i].X, points[i].Y, _ = cube.Project(p.X, p.Y, p.Z)
	}
	return points
}

// Draw draws the cube on a canvas, with the origin in the canvas's middle.
func (cube Cube) Draw(c *Canvas) {
	if cube = cube.withDefaults(); !c.ok(cube.check()) {
		return
	}
	width, height := c.Size()
	c = c.Transform(Matrix{M11: 1, M22: -1, Dx: float64(width) / 2, Dy: float64(height) / 2})
	var edges [][]geom.Point
	for _, face := range cube.VisibleFaces() {
		outline := cube.outline(face)
		if cube.Texture != nil {
			c.FillTexture(cube.Texture, cube.pins(face)...)
		} else {
			c.Fill(outline, cube.shade(face))
		}
		edges = append(edges, append(outline, outline[0]))
	}
	// Inked edges hide the pale seam that anti-aliasing leaves between two faces.
	c.Polylines(edges, RGB(40, 40, 40), 1)
}

// shade makes a face brighter the more squarely it meets a light over the viewer's left shoulder.
func (cube Cube) shade(face Face) color.Color {
	const ambient = 0.45
	toLight := geom.V(-1, 2, -4).Normalize()
	return Mix(color.Black, cmp.Or(cube.Color, color.Color(face.color)), ambient+(1-ambient)*max(face.Normal.Dot(toLight), 0))
}

func (cube Cube) pins(face Face) []Pin {
	pins := []Pin{{U: 0, V: 0}, {U: 1, V: 0}, {U: 1, V: 1}, {U: 0, V: 1}}
	for i, at := range cube.outline(face) {
		pins[i].At = at
		if !cube.Affine {
			pins[i].Depth = cube.Focal + face.Corners[i].Z
		}
	}
	return pins
}

// Canvas returns the picture on a canvas of its own.
func (cube Cube) Canvas() *Canvas {
	if cube = cube.withDefaults(); cube.check() != nil {
		return failed(cube.check())
	}
	// However it turns, the cube stays within a ball of this radius.
	radius := cube.Side * math.Sqrt(3) / 2
	distance := max(cube.Focal+cube.Z, 1.5*radius)
	ball := radius * cube.Focal / math.Sqrt(distance*distance-radius*radius)
	fit := func(offset float64) int {
		return 2 * ceil(min(math.Abs(offset)*cube.Focal/(distance-radius)+ball+10, 1000))
	}
	return drawn(cmp.Or(cube.Width, fit(cube.X)), cmp.Or(cube.Height, fit(cube.Y)), cube.Draw)
}

func (cube Cube) withDefaults() Cube {
	cube.Side, cube.Focal = cmp.Or(cube.Side, 100), cmp.Or(cube.Focal, 300)
	return cube
}

func (cube Cube) check() error {
	cube = cube.withDefaults()
	if err := cmp.Or(
		checkLength("Cube.Side", cube.Side),
		checkLength("Cube.Focal", cube.Focal),
		checkPoints("the Cube's centre", geom.V(cube.X, cube.Y, cube.Z)),
		checkPoints("the Cube's turn", geom.V(cube.TurnX, cube.TurnY, cube.TurnZ)),
	); err != nil {
		return err
	}
	for _, face := range cube.Faces() {
		for _, p := range face.Corners {
			if p.Z <= -cube.Focal {
				return fmt.Errorf("a corner of the Cube, at z = %.4g, is not in front of the eye, at z = %g: raise Focal or Z, or lower Side", p.Z, -cube.Focal)
			}
		}
	}
	return nil
}
