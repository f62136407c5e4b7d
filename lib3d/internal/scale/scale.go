// Package scale is the arithmetic of axes: how data maps onto one, the range that it spans, and the
// round numbers that mark it. It knows nothing of pictures.
//
// Plot coordinates are what a Scale makes of data units: the same numbers, or on a log axis their logarithms.
package scale

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// MaxMagnitude bounds coordinates, so that their differences and reciprocals are finite.
const MaxMagnitude = 1e300

// Finite reports whether no value is NaN or infinite.
func Finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v-v != 0 })
}

// A Scale says how values lie along an axis, and how they are written. The zero value is linear, with round ticks.
type Scale struct {
	Log   bool
	Marks Marks
	// Names, on an axis with Named marks, are those of the whole numbers from 0.
	Names *[]string
}

// Marks are a kind of tick.
type Marks int

const (
	Round Marks = iota
	Whole       // the axis counts things, with nothing between them
	OfPi        // fractions and multiples of π
	Dates       // values are seconds since 1970, in UTC
	Times       // values are seconds since midnight
	Named       // each whole number is a category
)

// ToPlot returns the plot coordinate of a value.
func (s Scale) ToPlot(value float64) float64 {
	if s.Log {
		return math.Log10(value)
	}
	return value
}

// ToData undoes ToPlot.
func (s Scale) ToData(at float64) float64 {
	if s.Log {
		return math.Pow(10, at)
	}
	return at
}

// Scales are those of x, y and z.
type Scales [3]Scale

// ToPlot returns a point in plot coordinates.
func (s Scales) ToPlot(p geom.Vector) geom.Vector {
	return geom.V(s[0].ToPlot(p.X), s[1].ToPlot(p.Y), s[2].ToPlot(p.Z))
}

// ToData undoes ToPlot.
func (s Scales) ToData(p geom.Vector) geom.Vector {
	return geom.V(s[0].ToData(p.X), s[1].ToData(p.Y), s[2].ToData(p.Z))
}

// Linear reports whether plot coordinates are data units.
func (s Scales) Linear() bool { return !s[0].Log && !s[1].Log && !s[2].Log }

// An Axis is a range of plot coordinates on a scale.
type Axis struct {
	Lo, Hi float64
	Scale
	Name string
}

// Fraction returns how far along the axis a plot coordinate lies.
func (a Axis) Fraction(at float64) float64 { return (at - a.Lo) / (a.Hi - a.Lo) }

// A Box is the space that three axes span, and its shape in the camera's world, where it is centred on the origin.
type Box struct {
	Axes  [3]Axis
	Sides geom.Vector // the longest is about 1
	// Stretchy says that the sides along x and y are to be whatever fills the picture.
	Stretchy bool
}

// Scales returns the scale of each axis.
func (b Box) Scales() Scales { return Scales{b.Axes[0].Scale, b.Axes[1].Scale, b.Axes[2].Scale} }

// Bounds returns the box in plot coordinates.
func (b Box) Bounds() geom.Box {
	x, y, z := b.Axes[0], b.Axes[1], b.Axes[2]
	return geom.Box{Min: geom.V(x.Lo, y.Lo, z.Lo), Max: geom.V(x.Hi, y.Hi, z.Hi)}
}

// Model returns the map from plot coordinates to the camera's world.
func (b Box) Model() geom.Matrix {
	bounds := b.Bounds()
	return geom.Scale(b.Sides.Div(bounds.Size())).Mul(geom.Translate(bounds.Center().Scale(-1)))
}
