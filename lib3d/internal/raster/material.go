package raster

import (
	"image/color"
	"math"
	"slices"

	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// A pigment is where a surface gets its colour.
type pigment uint8

const (
	flatPigment pigment = iota
	rampPigment
	vertexPigment
	texturePigment
)

// Layers are dropped behind others through which less than saturated shows, and behind maxDepth others.
const (
	saturated = 1.0 / 1024
	maxDepth  = 256
)

// A shader is a material made ready for pixels.
type shader struct {
	pigment pigment
	color   uint32
	ramp    ramp
	texture texture
	// banded tells that the colour jumps inside triangles.
	banded bool
	// inked tells that lines at least a pixel wide cover its outline, which then needs no samples to be smooth.
	inked bool

	opacity float32
	// holed tells that the pigment has an alpha of its own.
	holed, translucent bool
	// depth is how many layers of it can be seen through each other.
	depth    int
	lighting *lighting // nil if unlit
	shine    float32
}

func (v *view) newShader(source scene.Surface) shader {
	s := shader{opacity: 1 - clamp(float32(source.Transparency), 0, 1), shine: clamp(float32(source.Shine), 0, 1)}
	if !source.Unlit && !source.Blank {
		s.lighting = &v.lighting
	}
	seeThrough := func(c color.NRGBA) bool { return c.A < 0xff }
	switch {
	case source.Blank && s.opacity == 1:
		s.color, s.inked = premultiply(v.background), source.Outline*v.scale >= 1
	case source.Blank:
		s.color, s.opacity = v.background|opaque, s.opacity*alphaOf(v.background)
	case source.Texture != nil && !source.Texture.Bounds().Empty() && len(source.Mesh.UVs) > 0:
		s.pigment, s.texture = texturePigment, newTexture(source.Texture)
		s.holed = !s.texture.Opaque()
	case source.Ramp != nil && len(source.Ramp.Colors) > 0:
		s.pigment, s.ramp, s.banded = rampPigment, v.newRamp(source.Ramp), source.Ramp.Banded
		s.holed = slices.ContainsFunc(source.Ramp.Colors, seeThrough)
	case source.VertexColors && len(source.Mesh.Colors) > 0:
		s.pigment, s.holed = vertexPigment, slices.ContainsFunc(source.Mesh.Colors, seeThrough)
	default:
		s.color, s.opacity = pack(source.Color)|opaque, s.opacity*(float32(source.Color.A)/0xff)
	}
	s.translucent = s.holed || s.opacity < 1
	if s.holed || s.opacity < 1.0/64 {
		s.depth = maxDepth
	} else if s.translucent {
		s.depth = min(int(math.Log(saturated)/math.Log1p(-float64(s.opacity)))+1, maxDepth)
	}
	return s
}
