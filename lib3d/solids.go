package lib3d

import (
	"errors"
	"fmt"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/internal/recipe"
	"example.com/lib3d-kernel/lib3d/internal/scale"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Sphere draws a sphere about the origin. A Texture lies on it as a world map does on a globe.
func Sphere(radius float64) *Figure {
	return solidOf("Sphere", func(name string) *recipe.Recipe { return recipe.Sphere(name, radius) }, radius)
}

// Cube draws a cube about the origin. A Texture covers each face.
func Cube(side float64) *Figure {
	return solidOf("Cube", func(name string) *recipe.Recipe { return recipe.Cube(name, side) }, side)
}

// Cylinder draws a closed cylinder along the z axis, with its middle at the origin.
func Cylinder(radius, height float64) *Figure {
	return solidOf("Cylinder", func(name string) *recipe.Recipe { return recipe.Cylinder(name, radius, height) }, radius, height)
}

// Cone draws a closed cone along the z axis, with its base at −height/2 and its tip at height/2.
func Cone(radius, height float64) *Figure {
	return solidOf("Cone", func(name string) *recipe.Recipe { return recipe.Cone(name, radius, height) }, radius, height)
}

// Torus draws a ring round the z axis, whose tube of radius minor follows a circle of radius major.
func Torus(major, minor float64) *Figure {
	return solidOf("Torus", func(name string) *recipe.Recipe { return recipe.Torus(name, major, minor) }, major, minor)
}

func solidOf(name string, build func(name string) *recipe.Recipe, sizes ...float64) *Figure {
	call := phrase.Call(name, sizes...)
	if !scale.Finite(sizes...) || slices.Min(sizes) <= 0 {
		return failed(fmt.Errorf("%s: sizes must be positive and finite", call))
	}
	return newFigure(build(call))
}

// Triangles draws your own triangles, each of which is three indices into vertices, counted from 0.
func Triangles(vertices [][3]float64, triangles [][3]int) *Figure {
	m := &mesh.Mesh{Positions: list.Map(vertices, func(p [3]float64) geom.Vector { return geom.V(p[0], p[1], p[2]) })}
	for i, t := range triangles {
		if slices.Min(t[:]) < 0 || slices.Max(t[:]) >= len(vertices) {
			return failed(fmt.Errorf("Triangles: triangle %d is %v, but there are %d vertices, counted from 0", i, t, len(vertices)))
		}
		m.Triangles = append(m.Triangles, mesh.Triangle{int32(t[0]), int32(t[1]), int32(t[2])})
	}
	return Mesh(m)
}

// Mesh draws a mesh with its own normals, colours and texture coordinates, or its points if it has no triangles.
func Mesh(m *mesh.Mesh) *Figure {
	if m == nil || len(m.Positions) == 0 {
		return failed(errors.New("the mesh has no vertices"))
	}
	if err := m.Check(); err != nil {
		return failed(err)
	}
	return newFigure(recipe.Mesh("mesh", m.Clone(), nil))
}
