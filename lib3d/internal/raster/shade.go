package raster

import (
	"image/color"
	"slices"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/mesh"
)

// A pigment is where a surface gets its colour.
type pigment uint8

const (
	flatPigment pigment = iota
	rampPigment
	vertexPigment
	texturePigment
)

// A shader is a material made ready for pixels.
type shader struct {
	pigment pigment
	color   uint32
	ramp    ramp
	values  []float64
	texture texture
	// banded tells that the colour jumps inside triangles.
	banded bool

	opacity     float32
	translucent bool
	lighting    *lighting // nil if unlit
	shine       float32
}

func (v *view) newShader(source scene.Surface) shader {
	s := shader{opacity: 1 - clamp(float32(source.Transparency), 0, 1), shine: float32(source.Shine)}
	if !source.Unlit && !source.Blank {
		s.lighting = &v.lighting
	}
	seeThrough := func(c color.NRGBA) bool { return c.A < 0xff }
	switch {
	case source.Blank && s.opacity == 1:
		s.color = premultiply(v.background)
	case source.Blank:
		s.color = v.background
	case source.Texture != nil && !source.Texture.Bounds().Empty() && len(source.Mesh.UVs) > 0:
		s.pigment, s.texture = texturePigment, newTexture(source.Texture)
		s.translucent = !s.texture.Opaque()
	case source.Ramp != nil && len(source.Ramp.Colors) > 0:
		s.pigment, s.ramp, s.values, s.banded = rampPigment, v.newRamp(source.Ramp), source.Values, source.Ramp.Banded
		s.translucent = slices.ContainsFunc(source.Ramp.Colors, seeThrough)
	case source.VertexColors && len(source.Mesh.Colors) > 0:
		s.pigment, s.translucent = vertexPigment, slices.ContainsFunc(source.Mesh.Colors, seeThrough)
	default:
		s.color, s.translucent = pack(source.Color), seeThrough(source.Color)
	}
	s.translucent = s.translucent || s.opacity < 1
	return s
}

// weights are the shares of a triangle's corners in a point of it.
type weights struct{ a, b, c float32 }

// weigh returns the weights at a subpixel, correct in perspective, and their sum, which is negative if
// the triangle is anticlockwise on the picture. They are to be divided by it.
func weigh(a, b, c *vertex, x, y int32, convergence float32) (weights, float32) {
	ax, ay, bx, by, cx, cy := int64(a.x-x), int64(a.y-y), int64(b.x-x), int64(b.y-y), int64(c.x-x), int64(c.y-y)
	w := weights{
		float32(bx*cy-by*cx) * (1 + a.z*convergence),
		float32(cx*ay-cy*ax) * (1 + b.z*convergence),
		float32(ax*by-ay*bx) * (1 + c.z*convergence),
	}
	return w, w.a + w.b + w.c
}

func (w weights) scale(k float32) weights { return weights{w.a * k, w.b * k, w.c * k} }

func (w weights) of(a, b, c float32) float32 { return w.a*a + w.b*b + w.c*c }

// shadeRow colours the pixels from subpixel (x, y) rightwards for as long as their keys are of this surface,
// and returns how many those are. The colours are not premultiplied.
func (s *surface) shadeRow(colors []uint32, keys []key, x, y int32) int {
	colors = colors[:len(keys)]
	convergence := float32(s.projection.Convergence)
	for i, k := range keys {
		if k == 0 || !s.holds(k.id()) {
			return i
		}
		t := &s.Triangles[k.id()-s.firstID]
		w, sum := weigh(&s.vertices[t[0]], &s.vertices[t[1]], &s.vertices[t[2]], x, y, convergence)
		w = w.scale(1 / sum)
		color := s.color
		switch s.pigment {
		case rampPigment:
			color = s.rampColor(t, w)
		case vertexPigment:
			color = s.vertexColor(t, w)
		case texturePigment:
			color = s.textureColor(t, w, x, y)
		}
		if s.lighting != nil {
			color = s.light(color, t, w, sum < 0, x, y)
		}
		colors[i] = color
		x += subpixels
	}
	return len(keys)
}

func (s *surface) vertexColor(t *mesh.Triangle, w weights) uint32 {
	return blend{}.plus(unpack(pack(s.Colors[t[0]])), w.a).plus(unpack(pack(s.Colors[t[1]])), w.b).plus(unpack(pack(s.Colors[t[2]])), w.c).packed()
}

func (s *surface) light(color uint32, t *mesh.Triangle, w weights, front bool, x, y int32) uint32 {
	var n normal
	if s.normals != nil {
		a, b, c := &s.normals[t[0]], &s.normals[t[1]], &s.normals[t[2]]
		n = normal{w.of(a.x, b.x, c.x), w.of(a.y, b.y, c.y), w.of(a.z, b.z, c.z)}
	}
	square := n.dot(n)
	// Normals that cancel, as on the seam of a one-sided surface, say nothing; the facet does.
	if square < 0.25 {
		a, b, c := s.Corners(*t)
		n, square = s.cameraNormal(geom.Vector.Cross(b.Sub(a), c.Sub(a))), 1
	}
	k := 1 / sqrt(square)
	if !front {
		k = -k
	}
	n = n.scale(k)
	if n.z < 0 && s.facesAway(n, x, y) {
		n = n.scale(-1)
	}
	if brightness := s.lighting.brightness(n); brightness <= 1 && s.shine == 0 && !s.lighting.tinted {
		return dim(color, brightness)
	}
	return s.lighting.illuminate(color, n, s.shine)
}

// facesAway reports whether n points so far from the eye that it must disagree with its triangle's winding.
// Smooth normals tip a little past the horizon at a silhouette, and turning those round would speckle it.
func (s *surface) facesAway(n normal, x, y int32) bool {
	p := &s.projection
	toEye := normal{float32((p.Center.X - float64(x)/subpixels) * p.Convergence), float32((float64(y)/subpixels - p.Center.Y) * p.Convergence), 1}
	return n.dot(toEye) < -0.3*sqrt(toEye.dot(toEye))
}
