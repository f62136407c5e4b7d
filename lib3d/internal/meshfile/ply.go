package meshfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/mesh"
)

type plyReader struct {
	plyValues
	model       Model
	vertexCount int // as the header gives it: faces may come first
	faces       polygons
	faceColors  []color.NRGBA
	cornerUVs   []mesh.UV
	sawExtras   bool
}

func readPLY(ctx context.Context, data []byte) (*Model, error) {
	r := plyReader{plyValues: plyValues{words: newWords(ctx, data)}}
	elements, err := r.readHeader()
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, e := range elements {
		if seen[e.name] {
			return nil, fmt.Errorf("the header has the element %q twice", e.name)
		}
		if seen[e.name] = true; e.name == "vertex" {
			r.vertexCount = min(e.count, math.MaxInt32)
		}
	}
	for _, e := range elements {
		if err := r.readElement(e); err != nil {
			return nil, err
		}
	}
	if rest := bytes.Trim(r.text[r.at:], " \t\r\n\x00\x1a"); len(rest) > 0 {
		return nil, fmt.Errorf("the header's counts are wrong: %d bytes are left after all that it lists", len(rest))
	}
	r.spreadFaceAttributes()
	return &r.model, r.faces.triangulate(ctx, &r.model.Mesh)
}

func (r *plyReader) readElement(e *plyElement) error {
	if err := r.checkRoom(e); err != nil || e.count == 0 {
		return err
	}
	switch e.name {
	case "vertex":
		return r.readVertices(e)
	case "face":
		return r.readFaces(e)
	case "tristrips":
		return r.readStrips(e)
	case "edge", "range_grid":
		r.model.Notes = append(r.model.Notes, fmt.Sprintf("read only vertices and faces, not the element %q", e.name))
	}
	return r.each(e, func([]float64, [][]float64) error { return nil })
}

// each calls use with each item's single values and lists, indexed as e's properties are.
func (r *plyReader) each(e *plyElement, use func(values []float64, lists [][]float64) error) error {
	values, lists := make([]float64, len(e.properties)), make([][]float64, len(e.properties))
	for i := 0; i < e.count && len(e.properties) > 0; i++ {
		if i%(1<<16) == 0 && r.ctx.Err() != nil {
			return r.ctx.Err()
		}
		for k := range e.properties {
			if p := &e.properties[k]; p.isList() {
				lists[k] = r.readList(lists[k][:0], p)
			} else {
				values[k] = r.read(p.value)
			}
		}
		if r.err == nil && r.order == nil && len(r.inLine()) > 0 {
			r.skipExtras(e)
		}
		if r.err == nil {
			r.err = use(values, lists)
		}
		if r.err != nil {
			return fmt.Errorf("%s %d of %d: %w", e.name, i+1, e.count, r.err)
		}
	}
	return nil
}

// skipExtras passes over values at the end of a face's line, as MeshLab has written them. Elsewhere they are a fault.
func (r *plyReader) skipExtras(e *plyElement) {
	if e.name != "face" {
		r.err = r.errorf("there are more values than the header lists")
		return
	}
	if !r.sawExtras {
		r.sawExtras = true
		r.model.Notes = append(r.model.Notes, fmt.Sprintf("ignored values that the header does not list, from line %d on", r.line))
	}
	r.nextLine()
}

func (r *plyReader) readList(list []float64, p *plyProperty) []float64 {
	length := r.read(p.length)
	if !(length >= 0) || length != math.Floor(length) {
		r.err = fmt.Errorf("a list cannot have %g items", length)
	}
	for ; length > 0 && r.err == nil; length-- {
		list = append(list, r.read(p.value))
	}
	return list
}

// plyColors gathers the colours of an element's items, if it has any.
type plyColors struct {
	at  [4]int
	raw []rawColor
}

func findColors(e *plyElement) *plyColors {
	c := new(plyColors)
	for k, name := range []string{"red", "green", "blue", "alpha"} {
		c.at[k] = e.find(false, name, "diffuse_"+name, name[:1])
	}
	if slices.Min(c.at[:3]) >= 0 {
		c.raw = make([]rawColor, 0, e.count)
	}
	return c
}

func (c *plyColors) add(values []float64) {
	if c.raw == nil {
		return
	}
	raw := noColor
	for k, at := range c.at {
		if at >= 0 {
			raw[k] = float32(values[at])
		}
	}
	c.raw = append(c.raw, raw)
}

