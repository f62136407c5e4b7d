package meshfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/list"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A gltf is what ReadMesh needs of a GLB file's JSON, under the names of glTF 2.0.
type gltf struct {
	ExtensionsRequired []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []gltfNode
	Meshes             []struct{ Primitives []gltfPrimitive }
	Materials          []struct {
		PBRMetallicRoughness struct{ BaseColorFactor *[4]float64 }
	}
	Accessors   []gltfAccessor
	BufferViews []struct{ Buffer, ByteOffset, ByteLength, ByteStride int }
	Buffers     []struct{ URI string }
	Textures    []struct{}
}

type gltfNode struct {
	Children    []int
	Mesh        *int
	Matrix      *[16]float64
	Translation [3]float64
	Rotation    *[4]float64
	Scale       *[3]float64
}

type gltfPrimitive struct {
	Attributes              map[string]int
	Indices, Material, Mode *int
}

// A glbReader gathers the meshes of a file's scene, each where its node puts it.
type glbReader struct {
	gltf
	ctx              context.Context
	data             []byte
	visited          map[int]bool
	surfaces, clouds []*mesh.Mesh
	size             int // in triangles and points, since many nodes may show one mesh
	notes            []string
}

func readGLB(ctx context.Context, data []byte) (*Model, error) {
	r := glbReader{ctx: ctx, visited: map[int]bool{}}
	if err := r.open(data); err != nil {
		return nil, err
	}
	scene, err := item(r.Scenes, r.Scene, "scene")
	if err != nil {
		return nil, err
	}
	for _, node := range scene.Nodes {
		if err := r.addNode(node, fromYUp); err != nil {
			return nil, err
		}
	}
	if len(r.Textures) > 0 {
		r.notes = append(r.notes, "left out the file's textures (Texture takes an image)")
	}
	if r.surfaces == nil {
		r.surfaces = r.clouds
	} else if r.clouds != nil {
		r.notes = append(r.notes, "read the file's surfaces, and not its points")
	}
	return &Model{Mesh: *mesh.Merge(r.surfaces...), Notes: r.notes}, nil
}

func (r *glbReader) open(data []byte) error {
	if len(data) < 20 || !bytes.HasPrefix(data, []byte("glTF\x02\x00\x00\x00")) || string(data[16:20]) != "JSON" {
		return errors.New("it is cut off, or not a binary glTF 2 file")
	}
	length, description := int64(little.Uint32(data[8:])), int64(little.Uint32(data[12:]))
	if length > int64(len(data)) || 20+description > length {
		return fmt.Errorf("it is cut off or damaged: its header counts %d bytes, and it has %d", length, len(data))
	}
	if err := json.Unmarshal(data[20:20+description], &r.gltf); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	r.data = data[min(28+description, length):length]
	for _, name := range r.ExtensionsRequired {
		if name != "KHR_mesh_quantization" && !strings.Contains(name, "_materials_") && !strings.Contains(name, "_texture_") && !strings.Contains(name, "_lights_") {
			return fmt.Errorf("it needs the extension %s, which cannot be read: export it without compression or instancing", name)
		}
	}
	return nil
}

func item[T any](items []T, i int, what string) (found T, err error) {
	if i < 0 || i >= len(items) {
		return found, fmt.Errorf("it is damaged: it has no %s %d", what, i)
	}
	return items[i], nil
}

func (r *glbReader) addNode(number int, place geom.Matrix) error {
	node, err := item(r.Nodes, number, "node")
	if err != nil {
		return err
	}
	if r.visited[number] {
		return fmt.Errorf("it is damaged: node %d has two parents", number)
	}
	r.visited[number] = true
	place = place.Mul(node.matrix())
	if node.Mesh != nil {
		m, err := item(r.Meshes, *node.Mesh, "mesh")
		for i := 0; err == nil && i < len(m.Primitives); i++ {
			err = r.addPrimitive(m.Primitives[i], place)
		}
		if err != nil {
			return err
		}
	}
	for _, child := range node.Children {
		if err := r.addNode(child, place); err != nil {
			return err
		}
	}
	return r.ctx.Err()
}

