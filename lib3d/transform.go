package lib3d

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
)

// RotateX turns the newest layer by degrees about the x axis, from +y towards +z. Transforms apply in the order of their calls.
func (f *Figure) RotateX(degrees float64) *Figure {
	return f.transformBy(geom.RotateX(degrees), phrase.Call("RotateX", degrees))
}

// RotateY turns the newest layer by degrees about the y axis, from +z towards +x.
func (f *Figure) RotateY(degrees float64) *Figure {
	return f.transformBy(geom.RotateY(degrees), phrase.Call("RotateY", degrees))
}

// RotateZ turns the newest layer by degrees about the z axis, from +x towards +y.
func (f *Figure) RotateZ(degrees float64) *Figure {
	return f.transformBy(geom.RotateZ(degrees), phrase.Call("RotateZ", degrees))
}

// Move shifts the newest layer by (x, y, z), in data units, after any earlier transform.
func (f *Figure) Move(x, y, z float64) *Figure {
	return f.transformBy(geom.Translate(geom.V(x, y, z)), phrase.Call("Move", x, y, z))
}

// Scale stretches the newest layer about the origin, by one factor or by one each for x, y and z.
// A negative factor mirrors it.
func (f *Figure) Scale(factors ...float64) *Figure {
	call := phrase.Call("Scale", factors...)
	switch len(factors) {
	case 1:
		return f.transformBy(geom.Scale(geom.V(factors[0], factors[0], factors[0])), call)
	case 3:
		return f.transformBy(geom.Scale(geom.V(factors[0], factors[1], factors[2])), call)
	}
	return f.failf("%s: give one factor, or three", call)
}

// Transform maps the newest layer by any affine map, such as geom.Rotate about a slanted axis.
func (f *Figure) Transform(m geom.Matrix) *Figure { return f.transformBy(m, "Transform") }

// transformBy maps the newest layer by m, after any earlier transform.
func (f *Figure) transformBy(m geom.Matrix, call string) *Figure {
	switch {
	case !scale.Finite(m[0][:]...) || !scale.Finite(m[1][:]...) || !scale.Finite(m[2][:]...):
		return f.failf("%s: the numbers must be finite", call)
	case m == geom.Matrix{}:
		return f.failf("%s would shrink everything to a point", call)
	}
	return f.editLayer(func(l *recipe.Layer) { l.Transform(m) })
}
