package recipe

import (
	"errors"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/meshfile"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var slate = color.NRGBA{0x5b, 0x67, 0x78, 255}

// shapeHints returns the hints of a figure of geometry, whose angles matter.
func shapeHints(flat bool) drawing.Hints {
	if flat {
		return drawing.Hints{Flat: true, Shape: drawing.Angled}
	}
	return drawing.Hints{Shape: drawing.Formed, Square: drawing.SquareInSpace}
}

func written(p geom.Vector, flat bool) string {
	if flat {
		return phrase.Call("", p.X, p.Y)
	}
	return phrase.Call("", p.X, p.Y, p.Z)
}

// Point returns one dot.
func Point(at geom.Vector, flat bool) *Recipe {
	return &Recipe{
		Name: "point " + written(at, flat), Subject: OfPoint, Hints: drawing.Hints{Flat: flat},
		style: drawing.Style{Color: &red}, corners: []geom.Vector{at}, draw: ready(markAt(at, "")),
	}
}

// Arrow returns a vector, drawn from the origin.
func Arrow(vector geom.Vector, flat bool) *Recipe {
	d := &drawing.Drawing{Arrows: []drawing.Arrow{{To: vector, Value: vector.Length()}}}
	if vector == (geom.Vector{}) {
		d = markAt(vector, "")
	}
	return &Recipe{Name: "arrow " + written(vector, flat), Subject: OfArrow, Hints: shapeHints(flat), corners: []geom.Vector{{}, vector}, draw: ready(d)}
}

// Corners returns the points that define a point, an arrow, a segment or a polygon, where they are now.
func (l *Layer) Corners() []geom.Vector { return list.Map(l.Recipe.corners, l.placement().Apply) }

func (l *Layer) placement() geom.Matrix {
	if l.Matrix == (geom.Matrix{}) {
		return geom.Identity()
	}
	return l.Matrix
}

// Segments returns the straight steps from each point to the next.
func Segments(points []geom.Vector, flat bool) *Recipe {
	return &Recipe{
		Name: phrase.Count(len(points)-1, "segment"), Hints: drawing.Hints{Flat: flat, Square: shapeHints(flat).Square},
		draw: ready(&drawing.Drawing{Curves: []drawing.Curve{{Points: points}}}),
	}
}

// Polygon returns the shaded and outlined polygon, which faces the side from which its corners run anticlockwise.
func Polygon(corners []geom.Vector, flat bool) (*Recipe, error) {
	corners = slices.Compact(corners)
	if last := len(corners) - 1; last > 0 && corners[0] == corners[last] {
		corners = corners[:last]
	}
	face, err := faceOf(corners)
	if err != nil {
		return nil, err
	}
	d := &drawing.Drawing{
		Surfaces: []drawing.Surface{{Mesh: face, Faceted: true, Wash: areaOpacity}},
		Curves:   []drawing.Curve{{Points: append(slices.Clip(corners), corners[0]), Width: 1.6}},
	}
	return &Recipe{Name: "polygon of " + phrase.Count(len(corners), "corner"), Hints: shapeHints(flat), draw: ready(d)}, nil
}

// faceOf returns the triangles of a polygon, which must be flat and not cross itself.
func faceOf(corners []geom.Vector) (*mesh.Mesh, error) {
	var normal geom.Vector
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	size := geom.BoxOf(corners...).Size().Length()
	if normal.Length() <= 1e-12*size*size {
		return nil, errors.New("Polygon: the corners enclose no area; they must run round it in order")
	}
	normal = normal.Normalize()
	if slices.ContainsFunc(corners, func(p geom.Vector) bool { return math.Abs(p.Sub(corners[0]).Dot(normal)) > 1e-3*size }) {
		return nil, errors.New("Polygon: the corners do not lie in one plane; Segment joins any points")
	}
	turn := func(a, b, c geom.Vector) float64 { return b.Sub(a).Cross(c.Sub(a)).Dot(normal) }
	n := len(corners)
	for i, a := range corners {
		for k, c := range corners[:i] {
			b, d := corners[(i+1)%n], corners[k+1]
			if turn(a, b, c)*turn(a, b, d) < 0 && turn(c, d, a)*turn(c, d, b) < 0 {
				return nil, errors.New("Polygon: two sides cross; the corners must run round it in order")
			}
		}
	}
	return meshfile.Face(corners)
}

// Angle returns the mark of the angle at a vertex between two arms: an arc, or a square if the angle is right.
func Angle(vertex, first, second geom.Vector, flat bool) (*Recipe, error) {
	a, b := first.Normalize(), second.Normalize()
	if a == (geom.Vector{}) || b == (geom.Vector{}) {
		return nil, errors.New("Angle: an arm has no length")
	}
	radius := min(0.4*min(first.Length(), second.Length()), 0.22*max(first.Length(), second.Length()))
	angle, axis := math.Atan2(a.Cross(b).Length(), a.Dot(b)), a.Cross(b)
	if axis.Length() < 1e-12 {
		axis = geom.V(0, 0, 1).Sub(a.Scale(a.Z)) // a straight angle lies as level as it can
	}
	if axis.Length() < 1e-12 {
		axis = a.Perpendicular()
	}
	var arc []geom.Vector
	if math.Abs(a.Dot(b)) < 1e-9 {
		side := radius / 2
		arc = []geom.Vector{vertex.Add(a.Scale(side)), vertex.Add(a.Add(b).Scale(side)), vertex.Add(b.Scale(side))}
	} else {
		const steps = 32
		for k := range steps + 1 {
			arc = append(arc, vertex.Add(geom.Rotate(axis, geom.Degrees(angle)*float64(k)/steps).Direction(a.Scale(radius))))
		}
	}
	sector := &mesh.Mesh{Positions: append([]geom.Vector{vertex}, arc...)}
	for k := range int32(len(arc) - 1) {
		sector.Triangles = append(sector.Triangles, mesh.Triangle{0, k + 1, k + 2})
	}
	d := &drawing.Drawing{
		Surfaces: []drawing.Surface{{Mesh: sector, Faceted: true, Wash: 0.18}},
		Curves:   []drawing.Curve{{Points: arc, Width: 1.5}},
		Labels:   []drawing.Label{{At: arc[len(arc)/2]}},
	}
	hints := shapeHints(flat)
	hints.Square = max(hints.Square, drawing.SquareInPlan)
	return &Recipe{Name: phrase.Call("angle ", math.Round(1e4*geom.Degrees(angle))/1e4), Subject: OfText, Hints: hints, style: drawing.Style{Color: &slate}, draw: ready(d)}, nil
}
