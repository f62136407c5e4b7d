// Package meshfile reads and writes STL, OBJ, PLY and GLB files.
package meshfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// The encoders leave errors to the bufio.Writer, which keeps the first.
var encoders = map[string]func(*bufio.Writer, *mesh.Mesh) error{
	".stl": writeSTL, ".obj": writeOBJ, ".ply": writePLY, ".glb": writeGLB,
}

// Writes reports whether Write knows an extension, such as ".stl", in either case.
func Writes(extension string) bool { return encoders[strings.ToLower(extension)] != nil }

// Write writes m in the format of an extension, with its colours except in STL.
// GLB, which is for viewing, has +y up where m has +z. A mesh with no triangles is written as points.
func Write(w io.Writer, extension string, m *mesh.Mesh) error {
	if !Writes(extension) {
		return fmt.Errorf("%q is not a mesh format: use .stl, .obj, .ply or .glb", extension)
	}
	if len(m.Positions) == 0 {
		return errors.New("there is no surface to write")
	}
	if err := m.Check(); err != nil {
		return err
	}
	if len(m.Triangles) > 0 && !hasSurface(m) {
		return errors.New("there is no surface to write: every triangle has two corners in one place")
	}
	buffered := bufio.NewWriterSize(w, 1<<16)
	if err := encoders[strings.ToLower(extension)](buffered, m); err != nil {
		return err
	}
	return buffered.Flush()
}

// hasSurface reports whether any triangle has three different corners. The others are not written.
func hasSurface(m *mesh.Mesh) bool {
	return slices.ContainsFunc(m.Triangles, func(t mesh.Triangle) bool {
		a, b, c := m.Corners(t)
		return a != b && b != c && c != a
	})
}

// fitsFloat32 reports whether single precision keeps m's shape, as it would not for a survey in map coordinates.
func fitsFloat32(m *mesh.Mesh) bool {
	size := m.Bounds().Size()
	fits := func(x, span float64) bool {
		if span < 1e-9*math.Abs(x) { // flat but for rounding: no shape to lose
			span = math.Abs(x)
		}
		return math.Abs(float64(float32(x))-x) <= 1e-5*span
	}
	for _, p := range m.Positions {
		if !fits(p.X, size.X) || !fits(p.Y, size.Y) || !fits(p.Z, size.Z) {
			return false
		}
	}
	return true
}

var little = binary.LittleEndian

func appendFloat32s(b []byte, values ...float64) []byte {
	for _, x := range values {
		b = little.AppendUint32(b, math.Float32bits(float32(x)))
	}
	return b
}

func appendVector32(b []byte, v geom.Vector) []byte { return appendFloat32s(b, v.X, v.Y, v.Z) }

func appendTriangle(b []byte, t mesh.Triangle) []byte {
	for _, v := range t {
		b = little.AppendUint32(b, uint32(v))
	}
	return b
}

// appendDecimals appends each value after a space, in the fewest digits that give it back at the given precision.
func appendDecimals(b []byte, bits int, values ...float64) []byte {
	for _, x := range values {
		b = strconv.AppendFloat(append(b, ' '), x, 'g', -1, bits)
	}
	return b
}

func writeSTL(w *bufio.Writer, m *mesh.Mesh) error {
	single := fitsFloat32(m)
	m = facets(m, single)
	if len(m.Triangles) == 0 {
		return errors.New("an STL file holds only triangles, and there are none: save points as .ply")
	}
	if !single {
		writeTextSTL(w, m)
		return nil
	}
	b := little.AppendUint32(fmt.Appendf(nil, "%-80s", "lib3d"), uint32(len(m.Triangles)))
	w.Write(b)
	for _, t := range m.Triangles {
		// Programs take the normal at the first corner, where a needle's tip would spoil it.
		if p, q, r := m.Corners(t); sineBetween(q.Sub(p), r.Sub(p)) < 10*flatSine {
			t, _ = widestFirst(m, t)
		}
		b = appendVector32(b[:0], m.FaceNormal(t))
		for _, v := range t {
			b = appendVector32(b, m.Positions[v])
		}
		w.Write(append(b, 0, 0))
	}
	return nil
}

func writeTextSTL(w *bufio.Writer, m *mesh.Mesh) {
	w.WriteString("solid lib3d\n")
	var b []byte
	for _, t := range m.Triangles {
		n := m.FaceNormal(t)
		b = append(appendDecimals(append(b[:0], "facet normal"...), 32, n.X, n.Y, n.Z), "\nouter loop"...)
		for _, v := range t {
			p := m.Positions[v]
			b = appendDecimals(append(b, "\nvertex"...), 64, p.X, p.Y, p.Z)
		}
		b = append(b, "\nendloop\nendfacet\n"...)
		w.Write(b)
	}
	w.WriteString("endsolid lib3d\n")
}

// joined returns m's shape and colours, with one vertex for the copies that only normals or textures set apart.
// Other programs would take those for tears.
func joined(m *mesh.Mesh) *mesh.Mesh {
	out := &mesh.Mesh{Positions: m.Positions, Triangles: m.Triangles, Colors: m.Colors}
	if len(m.Triangles) == 0 {
		return out
	}
	return out.WeldAlike().Compact()
}

func writeOBJ(w *bufio.Writer, m *mesh.Mesh) error {
	m = joined(m)
	// OBJ has no counts of its own, so these, which are as MeshLab writes them, show if the file is cut off.
	fmt.Fprintf(w, "# Vertices: %d\n# Faces: %d\n", len(m.Positions), len(m.Triangles))
	b := make([]byte, 0, 256)
	for i, p := range m.Positions {
		b = appendDecimals(append(b[:0], 'v'), 64, p.X, p.Y, p.Z)
		if len(m.Colors) > 0 {
			c := m.Colors[i]
			b = appendDecimals(b, 32, float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
		}
		w.Write(append(b, '\n'))
	}
	for _, t := range m.Triangles {
		b = append(b[:0], 'f')
		for _, v := range t {
			b = strconv.AppendInt(append(b, ' '), int64(v)+1, 10)
		}
		w.Write(append(b, '\n'))
	}
	return nil
}

func writePLY(w *bufio.Writer, m *mesh.Mesh) error {
	m = joined(m)
	single := fitsFloat32(m)
	writePLYHeader(w, m, single)
	b := make([]byte, 0, 64)
	for i, p := range m.Positions {
		if b = b[:0]; single {
			b = appendVector32(b, p)
		} else {
			for axis := range 3 {
				b = little.AppendUint64(b, math.Float64bits(p.Component(axis)))
			}
		}
		if len(m.Colors) > 0 {
			c := m.Colors[i]
			b = append(b, c.R, c.G, c.B, c.A)
		}
		w.Write(b)
	}
	for _, t := range m.Triangles {
		w.Write(appendTriangle(append(b[:0], 3), t))
	}
	return nil
}

func writePLYHeader(w *bufio.Writer, m *mesh.Mesh, single bool) {
	declare := func(present bool, kind string, names ...string) {
		for _, name := range names {
			if present {
				fmt.Fprintf(w, "property %s %s\n", kind, name)
			}
		}
	}
	fmt.Fprintf(w, "ply\nformat binary_little_endian 1.0\nelement vertex %d\n", len(m.Positions))
	declare(single, "float", "x", "y", "z")
	declare(!single, "double", "x", "y", "z")
	declare(len(m.Colors) > 0, "uchar", "red", "green", "blue", "alpha")
	fmt.Fprintf(w, "element face %d\nproperty list uchar int vertex_indices\nend_header\n", len(m.Triangles))
}
