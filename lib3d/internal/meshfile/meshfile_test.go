package meshfile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

var readable = []string{".stl", ".obj", ".ply", ".glb"}

func encode(t testing.TB, m *mesh.Mesh, extension string) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := Write(&b, extension, m); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func decode(t *testing.T, data, extension string) *Model {
	t.Helper()
	m, err := Read(context.Background(), []byte(data), extension)
	if err != nil {
		t.Fatalf("%.80q: %v", data, err)
	}
	return m
}

func colored(m *mesh.Mesh) *mesh.Mesh {
	for i := range m.Positions {
		m.Colors = append(m.Colors, color.NRGBA{uint8(i), uint8(7 * i), 200, 255})
	}
	return m
}

func TestRoundTripKeepsShapeEvenInMapCoordinates(t *testing.T) {
	for _, offset := range []geom.Vector{{}, {X: 5e5, Y: 4e6}} {
		want := colored(mesh.Torus(3, 1, 12)).Transform(geom.Translate(offset))
		for _, extension := range readable {
			got := decode(t, string(encode(t, want, extension)), strings.ToUpper(extension))
			if len(got.Triangles) != len(want.Triangles) || !got.Watertight() {
				t.Fatalf("%s: %d triangles, watertight %v", extension, len(got.Triangles), got.Watertight())
			}
			for i, triangle := range want.Triangles {
				for k, v := range triangle {
					w := got.Triangles[i][k]
					same := got.Positions[w].Distance(want.Positions[v]) < 1e-6
					if extension != ".stl" {
						same = same && got.Colors[w] == want.Colors[v]
					}
					if !same {
						t.Fatalf("%s at %v: vertex %d changed", extension, offset, v)
					}
				}
			}
		}
	}
}

const (
	textSTL   = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid a\n"
	plyStart  = "ply\nformat ascii 1.0\ncomment hello\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
	plyFaces  = "element face 1\nproperty list uchar int vertex_indices\n"
	plySquare = "end_header\n0 0 0\n2 0 0\n2 2 0\n0 2 0\n"
	textPLY   = plyStart + plyFaces + plySquare + "4 0 1 2 3\n"
	objSquare = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n"
)

func bigEndianPLY() string {
	b := []byte("ply\nformat binary_big_endian 1.0\nelement face 1\nproperty list int ushort vertex_index\n" +
		"element vertex 3\nproperty short z\nproperty short y\nproperty short x\nelement camera 1\nproperty double f\nend_header\n")
	for _, part := range []any{int32(3), []uint16{0, 1, 2}, []int16{0, 0, 0, 0, 0, -2, 0, -3, 0}, 1.5} {
		b, _ = binary.Append(b, binary.BigEndian, part)
	}
	return string(b)
}

func TestFormsOfEachFormat(t *testing.T) {
	solidBinary := "solid" + string(encode(t, mesh.Cube(1), ".stl")[5:])
	for _, c := range []struct {
		extension, data string
		triangles       int
		area            float64
	}{
		{".stl", textSTL, 1, 3},
		{".stl", "\uFEFF" + strings.ToUpper(strings.ReplaceAll(textSTL+textSTL, "\n", "\r\n")), 2, 6},
		{".stl", strings.Replace(textSTL, "0 0 1", "-nan(ind) nan nan", 1), 1, 3},
		{".stl", solidBinary, 12, 6},
		{".obj", "# é\r" + strings.ReplaceAll(objSquare, "\n", "\r") + "f 1 2 \\\r 3 4 # a quad", 2, 4},
		{".obj", objSquare + "vt 0\nvn 0 0 2\nf -4/1/1 -3//-1 -2/1\nf 1 3 4\n", 2, 4},
		{".obj", "f 1 2 3\n" + objSquare, 1, 2},
		{".obj", "v 0 0 0\nv 1,5 0 0\nv 0 2 0 1\nf 1//1 2//2 3//3\n", 1, 1.5},
		{".obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n", 4, 3},
		{".obj", objSquare, 0, 0},
		{".ply", textPLY, 2, 4},
		{".ply", "\uFEFF" + strings.ReplaceAll(textPLY, "\n", " \r\n") + "\n", 2, 4},
		{".ply", strings.ReplaceAll(textPLY, "\n", "\r"), 2, 4},
		{".ply", plyStart + "element tristrips 1\nproperty list int int vertex_indices\n" + plySquare + "5 0 1 3 2 -1\n", 2, 4},
		{".ply", plyStart + plyFaces + plySquare + "3 0 1 2 9 1 1\n", 1, 2},
		{".ply", bigEndianPLY(), 1, 3},
	} {
		if m := decode(t, c.data, c.extension); len(m.Triangles) != c.triangles || math.Abs(m.Area()-c.area) > 1e-12 {
			t.Errorf("%q: %d triangles of area %g, want %d of %g", c.data, len(m.Triangles), m.Area(), c.triangles, c.area)
		}
	}
}

