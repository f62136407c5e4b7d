package recipe

import (
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Zip returns the points that three columns give, of which some must be finite.
func Zip(xs, ys, zs []float64) ([]geom.Vector, error) {
	if len(xs) != len(ys) || len(xs) != len(zs) {
		return nil, fmt.Errorf("got %d xs, %d ys and %d zs, but each point needs one of each", len(xs), len(ys), len(zs))
	}
	points := make([]geom.Vector, len(xs))
	for i := range points {
		points[i] = geom.V(xs[i], ys[i], zs[i])
	}
	return points, checkPoints(points, "x, y and z")
}

func checkPoints(points []geom.Vector, coordinates string) error {
	switch {
	case len(points) == 0:
		return errors.New("there are no points")
	case !slices.ContainsFunc(points, geom.Vector.Finite):
		return fmt.Errorf("none of the %d points has a finite %s", len(points), coordinates)
	}
	return nil
}

func countNotFinite(points []geom.Vector) (n int) {
	for _, p := range points {
		if !p.Finite() {
			n++
		}
	}
	return n
}

// finitePoints returns the points that are finite, and a note if that is not all of them.
func finitePoints(points []geom.Vector, nouns string) (kept []geom.Vector, notes []string) {
	gaps := countNotFinite(points)
	if gaps == 0 {
		return points, nil
	}
	kept = slices.DeleteFunc(slices.Clone(points), func(p geom.Vector) bool { return !p.Finite() })
	return kept, []string{fmt.Sprintf("left out %d of %d %s with a value that is missing or not finite", gaps, len(points), nouns)}
}
