// Package drawing is what a recipe hands to the stage: surfaces, curves, dots, arrows and labels in data
// units, the style in which each part is to be shown, and hints that hold for any kind of plot.
// It knows no plot types, no ranges of axes and no camera.
package drawing

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/sample"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A Layer is a plot and all that is drawn on it.
type Layer struct {
	// Parts start with the plot itself.
	Parts []Part
	// Matrix moves every part. It is zero where the layer is not transformed.
	Matrix geom.Matrix
	// Limits are where the user has it cut off, along x and y.
	Limits [2]scale.Span
}

// A Part is a drawing in a style.
type Part struct {
	*Drawing
	Style Style
}

// A Drawing is geometry in data units, also where an axis is logarithmic. Nothing changes it once it is made.
type Drawing struct {
	Surfaces []Surface
	Curves   []Curve
	Dots     []Dots
	Arrows   []Arrow
	Labels   []Label
	// Stock, if set, is a round solid that has yet to be given its surfaces.
	Stock *Stock

	// Fit, if set, makes the geometry once the axes are known, in plot coordinates and without sampling.
	// It is given the layer's plot as it is shown.
	Fit func(plot *Drawing, box scale.Box) *Drawing
	// Reach, if set, returns what the axes must hold for Fit to have room, given the bounds of the plot.
	Reach func(plot geom.Box) geom.Box
	// Widen, if set, draws the plot again over wider ranges of x and y than its Extent. It is for a set that has no end,
	// which would seem to have one where other layers take the axes past it.
	Widen func(ctx context.Context, ranges scale.Limits) (*Drawing, error)

	// Extent, where set, is what each axis must span; elsewhere the geometry's own bounds serve.
	// Geometry outside it is clipped.
	Extent scale.Limits
	// Tint says how to colour the drawing when the user has not.
	Tint Tint
	// ValueName says what the values are, for the colour bar.
	ValueName string
	// Notes say what was cut, dropped or capped, each in one clause that names its switch.
	Notes []string
	// IfEmpty is one more note, for when none of the drawing shows.
	IfEmpty string

	// Endless says that it is a solid that has been cut off where no range of the user's asked for that.
	Endless bool
	// Edged says that it is a solid, whose edges are drawn in any style.
	Edged bool
	// Trimmed geometry takes no part in the axes' ranges, and is cut off at the box.
	Trimmed bool
	// OnFloor puts all but the surfaces on the floor of the box.
	OnFloor bool
	// Spills says that geometry beyond the Extent is cut off only at the box, which other layers may widen.
	Spills bool
	// Grounded says that it stands on y = 0, or on the foot of a log axis, so that flat axes leave no margin there.
	Grounded bool
	// Screens says that the near parts hide the rest unless the plot is seen from its low side.
	Screens bool
	// Featured says that its dot and its surface are what the figure is about, so that the default view is to show them.
	Featured bool
	// Reading is a number that the drawing stands for, which the legend states.
	Reading *Reading

	Hints
}

// Hints are what a kind of plot asks of the axes.
type Hints struct {
	Shape Shape
	// Flat says that it is a plot in x and y alone. It lies in the plane z = 0.
	Flat bool
	// Square says how much of one scale it needs for its right angles, to itself or to its plot, to look right.
	Square Square
	// Strands says that its curves hang in space, where only a gap can show which of two passes in front.
	Strands bool
	// AxisNames stand in place of x, y and z. Unnamed stands for no name.
	AxisNames [3]string
	// Scales say how each axis is marked.
	Scales scale.Scales
}

// Or fills what h leaves unset from other.
func (h Hints) Or(other Hints) Hints {
	h.Shape = cmp.Or(h.Shape, other.Shape)
	h.Flat = h.Flat || other.Flat
	h.Square = max(h.Square, other.Square)
	h.Strands = h.Strands || other.Strands
	for axis := range 3 {
		h.AxisNames[axis] = cmp.Or(h.AxisNames[axis], other.AxisNames[axis])
		h.Scales[axis] = cmp.Or(h.Scales[axis], other.Scales[axis])
	}
	return h
}

