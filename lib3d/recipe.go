package lib3d

import (
	"context"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
	"example.com/lib3d-kernel/lib3d/numeric"
)

// A recipe is one kind of plot. It makes geometry in data units, and leaves the rest to the figure:
// transforms, the log scale, clipping to the axes, colours and styles.
type recipe struct {
	name      string    // what is drawn, for the figure's one-line description: "graph of x*y"
	function  function  // what draw samples, if anything
	reads     inputs    // the settings that draw reads; changing any other keeps the drawing
	where     []string  // the variables of a Where condition, if not x and y; x, y and z always serve too
	equal     bool      // a shape, which looks right only with one scale on all axes
	graph     bool      // function is the height z = f(x, y), so tangents, paths and marks can be drawn on it
	field     bool      // function is a vector field, which streamlines can follow
	text      bool      // a label, and no plot
	counts    bool      // x and y are indices, with nothing between them
	count     int       // of its points, if it reads values
	axisNames [3]string // in place of x, y and z
	draw      func(*job) (*drawing, error)
}

// inputs is a set of the settings that can change a layer's samples.
type inputs uint

const (
	readsX inputs = 1 << iota
	readsY
	readsZ
	readsU
	readsV
	readsT
	readsSamples
	readsWhere
	readsLogZ
	readsMaxEdge
	readsValues
)

// A span is a range that the user may have set.
type span struct {
	lo, hi float64
	set    bool
}

// or returns the range, or the given one if none was set.
func (s span) or(lo, hi float64) (float64, float64) {
	if s.set {
		return s.lo, s.hi
	}
	return lo, hi
}

// domain returns the range, or the default domain.
func (s span) domain() (lo, hi float64) { return s.or(-3, 3) }

// settings are what the user has said about sampling a layer.
type settings struct {
	x, y, z, u, v, t span
	samples          [3]int // along each variable; all zero where sampling adapts
	logZ, uncut      bool
	maxEdge          float64   // zero unless MaxEdge has set it
	values           []float64 // nil unless ColorValues has set them
}

// A job is one run of a recipe.
type job struct {
	settings
	ctx      context.Context
	function *numeric.Func // nil if the recipe has none
	where    *numeric.Func // 1 inside, 0 outside; nil if there is none. With three inputs, they are x, y and z
	other    *numeric.Func // the function of the part that is being drawn
}

// A drawing is geometry in data units, also where z is on a log scale. Nothing changes it once it is made.
type drawing struct {
	surfaces []surface
	curves   []curve
	dots     []dots
	arrows   []arrow
	labels   []label

	// extent, where set, is what each axis must span; elsewhere the geometry's own bounds serve.
	// Geometry outside it is clipped.
	extent [3]span
	// tint says how to colour the drawing when the user has not.
	tint tint
	// valueName says what the values are, for the colour bar.
	valueName string
	// notes say what was cut, dropped or capped, each in one clause that names its switch.
	notes []string

	// trimmed geometry takes no part in the axes' ranges, and is cut off at the box.
	trimmed bool
	// onFloor puts all but the surfaces on the floor of the box.
	onFloor bool
	// sum is the signed volume of Riemann boxes.
	sum *float64
}

// A tint is a default way of colouring.
type tint int

const (
	tintPlain  tint = iota // one colour, which differs from layer to layer
	tintHeight             // z, through a colour map
	tintValues             // the values of each element, through a colour map
	tintTops               // as tintValues, where the values are heights and so follow the z axis
	tintPhase              // the vertices' colours are colormap.Phase of an argument in [−π, π], and need a key
)

// A surface is a mesh, which is shaded smoothly if it has no normals. Its own colours, if any, are the default.
type surface struct {
	mesh    *mesh.Mesh
	values  []float64 // for each vertex, or nil
	lattice lattice
	rulings [2][]float64 // the x and y of its own grid lines, ascending, if it has some
	bounds  geom.Box     // if zero, the figure finds them
	faceted bool         // it is to get no normals if it has none
}

// A lattice says which lines stand for a surface in a line drawing.
type lattice int

const (
	latticeEdges lattice = iota // the edges between faces that are not in one plane
	latticeXY                   // curves of constant x and of constant y
	latticeUV                   // curves of constant U and of constant V, whose range is [0, 1]
	latticeXYZ                  // curves of constant x, y and z
)

// A curve is a line through points, broken at any that is not finite. Beside a surface, it is drawn in a darker shade.
type curve struct {
	points []geom.Vector
	values []float64 // for each point, or nil
	width  float64   // in pixels; zero takes the default
}

// dots are round markers.
type dots struct {
	points []geom.Vector
	values []float64     // for each point, or nil
	colors []color.NRGBA // for each point, or nil
}

// An arrow gets its head once the axes are known, so that heads look alike on any scale.
type arrow struct {
	from, to geom.Vector
	value    float64
}

// A label is text beside a point, or centred on it.
type label struct {
	at      geom.Vector
	text    string
	centred bool
}

// ready returns the draw function of a recipe whose drawing needs no sampling.
func ready(d *drawing) func(*job) (*drawing, error) {
	return func(*job) (*drawing, error) { return d, nil }
}
