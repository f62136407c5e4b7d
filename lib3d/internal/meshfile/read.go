package meshfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/mesh"
)

// MaxTriangles is the most triangles that a mesh file may hold.
const MaxTriangles = 50_000_000

var errTooLarge = fmt.Errorf("it has more than %d million triangles, which is the limit", MaxTriangles/1_000_000)

// A Model is what a mesh file holds.
type Model struct {
	mesh.Mesh
	Notes []string // what was left out
}

// Read reads the bytes of an STL, OBJ, PLY or GLB file, text or binary, that had the given extension.
func Read(ctx context.Context, data []byte, extension string) (*Model, error) {
	read := map[string]func(context.Context, []byte) (*Model, error){
		".stl": readSTL, ".obj": readOBJ, ".ply": readPLY, ".glb": readGLB,
	}[strings.ToLower(extension)]
	switch {
	case read == nil:
		return nil, fmt.Errorf("%q is not a mesh format that can be read: use .stl, .obj, .ply or .glb", extension)
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer, not the mesh: run git lfs pull")
	}
	m, err := read(ctx, data)
	if ctx.Err() != nil { // an interrupted reader sees the end of the file
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	if len(m.Triangles) == 0 {
		m.dropUnmeasuredPoints()
	}
	if len(m.Positions) == 0 {
		return nil, errors.New("it has no vertices")
	}
	m.normalizeNormals()
	return m, m.Check()
}

// dropUnmeasuredPoints drops the points at NaN that depth cameras write where they saw nothing.
func (m *Model) dropUnmeasuredPoints() {
	m.Normals, m.UVs = nil, nil
	kept := 0
	for i, p := range m.Positions {
		if p.Finite() {
			if m.Positions[kept] = p; len(m.Colors) > 0 {
				m.Colors[kept] = m.Colors[i]
			}
			kept++
		}
	}
	if kept < len(m.Positions) {
		m.Notes = append(m.Notes, fmt.Sprintf("left out %d of %d points, which are not finite", len(m.Positions)-kept, len(m.Positions)))
	}
	m.Positions, m.Colors = m.Positions[:kept], m.Colors[:min(kept, len(m.Colors))]
}

// normalizeNormals gives the normals unit length, or drops them all if a triangle's corner lacks one.
func (m *Model) normalizeNormals() {
	if len(m.Normals) == 0 {
		return
	}
	for i, n := range m.Normals {
		m.Normals[i] = n.Normalize()
	}
	lacksNormal := func(v int32) bool { return !(m.Normals[v].Dot(m.Normals[v]) > 0.5) }
	if slices.ContainsFunc(m.Triangles, func(t mesh.Triangle) bool { return slices.ContainsFunc(t[:], lacksNormal) }) {
		m.Normals = nil
	}
}

// A rawColor is red, green, blue and alpha as a file gives them. A negative level is one that it does not give.
type rawColor [4]float32

var noColor = rawColor{-1, -1, -1, -1}

// toColors scales colours whose full level is least, or the first of 255 and 65535 that none exceeds.
func toColors(raw []rawColor, least float32) []color.NRGBA {
	if len(raw) == 0 {
		return nil
	}
	var brightest, mostOpaque float32
	for _, c := range raw {
		brightest, mostOpaque = max(brightest, c[0], c[1], c[2]), max(mostOpaque, c[3])
	}
	full := least
	for _, wider := range []float32{255, 65535} {
		if brightest > 1.5*full {
			full = wider
		}
	}
	colors := make([]color.NRGBA, len(raw))
	for i, c := range raw {
		levels := [4]uint8{255, 255, 255, 255}
		for k, level := range c {
			// Some programs write an alpha of zero throughout to mean that there is none.
			if level >= 0 && (k < 3 || mostOpaque > 0) {
				levels[k] = uint8(min(level/full, 1)*255 + 0.5)
			}
		}
		colors[i] = color.NRGBA{levels[0], levels[1], levels[2], levels[3]}
	}
	return colors
}