func (c *plyColors) colors(e *plyElement) []color.NRGBA {
	if c.raw != nil && e.properties[c.at[0]].value.float {
		return toColors(c.raw, 1)
	}
	return toColors(c.raw, 255)
}

func (r *plyReader) readVertices(e *plyElement) error {
	x, y, z := e.find(false, "x"), e.find(false, "y"), e.find(false, "z")
	nx, ny, nz := e.find(false, "nx"), e.find(false, "ny"), e.find(false, "nz")
	u, v := e.find(false, "s", "u", "texture_u"), e.find(false, "t", "v", "texture_v")
	if min(x, y, z) < 0 {
		return errors.New("its vertices lack the property x, y or z")
	}
	m, colors := &r.model, findColors(e)
	m.Positions = make([]geom.Vector, 0, e.count)
	err := r.each(e, func(values []float64, _ [][]float64) error {
		m.Positions = append(m.Positions, geom.V(values[x], values[y], values[z]))
		if min(nx, ny, nz) >= 0 {
			m.Normals = append(m.Normals, geom.V(values[nx], values[ny], values[nz]))
		}
		if min(u, v) >= 0 {
			m.UVs = append(m.UVs, mesh.UV{U: float32(values[u]), V: float32(values[v])})
		}
		colors.add(values)
		return nil
	})
	m.Colors = colors.colors(e)
	return err
}

func (r *plyReader) readFaces(e *plyElement) error {
	corners, uvs, colors := e.find(true, "vertex_indices", "vertex_index"), e.find(true, "texcoord"), findColors(e)
	if corners < 0 {
		return errors.New("its faces lack the list vertex_indices")
	}
	r.faces.corners, r.faces.ends = slices.Grow(r.faces.corners, 3*e.count), slices.Grow(r.faces.ends, e.count)
	err := r.each(e, func(values []float64, lists [][]float64) error {
		if uvs >= 0 && len(lists[uvs]) == 2*len(lists[corners]) {
			r.cornerUVs = padded(r.cornerUVs, len(r.faces.corners), mesh.UV{})
			for uv := range slices.Chunk(lists[uvs], 2) {
				r.cornerUVs = append(r.cornerUVs, mesh.UV{U: float32(uv[0]), V: float32(uv[1])})
			}
		}
		colors.add(values)
		return r.addFace(lists[corners]...)
	})
	r.faceColors = colors.colors(e)
	return err
}

func (r *plyReader) addFace(vertices ...float64) error {
	for _, v := range vertices {
		if !(v >= 0 && v < float64(r.vertexCount)) || v != math.Floor(v) {
			return fmt.Errorf("it uses vertex %.10g, but there are %d vertices, counted from 0", v, r.vertexCount)
		}
		r.faces.corners = append(r.faces.corners, int32(v))
	}
	return r.faces.end()
}

// readStrips reads triangle strips, which −1 parts from one another.
func (r *plyReader) readStrips(e *plyElement) error {
	at := e.find(true, "vertex_indices", "vertex_index")
	if at < 0 {
		return errors.New("its strips lack the list vertex_indices")
	}
	return r.each(e, func(_ []float64, lists [][]float64) (err error) {
		strip, start := lists[at], 0
		for i := 0; i < len(strip) && err == nil; i++ {
			if odd := (i - start) % 2; strip[i] == -1 {
				start = i + 1
			} else if i >= start+2 {
				err = r.addFace(strip[i-2+odd], strip[i-1-odd], strip[i])
			}
		}
		return err
	})
}

// spreadFaceAttributes hands the faces' texture coordinates to the vertices, and their colours unless the vertices have some.
func (r *plyReader) spreadFaceAttributes() {
	m := &r.model.Mesh
	colored := m.Colors == nil && len(r.faceColors) > 0 && len(r.faceColors) == len(r.faces.ends)
	if !colored && r.cornerUVs == nil {
		return
	}
	all := r.faces.spread(m, func(face, corner int) (a attributes) {
		if colored {
			a.color = r.faceColors[face]
		}
		if corner < len(r.cornerUVs) {
			a.uv = r.cornerUVs[corner]
		}
		return a
	})
	if colored {
		m.Colors = pluck(all, func(a attributes) color.NRGBA { return a.color })
	}
	if r.cornerUVs != nil {
		m.UVs = pluck(all, func(a attributes) mesh.UV { return a.uv })
	}
}
