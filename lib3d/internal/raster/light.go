package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// The default lighting is a key light from the upper left, which makes the highlights, and a weak fill from the right.
// Together they give a surface that faces them nearly its own colour, and none less than half of it.
const softAmbient = 0.5

var (
	keyLight  = newLight(geom.Vector{X: -0.45, Y: 0.65, Z: 0.62}, 0.42, math.MaxUint32)
	fillLight = newLight(geom.Vector{X: 0.55, Y: 0.05, Z: 0.83}, 0.16, math.MaxUint32)
)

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

func (a normal) dot(b normal) float32 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a normal) scale(k float32) normal { return normal{a.x * k, a.y * k, a.z * k} }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// highlight returns the share of a light that a surface with the unit normal n mirrors into the eye.
func (l *light) highlight(n normal) float32 {
	h := n.dot(l.halfway)
	if h < 0.8 {
		return 0
	}
	h *= h
	h *= h
	h *= h
	h *= h
	return h * h
}

// apply lights fragments whose normals are set.
func (l *lighting) apply(fragments []fragment, shine float32, colors []uint32) {
	colors = colors[:len(fragments)]
	if l.ambient == 0 && len(l.lights) == 0 {
		applySoftLight(fragments, shine, colors)
		return
	}
	for i := range fragments {
		colors[i] = l.illuminate(fragments[i].color, fragments[i].normal, shine)
	}
}

// applySoftLight needs no clamping: its lights add up to less than 1, and highlights blend towards white.
func applySoftLight(fragments []fragment, shine float32, colors []uint32) {
	colors = colors[:len(fragments)]
	for i := range fragments {
		f := &fragments[i]
		brightness := float32(softAmbient)
		if key := f.normal.dot(keyLight.direction); key > 0 {
			brightness += key
		}
		if fill := f.normal.dot(fillLight.direction); fill > 0 {
			brightness += fill
		}
		gloss := shine * keyLight.highlight(f.normal)
		k, white := brightness-brightness*gloss, 255*gloss
		colors[i] = blend{f.color.r*k + white, f.color.g*k + white, f.color.b*k + white, f.color.a}.packed()
	}
}

func (l *lighting) illuminate(c blend, n normal, shine float32) uint32 {
	diffuse, gloss := blend{l.ambient, l.ambient, l.ambient, 0}, blend{}
	for i := range l.lights {
		light := &l.lights[i]
		if facing := n.dot(light.direction); facing > 0 {
			diffuse, gloss = diffuse.plus(light.tint, facing), gloss.plus(light.tint, 255*shine*facing*light.highlight(n))
		}
	}
	return blend{
		clamp(c.r*diffuse.r+gloss.r, 0, 255), clamp(c.g*diffuse.g+gloss.g, 0, 255), clamp(c.b*diffuse.b+gloss.b, 0, 255), c.a,
	}.packed()
}
