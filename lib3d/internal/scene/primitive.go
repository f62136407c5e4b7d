package scene

import (
	"image"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A Surface is a mesh and its look. Both of its sides are lit alike. A mesh with normals is shaded
// smoothly and one without in facets, which looks the same once triangles are as small as pixels.
// Triangles with a corner that is not finite are left out.
type Surface struct {
	Mesh *mesh.Mesh
	// Model maps the mesh, normals too, into the camera's world. The zero value is the identity.
	Model geom.Matrix
	// Setback makes it count as this much farther from the eye, in the camera's world, without moving its outline.
	Setback float64
	// Map promises that it is unlit, that the camera is parallel, that no part of it covers another, and that it hides
	// nothing but the backdrop. It may then be drawn without depth.
	Map bool
	Material
}

// An Area is a mesh in one flat colour, under a parallel camera. It has no depth, which makes it far quicker to draw
// than a Surface. Its triangles must all turn the same way, and where they overlap it is no darker.
type Area struct {
	Mesh *mesh.Mesh
	// Model maps the mesh into the camera's world. The zero value is the identity.
	Model geom.Matrix
	Color color.NRGBA
}

// A Material is the look of a surface. Its colour comes from the first of these that is set:
// Blank, Texture (with the mesh's UVs), Ramp, VertexColors (with the mesh's Colors), Color.
// The alpha of each counts, multiplied by 1 − Transparency.
type Material struct {
	// Blank paints the surface as the scene's background, so that it only hides: a hidden-line drawing.
	Blank bool
	// Outline is the width of the solid lines that run along all of a blank surface's outline, or zero.
	Outline float64

	Texture image.Image
	Ramp    *Ramp
	// Values holds each vertex's value on the ramp. Nil means its Z, before Model.
	Values       []float64
	VertexColors bool
	Color        color.NRGBA

	// Transparency runs from 0, opaque, to 1. Only opaque surfaces hide lines and markers; others veil them.
	Transparency float64
	Unlit        bool
	// Shine is the strength of highlights, from 0, matt, to 1.
	Shine float64
}

// A Ramp turns values into colours. Values are interpolated over a triangle, then looked up at each pixel.
type Ramp struct {
	// Colors are evenly spaced from Low to High, and blended in between.
	Colors []color.NRGBA
	// Values beyond Low and High get the end colours. If the two are equal, all get the middle one.
	Low, High float64
	// Cyclic joins High to Low: the last colour blends into the first, and values are interpolated the short way round.
	Cyclic bool
	// Banded gives each colour an equal share of the range, with no blending.
	Banded bool
}

// Hidden says what becomes of the parts of a line that opaque surfaces hide.
type Hidden int

const (
	// Dropped parts are not drawn.
	Dropped Hidden = iota
	// Dashed parts are drawn thinner and dashed.
	Dashed
	// Shown parts are drawn like the rest.
	Shown
)

// A Line is one or more polylines in space, of the same width on the picture everywhere.
// A line that lies on a surface needs no lifting: it shows at full width wherever that part of the surface does.
type Line struct {
	// A point that is not finite, such as Break, ends one polyline and starts the next. Each gets its own arrowhead.
	Points []geom.Vector
	// Model maps the points into the camera's world. The zero value is the identity.
	Model geom.Matrix
	Stroke
	// Colors, if set, holds a colour for each point, in place of the stroke's. Its alpha is still the stroke's.
	Colors []color.NRGBA
	Hidden Hidden
}

// Lighting is the light in a view. The zero value is a soft light from the viewer's upper left,
// which leaves no side dark and keeps the colours of a ramp readable.
type Lighting struct {
	// Ambient is the share of its colour that a surface shows where no light falls.
	Ambient float64
	Lights  []Light
}

// A Light shines from far away.
type Light struct {
	// Direction points to the light: in the camera's world, or if FromCamera, with
	// x to the right of the picture, y up, and z towards the viewer.
	Direction  geom.Vector
	FromCamera bool
	// Strength is the share of its colour that the light adds to a surface that faces it.
	Strength float64
	// Color tints the light. The zero value is white.
	Color color.NRGBA
}