func TestCornersKeepTheirOwnNormalsAndTextureCoordinates(t *testing.T) {
	obj := decode(t, objSquare+"vt 0 0\nvt 1 0.5\nvn 0 0 2\nvn 0 3 4\nf 1/1/1 2/1/1 3/1/1\nf 1/2/2 3/1/1 4/1/1\n", ".obj")
	if v := obj.Triangles[1][0]; len(obj.Positions) != 5 || obj.UVs[v] != (mesh.UV{U: 1, V: 0.5}) || obj.Normals[v].Distance(geom.V(0, 0.6, 0.8)) > 1e-12 {
		t.Errorf("got %+v", obj.Mesh)
	}
	ply := decode(t, plyStart+plyFaces+"property list uchar float texcoord\n"+plySquare+"3 2 1 0 6 0 0 0 0 1 0.5\n", ".ply")
	if ply.UVs[0] != (mesh.UV{U: 1, V: 0.5}) {
		t.Errorf("got %+v", ply.Mesh)
	}
}

func TestCreasesAreNotWrittenAsTears(t *testing.T) {
	for _, extension := range readable {
		if m := decode(t, string(encode(t, mesh.Cube(1), extension)), extension); len(m.Positions) != 8 {
			t.Errorf("%s: a cube has %d vertices", extension, len(m.Positions))
		}
	}
}

func TestColors(t *testing.T) {
	rgb := func(kind string) string {
		return fmt.Sprintf("property %s red\nproperty %[1]s green\nproperty %[1]s blue\n", kind)
	}
	point := strings.Replace(plyStart, "vertex 4", "vertex 2", 1)
	for _, c := range [][2]string{
		{".obj", "v 0 0 0 1 0.2 0\n"},
		{".obj", "v 0 0 0 255 51 0\n"},
		{".ply", point + rgb("float") + "end_header\nnan 0 0 0 0 0\n0 0 0 1 0.2 0\n"},
		{".ply", point + rgb("ushort") + "end_header\n0 0 0 65535 13107 0\n1 1 1 0 0 0\n"},
		{".ply", point + rgb("uchar") + "property uchar alpha\nend_header\n0 0 0 255 51 0 0\n1 1 1 0 0 0 0\n"},
		{".ply", plyStart + plyFaces + rgb("uchar") + plySquare + "3 0 1 2 255 51 0\n"},
	} {
		if got := decode(t, c[1], c[0]).Colors[0]; got != (color.NRGBA{255, 51, 0, 255}) {
			t.Errorf("%q gave %v", c[1], got)
		}
	}
}

