package mesh

import (
	"math"

	"example.com/lib3d-kernel/lib3d/geom"
)

// Box returns the six faces of b, each with the whole texture, upright on the four walls.
func Box(b geom.Box) *Mesh {
	corners := b.Corners()
	m := new(Mesh)
	for _, face := range [6]struct {
		normal  geom.Vector
		corners [4]int // anticlockwise from the texture's bottom left
	}{
		{geom.Vector{X: 1}, [4]int{1, 3, 7, 5}}, {geom.Vector{X: -1}, [4]int{2, 0, 4, 6}},
		{geom.Vector{Y: 1}, [4]int{3, 2, 6, 7}}, {geom.Vector{Y: -1}, [4]int{0, 1, 5, 4}},
		{geom.Vector{Z: 1}, [4]int{4, 5, 7, 6}}, {geom.Vector{Z: -1}, [4]int{2, 3, 1, 0}},
	} {
		v := int32(len(m.Positions))
		m.Triangles = append(m.Triangles, Triangle{v, v + 1, v + 2}, Triangle{v, v + 2, v + 3})
		m.UVs = append(m.UVs, UV{0, 0}, UV{1, 0}, UV{1, 1}, UV{0, 1})
		for _, i := range face.corners {
			m.Positions, m.Normals = append(m.Positions, corners[i]), append(m.Normals, face.normal)
		}
	}
	return m
}

// Cube returns the cube about the origin with the given side.
func Cube(side float64) *Mesh {
	half := geom.V(side, side, side).Scale(0.5)
	return Box(geom.Box{Min: half.Scale(-1), Max: half})
}

// Sphere returns the sphere about the origin, with so many segments round its equator.
// A texture lies on it as a map of the world does on a globe.
func Sphere(radius float64, segments int) *Mesh {
	return revolve(arc(0, radius, -90, 90, max(segments/2, 2)), segments)
}

// Torus returns the ring round the z axis whose tube, of radius minor, follows a circle of radius major.
func Torus(major, minor float64, segments int) *Mesh {
	return revolve(arc(major, minor, -180, 180, max(segments/2, 3)), segments)
}

// Cylinder returns the closed cylinder along the z axis, with its middle at the origin.
func Cylinder(radius, height float64, segments int) *Mesh {
	bottom, top := geom.P(radius, -height/2), geom.P(radius, height/2)
	return Merge(revolve(slope(bottom, top), segments), disc(bottom, segments).Flip(), disc(top, segments))
}

// Cone returns the closed cone along the z axis, with its base at −height/2 and its tip at height/2.
func Cone(radius, height float64, segments int) *Mesh {
	rim, tip := geom.P(radius, -height/2), geom.P(0, height/2)
	// Near the tip the normals turn fast, and one long triangle could not follow them.
	var profile []ring
	whole := slope(rim, tip)
	for _, t := range []float64{0, 0.5, 0.75, 0.9, 0.97} {
		profile = append(profile, ring{rim.Lerp(tip, t), whole[0].normal, float32(t)})
	}
	return Merge(revolve(append(profile, whole[1]), segments), disc(rim, segments).Flip())
}

// A ring is a point of a profile, in the plane of radius and height, that revolve turns into a circle.
type ring struct {
	at, normal geom.Point
	v          float32
}

func slope(from, to geom.Point) []ring {
	normal := from.Sub(to).Perpendicular().Normalize()
	return []ring{{from, normal, 0}, {to, normal, 1}}
}

func arc(center, radius, from, to float64, steps int) []ring {
	profile := make([]ring, steps+1)
	for i := range profile {
		t := float64(i) / float64(steps)
		sin, cos := geom.SinCos(from + (to-from)*t)
		profile[i] = ring{geom.P(center+radius*cos, radius*sin), geom.P(cos, sin), float32(t)}
	}
	return profile
}

// disc returns the flat circle through rim that faces up, with the texture laid flat on it.
func disc(rim geom.Point, segments int) *Mesh {
	m := revolve(slope(rim, geom.P(0, rim.Y)), segments)
	for i, p := range m.Positions {
		m.UVs[i] = UV{float32(0.5 + p.X/rim.X/2), float32(0.5 + p.Y/rim.X/2)}
	}
	return m
}

// revolve turns a profile round the z axis. The texture's seam lies towards −x.
func revolve(profile []ring, segments int) *Mesh {
	segments = max(segments, 3)
	m := new(Mesh)
	for _, r := range profile {
		for i := range segments + 1 {
			u := float64(i) / float64(segments)
			sin, cos := geom.SinCos(360*math.Mod(u, 1) - 180)
			m.Positions = append(m.Positions, geom.V(r.at.X*cos, r.at.X*sin, r.at.Y))
			m.Normals = append(m.Normals, geom.V(r.normal.X*cos, r.normal.X*sin, r.normal.Y))
			m.UVs = append(m.UVs, UV{float32(u), r.v})
		}
	}
	stride := int32(segments + 1)
	for j := range len(profile) - 1 {
		for i := range int32(segments) {
			below := int32(j)*stride + i
			above := below + stride
			if profile[j].at.X != 0 {
				m.Triangles = append(m.Triangles, Triangle{below, below + 1, above + 1})
			}
			if profile[j+1].at.X != 0 {
				m.Triangles = append(m.Triangles, Triangle{below, above + 1, above})
			}
		}
	}
	return m
}
