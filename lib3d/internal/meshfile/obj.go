package meshfile

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/decimal"
	"example.com/lib3d-kernel/lib3d/internal/input"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// An OBJ file numbers its positions, texture coordinates and normals apart, and a corner names them in this order.
const (
	objPosition = iota
	objUV
	objNormal
)

var objItemNames = [3]string{"vertex", "texture coordinate", "normal"}

type objReader struct {
	*words
	positions, normals []geom.Vector
	uvs                []mesh.UV
	colors             []rawColor
	faces              polygons
	// For each corner, its texture coordinate and normal, or −1; empty until one has them.
	cornerItems [3][]int32
	// The highest number that a face gave for each kind of item, and where: it may come before the item.
	highest     [3]struct{ number, line int }
	materials   []byte // the name of the file that has them
	unknown     []byte
	unknownLine int
	values      []float64
}

func readOBJ(ctx context.Context, data []byte) (*Model, error) {
	text, err := input.Text(data, "")
	if err != nil {
		return nil, err
	}
	r := objReader{words: newWords(ctx, text)}
	for ; !r.done(); r.nextLine() {
		if err := r.statement(r.field()); err != nil {
			return nil, err
		}
	}
	m, err := r.model()
	if err != nil {
		return nil, err
	}
	return m, r.checkWhole(m, text)
}

// checkWhole looks for signs that the file was cut off between two lines, which the format itself does not show.
func (r *objReader) checkWhole(m *Model, text []byte) error {
	// Only comments that open the file count: further down, they may be about one part of it.
	opening := regexp.MustCompile(`\A(\s*#.*\n)*`).Find(text[:min(len(text), 2048)])
	for _, count := range regexp.MustCompile(`(?im)^# *(vertices|vertex count|faces|face count) *[:=] *(\d{1,9})\s*$`).FindAllSubmatch(opening, -1) {
		has := len(m.Triangles)
		if count[1][0]|0x20 == 'v' {
			has = len(r.positions)
		}
		if promised, _ := strconv.Atoi(string(count[2])); has < promised {
			return fmt.Errorf("it is cut off: it opens with %q, and has only %d (if it is whole, remove that comment)", bytes.TrimSpace(count[0]), has)
		}
	}
	used := make([]bool, len(m.Positions))
	for _, t := range m.Triangles {
		used[t[0]], used[t[1]], used[t[2]] = true, true, true
	}
	switch {
	case r.unknown != nil: // lines and curves use vertices too
	case len(m.Triangles) == 0 && len(r.uvs) > 0:
		m.Notes = append(m.Notes, "the file has texture coordinates but no faces, so it may be cut off")
	case len(m.Triangles) > 0 && slices.Contains(used[:len(r.positions)], false):
		m.Notes = append(m.Notes, fmt.Sprintf("vertex %d is in no face, so the file may be cut off", slices.Index(used, false)+1))
	}
	return nil
}

// field returns the next word of the statement, which a backslash continues on the next line and a comment ends.
func (r *objReader) field() []byte {
	word := r.inLine()
	for len(word) == 1 && word[0] == '\\' {
		r.nextLine()
		word = r.inLine()
	}
	if len(word) > 0 && word[0] == '#' {
		return nil
	}
	return word
}

func (r *objReader) statement(keyword []byte) (err error) {
	switch string(keyword) {
	case "v":
		if err = r.numbers(3); err == nil {
			r.addVertex(r.values)
		}
	case "vn":
		if err = r.numbers(3); err == nil {
			r.normals = append(r.normals, geom.V(r.values[0], r.values[1], r.values[2]))
		}
	case "vt":
		if err = r.numbers(1); err == nil {
			r.values = append(r.values, 0)
			r.uvs = append(r.uvs, mesh.UV{U: float32(r.values[0]), V: float32(r.values[1])})
		}
	case "f":
		err = r.face()
	case "mtllib":
		r.materials = r.field()
	case "", "o", "g", "s", "p", "usemtl": // nothing that changes the shape
	default:
		if r.unknown == nil {
			r.unknown, r.unknownLine = keyword, r.line
		}
	}
	return err
}

func (r *objReader) numbers(least int) error {
	r.values = r.values[:0]
	for word := r.field(); len(word) > 0 || len(r.values) < least; word = r.field() {
		x, err := r.number(word)
		if err != nil {
			return err
		}
		r.values = append(r.values, x)
	}
	return nil
}

