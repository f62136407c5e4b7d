package recipe

import (
	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// The forms of the round solids. Each has a radius and a height of 1.
type (
	sphere   struct{}
	cylinder struct{}
	cone     struct{}
	torus    struct{ minor float64 }
)

func (sphere) Surfaces(n int) []drawing.Surface   { return facesOf(mesh.Sphere(1, n)) }
func (cylinder) Surfaces(n int) []drawing.Surface { return facesOf(mesh.Cylinder(1, 1, n)) }
func (cone) Surfaces(n int) []drawing.Surface     { return facesOf(mesh.Cone(1, 1, n)) }
func (t torus) Surfaces(n int) []drawing.Surface  { return facesOf(mesh.Torus(1, t.minor, n)) }

// Sphere returns a sphere about the origin.
func Sphere(name string, radius float64) *Recipe {
	return sphereBody.of(round(name, sphere{}, radius, radius), radius)
}

// Cube returns a cube about the origin.
func Cube(name string, side float64) *Recipe { return cubeBody.of(Solid(name, mesh.Cube(side)), side) }

// Cylinder returns a closed cylinder along the z axis.
func Cylinder(name string, radius, height float64) *Recipe {
	return cylinderBody.of(round(name, cylinder{}, radius, height), radius, height)
}

// Cone returns a closed cone along the z axis.
func Cone(name string, radius, height float64) *Recipe {
	return coneBody.of(round(name, cone{}, radius, height), radius, height)
}

// Torus returns a ring round the z axis.
func Torus(name string, major, minor float64) *Recipe {
	body := torusBody
	if minor > major {
		body = spindleBody
	}
	return body.of(round(name, torus{minor / major}, major, major), major, minor)
}

func round(name string, form drawing.Form, width, height float64) *Recipe {
	stock := &drawing.Stock{Form: form, Matrix: geom.Scale(geom.V(width, width, height))}
	return &Recipe{Name: name, Hints: rigid, draw: ready(&drawing.Drawing{Stock: stock})}
}

// built returns a drawing with the surfaces of its stock, if it has one, for what is to be made from them.
func built(d *drawing.Drawing) *drawing.Drawing {
	if d.Stock == nil {
		return d
	}
	out := *d
	out.Surfaces = d.Stock.Built(drawing.Store{}, drawing.FullDetail)
	out.Stock = nil
	return &out
}
