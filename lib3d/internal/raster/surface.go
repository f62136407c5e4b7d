package raster

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/parallel"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
	"example.com/lib3d-kernel/lib3d/mesh"
)

const (
	// Vertices are snapped to a fine grid, on which the way that a triangle faces is exact.
	subpixelBits = simd.SubpixelBits
	subpixels    = 1 << subpixelBits
	// guardBand bounds the pixels of vertices, so that areas fit in 64 bits.
	guardBand = 1 << 17
	// unplaced is the x of a vertex that is not on the grid.
	unplaced = math.MinInt32
	// coplanarBias, in pixels, lets the later of two surfaces in one plane win everywhere.
	coplanarBias = 1.0 / 1024
	// verticesPerJob is enough work to be worth a worker's while.
	verticesPerJob = 1 << 13
)

// A vertex is a place on the subpixel grid, whose multiples of subpixels are the centres of pixels, and its nearness.
type vertex = simd.Vertex

// A surface is a projected mesh with its shader.
type surface struct {
	*mesh.Mesh
	// index is the place among the surfaces of the view.
	index uint32
	// firstID is the number of the first triangle, among all those of the view.
	firstID    uint32
	projection scene.Projection
	toNormal   geom.Matrix
	bias       float32
	// front is the nearness of the nearest vertex.
	front float32

	vertices []vertex
	normals  []simd.Quad // nil for facets
	colors   []simd.Quad // of the vertices, if those are its pigment
	// outline is not zero for the vertices on an open edge or a silhouette.
	outline     []uint32
	outlineGrid *outlineGrid
	shader
}