// addVertex takes x, y, z and perhaps a weight, which is for curves only, or a colour.
func (r *objReader) addVertex(values []float64) {
	r.positions = append(r.positions, geom.V(values[0], values[1], values[2]))
	if len(values) < 6 && r.colors == nil {
		return
	}
	r.colors = padded(r.colors, len(r.positions), noColor)
	for k := 3; len(values) >= 6 && k < min(len(values), 7); k++ {
		r.colors[len(r.colors)-1][k-3] = float32(values[k])
	}
}

func padded[T any](values []T, length int, filler T) []T {
	for len(values) < length {
		values = append(values, filler)
	}
	return values
}

func (r *objReader) counts() [3]int { return [3]int{len(r.positions), len(r.uvs), len(r.normals)} }

func (r *objReader) face() error {
	for word := r.field(); len(word) > 0; word = r.field() {
		if err := r.corner(word); err != nil {
			return err
		}
	}
	if err := r.faces.end(); err != nil {
		return r.errorf("%v", err)
	}
	return nil
}

// corner reads v, v/vt, v//vn or v/vt/vn. Numbers count from 1, or back from the latest item if negative.
func (r *objReader) corner(word []byte) error {
	rest := word
	for item := objPosition; len(rest) > 0; item++ {
		number, n := decimal.Integer(rest)
		if item > objNormal || n < len(rest) && rest[n] != '/' || n == 0 && item == objPosition {
			return r.unexpected(word, "a corner such as 1, 1/2, 1//3 or 1/2/3")
		}
		if rest = rest[min(n+1, len(rest)):]; n == 0 {
			continue
		}
		if number < 0 {
			number += int64(r.counts()[item]) + 1
		}
		if number < 1 || number > math.MaxInt32 {
			return r.errorf("the corner %s names no %s: they count from 1", input.Quote(word), objItemNames[item])
		}
		if highest := &r.highest[item]; int(number) > highest.number {
			highest.number, highest.line = int(number), r.line
		}
		if item == objPosition {
			r.faces.corners = append(r.faces.corners, int32(number-1))
		} else {
			r.cornerItems[item] = append(padded(r.cornerItems[item], len(r.faces.corners)-1, -1), int32(number-1))
		}
	}
	return nil
}

func (r *objReader) model() (*Model, error) {
	m := &Model{Mesh: mesh.Mesh{Positions: r.positions, Colors: toColors(r.colors, 1)}}
	for item, count := range r.counts() {
		// Stripping a file of all its normals or texture coordinates often leaves their numbers in its faces.
		if count == 0 && item != objPosition {
			r.cornerItems[item] = nil
		} else if h := r.highest[item]; h.number > count {
			return nil, fmt.Errorf("line %d: a face uses %s %d, but the file has only %d", h.line, objItemNames[item], h.number, count)
		}
	}
	if r.unknown != nil {
		if len(r.positions) == 0 {
			return nil, fmt.Errorf("it is not an OBJ file: it has no vertices, and line %d begins with %s", r.unknownLine, input.Quote(r.unknown))
		}
		m.Notes = append(m.Notes, fmt.Sprintf("read only vertices and faces, not statements such as %s on line %d", input.Quote(r.unknown), r.unknownLine))
	}
	if r.materials != nil {
		m.Notes = append(m.Notes, fmt.Sprintf("left out the materials in %s (Color and Texture paint a mesh)", input.Quote(r.materials)))
	}
	if r.cornerItems[objUV] != nil || r.cornerItems[objNormal] != nil {
		r.spreadItems(&m.Mesh)
	}
	return m, r.faces.triangulate(r.ctx, &m.Mesh)
}

func (r *objReader) spreadItems(m *mesh.Mesh) {
	uvs, normals := r.cornerItems[objUV], r.cornerItems[objNormal]
	if len(normals) < len(r.faces.corners) || slices.Contains(normals, -1) {
		normals = nil
	}
	all := r.faces.spread(m, func(_, corner int) (a attributes) {
		if corner < len(uvs) && uvs[corner] >= 0 {
			a.uv = r.uvs[uvs[corner]]
		}
		if normals != nil {
			a.normal = r.normals[normals[corner]]
		}
		return a
	})
	if uvs != nil {
		m.UVs = pluck(all, func(a attributes) mesh.UV { return a.uv })
	}
	if normals != nil {
		m.Normals = pluck(all, func(a attributes) geom.Vector { return a.normal })
	}
}
