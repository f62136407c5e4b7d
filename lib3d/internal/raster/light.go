package raster

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
	"example.com/lib3d-kernel/lib3d/internal/scene"
)

// softLight is the default: a key light from the upper left and a weak fill from the right.
// Together they give a surface that faces the key light its own colour, and none less than half of it.
var softLight = scene.Lighting{Ambient: 0.5, Lights: []scene.Light{
	{Direction: geom.Vector{X: -0.45, Y: 0.65, Z: 0.62}, FromCamera: true, Strength: 0.42},
	{Direction: geom.Vector{X: 0.55, Y: 0.05, Z: 0.83}, FromCamera: true, Strength: 0.16},
}}

// lighting is in camera space.
type lighting struct {
	ambient float32
	lights  []light
	// simple tells that there are two white lights, which together cannot overflow a colour.
	simple bool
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
	l := lighting{ambient: float32(source.Ambient), simple: len(source.Lights) == 2 && source.Ambient >= 0}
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
		l.simple = l.simple && tint == math.MaxUint32
		halfway := d.Add(geom.Vector{Z: 1}).Normalize()
		l.lights = append(l.lights, light{narrow(d.Scale(s.Strength)), narrow(halfway), blend{}.plus(unpack(tint), 1.0/255)})
	}
	if l.simple {
		a, b := l.lights[0].direction, l.lights[1].direction
		l.simple = l.ambient+sqrt(a.dot(a)+b.dot(b)+2*positive(a.dot(b))) <= 1
	}
	return l
}

func (a normal) dot(b normal) float32 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a normal) scale(k float32) normal { return normal{a.x * k, a.y * k, a.z * k} }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// positive is max(x, 0) without a branch.
func positive(x float32) float32 { return 0.5 * (x + abs(x)) }

// apply lights fragments whose normals are set.
func (l *lighting) apply(fragments []fragment, shine float32, colors []uint32) {
	colors = colors[:len(fragments)]
	if !l.simple || shine > 0 {
		for i := range fragments {
			colors[i] = l.illuminate(fragments[i].color, fragments[i].normal, shine)
		}
		return
	}
	ambient, first, second := l.ambient, l.lights[0].direction.scale(0.5), l.lights[1].direction.scale(0.5)
	for i := range fragments {
		f := &fragments[i]
		a, b := f.normal.dot(first), f.normal.dot(second)
		k := ambient + a + b + abs(a) + abs(b)
		colors[i] = blend{f.color.r * k, f.color.g * k, f.color.b * k, f.color.a}.packed()
	}
}

// illuminate is the general case: tinted lights, highlights, and more light than a colour can take.
func (l *lighting) illuminate(c blend, n normal, shine float32) uint32 {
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
	return blend{
		clamp(c.r*diffuse.r+gloss.r, 0, 255), clamp(c.g*diffuse.g+gloss.g, 0, 255), clamp(c.b*diffuse.b+gloss.b, 0, 255), c.a,
	}.packed()
}
