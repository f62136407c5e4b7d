package meshfile

import (
	"bytes"
	"context"
	"fmt"
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/input"
	"example.com/lib3d-kernel/lib3d/mesh"
)

const stlHeaderSize, stlTriangleSize = 84, 50

// readSTL tells text from binary by content, since binary headers often begin with "solid" too.
func readSTL(ctx context.Context, data []byte) (*Model, error) {
	start, err := input.Text(data[:min(len(data), 512)], "")
	if err != nil {
		return nil, err
	}
	exact := len(data) >= stlHeaderSize && int64(len(data)) == stlHeaderSize+stlTriangleSize*int64(little.Uint32(data[80:]))
	if exact || !bytes.HasPrefix(bytes.ToLower(bytes.TrimSpace(start)), []byte("solid")) || bytes.IndexByte(bytes.TrimRight(start, "\x00"), 0) >= 0 {
		return readBinarySTL(ctx, data)
	}
	text, err := input.Text(data, "")
	if err != nil {
		return nil, err
	}
	return readTextSTL(newWords(ctx, text))
}

func readBinarySTL(ctx context.Context, data []byte) (*Model, error) {
	if len(data) < stlHeaderSize {
		return nil, fmt.Errorf("it is cut off or not an STL file: it has only %d bytes, and does not begin with \"solid\"", len(data))
	}
	count, room := int64(little.Uint32(data[80:])), int64(len(data)-stlHeaderSize)/stlTriangleSize
	if count != room {
		return nil, fmt.Errorf("it is cut off, damaged or not an STL file: its header counts %d triangles, but it holds %d", count, room)
	}
	var vertices mesh.PointSet
	vertices.Grow(int(count/2 + count/16)) // a closed surface has half as many vertices as triangles
	triangles := make([]mesh.Triangle, count)
	for i := range triangles {
		if i%(1<<16) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		record := data[stlHeaderSize+stlTriangleSize*i:][:stlTriangleSize]
		at := func(n int) float64 { return float64(math.Float32frombits(little.Uint32(record[4*n:]))) }
		for k := range 3 {
			triangles[i][k] = vertices.Add(geom.V(at(3*k+3), at(3*k+4), at(3*k+5)))
		}
	}
	return &Model{Mesh: mesh.Mesh{Positions: vertices.Points(), Triangles: triangles}}, nil
}

func is(word []byte, keyword string) bool {
	return string(word) == keyword || bytes.EqualFold(word, []byte(keyword))
}

func readTextSTL(w *words) (*Model, error) {
	var vertices mesh.PointSet
	var faces polygons
	inSolid := false
	for {
		switch word := w.next(); {
		case inSolid && is(word, "facet"):
			if err := readFacet(w, &vertices, &faces); err != nil {
				return nil, err
			}
		case !inSolid && is(word, "solid"):
			inSolid = true
			w.nextLine()
		case inSolid && len(word) >= 8 && is(word[:8], "endsolid"), inSolid && is(word, "end") && is(w.inLine(), "solid"):
			inSolid = false
			w.nextLine()
		case inSolid:
			return nil, w.unexpected(word, `"facet" or "endsolid"`)
		case len(word) > 0:
			return nil, w.unexpected(word, `"solid"`)
		default:
			m := &Model{Mesh: mesh.Mesh{Positions: vertices.Points()}}
			return m, faces.triangulate(w.ctx, &m.Mesh)
		}
	}
}

func readFacet(w *words, vertices *mesh.PointSet, faces *polygons) error {
	word := w.next()
	if is(word, "normal") { // the order of the vertices gives it more reliably
		w.next()
		w.next()
		w.next()
		word = w.next()
	}
	if !is(word, "outer") || !is(w.next(), "loop") {
		return w.unexpected(w.inLine(), `"outer loop"`)
	}
	for word = w.next(); is(word, "vertex"); word = w.next() {
		var p [3]float64
		for axis := range p {
			var err error
			if p[axis], err = w.number(w.next()); err != nil {
				return err
			}
		}
		faces.corners = append(faces.corners, vertices.Add(geom.V(p[0], p[1], p[2])))
	}
	if !is(word, "endloop") {
		return w.unexpected(word, `"vertex" or "endloop"`)
	}
	if word = w.next(); !is(word, "endfacet") {
		return w.unexpected(word, `"endfacet"`)
	}
	if err := faces.end(); err != nil {
		return w.errorf("%v", err)
	}
	return nil
}
