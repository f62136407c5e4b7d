package vector

import (
	"math"
	"strconv"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/text"
)

// An Op is a kind of step.
type Op uint8

const (
	Move Op = iota
	Line
	// Quad is a quadratic curve.
	Quad
	Close
)

// A Step is one stretch of a path. Only a Quad has a Control.
type Step struct {
	Op          Op
	Control, To geom.Point
}

// A Path is any number of polylines and closed curves. It is filled by the nonzero rule unless EvenOdd.
type Path struct {
	Steps   []Step
	EvenOdd bool
}

// Polygon returns the closed path through the corners.
func Polygon(corners []geom.Point) Path {
	var p Path
	p.addPolygon(corners)
	return p
}

func rectangle(r geom.Rect) Path {
	corners := r.Corners()
	return Polygon(corners[:])
}

func (p *Path) addPolyline(points []geom.Point) {
	op := Move
	for _, point := range points {
		p.Steps = append(p.Steps, Step{Op: op, To: point})
		op = Line
	}
}

func (p *Path) addPolygon(corners []geom.Point) {
	p.addPolyline(corners)
	p.Steps = append(p.Steps, Step{Op: Close})
}

func (p *Path) addContour(c text.Contour) {
	p.Steps = append(p.Steps, Step{Op: Move, To: c.Start()})
	for _, step := range c {
		op := Quad
		if step.Control == step.To {
			op = Line
		}
		p.Steps = append(p.Steps, Step{op, step.Control, step.To})
	}
	p.Steps = append(p.Steps, Step{Op: Close})
}

func pointsOf(nodes []scene.Node) []geom.Point {
	points := make([]geom.Point, len(nodes))
	for i, n := range nodes {
		points[i] = n.Point
	}
	return points
}

const (
	// grain is the number of steps to a pixel in which lengths are written.
	grain = 100
	// farthest bounds lengths in a file, in pixels, since readers keep them in fixed point.
	farthest = 1e6
)

// grains rounds a length to what a file holds. NaN becomes 0.
func grains(x float64) int32 {
	if math.IsNaN(x) {
		return 0
	}
	return int32(math.Round(grain * min(max(x, -farthest), farthest)))
}

// A Number is a length as a file holds it: to a hundredth of a pixel, and with no exponent.
type Number float64

// Append writes n at the end of data.
func (n Number) Append(data []byte) []byte {
	whole := int64(grains(float64(n)))
	if whole < 0 {
		data, whole = append(data, '-'), -whole
	}
	data = strconv.AppendInt(data, whole/grain, 10)
	switch tenths, hundredths := byte(whole/10%10), byte(whole%10); {
	case hundredths > 0:
		return append(data, '.', '0'+tenths, '0'+hundredths)
	case tenths > 0:
		return append(data, '.', '0'+tenths)
	}
	return data
}

func (n Number) String() string { return string(n.Append(nil)) }