func (n gltfNode) matrix() geom.Matrix {
	vector := func(v []float64) geom.Vector { return geom.V(v[0], v[1], v[2]) }
	if m := n.Matrix; m != nil { // by columns
		return geom.Frame(vector(m[0:]), vector(m[4:]), vector(m[8:]), vector(m[12:]))
	}
	matrix := geom.Translate(vector(n.Translation[:]))
	if q := n.Rotation; q != nil && vector(q[:]).Length() > 0 { // a quaternion
		axis := vector(q[:])
		matrix = matrix.Mul(geom.Rotate(axis, math.Atan2(axis.Length(), q[3])*360/math.Pi))
	}
	if n.Scale != nil {
		matrix = matrix.Mul(geom.Scale(vector(n.Scale[:])))
	}
	return matrix
}

func (r *glbReader) addPrimitive(p gltfPrimitive, place geom.Matrix) error {
	mode := glTriangles
	if p.Mode != nil {
		mode = *p.Mode
	}
	if mode != glPoints && (mode < glTriangles || mode > glTriangleFan) {
		r.notes = list.AppendNew(r.notes, "left out the file's lines")
		return nil
	}
	m, err := r.vertices(p)
	if err == nil && mode != glPoints {
		m.Triangles, err = r.triangles(p, mode, len(m.Positions))
	}
	if err != nil {
		return err
	}
	r.size += max(len(m.Triangles), len(m.Positions)/3)
	if r.size > MaxTriangles {
		return errTooLarge
	}
	if mode == glPoints {
		r.clouds = append(r.clouds, m.Transform(place))
	} else {
		r.surfaces = append(r.surfaces, m.Transform(place))
	}
	return nil
}

func (r *glbReader) vertices(p gltfPrimitive) (*mesh.Mesh, error) {
	var columns [4][][4]float64
	for i, name := range [...]string{"POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"} {
		accessor, given := p.Attributes[name]
		if !given {
			continue
		}
		err := r.each(accessor, func(v [4]float64) { columns[i] = append(columns[i], v) })
		if err != nil {
			return nil, err
		}
		if len(columns[i]) != len(columns[0]) {
			return nil, fmt.Errorf("it is damaged: a mesh has %d of %s for %d vertices", len(columns[i]), name, len(columns[0]))
		}
	}
	tint, colors := [4]float64{1, 1, 1, 1}, columns[3]
	if p.Material != nil {
		material, err := item(r.Materials, *p.Material, "material")
		if err != nil {
			return nil, err
		}
		if factor := material.PBRMetallicRoughness.BaseColorFactor; factor != nil {
			if colors == nil {
				colors = slices.Repeat([][4]float64{tint}, len(columns[0]))
			}
			tint = *factor
		}
	}
	vector := func(v [4]float64) geom.Vector { return geom.V(v[0], v[1], v[2]) }
	m := &mesh.Mesh{Positions: list.Map(columns[0], vector), Normals: list.Map(columns[1], vector)}
	m.UVs = list.Map(columns[2], func(v [4]float64) mesh.UV { return mesh.UV{U: float32(v[0]), V: float32(1 - v[1])} })
	m.Colors = list.Map(colors, func(c [4]float64) color.NRGBA {
		return color.NRGBA{sRGBLevel(c[0] * tint[0]), sRGBLevel(c[1] * tint[1]), sRGBLevel(c[2] * tint[2]), level(c[3] * tint[3])}
	})
	return m, nil
}

func (r *glbReader) triangles(p gltfPrimitive, mode, vertices int) ([]mesh.Triangle, error) {
	var corners []int32
	if p.Indices == nil {
		for v := range int32(vertices) {
			corners = append(corners, v)
		}
	} else if err := r.each(*p.Indices, func(v [4]float64) { corners = append(corners, int32(min(v[0], math.MaxInt32))) }); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(corners, func(v int32) bool { return v < 0 || int(v) >= vertices }); i >= 0 {
		return nil, fmt.Errorf("it is damaged: a triangle uses vertex %d of %d", corners[i], vertices)
	}
	var triangles []mesh.Triangle
	for i := 0; i+2 < len(corners); i++ {
		switch {
		case mode == glTriangleFan:
			triangles = append(triangles, mesh.Triangle{corners[0], corners[i+1], corners[i+2]})
		case mode == glTriangleStrip:
			triangles = append(triangles, mesh.Triangle{corners[i], corners[i+1+i%2], corners[i+2-i%2]})
		case i%3 == 0:
			triangles = append(triangles, mesh.Triangle(corners[i:]))
		}
	}
	return triangles, nil
}
