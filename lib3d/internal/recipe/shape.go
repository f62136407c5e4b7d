package recipe

import (
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/drawing"
	"example.com/lib3d-kernel/lib3d/internal/phrase"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var rigid = drawing.Hints{Shape: drawing.Rigid}

// Solid returns a mesh with normals, such as a cylinder, whose faces are flat or smoothly curved.
func Solid(name string, solid *mesh.Mesh) *Recipe {
	return &Recipe{Name: name, Hints: rigid, draw: ready(&drawing.Drawing{Surfaces: facesOf(solid)})}
}

// facesOf parts a solid's flat faces, which line drawings only outline, from its curved ones, which they rule.
func facesOf(solid *mesh.Mesh) (faces []drawing.Surface) {
	for _, lines := range []drawing.Lattice{drawing.LatticeUV, drawing.LatticeEdges} {
		part := *solid
		part.Triangles = slices.DeleteFunc(slices.Clone(solid.Triangles), func(t mesh.Triangle) bool {
			flat := solid.Normals[t[0]] == solid.Normals[t[1]] && solid.Normals[t[0]] == solid.Normals[t[2]]
			return flat != (lines == drawing.LatticeEdges)
		})
		if len(part.Triangles) > 0 {
			faces = append(faces, drawing.Surface{Mesh: part.Compact(), Lattice: lines})
		}
	}
	return faces
}

// Mesh returns a mesh, which it may keep, or its points if it has no triangles.
func Mesh(name string, m *mesh.Mesh, notes []string) *Recipe {
	d := &drawing.Drawing{Notes: notes}
	if len(m.Triangles) == 0 {
		d.Dots = []drawing.Dots{{Points: m.Positions, Colors: m.Colors}}
		d.Tint = cloudTint(len(m.Positions))
		name += " of " + phrase.Count(len(m.Positions), "point")
	} else {
		d.Surfaces = []drawing.Surface{{Mesh: m.Compact()}}
		name += " of " + phrase.Count(len(m.Triangles), "triangle")
	}
	return &Recipe{Name: name, Hints: rigid, draw: ready(d)}
}