func TestConcaveFacesKeepTheirArea(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		n, tilt := 4+random.IntN(40), geom.Rotate(geom.V(random.Float64(), 1, random.Float64()), 360*random.Float64())
		var star []geom.Vector
		text, face, area := "", "f", 0.0
		for i := range n {
			star = append(star, geom.Direction(360*float64(i)/float64(n), 0).Scale(0.1+random.Float64()))
			p := tilt.Apply(star[i])
			text, face = text+fmt.Sprintln("v", p.X, p.Y, p.Z), face+fmt.Sprint(" ", i+1)
		}
		for i, p := range star {
			area += p.Cross(star[(i+1)%n]).Z / 2
		}
		if got := decode(t, text+face, ".obj").Area(); math.Abs(got-area) > 1e-9 {
			t.Fatalf("area %g, want %g, for\n%s", got, area, text)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	cube := string(encode(t, mesh.Cube(1), ".stl"))
	for _, c := range [][3]string{
		{".stl", cube[:80] + "\xff\xff\xff\xff" + cube[84:], "counts 4294967295 triangles, but it holds 12"},
		{".stl", cube + cube[84:], "counts 12 triangles, but it holds 24"},
		{".stl", strings.Replace(textSTL, "vertex 2 0 0\n", "", 1), "line 7: a face has 2 corners"},
		{".stl", strings.Replace(textSTL, "2 0 0", "2 x 0", 1), `line 5: found "x" where there should be a number`},
		{".stl", strings.Replace(textSTL, "2 0 0", "2 nan 0", 1), "not finite"},
		{".obj", objSquare + "f 1 2 5\n", "line 5: a face uses vertex 5, but the file has only 4"},
		{".obj", objSquare + "f 0 1 2\n", "count from 1"},
		{".obj", objSquare + "f 1 2", "line 5: a face has 2 corners"},
		{".obj", "v 1 2", "cut off"},
		{".obj", "<html>", "not an OBJ file"},
		{".ply", strings.Replace(textPLY, "vertex 4", "vertex 2000000000", 1), "counts 2000000000"},
		{".ply", strings.Replace(textPLY, "face 1", "face 0", 1), "counts are wrong"},
		{".ply", strings.Replace(textPLY, "2 3\n", "2 4\n", 1), "face 1 of 1: it uses vertex 4"},
		{".ply", strings.Replace(textPLY, "2 0 0", "2 0", 1), "more values than the header lists"},
		{".ply", "", "empty"},
		{".glb", "glTF", "cut off"},
		{".3mf", "PK", "use .stl, .obj, .ply or .glb"},
		{".obj", "# vertex count = 4\n# face count = 2\n" + objSquare + "f 1 2 3\n", "cut off"},
	} {
		if _, err := Read(context.Background(), []byte(c[1]), c[0]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%.60q gave %v, want %q", c[1], err, c[2])
		}
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	for _, c := range [][2]string{
		{".stl", strings.TrimSuffix(textSTL, " a\n")},
		{".stl", "solid" + string(encode(t, mesh.Cube(1), ".stl")[5:])},
		{".obj", strings.TrimSpace(string(encode(t, mesh.Cube(1), ".obj")))},
		{".glb", string(encode(t, mesh.Cube(1), ".glb"))},
		{".ply", strings.TrimSpace(textPLY)},
		{".ply", string(encode(t, colored(mesh.Cube(1)), ".ply"))},
	} {
		for n := range len(c[1]) {
			if _, err := Read(context.Background(), []byte(c[1][:n]), c[0]); err == nil {
				t.Fatalf("%s cut to %d of %d bytes was read", c[0], n, len(c[1]))
			}
		}
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	for _, extension := range readable {
		if _, err := Read(ctx, encode(t, mesh.Sphere(1, 64), extension), extension); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", extension, err)
		}
	}
}

func fuzz(f *testing.F, extension string, seeds ...string) {
	for _, seed := range append(seeds, string(encode(f, colored(mesh.Cone(1, 1, 3)), extension))) {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Read(context.Background(), data, extension)
		if err != nil {
			return
		}
		if len(m.Triangles) > 0 && len(m.Weld().Triangles) == 0 {
			if Write(new(strings.Builder), ".obj", &m.Mesh) == nil {
				t.Error("a mesh with no surface was written")
			}
			return
		}
		again := decode(t, string(encode(t, &m.Mesh, ".obj")), ".obj")
		if len(again.Triangles) != len(m.Triangles) { // those with two corners in one place are not written
			m.Mesh, again.Mesh = *m.Weld(), *again.Weld()
		}
		for i, triangle := range m.Triangles {
			if a, b := m.Positions[triangle[0]], again.Positions[again.Triangles[i][0]]; a != b {
				t.Errorf("triangle %d starts at %v, but at %v when written and read again", i, a, b)
			}
		}
	})
}

func FuzzSTL(f *testing.F) { fuzz(f, ".stl", textSTL) }
func FuzzOBJ(f *testing.F) {
	fuzz(f, ".obj", objSquare+"v 1 1 0\nvt 0\nf 1/1 2 3 5 -2\n", "v 0 0 0\nv 1 0 0\nf 1 1 2\n")
}
func FuzzPLY(f *testing.F) {
	fuzz(f, ".ply", textPLY, bigEndianPLY(), plyStart+plyFaces+"property list uchar float texcoord\n"+plySquare+"3 0 1 2 6 0 0 1 0 1 1\n")
}

func BenchmarkReadMillionTriangles(b *testing.B) {
	torus := mesh.Torus(3, 1, 1000).Weld()
	for _, extension := range readable {
		data := encode(b, &mesh.Mesh{Positions: torus.Positions, Triangles: torus.Triangles}, extension)
		b.Run(extension[1:], func(b *testing.B) {
			for b.Loop() {
				if _, err := Read(context.Background(), data, extension); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
