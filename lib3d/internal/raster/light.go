package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
	"example.com/lib3d-kernel/lib3d/internal/simd"
)

// The default lighting is a key light from the upper left, which makes the highlights, and a weak fill from the right.
// Together they give a surface that faces them nearly its own colour, and none less than half of it.
var softLight = func() simd.SoftLight {
	key := newLight(geom.Vector{X: -0.45, Y: 0.65, Z: 0.62}, 0.42, math.MaxUint32)
	fill := newLight(geom.Vector{X: 0.55, Y: 0.05, Z: 0.83}, 0.16, math.MaxUint32)
	return simd.SoftLight{Key: key.direction, Fill: fill.direction, Halfway: key.halfway, Ambient: 0.5}
}()

// A normal is a direction in camera space.
type normal [3]float32

// lighting is in camera space. The zero value is the default.
type lighting struct {
	ambient float32
	lights  []light
}

type light struct {
	// direction is as long as the light is strong.
	direction normal
	// halfway is the normal that mirrors the light into the eye.
	halfway normal
	tint    blend // from 0 to 1
}

func newLight(direction geom.Vector, strength float64, tint uint32) light {
	narrow := func(v geom.Vector) normal { return normal{float32(v.X), float32(v.Y), float32(v.Z)} }
	d := direction.Normalize()
	return light{narrow(d.Scale(strength)), narrow(d.Add(geom.Vector{Z: 1}).Normalize()), blend{}.plus(unpack(tint), 1.0/255)}
}

func newLighting(source scene.Lighting, camera scene.Camera) lighting {
	l := lighting{ambient: float32(source.Ambient)}
	right, up, back := camera.Axes()
	for _, s := range source.Lights {
		d, tint := s.Direction, pack(s.Color)
		if !s.FromCamera {
			d = geom.V(d.Dot(right), d.Dot(up), d.Dot(back))
		}
		if tint == 0 {
			tint = math.MaxUint32
		}
		l.lights = append(l.lights, newLight(d, s.Strength, tint))
	}
	return l
}

func (a normal) dot(b normal) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// apply lights a batch whose normals are set.
func (l *lighting) apply(b *simd.Batch, shine float32) {
	if l.ambient == 0 && len(l.lights) == 0 {
		b.Light(&softLight, shine)
		return
	}
	for i := range b.Count {
		setColor(b, i, l.illuminate(colorAt(b, i), normal{b.Normal[0][i], b.Normal[1][i], b.Normal[2][i]}, shine))
	}
}

func (l *lighting) illuminate(c blend, n normal, shine float32) blend {
	diffuse, gloss := blend{l.ambient, l.ambient, l.ambient, 0}, blend{}
	for i := range l.lights {
		light := &l.lights[i]
		if facing := n.dot(light.direction); facing > 0 {
			diffuse, gloss = diffuse.plus(light.tint, facing), gloss.plus(light.tint, 255*shine*facing*simd.Highlight(n.dot(light.halfway)))
		}
	}
	return blend{c.r*diffuse.r + gloss.r, c.g*diffuse.g + gloss.g, c.b*diffuse.b + gloss.b, c.a}
}
