package meshfile

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// packGLB returns a file whose scene starts at node 0, and whose accessor 0 is a unit square in glTF's upright plane.
func packGLB(nodes, primitive, more string) string {
	data := appendFloat32s(nil, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, 1, 1, 0, 9) // with a spare number after each vertex
	data = append(data, 0, 1, 3, 2)
	description := fmt.Sprintf(`{"scenes":[{"nodes":[0]}],"nodes":[%s],"meshes":[{"primitives":[{"attributes":{"POSITION":0},%s}]}],
		"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":4},{"bufferView":1,"componentType":5121,"type":"SCALAR","count":4}],
		"bufferViews":[{"byteLength":64,"byteStride":16},{"byteOffset":64,"byteLength":4}]%s}`, nodes, primitive, more)
	file := little.AppendUint32([]byte("glTF\x02\x00\x00\x00"), uint32(28+len(description)+len(data)))
	file = append(little.AppendUint32(file, uint32(len(description))), "JSON"+description...)
	return string(append(little.AppendUint32(file, uint32(len(data))), "BIN\x00"...)) + string(data)
}

func TestGLBOpensAsViewersShowIt(t *testing.T) {
	for _, c := range []struct {
		nodes, primitive string
		area             float64
		corner           geom.Vector
	}{
		{`{"mesh":0}`, `"mode":5`, 1, geom.V(1, 0, 1)},
		{`{"mesh":0}`, `"mode":6,"indices":1`, 1, geom.V(1, 0, 1)},
		{`{"children":[1,2],"translation":[0,0,-3]},{"mesh":0},{"mesh":0,"scale":[2,4,1]}`, `"mode":5`, 9, geom.V(2, 3, 4)},
		{`{"mesh":0,"rotation":[-0.70710678,0,0,0.70710678]}`, `"mode":5`, 1, geom.V(1, 1, 0)},
		{`{"mesh":0,"matrix":[2,0,0,0,0,1,0,0,0,0,1,0,5,6,7,1]}`, `"mode":5`, 2, geom.V(7, -7, 7)},
	} {
		m := decode(t, packGLB(c.nodes, c.primitive, ""), ".glb")
		if math.Abs(m.Area()-c.area) > 1e-6 || m.Bounds().Max.Sub(c.corner).Length() > 1e-6 || m.FaceNormal(m.Triangles[0]).Dot(m.FaceNormal(m.Triangles[1])) < 0.99 {
			t.Errorf("%s, %s: area %g, in %v", c.nodes, c.primitive, m.Area(), m.Bounds())
		}
	}
	painted := packGLB(`{"mesh":0}`, `"material":0`, `,"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0.2158,0,1]}}]`)
	if got := fmt.Sprint(decode(t, painted, ".glb").Colors[0]); got != "{255 128 0 255}" {
		t.Errorf("the material's colour is %s", got)
	}
	for file, want := range map[string]string{
		packGLB(`{"children":[0]}`, `"mode":5`, ""):                                               "two parents",
		packGLB(`{"mesh":1}`, `"mode":5`, ""):                                                     "no mesh 1",
		packGLB(`{"mesh":0}`, `"mode":5`, `,"extensionsRequired":["KHR_draco_mesh_compression"]`): "without compression",
		strings.Replace(painted, `"count":4`, `"count":5`, 1):                                     "does not fit",
	} {
		if _, err := Read(t.Context(), []byte(file), ".glb"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGLBStandsUpAndStaysClosed(t *testing.T) {
	if file := encode(t, mesh.Cone(1, 5, 4), ".glb"); !strings.Contains(string(file), `"max":[1,2.5,1]`) {
		t.Errorf("the cone does not stand along y: %.900q", file)
	}
	for _, c := range []struct {
		m      *mesh.Mesh
		smooth bool
	}{{mesh.Sphere(1, 12), true}, {mesh.Cube(1), false}, {mesh.Cone(1, 5, 8), false}} {
		m := decode(t, string(encode(t, c.m, ".glb")), ".glb")
		if len(m.Boundary()) > 0 || len(m.Normals) > 0 != c.smooth {
			t.Errorf("%d open edges and %d normals", len(m.Boundary()), len(m.Normals))
		}
	}
}

func TestSTLFacetsAllHaveNormals(t *testing.T) {
	// A tetrahedron with two more vertices on one edge, and so two triangles with no area.
	m := &mesh.Mesh{
		Positions: []geom.Vector{{X: math.Copysign(0, -1)}, {X: 3}, {Y: 1}, {Z: 1}, {X: 1}, {X: 2}},
		Triangles: []mesh.Triangle{{0, 2, 1}, {1, 2, 3}, {0, 3, 2}, {0, 4, 3}, {4, 5, 3}, {5, 1, 3}, {0, 5, 4}, {0, 1, 5}},
	}
	file := encode(t, m, ".stl")
	back := decode(t, string(file), ".stl")
	flat := slices.ContainsFunc(back.Triangles, func(t mesh.Triangle) bool { return !(back.FaceNormal(t).Length() > 0.5) })
	if flat || !back.Watertight() || math.Abs(back.Volume()-0.5) > 1e-12 || math.Signbit(back.Bounds().Min.X) {
		t.Errorf("got %v", back.Mesh)
	}
}

func FuzzGLB(f *testing.F) { fuzz(f, ".glb", packGLB(`{"mesh":0}`, `"mode":6,"indices":1`, "")) }
