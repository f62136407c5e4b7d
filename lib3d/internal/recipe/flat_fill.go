package recipe

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// areaOpacity lets the grid, and other areas, show through a shaded one.
const areaOpacity = 0.28

// fillDown shades between curves and the level y = Fill.
func (j *job) fillDown(d *drawing.Drawing, tops []drawing.Curve) {
	level := *j.Fill
	if j.Scales[1].Log && level <= 0 {
		level = j.logFoot((&drawing.Drawing{Curves: tops}).LeastPositive(1))
	}
	area := new(mesh.Mesh)
	for _, c := range tops {
		points := simplified(c.Points, j.Scales)
		for i := 1; i < len(points); i++ {
			addTrapezium(area, points[i-1], points[i], level)
		}
	}
	d.Surfaces = []drawing.Surface{{Mesh: area.Weld(), Faceted: true, Wash: areaOpacity}}
	d.Grounded = level == 0 || j.Scales[1].Log && *j.Fill <= 0
}

// logFoot returns the height on which things stand on a log y axis, which has no zero, given the lowest of them.
func (j *job) logFoot(lowest float64) float64 {
	foot, _ := j.Y.Or(decadeBelow(lowest), 0)
	return foot
}

// decadeBelow returns a power of ten far enough below a height for a bar between them to be seen.
func decadeBelow(height float64) float64 { return math.Pow(10, math.Floor(math.Log10(height/2))) }

// addTrapezium adds the area between a step of a curve and a level, in two parts if the step crosses that.
func addTrapezium(m *mesh.Mesh, a, b geom.Vector, level float64) {
	if !a.Finite() || !b.Finite() {
		return
	}
	footA, footB := geom.V(a.X, level, 0), geom.V(b.X, level, 0)
	if a.Y < level != (b.Y < level) {
		crossing := footA.Lerp(footB, (level-a.Y)/(b.Y-a.Y))
		addTriangle(m, a, footA, crossing)
		addTriangle(m, b, crossing, footB)
		return
	}
	addTriangle(m, a, footA, footB)
	addTriangle(m, a, footB, b)
}

// addTriangle adds a triangle of the plane that faces up, if it has any area.
func addTriangle(m *mesh.Mesh, a, b, c geom.Vector) {
	turn := b.Sub(a).Cross(c.Sub(a)).Z
	if turn == 0 {
		return
	}
	if turn < 0 {
		b, c = c, b
	}
	n := int32(len(m.Positions))
	m.Positions = append(m.Positions, a, b, c)
	m.Triangles = append(m.Triangles, mesh.Triangle{n, n + 1, n + 2})
}

// fillRound shades between a polar curve and the circle r = Fill.
func (j *job) fillRound(d *drawing.Drawing, points *numeric.Func) error {
	// The sampled curve has lost its angles, and with them the sign of r. As z they come back.
	angled := numeric.Combine([]string{"theta", "x", "y", "z"}, []*numeric.Func{points}, "x", "y", "theta")
	o := j.options(rangeOf(j.V.Or(0, 2*math.Pi)))
	o.Limits, o.Log[2] = [3]sample.Range{}, false
	c, err := sample.Curve(j.ctx, angled, o)
	if err != nil {
		return err
	}
	inner := func(p geom.Vector) geom.Vector { return geom.V(math.Cos(p.Z), math.Sin(p.Z), 0).Scale(*j.Fill) }
	area := new(mesh.Mesh)
	for _, piece := range c.Pieces {
		if *j.Fill == 0 {
			piece = simplified(piece, j.Scales)
		}
		for i := 1; i < len(piece); i++ {
			a, b := piece[i-1], piece[i]
			addTriangle(area, a.WithComponent(2, 0), inner(a), inner(b))
			addTriangle(area, a.WithComponent(2, 0), inner(b), b.WithComponent(2, 0))
		}
	}
	d.Surfaces = []drawing.Surface{{Mesh: area.Weld(), Faceted: true, Wash: areaOpacity}}
	return nil
}

// drawRectangles returns bars that stand on y = 0, each up or down to its Max.Y. On a log axis they stand on its foot.
func (j *job) drawRectangles(bars []geom.Rect, opacity float64, outlined bool) *drawing.Drawing {
	d := &drawing.Drawing{Grounded: true}
	foot := 0.0
	if j.Scales[1].Log {
		if slices.ContainsFunc(bars, func(r geom.Rect) bool { return r.Max.Y < 0 }) {
			d.Notes = []string{scale.LeftOutOfLog(1)}
		}
		bars = slices.DeleteFunc(bars, func(r geom.Rect) bool { return r.Max.Y <= 0 })
		lowest := math.Inf(1)
		for _, r := range bars {
			lowest = min(lowest, r.Max.Y)
		}
		foot = j.logFoot(lowest)
	}
	area := drawing.Surface{Mesh: new(mesh.Mesh), Faceted: true, Wash: opacity}
	var edges []geom.Vector
	for _, r := range bars {
		area.AddRectangle(geom.RectOf(geom.P(r.Min.X, foot), r.Max), 0)
		if outlined && r.Max.Y != foot {
			left, right, top := r.Min.X, r.Max.X, r.Max.Y
			edges = append(edges, geom.V(left, foot, 0), geom.V(left, top, 0), geom.V(right, top, 0), geom.V(right, foot, 0), drawing.Break)
		}
	}
	d.Surfaces = []drawing.Surface{area}
	if edges != nil {
		d.Curves = []drawing.Curve{{Points: edges, Width: 1}}
	}
	return d
}
