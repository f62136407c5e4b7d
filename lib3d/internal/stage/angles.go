package stage

import (
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
)

// squareOf returns what a piece's right angles ask of the axes. Alone, a piece has nothing to be at right angles to.
func squareOf(p *Piece, pieces int) shapes {
	switch {
	case p.Square == 0 || pieces == 1:
		return 0
	case p.Square == drawing.SquareInSpace:
		return shapeSquareInPlan | shapeSquareInSpace | shapeAny
	}
	return shapeSquareInPlan | shapeAny
}

// squaresPlan reports whether x and y are to share a scale, for the sake of right angles.
func (s *Stage) squaresPlan(size geom.Vector) bool {
	return s.space.automatic() && s.Ranges.shapes&shapeSquareInPlan != 0 && max(size.X, size.Y) <= drawing.MostSquared*min(size.X, size.Y)
}

// squaresSpace reports whether all three axes are to. A low box still shows its plot, but a thin one does not.
func (s *Stage) squaresSpace(size geom.Vector) bool {
	sides := []float64{size.X, size.Y, size.Z}
	slices.Sort(sides)
	return s.Ranges.shapes&shapeSquareInSpace != 0 && !s.HasMap() && (sides[1] == 0 || sides[2] <= drawing.MostAngled*sides[1])
}

// noteAngles says so if the axes that the figure chose for itself bend its right angles.
func (s *Stage) noteAngles() {
	stretch := s.Box.Sides.Div(s.Box.Bounds().Size())
	differ := func(a, b float64) bool { return math.Abs(math.Log(a/b)) > 0.01 }
	inPlan := s.Ranges.shapes&shapeSquareInPlan != 0 && (s.Box.Stretchy || differ(stretch.X, stretch.Y))
	inSpace := s.Ranges.shapes&shapeSquareInSpace != 0 && !s.Flat && !s.HasMap() && differ(stretch.X, stretch.Z)
	if s.space.automatic() && (inPlan || inSpace) && !slices.Contains(s.Notes, noteUnequal) {
		s.note("the axes have different scales, so right angles do not look right (Equal gives one)")
	}
}

// orient returns the rim of an oriented piece's surfaces.
func (s *Stage) orient(p *Piece) []geom.Vector {
	if !p.Style.Oriented || len(p.Surfaces) == 0 {
		if p.Style.Oriented && len(p.Curves) == 0 && !p.Within.Empty() {
			s.note("Oriented needs a curve, or a surface with a rim, and the newest layer had neither")
		}
		return nil
	}
	rim := appendRim(nil, drawing.Surface{Mesh: p.Skin()})
	if rim == nil {
		s.note("a closed surface has no rim to be Oriented (Normals shows its outside)")
	}
	return rim
}
