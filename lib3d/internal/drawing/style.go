package drawing

import (
	"image"
	"image/color"

	"example.com/lib3d-kernel/lib3d/internal/colormap"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A Style is how one part looks. The zero value leaves everything to the drawing and the figure.
type Style struct {
	Color        *color.NRGBA
	Colormap     *colormap.Map
	ColorRange   scale.Span
	Texture      image.Image
	Transparency float64
	OpacitySet   bool
	Unlit        bool
	Shine        *float64

	Rendering  Rendering
	MeshLines  [2]int // cells each way; zero for no mesh lines
	Rim        bool
	Edges      bool // creases, rims and outlines are drawn
	Guide      bool // it is there to be looked at, and is no part of a saved mesh
	DashHidden bool
	Dashed     bool
	Dotted     bool
	OnTop      bool // lines show through surfaces
	LineWidth  float64
	MarkerSize float64
	Marker     *Marker

	Contours Contours
	Heat     bool // heights are told by colour alone
	Legend   string

	Label    string       // written beside it
	Oriented bool         // arrowheads run along its curves, or round the rim of its surfaces
	Tube     float64      // the radius, in data units, of the tubes that stand for its curves; zero for none
	Back     *color.NRGBA // of the side that its surfaces face away from
}

// A Marker is the shape of dots.
type Marker struct {
	Symbol scene.Symbol
	Hollow bool
}

// A Rendering is a way to show a surface.
type Rendering int

const (
	Shaded Rendering = iota
	Wireframe
	HiddenLine
	Unseen // only its level curves show
)

// Contours say which level curves to draw, and where.
type Contours struct {
	Count     int
	Heights   []float64 // ascending, in data units; they replace Count
	OnSurface bool
	OnFloor   bool
	Labelled  bool // the curves carry their heights
	Banded    bool // the colour changes only at the curves
}