func (v *view) addSurfaces(ctx context.Context, sources []scene.Surface) error {
	var vertices, quads, triangles int
	sources = slices.Clone(sources)
	for i := range sources {
		source, err := v.coarsened(ctx, sources[i])
		if err != nil {
			return err
		}
		sources[i] = source
		vertices += len(source.Mesh.Positions)
		if !source.Unlit && !source.Blank {
			quads += len(source.Mesh.Normals)
		}
		if source.VertexColors {
			quads += len(source.Mesh.Colors)
		}
		triangles += len(source.Mesh.Triangles)
	}
	if triangles > math.MaxInt32/8 {
		return errors.New("the picture has more than 268 million triangles")
	}
	v.vertices, v.outline = slices.Grow(v.vertices[:0], vertices), slices.Grow(v.outline[:0], vertices)
	v.quads = slices.Grow(v.quads[:0], quads)
	v.surfaces = make([]surface, 0, len(sources))
	for _, source := range sources {
		if len(source.Mesh.Triangles) > 0 && source.Transparency < 1 {
			if err := v.addSurface(ctx, source); err != nil {
				return err
			}
		}
	}
	// Opaque surfaces go first, so that what they hide of the others is never stored.
	for _, translucent := range []bool{false, true} {
		for i := range v.surfaces {
			if v.surfaces[i].translucent == translucent {
				if err := v.binSurface(ctx, i); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (v *view) addSurface(ctx context.Context, source scene.Surface) error {
	s := surface{outlineGrid: new(outlineGrid), projection: v.camera.Projection(source.Model), bias: coplanarBias * float32(min(len(v.surfaces), 32))}
	s.bias -= float32(source.Setback * v.camera.Scale)
	s.index, s.shader = uint32(len(v.surfaces)), v.newShader(source)
	if n := len(v.surfaceEnds); n > 0 {
		s.firstID = v.surfaceEnds[n-1]
	}
	s.toNormal = s.projection.ToCamera.Normals()
	strays, err := v.project(ctx, &s, source)
	if strays && err == nil {
		source = clipSurface(source, s.vertices, &s.projection)
		_, err = v.project(ctx, &s, source)
	}
	v.surfaces, v.surfaceEnds = append(v.surfaces, s), append(v.surfaceEnds, s.firstID+uint32(len(s.Triangles)))
	return err
}

// project fills in the vertices of s, and reports whether any is too near or too far aside to be placed.
func (v *view) project(ctx context.Context, s *surface, source scene.Surface) (bool, error) {
	n := len(source.Mesh.Positions)
	s.Mesh, s.vertices, s.outline = source.Mesh, take(&v.vertices, n), take(&v.outline, n)
	if len(s.Normals) > 0 && s.lighting != nil {
		s.normals = take(&v.quads, n)
	}
	if s.pigment == vertexPigment {
		s.colors = take(&v.quads, n)
	}
	var mutex sync.Mutex
	strays := false
	s.front = -math.MaxFloat32
	err := parallel.Ranges(ctx, n, verticesPerJob, func(start, end int) {
		front, strayed := placeVertices(s.vertices[start:end], s.Positions[start:end], &s.projection)
		s.dress(source.Values, start, end)
		mutex.Lock()
		defer mutex.Unlock()
		s.front, strays = max(s.front, front+s.bias), strays || strayed
	})
	return strays, err
}

// dress fills in what the shader needs of some vertices.
func (s *surface) dress(values []float64, start, end int) {
	for i := start; s.normals != nil && i < end; i++ {
		s.normals[i] = s.cameraNormal(s.Normals[i])
	}
	for i := start; s.colors != nil && i < end; i++ {
		s.colors[i] = unpack(pack(s.Colors[i])).quad()
	}
	for i := start; s.pigment == rampPigment && i < end; i++ {
		value := s.Positions[i].Z
		if values != nil {
			value = values[i]
		}
		s.vertices[i].Value = s.ramp.placeOf(value)
	}
}

// take extends the arena by n elements with any contents, and returns them.
func take[T any](arena *[]T, n int) []T {
	start := len(*arena)
	*arena = slices.Grow(*arena, n)[:start+n]
	return (*arena)[start:]
}

// placeVertices is Projection.Screen written out, since it runs for millions of vertices.
func placeVertices(vertices []vertex, positions []geom.Vector, p *scene.Projection) (front float32, strays bool) {
	front = -math.MaxFloat32
	m, near := &p.ToCamera, p.Near().Offset+1
	// The offset makes every coordinate positive, so that truncation rounds it.
	const offset = guardBand * subpixels
	left, top := (p.Center.X-0.5)*subpixels+offset+0.5, (p.Center.Y-0.5)*subpixels+offset+0.5
	vertices = vertices[:len(positions)]
	for i := range positions {
		q := &positions[i]
		z := m[2][0]*q.X + m[2][1]*q.Y + m[2][2]*q.Z + m[2][3]
		w := 1 - z*p.Convergence
		k := 1 / w
		x := left + (m[0][0]*q.X+m[0][1]*q.Y+m[0][2]*q.Z+m[0][3])*k*subpixels
		y := top - (m[1][0]*q.X+m[1][1]*q.Y+m[1][2]*q.Z+m[1][3])*k*subpixels
		// Clipping leaves vertices on the near plane, give or take rounding.
		if w > 0.99*near && x > 0 && x < 2*offset && y > 0 && y < 2*offset {
			vertices[i] = vertex{X: int32(x) - offset, Y: int32(y) - offset, Z: float32(z * k)}
			if vertices[i].Z > front {
				front = vertices[i].Z
			}
		} else {
			vertices[i] = vertex{X: unplaced}
			strays = strays || q.Finite()
		}
	}
	return front, strays
}

// cameraNormal maps a normal of the mesh to a unit vector in camera space, or to zero if it has no direction.
func (s *surface) cameraNormal(n geom.Vector) simd.Quad {
	m := &s.toNormal
	x, y, z := m[0][0]*n.X+m[0][1]*n.Y+m[0][2]*n.Z, m[1][0]*n.X+m[1][1]*n.Y+m[1][2]*n.Z, m[2][0]*n.X+m[2][1]*n.Y+m[2][2]*n.Z
	square := x*x + y*y + z*z
	if !(square > 0 && square <= math.MaxFloat64) {
		return simd.Quad{}
	}
	k := 1 / math.Sqrt(square)
	return simd.Quad{float32(x * k), float32(y * k), float32(z * k)}
}

// corners returns the vertices of triangle i.
func (s *surface) corners(i uint32) (a, b, c *vertex) {
	t := &s.Triangles[i]
	return &s.vertices[t[0]], &s.vertices[t[1]], &s.vertices[t[2]]
}

func (s *surface) holds(id uint32) bool { return id-s.firstID < uint32(len(s.Triangles)) }

// surfaceOf returns the surface that holds the triangle with the given id.
func (v *view) surfaceOf(id uint32) *surface {
	i, _ := slices.BinarySearch(v.surfaceEnds, id+1)
	return &v.surfaces[i]
}
