package meshfile

import (
	"bufio"
	"encoding/json"
	"errors"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// Numbers that glTF 2.0 takes from OpenGL.
const (
	glPoints, glTriangles, glTriangleStrip, glTriangleFan = 0, 4, 5, 6
	glByte, glUnsignedByte, glShort, glUnsignedShort      = 5120, 5121, 5122, 5123
	glUnsignedInt, glFloat                                = 5125, 5126
	glVertexData, glElements                              = 34962, 34963
)

// glTF has +y up, where lib3d has +z.
var (
	toYUp   = geom.Frame(geom.V(1, 0, 0), geom.V(0, 0, -1), geom.V(0, 1, 0), geom.Vector{})
	fromYUp = geom.Frame(geom.V(1, 0, 0), geom.V(0, 0, 1), geom.V(0, -1, 0), geom.Vector{})
)

type object = map[string]any

// A glb gathers the binary chunk of a GLB file and the JSON that describes it.
type glb struct {
	data             []byte
	views, accessors []object
}

// add appends count items, each written by item, and returns their accessor's number.
func (g *glb) add(kind string, count int, item func(b []byte, i int) []byte) int {
	component, target, start := glFloat, glVertexData, len(g.data)
	if kind == "SCALAR" {
		component, target = glUnsignedInt, glElements
	}
	for i := range count {
		g.data = item(g.data, i)
	}
	g.accessors = append(g.accessors, object{"bufferView": len(g.views), "componentType": component, "type": kind, "count": count})
	g.views = append(g.views, object{"buffer": 0, "byteOffset": start, "byteLength": len(g.data) - start, "target": target})
	return len(g.accessors) - 1
}

// sealed returns a closed mesh with one vertex at each place, since other programs judge a GLB's closure by its indices.
// If it has creases, that costs it its normals, and viewers shade each triangle flat.
func sealed(m *mesh.Mesh) *mesh.Mesh {
	if !m.Watertight() {
		return m
	}
	smooth := (&mesh.Mesh{Positions: m.Positions, Triangles: m.Triangles, Colors: m.Colors, Normals: m.Normals}).WeldAlike()
	if plain := joined(m); len(plain.Positions) < len(smooth.Positions) {
		return plain
	}
	return smooth
}

func writeGLB(w *bufio.Writer, m *mesh.Mesh) error {
	m = sealed(m).Transform(toYUp)
	// glTF has only single precision, so a far-off mesh is stored about its middle and moved back by its node.
	var origin geom.Vector
	if !fitsFloat32(m) {
		origin = m.Bounds().Center()
		m = m.Transform(geom.Translate(origin.Scale(-1)))
	}
	var g glb
	primitive := g.addPrimitive(m)
	material := object{"doubleSided": true, "pbrMetallicRoughness": object{"metallicFactor": 0, "roughnessFactor": 0.7}}
	if slices.ContainsFunc(m.Colors, func(c color.NRGBA) bool { return c.A < 255 }) {
		material["alphaMode"] = "BLEND"
	}
	description, err := json.Marshal(object{
		"asset":       object{"version": "2.0", "generator": "lib3d"},
		"scene":       0,
		"scenes":      []object{{"nodes": []int{0}}},
		"nodes":       []object{{"mesh": 0, "translation": []float64{origin.X, origin.Y, origin.Z}}},
		"meshes":      []object{{"primitives": []object{primitive}}},
		"materials":   []object{material},
		"accessors":   g.accessors,
		"bufferViews": g.views,
		"buffers":     []object{{"byteLength": len(g.data)}},
	})
	if err != nil { // JSON has no infinity, which is what the bounds become
		return errors.New("the coordinates are too large for a GLB file: save as .ply or .obj")
	}
	for len(description)%4 != 0 {
		description = append(description, ' ')
	}
	length := int64(28 + len(description) + len(g.data))
	if length > math.MaxUint32 {
		return errors.New("a GLB file holds at most 4 GB: save as .ply")
	}
	w.Write(little.AppendUint32(little.AppendUint32([]byte("glTF"), 2), uint32(length)))
	w.Write(append(little.AppendUint32(nil, uint32(len(description))), "JSON"...))
	w.Write(description)
	w.Write(append(little.AppendUint32(nil, uint32(len(g.data))), "BIN\x00"...))
	w.Write(g.data)
	return nil
}

func (g *glb) addPrimitive(m *mesh.Mesh) object {
	n, box := len(m.Positions), m.Bounds()
	position := g.add("VEC3", n, func(b []byte, i int) []byte { return appendVector32(b, m.Positions[i]) })
	for name, p := range map[string]geom.Vector{"min": box.Min, "max": box.Max} {
		g.accessors[position][name] = []float64{float64(float32(p.X)), float64(float32(p.Y)), float64(float32(p.Z))}
	}
	attributes := object{"POSITION": position}
	// glTF allows only unit normals; without any, viewers make their own.
	if len(m.Normals) > 0 && !slices.ContainsFunc(m.Normals, func(n geom.Vector) bool { return !(math.Abs(n.Length()-1) < 1e-4) }) {
		attributes["NORMAL"] = g.add("VEC3", n, func(b []byte, i int) []byte { return appendVector32(b, m.Normals[i]) })
	}
	if len(m.Colors) > 0 {
		linear := linearLevels()
		attributes["COLOR_0"] = g.add("VEC4", n, func(b []byte, i int) []byte {
			c := m.Colors[i]
			return appendFloat32s(b, linear[c.R], linear[c.G], linear[c.B], float64(c.A)/255)
		})
	}
	primitive := object{"attributes": attributes, "material": 0, "mode": glPoints}
	if len(m.Triangles) > 0 {
		primitive["mode"] = glTriangles
		primitive["indices"] = g.add("SCALAR", 3*len(m.Triangles), func(b []byte, i int) []byte {
			return little.AppendUint32(b, uint32(m.Triangles[i/3][i%3]))
		})
	}
	return primitive
}

// linearLevels maps sRGB levels to the linear light in which glTF gives vertex colours.
func linearLevels() (levels [256]float64) {
	for i := range levels {
		if c := float64(i) / 255; c <= 0.04045 {
			levels[i] = c / 12.92
		} else {
			levels[i] = math.Pow((c+0.055)/1.055, 2.4)
		}
	}
	return levels
}
