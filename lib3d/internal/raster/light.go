package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// softLight is the default: a key light from the upper left and a weak fill from the right.
// Together they give a surface that faces the key light its own colour, and none less than half of it.
var softLight = scene.Lighting{Ambient: 0.5, Lights: []scene.Light{
	{Direction: geom.Vector{X: -0.45, Y: 0.65, Z: 0.62}, FromCamera: true, Strength: 0.46},
	{Direction: geom.Vector{X: 0.55, Y: 0.05, Z: 0.83}, FromCamera: true, Strength: 0.14},
}}

// lighting is in camera space.
type lighting struct {
	ambient float32
	lights  []light
	tinted  bool
}

type light struct {
	// direction is as long as the light is strong.
	direction normal
	// halfway is the normal that mirrors the light into the eye.
	halfway normal
	tint    blend // from 0 to 1
}

func newLighting(source scene.Lighting, camera scene.Camera) lighting {
	if source.Ambient == 0 && len(source.Lights) == 0 {
		source = softLight
	}
	l := lighting{ambient: float32(source.Ambient)}
	right, up, back := camera.Axes()
	narrow := func(v geom.Vector) normal { return normal{float32(v.X), float32(v.Y), float32(v.Z)} }
	for _, s := range source.Lights {
		d := s.Direction.Normalize()
		if !s.FromCamera {
			d = geom.V(d.Dot(right), d.Dot(up), d.Dot(back))
		}
		tint := pack(s.Color) | opaque
		if s.Color.A == 0 {
			tint = math.MaxUint32
		}
		l.tinted = l.tinted || tint != math.MaxUint32
		halfway := d.Add(geom.Vector{Z: 1}).Normalize()
		l.lights = append(l.lights, light{narrow(d.Scale(s.Strength)), narrow(halfway), blend{}.plus(unpack(tint), 1.0/255)})
	}
	return l
}

func (a normal) dot(b normal) float32 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a normal) scale(k float32) normal { return normal{a.x * k, a.y * k, a.z * k} }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// positive is max(x, 0) without a branch.
func positive(x float32) float32 { return 0.5 * (x + abs(x)) }

// brightness returns the share of its colour that a matt surface with the unit normal n shows in white light.
func (l *lighting) brightness(n normal) float32 {
	sum := l.ambient
	for i := range l.lights {
		sum += positive(n.dot(l.lights[i].direction))
	}
	return sum
}

// dim multiplies a colour by a brightness of at most 1, and keeps its alpha.
func dim(color uint32, brightness float32) uint32 {
	weight := weightOf(brightness)
	return ((color&evenBytes)*weight+0x00800080)>>8&evenBytes | ((color&0xff00)*weight+0x8000)>>8&0xff00 | color&opaque
}

// illuminate is the general case: tinted lights, highlights, and more light than a colour can take.
func (l *lighting) illuminate(color uint32, n normal, shine float32) uint32 {
	diffuse, gloss := blend{l.ambient, l.ambient, l.ambient, 0}, blend{}
	for i := range l.lights {
		light := &l.lights[i]
		facing := positive(n.dot(light.direction))
		diffuse = diffuse.plus(light.tint, facing)
		highlight := positive(n.dot(light.halfway))
		for range 5 {
			// The addend keeps the powers out of the slow range of denormal numbers.
			highlight = highlight*highlight + 1e-12
		}
		gloss = gloss.plus(light.tint, 2*255*shine*highlight*facing)
	}
	c := unpack(color)
	return blend{
		clamp(c.r*diffuse.r+gloss.r, 0, 255), clamp(c.g*diffuse.g+gloss.g, 0, 255), clamp(c.b*diffuse.b+gloss.b, 0, 255), c.a,
	}.packed()
}