// Unnamed is the name of an axis that is to have none.
const Unnamed = " "

// A Shape says how much a drawing needs one scale on all axes.
type Shape int

const (
	// Stretchy drawings, such as graphs, have unlike quantities on their axes.
	Stretchy Shape = iota
	// Angled ones, such as a field in the plane, show their directions best on one scale, but can do without.
	Angled
	// Formed ones are a function's shape. They give way if one scale would make them a thin line,
	// and which way their surfaces face is an accident of the formula.
	Formed
	// Rigid ones are solids and meshes.
	Rigid
)

// MostAngled is the ratio of sides past which flat axes give up one scale for an Angled drawing.
const MostAngled = 4

// A Square is the axes that must share a scale for a drawing's right angles to look right.
type Square int

const (
	SquareInPlan  Square = iota + 1 // x and y
	SquareInSpace                   // all three
)

// MostSquared is the ratio of x to y past which axes give up one scale for the sake of right angles.
const MostSquared = 8

// A Reading is a named number.
type Reading struct {
	Name  string
	Value float64
}

// A Tint is a default way of colouring.
type Tint int

const (
	Plain    Tint = iota // one colour, which differs from layer to layer
	ByHeight             // z, through a colour map
	ByValue              // the values of each element, through a colour map
	ByTop                // as ByValue, where the values are heights and so follow the z axis
	ByPhase              // the vertices' colours are colormap.Phase of an argument in [−π, π], and need a key
)

// A Surface is a mesh, which is shaded smoothly if it has no normals. Its own colours, if any, are the default.
type Surface struct {
	Mesh    *mesh.Mesh
	Values  []float64 // for each vertex, or nil
	Lattice Lattice
	Rulings [2][]float64 // the x and y of its own grid lines, ascending, if it has some
	Samples [3]int       // the grid lines along each variable, if the user has fixed them
	Bounds  geom.Box     // if zero, Finished finds them
	Faceted bool         // it is to get no normals if it has none
	Graph   bool         // it has at most one height over each point of the plane
	// Contourer, if set, has truer level curves than the mesh at some heights, in data units.
	Contourer *sample.Contourer
	// Wash, if not zero, makes it an unlit area of a flat plot, under the curves, and is its default opacity.
	Wash float64
	// Opposite gives it the opposite of the drawing's colour, as what counts against a sum has.
	Opposite bool
	// Picture, if set, covers it by the mesh's texture coordinates.
	Picture image.Image
}

// A Lattice says which lines stand for a surface in a line drawing.
type Lattice int

const (
	LatticeEdges Lattice = iota // the edges between faces that are not in one plane
	LatticeXY                   // curves of constant x and of constant y
	LatticeUV                   // curves of constant U and of constant V, whose range is [0, 1]
	LatticeXYZ                  // curves of constant x, y and z
)

// A Curve is a line through points, broken at any that is not finite. Beside a surface, it is drawn in a darker shade.
type Curve struct {
	Points   []geom.Vector
	Values   []float64 // for each point, or nil
	Width    float64   // in pixels; zero takes the default
	Data     bool      // each point was measured, and may bear a marker
	Thread   bool      // it is a part of the surfaces that is too thin for triangles, and has their colours
	Opposite bool      // as for a Surface
	Capped   bool      // on flat axes, each polyline ends in short strokes across it
}

// Break parts the polylines of a Curve.
var Break = geom.Vector{X: math.NaN()}

// Dots are markers.
type Dots struct {
	Points []geom.Vector
	Values []float64     // for each point, or nil
	Colors []color.NRGBA // for each point, or nil
}

// An Arrow gets its head once the axes are known, so that heads look alike on any scale.
type Arrow struct {
	From, To geom.Vector
	Value    float64
}

// A Label is text beside a point, or centred on it. One with no text marks the place for the label of a style.
type Label struct {
	At      geom.Vector
	Text    string
	Centred bool
}
