package lib3d

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/host"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// roundSegments keeps the outline of a round solid that fills a picture within a quarter of a pixel.
const roundSegments = 96

// Sphere draws a sphere about the origin. A Texture lies on it as a world map does on a globe.
func Sphere(radius float64) *Figure {
	return solidOf("Sphere", func() *mesh.Mesh { return mesh.Sphere(radius, roundSegments) }, radius)
}

// Cube draws a cube about the origin. A Texture covers each face.
func Cube(side float64) *Figure {
	return solidOf("Cube", func() *mesh.Mesh { return mesh.Cube(side) }, side)
}

// Cylinder draws a closed cylinder along the z axis, with its middle at the origin.
func Cylinder(radius, height float64) *Figure {
	return solidOf("Cylinder", func() *mesh.Mesh { return mesh.Cylinder(radius, height, roundSegments) }, radius, height)
}

// Cone draws a closed cone along the z axis, with its base at −height/2 and its tip at height/2.
func Cone(radius, height float64) *Figure {
	return solidOf("Cone", func() *mesh.Mesh { return mesh.Cone(radius, height, roundSegments) }, radius, height)
}

// Torus draws a ring round the z axis, whose tube of radius minor follows a circle of radius major.
func Torus(major, minor float64) *Figure {
	return solidOf("Torus", func() *mesh.Mesh { return mesh.Torus(major, minor, roundSegments) }, major, minor)
}

func solidOf(name string, build func() *mesh.Mesh, sizes ...float64) *Figure {
	call := called(name, sizes...)
	if !finite(sizes...) || slices.Min(sizes) <= 0 {
		return failed(fmt.Errorf("%s: sizes must be positive and finite", call))
	}
	return newFigure(&recipe{name: call, equal: true, draw: ready(&drawing{surfaces: facesOf(build())})})
}

// facesOf parts a solid's flat faces, which line drawings only outline, from its curved ones, which they rule.
func facesOf(solid *mesh.Mesh) (faces []surface) {
	for _, lines := range []lattice{latticeUV, latticeEdges} {
		part := *solid
		part.Triangles = slices.DeleteFunc(slices.Clone(solid.Triangles), func(t mesh.Triangle) bool {
			flat := solid.Normals[t[0]] == solid.Normals[t[1]] && solid.Normals[t[0]] == solid.Normals[t[2]]
			return flat != (lines == latticeEdges)
		})
		if len(part.Triangles) > 0 {
			faces = append(faces, surface{mesh: part.Compact(), lattice: lines})
		}
	}
	return faces
}

// called returns a call as the user wrote it, such as "Torus(2, 0.5)".
func called(name string, arguments ...float64) string {
	return name + "(" + strings.Join(mappedSlice(arguments, func(x float64) string { return fmt.Sprint(x) }), ", ") + ")"
}

// Triangles draws your own triangles, each of which is three indices into vertices, counted from 0.
func Triangles(vertices [][3]float64, triangles [][3]int) *Figure {
	m := &mesh.Mesh{Positions: mappedSlice(vertices, func(p [3]float64) geom.Vector { return geom.V(p[0], p[1], p[2]) })}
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
	return shapeOf("mesh", m.Clone(), nil)
}

// shapeOf draws a mesh that it may keep.
func shapeOf(name string, m *mesh.Mesh, notes []string) *Figure {
	d := &drawing{notes: notes}
	if len(m.Triangles) == 0 {
		d.dots, d.tint = []dots{{points: m.Positions, colors: m.Colors}}, cloudTint(len(m.Positions))
		name += " of " + counted(len(m.Positions), "point")
	} else {
		d.surfaces = []surface{{mesh: m.Compact()}}
		name += " of " + counted(len(m.Triangles), "triangle")
	}
	return newFigure(&recipe{name: name, equal: true, draw: ready(d)})
}

// Solid closes the graph that f shows into a watertight solid for 3D printing: walls drop from its rims
// to a flat base, which lies thickness below its lowest point. A figure that is watertight already stays as it is.
func (f *Figure) Solid(thickness float64) *Figure {
	if !(thickness > 0) || !finite(thickness) {
		return f.failf("Solid(%g): the base's thickness must be positive and finite", thickness)
	}
	ctx := host.Context()
	return f.remade("Solid", func(m *mesh.Mesh, g *Figure) (*mesh.Mesh, error) {
		g.space.sides, g.space.equal = f.space.sides, f.space.equal
		solid, err := m.Close(ctx, m.Bounds().Min.Z-thickness)
		if err != nil && ctx.Err() == nil && m.Watertight() {
			return m, nil
		}
		return solid, err
	})
}

// Fit stretches the surfaces that f shows to fill the box from the origin to (width, depth, height):
// in millimetres, for a 3D printer. A side of 0 keeps its proportion to the first side that is given.
func (f *Figure) Fit(width, depth, height float64) *Figure {
	sides := []float64{width, depth, height}
	if !finite(sides...) || slices.Min(sides) < 0 || slices.Max(sides) == 0 {
		return f.failf("%s: the sides must be finite and not negative, and one must be positive", called("Fit", sides...))
	}
	return f.remade("Fit", func(m *mesh.Mesh, g *Figure) (*mesh.Mesh, error) {
		g.space.equal, g.look.axisNames = true, [3]*string{}
		box := m.Bounds()
		var factors [3]float64
		for axis, side := range sides {
			if side > 0 {
				factors[axis] = side / box.Size().Component(axis)
			}
			if !finite(factors[axis]) {
				return nil, fmt.Errorf("the figure is flat in %c, so it cannot be stretched that way", "xyz"[axis])
			}
		}
		first := cmp.Or(factors[:]...)
		stretch := geom.Scale(geom.V(cmp.Or(factors[0], first), cmp.Or(factors[1], first), cmp.Or(factors[2], first)))
		return m.Transform(stretch.Mul(geom.Translate(box.Min.Scale(-1)))), nil
	})
}

// remade returns a figure with f's look and camera, whose one layer is a mesh made from the surfaces that f shows.
func (f *Figure) remade(method string, remake func(shown *mesh.Mesh, g *Figure) (*mesh.Mesh, error)) *Figure {
	s, err := f.stage(host.Context())
	if f != nil && f.panels != nil {
		err = fmt.Errorf("%s: a Row or Gallery has no one space; use one of its figures", method)
	}
	if err != nil {
		return f.fail(err)
	}
	m, err := f.surfacesShown()
	g := f.clone()
	if g.space = (space{}); err == nil {
		m, err = remake(m, g)
	}
	if err != nil {
		return f.failf("%s: %w", method, err)
	}
	made := shapeOf("solid", m, s.notes)
	made.layers[0].recipe.equal = f.layers[0].recipe.equal
	made.space, made.look, made.camera = g.space, g.look, g.camera
	return made
}
