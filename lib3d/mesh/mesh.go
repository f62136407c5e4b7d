// Package mesh holds indexed triangle meshes: their normals, transforms and measures, and the basic solids.
package mesh

import (
	"fmt"
	"image/color"

	"example.com/lib3d-kernel/lib3d/geom"
)

// A Triangle is three indices into a mesh's vertices, counter-clockwise as seen from outside.
type Triangle = [3]int32

// A UV is a place on a texture: U runs from 0 at the left to 1 at the right, V from 0 at the bottom to 1 at the top.
type UV struct{ U, V float32 }

// A Mesh is triangles over shared vertices. One with no triangles is a cloud of points.
// Normals, Colors and UVs are each empty or as long as Positions.
//
// Methods never change a mesh. The meshes they return share with it the slices that stay the same.
type Mesh struct {
	Positions []geom.Vector
	Triangles []Triangle
	Normals   []geom.Vector // of unit length
	Colors    []color.NRGBA
	UVs       []UV
}

// Check reports a vertex that is not finite, an index out of range or an attribute of the wrong length.
// The other methods assume a mesh that passes.
func (m *Mesh) Check() error {
	n := len(m.Positions)
	for _, attribute := range []struct {
		name   string
		length int
	}{{"normals", len(m.Normals)}, {"colours", len(m.Colors)}, {"texture coordinates", len(m.UVs)}} {
		if attribute.length != 0 && attribute.length != n {
			return fmt.Errorf("the mesh has %d vertices but %d %s", n, attribute.length, attribute.name)
		}
	}
	for i, p := range m.Positions {
		if !p.Finite() {
			return fmt.Errorf("vertex %d is at (%g, %g, %g), which is not finite", i, p.X, p.Y, p.Z)
		}
	}
	for i, t := range m.Triangles {
		for _, v := range t {
			if v < 0 || int(v) >= n {
				return fmt.Errorf("triangle %d uses vertex %d, but there are %d vertices, counted from 0", i, v, n)
			}
		}
	}
	return nil
}

// Corners returns the positions of t's vertices.
func (m *Mesh) Corners(t Triangle) (a, b, c geom.Vector) {
	return m.Positions[t[0]], m.Positions[t[1]], m.Positions[t[2]]
}
