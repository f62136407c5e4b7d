package classic

import (
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

const (
	// maxSide is the most pixels along a side of a canvas.
	maxSide = 8192
	// maxWorld bounds lengths and coordinates before they are projected.
	maxWorld = 1e9
	// maxScreen bounds coordinates on a canvas: past it, a float64 cannot place a line within a pixel.
	maxScreen = 1e15
)

// checkRange also refuses NaN, for which every comparison is false.
func checkRange(name string, value, low, high float64) error {
	if low <= value && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %g, but must be from %g to %g", name, value, low, high)
}

func checkCoordinate(name string, value float64) error {
	return checkRange(name, value, -maxWorld, maxWorld)
}

func checkLength(name string, value float64) error {
	return checkRange(name, value, 1/maxWorld, maxWorld)
}

func checkPoints(name string, points ...geom.Vector) error {
	for _, p := range points {
		if !(max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= maxWorld) {
			return fmt.Errorf("%s is (%g, %g, %g), but each number must be from %g to %g", name, p.X, p.Y, p.Z, -maxWorld, maxWorld)
		}
	}
	return nil
}

func checkScreen(points ...geom.Point) error {
	for _, p := range points {
		if !(max(math.Abs(p.X), math.Abs(p.Y)) <= maxScreen) {
			return fmt.Errorf("cannot draw at (%g, %g): each number must be from %g to %g", p.X, p.Y, -maxScreen, maxScreen)
		}
	}
	return nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("cannot make a picture of %d × %d pixels: each side must be from 1 to %d", width, height, maxSide)
	}
	return nil
}
